"""Background runs. The history says what is to be done, and the worker hands it to DBOS.

Submitting is then a single write, so a crash cannot leave a run stored but never queued, and
any process can submit, whether or not the worker is its own.
"""

import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from core.errors import StorageError
from core.records.history import OpenRun
from core.records.options import RunOptions
from core.records.run import Run
from core.runs.cancel import fail_abandoned_runs
from core.runs.execute import execute_run
from core.runs.experiments import advance_experiments
from core.runs.foreground import LOCK_WAIT_SECONDS, check_resumable
from core.runs.queue import Queue, open_queue, queue_path
from core.runs.start import new_run
from core.runs.workspace import Workspace

_POLL_SECONDS = 0.2
_POLLS_BETWEEN_SWEEPS = 10


def submit_run(workspace: Workspace, question: str, options: RunOptions, run_id: str) -> Run:
    """Queue a run. The same id twice starts one run. Raises InvalidInputError."""
    workspace.history.add(new_run(workspace, question, options, run_id), background=True)
    return workspace.history.get(run_id)


def resume_in_background(workspace: Workspace, run_id: str) -> None:
    """Queue a cancelled or failed run again. Any other is left alone. Raises InvalidInputError."""
    run = workspace.history.get(run_id)
    check_resumable(workspace, run)
    fail_abandoned_runs(workspace)
    if run.state != "finished":
        executed_id = workspace.history.executed_as(run_id)
        workspace.history.requeue(executed_id, ["cancelled", "failed"], background=True)


@contextmanager
def running_worker(workspace: Workspace) -> Iterator[None]:
    """Execute queued runs until the block ends. Those under way go on at the next start.

    A data folder has one worker at a time. A second one stands by, and takes over.
    """
    worker = _Worker(workspace)
    thread = threading.Thread(target=worker.work, name="worker", daemon=True)
    thread.start()
    try:
        yield
    finally:
        worker.shutdown.set()
        thread.join()


class _Worker:
    def __init__(self, workspace: Workspace) -> None:
        self.shutdown = threading.Event()
        self._workspace = workspace

    def work(self) -> None:
        while not self.shutdown.is_set():
            try:
                # Two launches of DBOS on one queue would execute the same run twice at once.
                with self._workspace.locks.hold("worker.main", _POLL_SECONDS) as held:
                    if held:
                        self._serve()
            except Exception:
                # Perhaps a full disk. The worker must still be there once that is mended.
                self._workspace.log("worker", traceback.format_exc())
                self.shutdown.wait(5)

    def _serve(self) -> None:
        try:
            with open_queue(self._workspace.settings.home, self._execute) as queue:
                self._dispatch(queue)
        except Exception:
            path = queue_path(self._workspace.settings.home)
            broken = StorageError(
                f"The queue in {path} cannot be used", "delete that file and resume the run"
            )
            fail_abandoned_runs(self._workspace, lambda run: run.background, broken)
            raise

    def _dispatch(self, queue: Queue) -> None:
        handed_over: set[OpenRun] = set()
        for poll in count():
            advance_experiments(self._workspace)
            due = [run for run in self._workspace.history.open_runs() if run.background]
            for run in due:
                if run not in handed_over:
                    queue.add(run)
            handed_over = set(due)
            if poll % _POLLS_BETWEEN_SWEEPS == 0:
                self._sweep(queue.given_up(due))
            if self.shutdown.wait(_POLL_SECONDS):
                return

    def _sweep(self, given_up: list[OpenRun]) -> None:
        try:
            fail_abandoned_runs(self._workspace, lambda run: not run.background or run in given_up)
        except StorageError as error:
            self._workspace.log("worker", str(error))

    def _execute(self, run_id: str) -> None:
        with self._workspace.locks.hold(run_id, LOCK_WAIT_SECONDS) as held:
            if held:
                execute_run(self._workspace, run_id, shutdown=self.shutdown)
