"""A run as it is stored, shown and printed as JSON."""

from datetime import datetime
from typing import Any, Literal

from core.records.answer import Claim, Reflection
from core.records.base import Record
from core.records.evidence import Computation, Contradiction, Evidence, PassageRead
from core.records.options import RunSettings
from core.records.plan import Plan

FORMAT_VERSION = 1

RunState = Literal["queued", "running", "waiting", "finished", "cancelled", "failed"]
Status = Literal["ok", "partial", "insufficient_evidence", "tool_error", "invalid_input"]
NodeName = Literal[
    "planning", "research", "analysis", "synthesis", "verification", "reflection", "replan"
]


class Usage(Record):
    """What was spent, failed attempts included."""

    model_calls: int = 0
    retrieval_calls: int = 0
    tool_calls: int = 0
    computation_calls: int = 0
    reflection_rounds: int = 0
    branches: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = 0.0
    """Model calls only. None once a model with an unknown price has been called."""
    seconds: float = 0.0
    tokens_estimated: bool = False
    """True when some call's tokens were not reported and had to be estimated."""


class TraceEntry(Record):
    node: NodeName
    timestamp: datetime
    decision: str
    reasoning: str
    round: int = 1
    details: dict[str, Any] = {}


class Outcome(Record):
    """Everything the graph has produced so far."""

    status: Status | None = None
    stop_reason: str | None = None
    answer: str = ""
    """Markdown. Its citation [n] is the n-th of `supporting_evidence`."""
    answer_round: int | None = None
    short_answer: str | None = None
    claims: list[Claim] = []
    removed_claims: list[Claim] = []
    supporting_evidence: list[Evidence] = []
    other_evidence: list[Evidence] = []
    """Kept but not cited by the answer. Removed claims and other drafts may point here."""
    passages_read: list[PassageRead] = []
    reasoning_summary: str = ""
    knowledge_gaps: list[str] = []
    contradictions: list[Contradiction] = []
    computations: list[Computation] = []
    errors: list[str] = []
    selected_branch_id: str | None = None
    quality_score: float | None = None
    coverage: float | None = None
    evidence_score: float | None = None
    plan_revisions: int = 0
    iteration_count: int = 0
    plan: Plan = Plan()
    reflections: list[Reflection] = []
    reasoning_trace: list[TraceEntry] = []

    def evidence_by_id(self) -> dict[str, Evidence]:
        return {item.id: item for item in (*self.supporting_evidence, *self.other_evidence)}


class Turn(Record):
    """An earlier question of a thread, with the gist of its answer."""

    question: str
    answer: str = ""
    short_answer: str | None = None


class Run(Outcome):
    format_version: int = FORMAT_VERSION
    id: str
    question: str
    state: RunState = "queued"
    created_at: datetime
    settings: RunSettings
    budget_used: Usage = Usage()
    parent_id: str | None = None
    """The run that this one follows up. It may have been deleted since."""
    thread_id: str | None = None
    """For a follow-up, the id of the run that began the thread."""
    earlier_turns: list[Turn] = []
    author: str = ""
    """Who asked, on a server with sign-in. Empty otherwise."""

    @property
    def under_way(self) -> bool:
        return self.state in ("queued", "running", "waiting")
