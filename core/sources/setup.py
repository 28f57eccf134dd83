"""What a source is given when a run opens it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from core.ports import Library
from core.settings import Settings
from core.sources.filters import WebFilter
from core.sources.seen import SeenPages

OnReading = Callable[[str], None]
"""Told where the reading of a new document has got to, such as "report.pdf, page 12"."""


@dataclass(frozen=True)
class SourceSetup:
    settings: Settings
    library: Library
    docs: Sequence[str] = ()
    check: Callable[[], None] = lambda: None
    """Raises once the run is stopped or out of time. Call it while waiting."""
    warn: Callable[[str], None] = lambda problem: None
    """Reports a problem that does not stop the source, such as one unreadable file of many."""
    web_filter: WebFilter = field(default_factory=WebFilter)
    seen: SeenPages = field(default_factory=SeenPages)
    on_reading: OnReading = lambda place: None
