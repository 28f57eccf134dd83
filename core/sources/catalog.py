"""The sources that can be chosen by name."""

from collections.abc import Callable
from dataclasses import dataclass

from core.errors import InvalidInputError
from core.ports import Search
from core.records.backends import Diagnosis
from core.settings import Settings
from core.sources import documents, tavily
from core.sources.setup import SourceSetup


@dataclass(frozen=True)
class SourceKind:
    label: str
    open: Callable[[SourceSetup], Search]
    """Raises InvalidInputError if the source cannot be used. Sends nothing over the network."""
    diagnose: Callable[[Settings], Diagnosis]
    """Whether the source is set up. Sends nothing over the network either."""


SOURCES = {
    "tavily": SourceKind("The web (Tavily)", tavily.TavilySearch, tavily.diagnose),
    "documents": SourceKind("Documents", documents.DocumentSearch, documents.diagnose),
}


def open_source(name: str, setup: SourceSetup) -> Search:
    if name not in SOURCES:
        raise InvalidInputError(f"There is no source called {name}", f"use {' or '.join(SOURCES)}")
    return SOURCES[name].open(setup)


def default_sources(settings: Settings) -> list[str]:
    return ["tavily"] if settings.tavily_api_key else ["documents"]
