"""The DBOS queue: it limits how many runs go at once, and restarts them after a crash."""

import math
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

from dbos import DBOS, DBOSConfig, SetWorkflowID

from core.records.history import OpenRun
from core.runs.workspace import Workspace

RUNS_AT_ONCE = 8
# A run that has brought its process down this often is not started again by itself.
_MOST_RECOVERIES = 20
_SHUTDOWN_WAIT_SECONDS = 5
_POLL_SECONDS = 0.25
_QUEUE = "runs"
# Apart, so that runs which wait for Ollama never take the places of those that need not.
_OLLAMA_QUEUE = "ollama-runs"


class Queue:
    def __init__(self, workflow: Callable[[str], None]) -> None:
        self.worker_id: str = DBOS.executor_id
        self._workflow = workflow

    def add(self, run: OpenRun, *, for_ollama: bool) -> None:
        """Adding the same attempt twice executes it once."""
        with SetWorkflowID(_workflow_id(run)):
            # Arguments are written to disk, so the id is the only one.
            DBOS.enqueue_workflow(_OLLAMA_QUEUE if for_ollama else _QUEUE, self._workflow, run.id)

    def let_go(self, added: list[OpenRun]) -> list[OpenRun]:
        """Those of the added runs that a worker took, and handed back in good order."""
        return _in_status(added, ["SUCCESS"])

    def given_up(self, added: list[OpenRun]) -> list[OpenRun]:
        """Those of the added runs that could not be executed."""
        return _in_status(added, ["ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"])

    def other_busy_workers(self) -> set[str]:
        taken = DBOS.list_workflows(status="PENDING", load_input=False, load_output=False)
        return {one.executor_id for one in taken if one.executor_id} - {self.worker_id}

    def take_back_from(self, worker_id: str) -> None:
        DBOS.recover_workflows([worker_id])


@contextmanager
def open_queue(
    workspace: Workspace, execute: Callable[[str], None], shutdown: threading.Event
) -> Iterator[Queue]:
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

    with ExitStack() as stack:
        config = _config(workspace)
        if workspace.postgres:
            engine = workspace.postgres.queue_engine(shutdown)
            config["system_database_engine"] = stack.enter_context(engine)
        stack.callback(DBOS.destroy, destroy_registry=True)
        DBOS(config=config)
        # Launching makes and upgrades the queue's tables.
        with workspace.locks.hold("schema.main", math.inf):
            DBOS.launch()
        DBOS.register_queue(
            _QUEUE,
            worker_concurrency=RUNS_AT_ONCE,
            # One run for each look at the queue, or the first worker to look takes a whole batch.
            limiter={"limit": 1, "period": 0.02} if workspace.postgres else None,
            polling_interval_sec=_POLL_SECONDS,
        )
        DBOS.register_queue(_OLLAMA_QUEUE, worker_concurrency=1, polling_interval_sec=_POLL_SECONDS)
        yield Queue(workflow)
        with changed:
            changed.wait_for(lambda: not executing, _SHUTDOWN_WAIT_SECONDS)


def queue_path(home: Path) -> Path:
    return home / "queue.db"


def _config(workspace: Workspace) -> DBOSConfig:
    config: DBOSConfig = {
        "name": "research-agent",
        # By default this follows the code, and an upgrade would strand queued runs.
        "application_version": "1",
        "enable_otlp": False,
        # Failures that matter reach our own log, with the run's id and without keys.
        "log_level": "CRITICAL",
    }
    if workspace.postgres:
        config["use_listen_notify"] = False
        config["executor_id"] = uuid.uuid4().hex[:12]
    else:
        path = queue_path(workspace.settings.home)
        config["system_database_url"] = f"sqlite:///{quote(str(path))}"
    return config


def _in_status(runs: list[OpenRun], statuses: list[str]) -> list[OpenRun]:
    by_id = {_workflow_id(run): run for run in runs}
    if not by_id:
        return []
    found = DBOS.list_workflows(
        workflow_ids=list(by_id), status=statuses, load_input=False, load_output=False
    )
    return [by_id[workflow.workflow_id] for workflow in found]


def _workflow_id(run: OpenRun) -> str:
    return f"{run.id}:{run.attempt}"
