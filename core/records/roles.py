"""What each role is given and what it returns. The graph checks every reply."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from core.records.answer import Kind
from core.records.base import Record
from core.records.evidence import Computation, Contradiction, Evidence, Passage
from core.records.options import Length
from core.records.plan import SubQuestion
from core.records.run import Turn
from core.records.tools import Tool, ToolCall

Score = Annotated[float, Field(ge=0, le=1)]


class RestateRequest(Record):
    question: str
    today: date
    earlier_turns: list[Turn]


class PlanRequest(Record):
    """In round one only the first five fields are set."""

    question: str
    today: date
    sources: list[str]
    tools: list[Tool] = []
    can_compute: bool = True
    other_plans: list[list[str]] = []
    """Candidate plans already proposed, when several are weighed."""
    earlier_steps: list[SubQuestion] = []
    sent_queries: list[str] = []
    sent_calls: dict[str, str] = {}
    """Each tool call that was made, with its error if it failed."""
    evidence: list[Evidence] = []
    gaps: list[str] = []
    feedback: str = ""


class ProposedStep(Record):
    question: str
    """`#1` stands for the answer to the first step of this proposal."""
    queries: list[str] = []
    calls: list[ToolCall] = []
    action: Literal["search", "compute"] = "search"
    priority: int = 1
    depends_on: list[int] = []
    """Positions in this proposal, counted from 1."""
    success_criterion: str = ""
    fills: list[str] = []
    """In a re-plan: ids of the earlier sub-questions that this one would answer."""


class ReadRequest(Record):
    question: str
    sub_question: str
    passages: list[Passage]
    """Most relevant first."""
    can_compute: bool = True
    earlier_steps: list[SubQuestion] = []
    """The sub-questions that this one waited for, with their answers."""
    known: list[Evidence] = []
    """Evidence from earlier rounds and passes, and from the sub-questions this one waited for."""
    computations: list[Computation] = []
    """Worked out by the sub-questions this one waited for. Their results may be used as inputs."""
    plan: list[SubQuestion] = []
    """After a re-plan: every sub-question so far. Empty in round one."""


class Finding(Record):
    passage_id: str
    quote: str
    claim: str = ""


class Calculation(Record):
    name: str
    """Later calculations of the same reading may use this name."""
    label: str
    expression: str


class Reading(Record):
    answered: bool = False
    answer: str | None = None
    """A short phrase, where the sub-question has one, or the name of a calculation."""
    findings: list[Finding] = []
    conflicting: list[Finding] = []
    """Quotes that give another answer than `findings` do."""
    calculations: list[Calculation] = []
    follow_up_queries: list[str] = []


class WriteRequest(Record):
    question: str
    today: date
    length: Length
    steps: list[SubQuestion]
    evidence: list[Evidence]
    computations: list[Computation] = []
    contradictions: list[Contradiction] = []
    feedback: str = ""


class ClaimToCheck(Record):
    text: str
    kind: Kind = "fact"
    evidence: list[Evidence]
    computations: list[Computation] = []
    row: str = ""
    """For a table cell, its row's name. `text` then reads "Row, Column: value"."""
    value: str = ""
    """For a table cell, its own words."""
    question: str = ""
    """The run's, which a conclusion such as "it is within your budget" leans on."""


class Verdict(Record):
    supported: bool
    reason: str = ""


class CritiqueRequest(Record):
    question: str
    draft: str
    steps: list[SubQuestion]
    evidence: list[Evidence]
    gaps: list[str] = []
    coverage: float
    supported_share: float
    short_answer: str | None = None
    evidence_ids: list[str] = []
    """What the draft cites."""


class Critique(Record):
    score: Score | None
    completeness: Score | None = None
    accuracy: Score | None = None
    coherence: Score | None = None
    source_quality: Score | None = None
    missing_aspects: list[str] = []
    """Only what the question or the success criteria ask for, never the merely nice to have."""
    specific_feedback: str = ""
