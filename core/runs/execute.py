"""The one function that executes a run, from its start or from its last checkpoint."""

import json
import threading
import time
import traceback
from collections.abc import Callable
from functools import cache
from typing import Any

from langchain_core.messages import HumanMessage
from langchain_core.runnables import RunnableConfig
from langgraph.runtime import get_runtime
from langgraph.types import Command

from core.budget import Meter
from core.errors import BudgetExhaustedError, ResearchError, RunCancelledError
from core.graph.context import Context
from core.graph.outcome import conclude, conclude_first_round, outcome_so_far
from core.graph.routing import recursion_limit
from core.graph.state import State
from core.graph.wiring import build_graph
from core.models.catalog import takes_calls_at_once
from core.records.run import Outcome, Run, RunState
from core.runs.compare_first_round import FirstRound
from core.runs.parts import NO_PARTS, OwnParts, open_cast, open_sources
from core.runs.spending import SharedSpending, capped
from core.runs.threads import earlier_passages
from core.runs.tools import open_toolboxes
from core.runs.workspace import Workspace
from storage.checkpoints import delete_checkpoints, open_checkpoints
from storage.journal import RunJournal

Progress = Callable[[Run], None]

REVIEW_KEY = "plan review"
"""Where the journal keeps the plan as the user left it."""

_CANCEL_POLL_SECONDS = 0.2


def execute_run(
    workspace: Workspace,
    run_id: str,
    parts: OwnParts = NO_PARTS,
    *,
    on_progress: Progress = lambda run: None,
    shutdown: threading.Event | None = None,
) -> Run:
    """Take a run to its end, or to its plan review. The caller must hold the run's lock.

    Once `shutdown` is set, the run is left in the queue for the next worker.
    Raises only StorageError, when not even the failure can be saved.
    """
    run = workspace.history.get(run_id)
    if run.state not in ("queued", "running"):
        return run
    workspace.log(run_id, "started")
    execution = _Execution(workspace, run, on_progress, shutdown or threading.Event())
    try:
        if execution.drive(parts):
            execution.end("finished", conclude(execution.state))
        else:
            execution.end("waiting", outcome_so_far(execution.state))
    except RunCancelledError:
        if workspace.history.cancel_requested(run_id) or shutdown is None:
            execution.end("cancelled", conclude(execution.state, "cancelled"))
        else:
            workspace.history.requeue(run_id, ["queued", "running"], background=True)
    except BudgetExhaustedError as error:  # Outside a paid call, as when a model is looked up.
        execution.end("finished", conclude(execution.state, f"budget:{error.name}"))
    except Exception as error:
        workspace.log(run_id, traceback.format_exc())
        execution.end("failed", conclude(execution.state, "error", _explain(workspace, error)))
    return workspace.history.get(run_id)


def end_idle_run(workspace: Workspace, run: Run, error: ResearchError | None = None) -> None:
    """End a run that nobody is executing: as failed if there is an error, else as cancelled.

    The caller must hold the run's lock.
    """
    execution = _Execution(workspace, run, lambda run: None, threading.Event())
    execution.recall_checkpoint()
    if error is None:
        execution.end("cancelled", conclude(execution.state, "cancelled"))
    else:
        execution.end("failed", conclude(execution.state, "error", str(error)))


class _Execution:
    def __init__(
        self, workspace: Workspace, run: Run, on_progress: Progress, shutdown: threading.Event
    ) -> None:
        self._workspace = workspace
        self._checkpoints = (workspace.database, workspace.settings.home, run.id)
        self._run = run
        self._on_progress = on_progress
        self._values: dict[str, Any] = {}
        self._warnings: list[str] = []
        self._journal = RunJournal(workspace.database, run.id)
        self._first_round = FirstRound(workspace.history, run.id)
        cancel_requested = _throttled(lambda: workspace.history.cancel_requested(run.id))
        self._meter = Meter(
            # The caps may have been lowered since it was asked, or be lower on this machine.
            capped(run.settings, workspace.environment),
            run.budget_used,
            on_change=lambda usage: workspace.history.save_usage(run.id, usage),
            cancelled=lambda: shutdown.is_set() or cancel_requested(),
            shared=SharedSpending(workspace, run.id),
        )
        self._config: RunnableConfig = {
            "configurable": {"thread_id": run.id},
            "recursion_limit": recursion_limit(run.settings),
        }

    @property
    def state(self) -> State:
        return State.model_validate({"question": self._run.question, **self._values})

    def recall_checkpoint(self) -> bool:
        """Go back to the last checkpoint, and say whether there was one."""
        with open_checkpoints(*self._checkpoints) as checkpoints:
            last = checkpoints.get(self._config)
        saved = last["channel_values"] if last else {}
        self._values = {name: saved[name] for name in State.model_fields if name in saved}
        return last is not None

    def drive(self, parts: OwnParts) -> bool:
        """False if the graph stopped to wait for a plan review."""
        # New input on a thread that has checkpoints would double every list in the state.
        start = (
            None if self.recall_checkpoint() else {"messages": [HumanMessage(self._run.question)]}
        )
        # The sums of an interrupted step are worked out again, and must count once.
        self._meter.record_progress(computation_calls=self.state.budget_used.computation_calls)
        self._save("running", outcome_so_far(self.state))
        context = self._open_context(parts)
        with open_checkpoints(*self._checkpoints) as checkpoints:
            graph = _graph().copy({"checkpointer": checkpoints})
            if self._stream(graph, context, start):
                return True
            if (edits := self._journal.recall(REVIEW_KEY)) is None:
                return False
            return self._stream(graph, context, Command(resume=json.loads(edits)))

    def _stream(self, graph: Any, context: Context, start: object) -> bool:
        steps = graph.stream(
            start,
            self._config,
            context=context,
            stream_mode=["values", "custom"],
            durability="sync",
        )
        for _, values in steps:
            self._values = {**self._values, **values}
            self._save("running", outcome_so_far(self.state))
        return self._values.pop("__interrupt__", None) is None

    def end(self, state: RunState, outcome: Outcome) -> None:
        self._workspace.history.save_usage(self._run.id, self._meter.usage)
        self._save(state, outcome)
        self._workspace.log(self._run.id, f"{state}: {outcome.stop_reason or 'plan review'}")
        if state == "finished":
            delete_checkpoints(*self._checkpoints)
            self._workspace.locks.discard(self._run.id)

    def _open_context(self, parts: OwnParts) -> Context:
        workspace, settings, meter = self._workspace, self._run.settings, self._meter
        return Context(
            settings=settings,
            roles=open_cast(workspace, settings, parts).roles(meter),
            sources=open_sources(workspace, settings, parts, meter.check, self._warnings.append),
            meter=meter,
            today=self._run.created_at.astimezone().date(),
            journal=self._journal,
            route=parts.route,
            toolboxes=open_toolboxes(workspace.settings, settings.sources, parts, meter.check),
            earlier_turns=self._run.earlier_turns,
            earlier_passages=earlier_passages(workspace.history, self._run),
            looks_ahead=takes_calls_at_once(settings.role_models.get("critic", settings.model)),
        )

    def _save(self, state: RunState, outcome: Outcome) -> None:
        run = self._record(state, outcome)
        self._first_round.follow(
            run, lambda: self._record("finished", conclude_first_round(self.state))
        )
        self._workspace.history.save(run)
        if run.under_way:
            self._on_progress(run)

    def _record(self, state: RunState, outcome: Outcome) -> Run:
        update = {name: getattr(outcome, name) for name in Outcome.model_fields}
        update["errors"] = [*self._warnings, *outcome.errors]
        return self._run.model_copy(
            update={**update, "state": state, "budget_used": self._meter.usage}
        )


@cache
def _graph() -> Any:
    """Built once, as that takes longer than any step. Each run brings its own context."""
    return build_graph(lambda state: get_runtime(Context).context).compile()


def _explain(workspace: Workspace, error: Exception) -> str:
    if not isinstance(error, ResearchError):
        error = ResearchError(
            f"The run met an unexpected problem ({type(error).__name__})",
            f"try again, and see {workspace.log_path} for the details",
        )
    return workspace.settings.redact(str(error))


def _throttled(ask: Callable[[], bool]) -> Callable[[], bool]:
    """Remembers the answer briefly, because every waiting call polls it."""
    answer, ask_again_at = False, 0.0

    def recent_answer() -> bool:
        nonlocal answer, ask_again_at
        if not answer and time.monotonic() >= ask_again_at:
            ask_again_at = time.monotonic() + _CANCEL_POLL_SECONDS
            if ask():
                answer = True
        return answer

    return recent_answer
