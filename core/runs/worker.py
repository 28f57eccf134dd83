"""Background runs. The history says what is to be done, and the worker hands it to DBOS.

Submitting is then a single write, so a crash cannot leave a run stored but never queued, and
any process can submit, whether or not the worker is its own.
"""

import math
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from core.errors import StorageError
from core.records.options import RunOptions
from core.records.run import Run
from core.runs.cancel import fail_abandoned_runs
from core.runs.dispatch import POLL_SECONDS, alive_lock, dispatch
from core.runs.execute import execute_run
from core.runs.foreground import LOCK_WAIT_SECONDS, check_resumable
from core.runs.ollama_turns import ollama_turn
from core.runs.queue import Queue, open_queue, queue_path
from core.runs.start import new_run, queue_run
from core.runs.workspace import Workspace
from storage.failures import DisconnectedError

_DISPATCH_LOCK = "dispatch.main"


def submit_run(workspace: Workspace, question: str, options: RunOptions, run_id: str) -> Run:
    """Queue a run. The same id twice starts one run. Raises InvalidInputError."""
    queue_run(workspace, new_run(workspace, question, options, run_id))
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
def running_worker(
    workspace: Workspace, on_news: Callable[[str], None] = lambda news: None
) -> Iterator[None]:
    """Execute queued runs until the block ends. Those under way go to the next worker.

    On PostgreSQL all workers share the runs. On SQLite a second one stands by, and takes over.
    """
    worker = _Worker(workspace, on_news)
    thread = threading.Thread(target=worker.work, name="worker", daemon=True)
    thread.start()
    try:
        yield
    finally:
        worker.shutdown.set()
        thread.join()


class _Worker:
    def __init__(self, workspace: Workspace, on_news: Callable[[str], None]) -> None:
        self.shutdown = threading.Event()
        self._workspace = workspace
        self._on_news = on_news
        self._last_news = ""

    def work(self) -> None:
        if self._workspace.postgres:
            self._repeat(self._serve)
        else:
            self._repeat(self._serve_alone)

    def _repeat(self, task: Callable[[], None]) -> None:
        """Whatever goes wrong, the worker must still be there once it is mended."""
        while not self.shutdown.is_set():
            try:
                task()
            except DisconnectedError as error:
                self._tell(str(error))
                self.shutdown.wait(1)
            except Exception:
                self._workspace.log("worker", traceback.format_exc())
                self.shutdown.wait(5)

    def _serve_alone(self) -> None:
        # Two launches of DBOS on one SQLite file would each take the other's runs for its own.
        with self._workspace.locks.hold("worker.main", POLL_SECONDS) as held:
            if not held:
                self._tell("Standing by: SQLite allows one worker at a time, and another has it.")
                return
            try:
                with open_queue(self._workspace, self._execute, self.shutdown) as queue:
                    self._take_part(queue)
            except Exception:
                path = queue_path(self._workspace.settings.home)
                broken = StorageError(
                    f"The queue in {path} cannot be used", "delete that file and resume the run"
                )
                fail_abandoned_runs(self._workspace, lambda run: run.background, broken)
                raise

    def _serve(self) -> None:
        with open_queue(self._workspace, self._execute, self.shutdown) as queue:
            self._repeat(lambda: self._take_part(queue))

    def _take_part(self, queue: Queue) -> None:
        """Show that this worker is alive, and feed the queue whenever no other one does."""
        workspace, alive = self._workspace, alive_lock(queue.worker_id)
        confirm = workspace.locks.confirm
        with workspace.locks.hold(alive, math.inf):
            self._tell("Taking runs from the queue.")
            while not self.shutdown.is_set():
                confirm(alive)
                with workspace.locks.hold(_DISPATCH_LOCK, 1) as held:
                    if held:
                        dispatch(
                            workspace, queue, self.shutdown, partial(confirm, alive, _DISPATCH_LOCK)
                        )

    def _execute(self, run_id: str) -> None:
        """A run that is still open afterwards is queued again, once nobody holds its lock."""
        workspace = self._workspace
        try:
            with workspace.locks.hold(run_id, LOCK_WAIT_SECONDS) as held:
                if held:
                    workspace = workspace.as_holder_of(run_id)
                    with ollama_turn(workspace, run_id, self.shutdown.is_set):
                        execute_run(workspace, run_id, shutdown=self.shutdown)
        except DisconnectedError as error:
            workspace.log(run_id, f"let go: {error}")

    def _tell(self, news: str) -> None:
        if news != self._last_news:
            self._last_news = news
            self._workspace.log("worker", news)
            self._on_news(news)
