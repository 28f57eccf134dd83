"""Who may use the dashboard, as the operator set it in the environment or `.env`."""

import ipaddress
from typing import Literal

from pydantic import SecretStr, ValidationError
from pydantic_settings import BaseSettings

from core.errors import InvalidInputError
from core.records.visitor import Visitor
from core.settings import Settings

SHORTEST_PASSWORD = 10


class Team(BaseSettings):
    model_config = Settings.model_config

    research_agent_password: SecretStr = SecretStr("")
    research_agent_admin_password: SecretStr = SecretStr("")
    research_agent_admins: str = ""
    research_agent_members: str = ""
    research_agent_no_sign_in: bool = False

    @property
    def passwords(self) -> tuple[str, str]:
        """The shared one, then the admins'."""
        shared, admin = self.research_agent_password, self.research_agent_admin_password
        return shared.get_secret_value().strip(), admin.get_secret_value().strip()

    @property
    def sign_in(self) -> Literal["oidc", "password"] | None:
        if self.research_agent_admins or self.research_agent_members:
            return "oidc"
        return "password" if any(self.passwords) else None

    def may_listen_on(self, host: str) -> bool:
        return bool(self.sign_in) or self.research_agent_no_sign_in or is_loopback(host)

    def check_listening_on(self, host: str) -> None:
        """Raises InvalidInputError. An empty host is every address."""
        if not self.may_listen_on(host):
            raise InvalidInputError(
                f"Listening on {host or 'every address'} would let in anyone who reaches it",
                "set RESEARCH_AGENT_PASSWORD and RESEARCH_AGENT_ADMIN_PASSWORD, or set up OIDC, or "
                "accept that with `serve --no-sign-in` or RESEARCH_AGENT_NO_SIGN_IN=1",
            )

    def visitor_with(self, email: str) -> Visitor | None:
        """None for someone whom the provider knows, but who is not in the team."""
        email = email.lower()
        if email in _listed(self.research_agent_admins):
            return Visitor(name=email, admin=True)
        members = _listed(self.research_agent_members)
        if not members or email in members or f"@{email.rpartition('@')[2]}" in members:
            return Visitor(name=email)
        return None


def load_team() -> Team:
    """Raises InvalidInputError for a sign-in that is half set up, rather than doing without."""
    try:
        team = Team()
    except ValidationError:
        raise InvalidInputError("RESEARCH_AGENT_NO_SIGN_IN is not valid", "use 1 or 0") from None
    except UnicodeDecodeError:
        raise InvalidInputError("The .env file is not UTF-8 text", "save it as UTF-8") from None
    shared, admin = team.passwords
    if team.sign_in == "oidc" and (shared or admin):
        raise InvalidInputError(
            "Both OIDC and passwords are set up",
            "remove either the passwords, or RESEARCH_AGENT_ADMINS and RESEARCH_AGENT_MEMBERS",
        )
    if team.sign_in == "oidc" and not team.research_agent_admins:
        raise no_admins()
    too_short = min(len(shared), len(admin)) < SHORTEST_PASSWORD
    if team.sign_in == "password" and (too_short or shared == admin):
        raise InvalidInputError(
            "Signing in by password needs two different passwords",
            "set RESEARCH_AGENT_PASSWORD and RESEARCH_AGENT_ADMIN_PASSWORD, each to "
            f"{SHORTEST_PASSWORD} characters or more",
        )
    return team


def no_admins() -> InvalidInputError:
    return InvalidInputError(
        "Signing in by OIDC needs an admin", "list their e-mail addresses in RESEARCH_AGENT_ADMINS"
    )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _listed(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()
