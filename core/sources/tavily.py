"""Web search through Tavily, with the text of each page."""

from contextlib import suppress

import httpx
from pydantic import BaseModel

from core.calls import limit_reply, too_large, trust, wait_for
from core.errors import InvalidInputError, ReplyTooLargeError, SearchError
from core.records.backends import Diagnosis
from core.records.evidence import Hit
from core.settings import Settings
from core.sources.cleaning import storable, web_address, web_hit
from core.sources.markdown_pages import plain_page
from core.sources.service import busy
from core.sources.setup import SourceSetup
from core.sources.whole_pages import MOST_PAGE_CHARACTERS

TIMEOUT_SECONDS = 60.0
MOST_RESULTS = 20
# Link addresses can be two thirds of a page, and do not count towards its length.
MOST_MARKDOWN_CHARACTERS = 3 * MOST_PAGE_CHARACTERS
# A key this short is a stand-in such as "test", which pages use as an ordinary word.
_SHORTEST_REAL_KEY = 12

_CHECK_ADDRESS = "check the connection, and TAVILY_BASE_URL if you set it"
_REFUSALS = {
    401: ("Tavily rejected the key", "check TAVILY_API_KEY, or the key in Settings"),
    403: ("Tavily does not allow this search", "check what TAVILY_API_KEY may be used for"),
    404: ("There is no Tavily service at that address", "check TAVILY_BASE_URL"),
    432: ("The Tavily plan has no credits left", "upgrade the plan, or choose another source"),
    433: ("Tavily's pay-as-you-go limit was reached", "raise it, or choose another source"),
}


class _Result(BaseModel):
    url: str | None = None
    title: str | None = None
    content: str | None = None
    raw_content: str | None = None
    published_date: str | None = None


class _Reply(BaseModel):
    results: list[_Result]


class TavilySearch:
    def __init__(self, setup: SourceSetup) -> None:
        self._settings = setup.settings
        self._check = setup.check
        self._filter = setup.web_filter
        self._seen = setup.seen
        self._key = _usable_key(setup.settings)

    def search(self, query: str, *, limit: int) -> list[Hit]:
        try:
            reply = wait_for(self._ask(query, limit), self._check, TIMEOUT_SECONDS)
        except TimeoutError:
            raise _too_slow() from None
        hits = (self._hit(result) for result in reply.results)
        return self._seen.merged(hit for hit in hits if hit and self._filter.allows(hit))[:limit]

    async def _ask(self, query: str, limit: int) -> _Reply:
        # Imported late, because it is slow to load and many runs never search the web.
        from tavily import AsyncTavilyClient, errors

        # The client's exceptions drop the status and headers, so the response is kept here.
        responses: list[httpx.Response] = []

        async def keep(response: httpx.Response) -> None:
            responses.append(response)
            await limit_reply(response)

        async with httpx.AsyncClient(verify=trust(), event_hooks={"response": [keep]}) as http:
            client = AsyncTavilyClient(
                self._key, api_base_url=self._settings.tavily_base_url, client=http
            )
            try:
                await client.search(
                    query,
                    max_results=min(limit, MOST_RESULTS),
                    include_raw_content="markdown",
                    include_published_date=True,
                    include_domains=list(self._filter.sites) or None,
                    exclude_domains=list(self._filter.exclude_sites) or None,
                    time_range=self._filter.recency,
                    timeout=TIMEOUT_SECONDS,
                )
                # The client fills in missing results, which would pass for "found nothing".
                return _Reply.model_validate(responses[-1].json())
            except (errors.TimeoutError, httpx.TimeoutException):
                failure = _too_slow()
            except ReplyTooLargeError:
                failure = SearchError(*too_large("Tavily"))
            except httpx.RequestError:
                failure = SearchError(
                    "Tavily could not be reached", _CHECK_ADDRESS, retry_after_seconds=1
                )
            except Exception:
                # Its errors share no base class, and a malformed body raises built-in ones.
                if not responses:
                    raise
                failure = self._explain(responses[-1])
        raise failure from None

    def _explain(self, response: httpx.Response) -> SearchError:
        status = response.status_code
        if status in _REFUSALS:
            return SearchError(*_REFUSALS[status])
        if failure := busy("Tavily", response):
            return failure
        if status >= 400:
            said = f"HTTP {status}"
            with suppress(ValueError, LookupError, TypeError):
                said = self._settings.redact(storable(str(response.json()["detail"]["error"])))
            return SearchError(f"Tavily refused the query ({said[:200]})", "reword the question")
        return SearchError("Tavily's reply could not be read", _CHECK_ADDRESS)

    def _hit(self, result: _Result) -> Hit | None:
        text = self._plain(result.raw_content) or self._plain(result.content)
        url, title = self._clean(result.url), self._clean(result.title)
        page = text[:MOST_PAGE_CHARACTERS]
        return web_hit(url, title, page, result.published_date) if text else None

    def _plain(self, markdown: str | None) -> str:
        # Cleaned twice, because an escape can hide the key.
        return self._clean(plain_page(self._clean(markdown)[:MOST_MARKDOWN_CHARACTERS]))

    def _clean(self, text: str | None) -> str:
        text = storable(text or "").strip()
        return text.replace(self._key, "[hidden]") if len(self._key) >= _SHORTEST_REAL_KEY else text


def diagnose(settings: Settings) -> Diagnosis:
    try:
        _usable_key(settings)
    except InvalidInputError as error:
        return Diagnosis(name="Tavily", ok=False, detail=str(error))
    detail = "A key is set. It was not tried, because a search costs a credit."
    return Diagnosis(name="Tavily", ok=True, detail=detail)


def _usable_key(settings: Settings) -> str:
    # Without a key, the client would quietly search in a keyless mode with an unknown quota.
    if settings.tavily_api_key is None:
        raise InvalidInputError(
            "Searching the web with Tavily needs a key",
            "add one in Settings or set TAVILY_API_KEY, or choose another source",
        )
    key = settings.tavily_api_key.get_secret_value()
    if not (key.isascii() and key.isprintable()):
        raise InvalidInputError("TAVILY_API_KEY has characters that no key has", "paste it again")
    if settings.tavily_base_url and not web_address(settings.tavily_base_url):
        raise InvalidInputError(
            "TAVILY_BASE_URL is not a web address", "start it with http:// or https://"
        )
    return key


def _too_slow() -> SearchError:
    return SearchError("Tavily took too long to answer", "try again later", retry_after_seconds=1)
