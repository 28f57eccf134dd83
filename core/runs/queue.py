"""The DBOS queue: it limits how many runs go at once, and restarts them after a crash."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from dbos import DBOS, SetWorkflowID

from core.records.history import OpenRun

RUNS_AT_ONCE = 8
# A run that has brought its process down this often is not started again by itself.
_MOST_RECOVERIES = 20
_SHUTDOWN_WAIT_SECONDS = 5
_QUEUE = "runs"


class Queue:
    def __init__(self, workflow: Callable[[str], None]) -> None:
        self._workflow = workflow

    def add(self, run: OpenRun) -> None:
        """Adding the same attempt twice executes it once."""
        with SetWorkflowID(_workflow_id(run)):
            # Arguments are written to disk, so the id is the only one.
            DBOS.enqueue_workflow(_QUEUE, self._workflow, run.id)

    def given_up(self, added: list[OpenRun]) -> list[OpenRun]:
        """Those of the added runs that the queue will do nothing more for."""
        if not added:
            return []
        alive = DBOS.list_workflows(
            status=["ENQUEUED", "PENDING"], load_input=False, load_output=False
        )
        alive_ids = {workflow.workflow_id for workflow in alive}
        return [run for run in added if _workflow_id(run) not in alive_ids]


@contextmanager
def open_queue(home: Path, execute: Callable[[str], None]) -> Iterator[Queue]:
    """DBOS is global, so a process can have one queue open at a time."""
    executing: list[str] = []
    changed = threading.Condition()

    @DBOS.step(name="execute_run")
    def step(run_id: str) -> None:
        executing.append(run_id)
        try:
            execute(run_id)
        finally:
            with changed:
                executing.remove(run_id)
                changed.notify_all()

    @DBOS.workflow(name="research_run", max_recovery_attempts=_MOST_RECOVERIES)
    def workflow(run_id: str) -> None:
        step(run_id)

    try:
        DBOS(
            config={
                "name": "research-agent",
                "system_database_url": f"sqlite:///{quote(str(queue_path(home)))}",
                # By default this follows the code, and an upgrade would strand queued runs.
                "application_version": "1",
                "enable_otlp": False,
                # Failures that matter reach our own log, with the run's id and without keys.
                "log_level": "CRITICAL",
            }
        )
        DBOS.launch()
        DBOS.register_queue(_QUEUE, worker_concurrency=RUNS_AT_ONCE, polling_interval_sec=0.25)
        yield Queue(workflow)
        with changed:
            changed.wait_for(lambda: not executing, _SHUTDOWN_WAIT_SECONDS)
    finally:
        DBOS.destroy(destroy_registry=True)


def queue_path(home: Path) -> Path:
    return home / "queue.db"


def _workflow_id(run: OpenRun) -> str:
    return f"{run.id}:{run.attempt}"
