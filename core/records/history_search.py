"""Asking the history for some of its runs, and what comes back."""

from datetime import datetime

from core.records.base import Record
from core.records.history import RunSummary


class RunFilter(Record):
    """Whatever is left empty lets every run through."""

    text: str = ""
    """Each word must be in the question or the answer, whatever its case or accents."""
    since: datetime | None = None
    before: datetime | None = None
    models: list[str] = []
    statuses: list[str] = []
    """Values of `status` or of `state`. A run needs only one of them."""
    revisions: list[int] = []
    """Values of `max_plan_revisions`."""
    experiment_id: str | None = None


class Totals(Record):
    """A round that two of the runs share is counted once."""

    runs: int
    cost_usd: float
    """Of the runs whose price is known."""
    unpriced_runs: int
    tokens: int
    seconds: float


class ExperimentGroup(Record):
    """Stands in a list for those of an experiment's runs that the filter lets through."""

    experiment_id: str
    name: str
    created_at: datetime
    totals: Totals


class HistoryPage(Record):
    entries: list[RunSummary | ExperimentGroup]
    """Newest first."""
    entry_count: int
    """On all pages."""
    totals: Totals
    """Of all pages."""
    charted: list[RunSummary] = []
    """The newest runs of all pages, with no grouping."""


class Deletion(Record):
    """What goes when a run is deleted."""

    run_ids: list[str]
    """The run itself, then its pair if it was one half of a comparison."""
    votes: int
    experiment_name: str | None
    """The experiment that will be left without this result."""
