"""What one sub-question is given to do, and what comes of it."""

from dataclasses import dataclass, field

from core.errors import SearchError
from core.graph.findings import Findings
from core.records.evidence import Passage
from core.records.plan import Progress, SubQuestion
from core.records.tools import ToolCall


@dataclass
class Assignment:
    step: SubQuestion
    queries: list[str] = field(default_factory=list)
    searches: list[tuple[str, str]] = field(default_factory=list)
    """(source, query)"""
    calls: list[ToolCall] = field(default_factory=list)


@dataclass
class Report:
    step: SubQuestion
    progress: Progress = "waiting"
    queries: list[str] = field(default_factory=list)
    tool_queries: list[str] = field(default_factory=list)
    """In a run that has only tools. They too are never tried again."""
    calls: dict[str, str] = field(default_factory=dict)
    """Each tool call, with its error if it failed."""
    working_sources: set[str] = field(default_factory=set)
    search_errors: list[tuple[str, SearchError]] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    found_again: list[str] = field(default_factory=list)
    """Passages that came back but were passed over, having been read for this question before."""
    data: list[Passage] = field(default_factory=list)
    """Tool results, and all of each table that was read."""
    reused: bool = False
    """Answered from the evidence of the run that this one follows up."""
    findings: Findings = field(default_factory=Findings)
    follow_ups: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)
    exhausted: str | None = None
    """The limit that cut the work short."""
