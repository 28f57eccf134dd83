"""Wikipedia, or any MediaWiki site with the same layout, through its public interface."""

import html
import re
from urllib.parse import quote

from pydantic import BaseModel, ValidationError

from core.errors import SearchError
from core.evidence.text import STOP_WORDS
from core.records.evidence import Hit
from core.sources.cleaning import storable, web_hit
from core.sources.service import WebService
from core.sources.setup import SourceSetup
from core.sources.whole_pages import MOST_PAGE_CHARACTERS, with_whole_pages

SERVICE = WebService("Wikipedia", "wikipedia_base_url")

# Each article is a request of its own, and Wikipedia asks for few at once.
_ARTICLES_READ = 2
_BUSY_CODES = ("ratelimited", "cirrussearch-too-busy-error", "cirrussearch-backend-error")
_HEADING = re.compile(r"^=+ *(.*?) *=+$", re.MULTILINE)


class _Page(BaseModel):
    title: str
    snippet: str = ""
    timestamp: str | None = None
    extract: str = ""


class _Query(BaseModel):
    search: list[_Page] | None = None
    pages: list[_Page] = []


class _Error(BaseModel):
    code: str


class _Reply(BaseModel):
    query: _Query = _Query()
    error: _Error | None = None


class WikipediaSearch:
    def __init__(self, setup: SourceSetup) -> None:
        self._setup = setup
        self._address = SERVICE.address(setup.settings)

    def search(self, query: str, *, limit: int) -> list[Hit]:
        # An article must hold every word, and signs are read as operators.
        words = [
            word
            for word in re.sub(r"""[?*!"“”~:,;()\\]|(?<!\w)-""", " ", query).split()
            if word.lower() not in STOP_WORDS
        ]
        if not words or not self._setup.web_filter.allows_site(self._address):
            return []
        fields = {"srsearch": " ".join(words)[:300], "srprop": "snippet|timestamp"}
        found = self._query(list="search", srlimit=str(limit), **fields).search
        if found is None:
            raise SERVICE.unreadable()
        snippets = filter(None, map(self._snippet, found))
        return with_whole_pages(snippets, self._setup, limit, self._article, _ARTICLES_READ)

    def _snippet(self, page: _Page) -> Hit | None:
        path = quote(storable(page.title).replace(" ", "_"), safe="/(),:'")
        text = html.unescape(re.sub(r"<[^>]*>", "", page.snippet))
        return web_hit(f"{self._address}/wiki/{path}", page.title, text, page.timestamp)

    def _article(self, snippet: Hit) -> Hit | None:
        try:
            pages = self._query(prop="extracts", explaintext="1", titles=snippet.title).pages
        except SearchError:
            return None
        text = _HEADING.sub(r"\1", storable(pages[0].extract)) if pages else ""
        text = re.sub(r"\n+", "\n\n", text).strip()[:MOST_PAGE_CHARACTERS]
        return snippet.model_copy(update={"text": text}) if text else None

    def _query(self, **fields: str) -> _Query:
        asked = {"action": "query", "format": "json", "formatversion": "2", **fields}
        try:
            reply = _Reply.model_validate_json(
                SERVICE.ask(self._setup, "/w/api.php", asked).content
            )
        except ValidationError:
            raise SERVICE.unreadable() from None
        if reply.error is None:
            return reply.query
        if reply.error.code in _BUSY_CODES:
            raise SearchError("Wikipedia is too busy", "try again later", retry_after_seconds=2)
        code = storable(reply.error.code)[:60]
        raise SearchError(f"Wikipedia refused the search ({code})", "reword the question")
