"""One request to a keyless search service, with each way of failing told apart."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import httpx

from core import __version__
from core.calls import limit_reply, retry_after_seconds, too_large, trust, wait_for
from core.errors import InvalidInputError, ReplyTooLargeError, SearchError
from core.records.backends import Diagnosis
from core.settings import Settings
from core.sources.cleaning import web_address
from core.sources.setup import SourceSetup

TIMEOUT_SECONDS = 15.0
_CONNECT_SECONDS = 5.0
_ELSEWHERE = "or choose another source"


@dataclass(frozen=True)
class WebService:
    name: str
    setting: str
    """The field of `Settings` that holds its address."""
    refusals: Mapping[int, tuple[str, str]] = field(default_factory=dict)
    """The cause and remedy of each status that means something special here."""

    def address(self, settings: Settings) -> str:
        """Raises InvalidInputError."""
        given, variable = getattr(settings, self.setting), self.setting.upper()
        if not given:
            fix = f"give it in Settings or as {variable}, {_ELSEWHERE}"
            raise InvalidInputError(f"Searching with {self.name} needs a server's address", fix)
        if not (address := web_address(given)):
            raise InvalidInputError(
                f"{variable} is not a web address", "start it with http:// or https://"
            )
        return address.rstrip("/")

    def diagnose(self, settings: Settings) -> Diagnosis:
        try:
            detail = f"Needs no key. It is asked at {self.address(settings)}, which was not tried."
        except InvalidInputError as error:
            return Diagnosis(name=self.name, ok=False, detail=str(error))
        return Diagnosis(name=self.name, ok=True, detail=detail)

    def ask(
        self, setup: SourceSetup, path: str, fields: Mapping[str, str], *, post: bool = False
    ) -> httpx.Response:
        """A reply with status 200. Raises SearchError."""
        url = self.address(setup.settings) + path

        async def send() -> httpx.Response:
            async with httpx.AsyncClient(
                verify=trust(),
                headers={"User-Agent": user_agent(setup.settings)},
                timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS),
                event_hooks={"response": [limit_reply]},
            ) as http:
                return await (http.post(url, data=fields) if post else http.get(url, params=fields))

        # Neither is tried again: without a network, the run should get on with its other sources.
        try:
            response = wait_for(send(), setup.check, TIMEOUT_SECONDS)
        except TimeoutError:
            raise SearchError(
                f"{self.name} took too long to answer", f"try again later, {_ELSEWHERE}"
            ) from None
        except ReplyTooLargeError:
            raise SearchError(*too_large(self.name)) from None
        except (httpx.HTTPError, httpx.InvalidURL):
            raise SearchError(
                f"{self.name} could not be reached", f"check the connection, {_ELSEWHERE}"
            ) from None
        if response.status_code != 200:
            raise self._explain(response)
        return response

    def unreadable(self) -> SearchError:
        return SearchError(f"{self.name}'s reply could not be read", self._check_address)

    def _explain(self, response: httpx.Response) -> SearchError:
        status = response.status_code
        if status in self.refusals:
            return SearchError(*self.refusals[status])
        return busy(self.name, response) or SearchError(
            f"{self.name} refused the search (HTTP {status})", self._check_address
        )

    @property
    def _check_address(self) -> str:
        return f"check its address ({self.setting.upper()}), {_ELSEWHERE}"


def busy(name: str, response: httpx.Response) -> SearchError | None:
    """The failure, if it is one that waiting can cure."""
    status = response.status_code
    wait = retry_after_seconds(response.headers.get("Retry-After"))
    if status == 429:
        cause, fix = f"The search was rate-limited by {name}", "wait a minute and try again"
    elif status >= 500:
        cause, fix = f"{name} is having trouble (HTTP {status})", "try again later"
    else:
        return None
    return SearchError(cause, fix, retry_after_seconds=wait)


def user_agent(settings: Settings) -> str:
    contact = (settings.research_agent_contact or "").encode("ascii", "ignore").decode()
    return f"research-agent/{__version__} ({' '.join(contact.split()) or 'a research tool'})"
