"""Sets of questions, the experiments that run them, and votes on their answers."""

from datetime import datetime
from typing import Literal

from core.records.base import Record
from core.records.options import RunSettings
from core.records.run import FORMAT_VERSION, RunState, Usage

ExperimentState = Literal["running", "finished", "cancelled", "failed"]
"""`failed`: interrupted, as when its command was killed. It can be resumed, like `cancelled`."""


class Question(Record):
    id: str
    question: str
    answers: list[str] = []
    """Any one is accepted. Empty when nothing is expected."""
    answerable: bool = True
    """False when the right thing to do is to decline."""
    supporting: list[str] = []
    """The `source_id` of every passage that the answer needs."""
    has_conflict: bool | None = None
    """Whether the sources disagree, where the set says."""


class Experiment(Record):
    format_version: int = FORMAT_VERSION
    id: str
    name: str
    created_at: datetime
    state: ExperimentState = "running"
    stop_reason: str | None = None
    """`budget:cost` when the total limit in dollars ended it early, and `budget:daily_cost` when
    the cap on a day's spend stopped it."""
    background: bool = True
    """A worker's job. Otherwise it belongs to the command that started it."""
    settings: RunSettings
    question_count: int
    repeats: int = 1
    compare: bool = False
    max_total_cost: float | None = None
    author: str = ""

    @property
    def trial_count(self) -> int:
        return self.question_count * self.repeats


class Trial(Record):
    """One question asked once. Every question is asked before any is repeated."""

    number: int
    """Counted from 0."""
    run_id: str | None
    """None once the run has been deleted."""
    first_round_id: str | None
    """In a comparing experiment, the run that stands for 0 revisions."""
    state: RunState | None
    usage: Usage


class Vote(Record):
    id: str
    created_at: datetime
    run_ids: tuple[str, str]
    """In the order shown."""
    preferred_run_id: str | None
    """None for a tie."""
    comment: str = ""
    author: str = ""
