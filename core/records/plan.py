"""The plan: sub-questions, their order and how far each has got."""

from typing import Literal

from core.records.base import Record
from core.records.tools import ToolCall

MOST_FIRST_STEPS = 5
NO_GAP = "none"
"""In a proposal's `fills`: the planner said that it fills nothing, and did not just forget."""
Progress = Literal["waiting", "answered", "not_found", "failed"]
"""`waiting` was never researched; `failed` could not be searched or read."""


class SubQuestion(Record):
    id: str
    question: str
    queries: list[str] = []
    """Still to be sent."""
    calls: list[ToolCall] = []
    action: Literal["search", "compute"] = "search"
    priority: int = 1
    """1 is researched first."""
    depends_on: list[str] = []
    success_criterion: str = ""
    round: int = 1
    fills: list[str] = []
    """Earlier rounds' sub-questions that an answer to this one also answers."""
    progress: Progress = "waiting"
    answer: str | None = None


class EditedStep(Record):
    """A sub-question as the user left it in a plan review."""

    question: str
    id: str | None = None
    """Of the planned sub-question that it keeps or rewords. None for one that was added."""


class Plan(Record):
    """The sub-questions of every round so far, by round and then by priority."""

    main_query: str = ""
    """The question as it is researched. A follow-up has been made to stand alone."""
    steps: list[SubQuestion] = []

    @property
    def first_steps(self) -> list[SubQuestion]:
        return [step for step in self.steps if step.round == 1]
