"""What the graph remembers between nodes. Whole pages never get in here."""

from datetime import UTC, datetime
from typing import Annotated, Any

from langchain_core.messages import AnyMessage
from langgraph.graph.message import add_messages

from core.errors import BudgetExhaustedError, UnreadableReplyError
from core.records.answer import Claim, Draft, Reflection
from core.records.base import Record
from core.records.evidence import Evidence, Passage
from core.records.options import RunSettings
from core.records.run import NodeName, Outcome, TraceEntry, Usage
from core.records.tools import Tool

Update = dict[str, Any]

UNCHECKED = "It could not be checked."


class CheckedDraft(Record):
    """A draft with everything unsupported taken out."""

    draft: Draft
    claims: list[Claim] = []
    removed_claims: list[Claim] = []
    lost_main_answer: bool = False
    cut_comments: int = 0
    """How many of the removed claims were only the endings of sentences that stayed."""

    @property
    def answers_question(self) -> bool:
        return bool(self.draft.summary)

    @property
    def went_unchecked(self) -> bool:
        """Whether claims were removed only for want of a checker."""
        return any(claim.reason == UNCHECKED for claim in self.removed_claims)

    @property
    def supported_share(self) -> float | None:
        total = len(self.claims) + len(self.removed_claims)
        return len(self.claims) / total if total else None


class JudgedDraft(Record):
    checked: CheckedDraft
    reflection: Reflection
    gaps: list[str]


class State(Outcome):
    """The inherited fields describe the best answer so far; these are the working notes.

    A `stop_reason` set in the middle of a round means: write up what there is, then end.
    """

    messages: Annotated[list[AnyMessage], add_messages] = []
    question: str = ""
    final_answer: str = ""
    settings: RunSettings = RunSettings()
    budget_used: Usage = Usage()
    sent_queries: list[str] = []
    tools: list[Tool] = []
    sent_calls: dict[str, str] = {}
    """Each tool call that was made, with its error if it failed."""
    data_by_step: dict[str, list[Passage]] = {}
    """Tool results and tables, whole, for the sub-questions that compute over them."""
    caveats: list[str] = []
    """Data that was wanted and could not be read. Every draft lists these as gaps."""
    failed_sources: list[str] = []
    passages_by_step: dict[str, list[str]] = {}
    rechecked_steps: list[str] = []
    research_data: list[Evidence] = []
    draft: Draft = Draft()
    checked: CheckedDraft = CheckedDraft(draft=Draft())
    judged: list[JudgedDraft] = []

    @property
    def round(self) -> int:
        return self.plan_revisions + 1

    @property
    def has_steps_this_round(self) -> bool:
        """A round with none only writes again."""
        return any(step.round == self.round for step in self.plan.steps)

    @property
    def place(self) -> str:
        """Names the next node's work in the journal."""
        return str(len(self.reasoning_trace))

    def changed(self, update: Update) -> "State":
        return self.model_copy(update=update)

    def traced(self, node: NodeName, decision: str, reasoning: str, **details: Any) -> Update:
        entry = TraceEntry(
            node=node,
            timestamp=datetime.now(UTC),
            decision=decision,
            reasoning=reasoning,
            round=self.round,
            details=details,
        )
        return {"reasoning_trace": [*self.reasoning_trace, entry]}

    def with_error(self, *errors: object) -> "State":
        return self.changed({"errors": list(dict.fromkeys([*self.errors, *map(str, errors)]))})

    def setback(self, error: BudgetExhaustedError | UnreadableReplyError) -> Update:
        """Running out ends the run after this round; an unreadable reply is only recorded."""
        if isinstance(error, BudgetExhaustedError):
            return {"stop_reason": self.stop_reason or f"budget:{error.name}"}
        return {"errors": self.with_error(error).errors}
