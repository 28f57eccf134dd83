"""Ending runs early: on request, or because their process is gone."""

from collections.abc import Callable, Iterable

from core.errors import ResearchError
from core.records.history import OpenRun
from core.records.run import Run
from core.runs.workspace import Workspace

_STOP_WAIT_SECONDS = 3.0

INTERRUPTED = ResearchError(
    "The program that was working on this question ended before it was done", "resume the run"
)


def cancel_run(workspace: Workspace, run_id: str) -> Run:
    """Stop a run, in whichever process it is, and wait briefly for that. It keeps what it had."""
    if workspace.history.get(run_id).under_way:
        executed_id = workspace.history.executed_as(run_id)
        workspace.history.request_cancel(executed_id)
        with workspace.locks.hold(executed_id, _STOP_WAIT_SECONDS) as held:
            if held and workspace.history.cancel_requested(executed_id):
                _end(workspace, executed_id, None)
    return workspace.history.get(run_id)


def fail_abandoned_runs(
    workspace: Workspace,
    abandoned: Callable[[OpenRun], bool] = lambda run: not run.background,
    error: ResearchError = INTERRUPTED,
) -> None:
    """Mark as failed the runs that nobody is executing or will, so that they can be resumed."""
    runs = filter(abandoned, workspace.history.open_runs())
    for_each_idle(workspace, runs, lambda run_id: _end(workspace, run_id, error))


def for_each_idle(
    workspace: Workspace, runs: Iterable[OpenRun], act: Callable[[str], None]
) -> None:
    """Act on those that nobody is executing, with the run's lock held."""
    for run in runs:
        with workspace.locks.hold(run.id) as held:
            # It may have ended, or been resumed, since it was listed.
            if held and run in workspace.history.open_runs():
                act(run.id)


def _end(workspace: Workspace, run_id: str, error: ResearchError | None) -> None:
    run = workspace.history.get(run_id)
    if run.under_way:
        # Imported late, so that listing runs does not wait for the graph to load.
        from core.runs.execute import end_idle_run

        end_idle_run(workspace.as_holder_of(run_id), run, error)
