"""How this server signs people in, settled once for as long as it runs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from core.records.visitor import Visitor
from core.runs.team import Team, load_team, no_admins
from core.runs.team_passwords import Passwords
from core.settings import load_environment
from pages.sign_in import oidc

PASS_COOKIE = "research_agent_pass"


@dataclass(frozen=True)
class Door:
    team: Team
    passwords: Passwords | None

    def visitor(self, cookies: Mapping[str, str]) -> Visitor | None:
        if self.passwords:
            return self.passwords.holder_of(cookies.get(PASS_COOKIE, ""))
        if self.team.sign_in and (email := oidc.signed_in_email(cookies)):
            return self.team.visitor_with(email)
        return None


@cache
def the_door() -> Door:
    """Raises InvalidInputError. Cached, so that editing `.env` cannot open a running server."""
    team = load_team()
    if team.sign_in == "password":
        return Door(team, Passwords(team, load_environment().home))
    if team.sign_in == "oidc":
        oidc.check_setup()
    elif oidc.is_configured():
        raise no_admins()
    return Door(team, None)
