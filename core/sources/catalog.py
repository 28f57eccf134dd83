"""The sources that can be chosen by name."""

from collections.abc import Callable
from dataclasses import dataclass

from core.errors import InvalidInputError
from core.ports import Search
from core.records.backends import Diagnosis
from core.settings import Settings
from core.sources import documents, duckduckgo, searxng, tavily, wikipedia
from core.sources.setup import SourceSetup


@dataclass(frozen=True)
class SourceKind:
    label: str
    open: Callable[[SourceSetup], Search]
    """Raises InvalidInputError if the source cannot be used. Sends nothing over the network."""
    diagnose: Callable[[Settings], Diagnosis]
    """Whether the source is set up. Sends nothing over the network either."""
    address: Callable[[Settings], str] | None = None
    """Where its searches go; empty for the service's own. None if they stay on this machine."""
    fetches_pages: bool = False


SOURCES = {
    "documents": SourceKind("Your documents", documents.open_documents, documents.diagnose),
    "tavily": SourceKind(
        "The web (Tavily)",
        tavily.TavilySearch,
        tavily.diagnose,
        lambda settings: settings.address_of("tavily"),
    ),
    "wikipedia": SourceKind(
        "Wikipedia",
        wikipedia.WikipediaSearch,
        wikipedia.SERVICE.diagnose,
        lambda settings: settings.wikipedia_base_url,
    ),
    "duckduckgo": SourceKind(
        "The web (DuckDuckGo)",
        duckduckgo.DuckDuckGoSearch,
        duckduckgo.SERVICE.diagnose,
        lambda settings: settings.duckduckgo_base_url,
        fetches_pages=True,
    ),
    "searxng": SourceKind(
        "The web (SearXNG)",
        searxng.SearXNGSearch,
        searxng.SERVICE.diagnose,
        lambda settings: settings.address_of("searxng"),
        fetches_pages=True,
    ),
    "sample": SourceKind(documents.SAMPLE_LABEL, documents.open_sample, documents.diagnose_sample),
}


def open_source(name: str, setup: SourceSetup) -> Search:
    if name not in SOURCES:
        raise InvalidInputError(
            f"There is no source called {name}", f"use one of {', '.join(SOURCES)}"
        )
    return SOURCES[name].open(setup)


def default_sources(settings: Settings) -> list[str]:
    if settings.tavily_api_key:
        return ["tavily"]
    # Documents come first, and are there at all, so that there is an answer with no network.
    return ["documents", "wikipedia", "searxng" if settings.searxng_base_url else "duckduckgo"]
