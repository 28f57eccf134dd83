"""Letting a run that waits for plan review go on, with the plan as the user left it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pydantic_core import to_json

from core.errors import InvalidInputError
from core.graph.nodes.review import MOST_REVIEWED_STEPS, edited_proposal
from core.records.plan import EditedStep
from core.records.run import Run
from core.runs.execute import REVIEW_KEY, Progress
from core.runs.foreground import LOCK_WAIT_SECONDS, check_resumable, execute_and_wait
from core.runs.parts import NO_PARTS, OwnParts
from core.runs.workspace import Workspace
from storage.journal import RunJournal

__all__ = ["MOST_REVIEWED_STEPS", "review_to_end", "submit_review"]

Edits = Sequence[EditedStep | str] | None
"""The whole plan, in order. None accepts it as it is."""


def submit_review(workspace: Workspace, run_id: str, edits: Edits = None) -> None:
    """Queue the run again. One that is not waiting is left alone. Raises InvalidInputError."""
    with _reviewed(workspace, run_id, edits, NO_PARTS, background=True):
        pass


def review_to_end(
    workspace: Workspace,
    run_id: str,
    edits: Edits = None,
    parts: OwnParts = NO_PARTS,
    on_progress: Progress = lambda run: None,
) -> Run:
    """Execute the rest of the run here. Raises InvalidInputError."""
    with _reviewed(workspace, run_id, edits, parts, background=False) as executed_id:
        if executed_id is None:
            raise InvalidInputError(
                f"The run {run_id} is not waiting for its plan to be reviewed",
                "ask again, with plan review switched on",
            )
        execute_and_wait(workspace, executed_id, parts, on_progress)
    return workspace.history.get(run_id)


@contextmanager
def _reviewed(
    workspace: Workspace, run_id: str, edits: Edits, parts: OwnParts, *, background: bool
) -> Iterator[str | None]:
    """Holds the run's lock. Gives the id to execute, or None if the run was not waiting."""
    run = workspace.history.get(workspace.history.executed_as(run_id))
    if run.state != "waiting":
        yield None
        return
    if edits is None:
        edits = [EditedStep(id=step.id, question=step.question) for step in run.plan.steps]
    edited_proposal(run.plan, edits)  # Refused here, the run goes on waiting and loses nothing.
    if parts is NO_PARTS:
        check_resumable(workspace, run)
    with workspace.locks.hold(run.id, LOCK_WAIT_SECONDS) as held:
        if not held or workspace.history.get(run.id).state != "waiting":
            yield None
            return
        RunJournal(workspace.database, run.id).remember(REVIEW_KEY, to_json(edits).decode())
        workspace.history.requeue(run.id, ["waiting"], background=background)
        yield run.id
