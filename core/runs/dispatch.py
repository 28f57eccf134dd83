"""Feeding the queue from the history, which one worker at a time does for all of them."""

import threading
from collections.abc import Callable
from itertools import count

from core.errors import ResearchError, StorageError
from core.records.history import OpenRun
from core.runs.cancel import fail_abandoned_runs, for_each_idle
from core.runs.experiments import advance_experiments
from core.runs.ollama_turns import uses_ollama
from core.runs.queue import Queue
from core.runs.workspace import Workspace

POLL_SECONDS = 0.2
_POLLS_BETWEEN_SWEEPS = 10


def alive_lock(worker_id: str) -> str:
    """The lock that a worker holds for as long as it lives."""
    return f"worker.{worker_id}"


def dispatch(
    workspace: Workspace, queue: Queue, shutdown: threading.Event, check: Callable[[], None]
) -> None:
    """Until `shutdown` is set, or `check` raises."""
    workspace.log("worker", "Feeding the queue.")
    handed_over: set[OpenRun] = set()
    for poll in count():
        check()
        advance_experiments(workspace)
        due = [run for run in workspace.history.open_runs() if run.background]
        for run in due:
            if run not in handed_over:
                queue.add(run, for_ollama=_is_for_ollama(workspace, run))
        handed_over = set(due)
        if poll % _POLLS_BETWEEN_SWEEPS == 0:
            _sweep(workspace, queue, due)
        if shutdown.wait(POLL_SECONDS):
            return


def _is_for_ollama(workspace: Workspace, run: OpenRun) -> bool:
    try:
        return uses_ollama(workspace.history.get(run.id))
    except ResearchError:
        # Deleted or damaged, which must not hold up the runs behind it.
        return False


def _sweep(workspace: Workspace, queue: Queue, due: list[OpenRun]) -> None:
    """Pick up after workers and commands that have gone."""
    try:
        for worker_id in queue.other_busy_workers():
            with workspace.locks.hold(alive_lock(worker_id)) as dead:
                if dead:
                    workspace.log("worker", f"{worker_id} has gone, so its runs are queued again")
                    queue.take_back_from(worker_id)
        for_each_idle(workspace, queue.let_go(due), workspace.history.hand_on)
        given_up = queue.given_up(due)
        fail_abandoned_runs(workspace, lambda run: not run.background or run in given_up)
    except StorageError as error:
        workspace.log("worker", str(error))
