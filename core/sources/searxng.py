"""A SearXNG server, which asks several search engines at once."""

from pydantic import BaseModel, Field, ValidationError

from core.errors import SearchError
from core.records.evidence import Hit
from core.sources.cleaning import storable, web_hit
from core.sources.service import WebService
from core.sources.setup import SourceSetup
from core.sources.whole_pages import with_whole_pages

SERVICE = WebService(
    "SearXNG",
    "searxng_base_url",
    {403: ("This SearXNG server does not give JSON", "add json to search.formats in its settings")},
)


class _Result(BaseModel):
    url: str | None = None
    title: str | None = None
    content: str | None = None
    published: str | None = Field(default=None, alias="publishedDate")


class _Reply(BaseModel):
    results: list[_Result]
    unresponsive_engines: list[list[str]] = []
    """Each one's name, and its trouble."""


class SearXNGSearch:
    def __init__(self, setup: SourceSetup) -> None:
        SERVICE.address(setup.settings)
        self._setup = setup

    def search(self, query: str, *, limit: int) -> list[Hit]:
        wanted = self._setup.web_filter
        fields = {"q": wanted.with_operators(query), "format": "json"}
        if wanted.recency:
            fields["time_range"] = wanted.recency
        try:
            reply = _Reply.model_validate_json(SERVICE.ask(self._setup, "/search", fields).content)
        except ValidationError:
            raise SERVICE.unreadable() from None
        if not reply.results and reply.unresponsive_engines:
            troubles = storable(", ".join(map(": ".join, reply.unresponsive_engines)))[:200]
            raise SearchError(
                f"SearXNG's search engines are blocked or not answering ({troubles})",
                "wait a while, or choose another source",
            )
        hits = (web_hit(one.url, one.title, one.content, one.published) for one in reply.results)
        return with_whole_pages(filter(None, hits), self._setup, limit)
