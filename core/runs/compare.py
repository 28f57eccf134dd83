"""Comparisons: one question with and without re-planning, or any two past runs."""

from dataclasses import dataclass
from datetime import datetime

from core.errors import InvalidInputError
from core.records.base import Record, content_id
from core.records.options import RunOptions
from core.records.run import Run, RunState, Usage
from core.runs.compare_differences import Differences, differences, total_usage
from core.runs.compare_first_round import first_round_run
from core.runs.workspace import Workspace

REVISIONS_COMPARED = 2

_BETWEEN_IDS = ".."


@dataclass(frozen=True)
class Comparison:
    a: Run
    b: Run
    shared_round: bool
    """`a` is the first round of `b`, so the two differ only by re-planning."""

    @property
    def id(self) -> str:
        return comparison_id(self.a.id, self.b.id)

    @property
    def under_way(self) -> bool:
        return self.a.under_way or self.b.under_way

    @property
    def budget_used(self) -> Usage:
        """Really spent: a shared round counts once."""
        runs = [self.b] if self.shared_round else [self.a, self.b]
        return total_usage(run.budget_used for run in runs)

    @property
    def round_one_approved(self) -> bool:
        return self.shared_round and self.a.stop_reason == "approved"

    @property
    def differences(self) -> Differences:
        return differences(self.a, self.b)

    @property
    def note(self) -> str:
        """One sentence on how to read the two."""
        if not self.shared_round:
            return "These are separate runs, so they differ by chance as well as by their settings."
        if self.round_one_approved:
            return "Round one was approved, so no second try was needed."
        if self.under_way:
            return "Both share round one, so they will differ only by the second tries."
        if self.b.state != "finished":
            return "The run did not finish, so there is nothing to conclude until it is resumed."
        if len(self.b.reflections) < 2:
            return f"Round one was not approved, but {_no_second_round(self.b)}."
        if self.b.answer_round == 1:
            return "The second tries gave no better draft, so round one's was kept."
        return "Both share round one, so they differ only by the second tries."


class ComparisonSummary(Record):
    id: str
    question: str
    created_at: datetime
    model: str
    state: RunState
    plan_revisions: int


def comparison_id(a_id: str, b_id: str) -> str:
    """It names its two runs, so that any two can be compared with nothing more to store."""
    return f"{a_id}{_BETWEEN_IDS}{b_id}"


def is_comparison_id(text: str) -> bool:
    return _BETWEEN_IDS in text


def comparing_options(options: RunOptions) -> RunOptions:
    """Two revisions at any depth, unless another number was asked for."""
    if options.max_plan_revisions == 0:
        raise InvalidInputError(
            "With no second tries (max_plan_revisions) there is nothing to compare",
            "allow at least one",
        )
    revisions = options.max_plan_revisions or REVISIONS_COMPARED
    return options.model_copy(update={"max_plan_revisions": revisions})


def new_first_round(run: Run) -> Run:
    return first_round_run(run, content_id("", "first round", run.id))


def new_comparison(
    workspace: Workspace, question: str, options: RunOptions, run_id: str
) -> Comparison:
    """Two queued runs that are not stored yet. Raises InvalidInputError."""
    # Imported late, so that opening a comparison does not wait for the graph to load.
    from core.runs.start import new_run

    run = new_run(workspace, question, comparing_options(options), run_id)
    return Comparison(new_first_round(run), run, shared_round=True)


def submit_comparison(workspace: Workspace, question: str, options: RunOptions, run_id: str) -> str:
    """Queue a comparison and give its id. The same `run_id` twice starts one."""
    from core.runs.start import queue_run  # Late, as above.

    comparison = new_comparison(workspace, question, options, run_id)
    queue_run(workspace, comparison.b, comparison.a)
    return comparison.id


def open_comparison(workspace: Workspace, wanted_id: str) -> Comparison:
    """Raises InvalidInputError if either run is unknown."""
    a_id, _, b_id = wanted_id.partition(_BETWEEN_IDS)
    # `a` is saved before `b`, so reading in the other order never shows it lagging behind.
    b, a = workspace.history.get(b_id), workspace.history.get(a_id)
    if a.id == b.id:
        raise InvalidInputError("A run cannot be compared with itself", "choose two runs")
    if workspace.history.executed_as(b.id) == a.id:
        a, b = b, a
    return Comparison(a, b, shared_round=workspace.history.executed_as(a.id) == b.id)


def comparison_id_of(workspace: Workspace, run_id: str) -> str | None:
    """The comparison that this run is one half of, if it was started as one."""
    b_id = workspace.history.executed_as(run_id)
    a_id = workspace.history.first_round_id(b_id)
    return comparison_id(a_id, b_id) if a_id else None


def list_comparisons(
    workspace: Workspace, limit: int = 20, offset: int = 0
) -> list[ComparisonSummary]:
    """Newest first. Those inside an experiment are reached through it."""
    return [
        ComparisonSummary(
            **b.model_dump(include={"question", "created_at", "model", "state", "plan_revisions"}),
            id=comparison_id(a.id, b.id),
        )
        for a in workspace.search.first_rounds(limit, offset)
        if (b := workspace.search.summary(a.first_round_of or ""))
    ]


def _no_second_round(run: Run) -> str:
    if (run.stop_reason or "").startswith("budget:"):
        return "a limit was reached before a second draft could be judged"
    return "there was nothing new to try"
