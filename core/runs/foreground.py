"""Runs that a command or a script executes itself, and waits for."""

from concurrent.futures import ThreadPoolExecutor, wait

from core.errors import InvalidInputError
from core.records.options import OWN_PREFIX
from core.records.run import Run
from core.runs.execute import Progress, execute_run
from core.runs.ollama_turns import ollama_turn
from core.runs.parts import NO_PARTS, OwnParts
from core.runs.start import check_settings
from core.runs.workspace import Workspace

# Long enough for whoever is only looking at the run, or just ending it, to let go.
LOCK_WAIT_SECONDS = 2.0


def run_to_end(
    workspace: Workspace,
    run: Run,
    parts: OwnParts = NO_PARTS,
    on_progress: Progress = lambda run: None,
    first_round: Run | None = None,
) -> Run:
    """Store and execute a run from `new_run`. Ctrl-C cancels it, and is then raised again."""
    # Locked before it is stored, or it would look abandoned for a moment.
    with workspace.locks.hold(run.id, LOCK_WAIT_SECONDS) as held:
        if not held or not workspace.history.add(run, first_round=first_round):
            raise InvalidInputError(f"There is already a run {run.id}", "resume it instead")
        return execute_and_wait(workspace, run.id, parts, on_progress)


def resume_to_end(
    workspace: Workspace, run_id: str, on_progress: Progress = lambda run: None
) -> Run:
    """Go on with a run that was stopped, failed or lost its process. A finished one is returned."""
    run = workspace.history.get(run_id)
    if run.state == "finished":
        return run
    if (executed_id := workspace.history.executed_as(run_id)) != run_id:
        resume_to_end(workspace, executed_id, on_progress)
        return workspace.history.get(run_id)
    check_resumable(workspace, run)
    with workspace.locks.hold(run_id, LOCK_WAIT_SECONDS) as held:
        if not held:
            raise InvalidInputError(f"The run {run_id} is still going", "wait for it, or cancel it")
        workspace.history.requeue(
            run_id, ["queued", "running", "cancelled", "failed"], background=False
        )
        return execute_and_wait(workspace, run_id, NO_PARTS, on_progress)


def check_resumable(workspace: Workspace, run: Run) -> None:
    names = [run.settings.model, *run.settings.role_models.values(), *run.settings.sources]
    if any(name.startswith(OWN_PREFIX) for name in names):
        raise InvalidInputError(
            "This run used parts that were passed in from Python", "run that script again"
        )
    check_settings(workspace, run.settings)


def execute_and_wait(
    workspace: Workspace, run_id: str, parts: OwnParts, on_progress: Progress
) -> Run:
    workspace = workspace.as_holder_of(run_id)

    def execute() -> Run:
        with ollama_turn(workspace, run_id, on_waiting=on_progress):
            return execute_run(workspace, run_id, parts, on_progress=on_progress)

    # In a thread, because Ctrl-C inside the graph would wait for the calls in flight.
    with ThreadPoolExecutor(1, thread_name_prefix="run") as thread:
        result = thread.submit(execute)
        try:
            # In short waits, because Windows cannot interrupt a long one.
            while not wait([result], timeout=0.2).done:
                pass
        except KeyboardInterrupt:
            workspace.history.request_cancel(run_id)
            raise
        return result.result()
