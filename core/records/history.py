"""What is listed about past runs and stored documents, without opening them."""

from datetime import datetime

from core.records.base import Record
from core.records.evidence import Hit
from core.records.run import RunState, Status


class RunSummary(Record):
    id: str
    question: str
    state: RunState
    status: Status | None
    created_at: datetime
    model: str
    max_plan_revisions: int
    quality_score: float | None
    scores: list[float | None]
    """One for each reflection."""
    plan_revisions: int
    cost_usd: float | None
    seconds: float
    tokens: int
    first_round_of: str | None = None
    """In a comparison, the run whose first round this is. Its spend is part of that run's."""
    experiment_id: str | None = None
    parent_id: str | None = None
    thread_id: str | None = None
    author: str = ""


class OpenRun(Record):
    """A run that is queued or running, and who is to execute it."""

    id: str
    background: bool
    """A worker's job. Otherwise it belongs to the command or script that started it."""
    attempt: int
    """Goes up each time the run is resumed."""


class Document(Record):
    id: str
    name: str
    path: str
    digest: str
    """Changes with the file's content, and with the way files are read."""
    warning: str = ""
    """What reading it left out."""


class Omission(Record):
    """A part of a file that could not be read, although the rest could."""

    warning: str


class SharedFile(Record):
    """An upload that is kept in the database."""

    name: str
    path: str
    """What a run's `docs` calls it, on every machine. No file need be there."""
    sha256: str
    size_bytes: int
    added_at: datetime


class IndexedPassage(Record):
    """A passage with its search terms, separated by spaces."""

    hit: Hit
    title_terms: str
    text_terms: str
