"""Starting, stopping and resuming experiments.

Their questions run one at a time, so that their times are comparable.
"""

import math
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from core.errors import InvalidInputError, ResearchError
from core.records.experiment import Experiment, Question
from core.records.options import RunOptions
from core.records.run import Run
from core.runs.cancel import cancel_run, fail_abandoned_runs
from core.runs.choices import most_cost_usd
from core.runs.compare import comparing_options
from core.runs.experiment_trials import start_next_trial, was_interrupted
from core.runs.foreground import LOCK_WAIT_SECONDS, execute_and_wait, resume_to_end
from core.runs.parts import NO_PARTS
from core.runs.start import check_settings, new_run_id, resolve_settings
from core.runs.workspace import Workspace
from core.sources.cleaning import storable

MOST_REPEATS = 20
MOST_TRIALS = 10_000
# Half of the queue's places, so that a single question never waits behind experiments.
EXPERIMENTS_AT_ONCE = 4


def new_experiment(
    workspace: Workspace,
    questions: Sequence[Question],
    options: RunOptions,
    experiment_id: str,
    *,
    name: str = "",
    compare: bool = False,
    repeats: int = 1,
    max_total_cost: float | None = None,
) -> Experiment:
    """An experiment that is not stored yet. Raises InvalidInputError."""
    if not 1 <= repeats <= MOST_REPEATS:
        raise InvalidInputError(
            f"Repeats cannot be {repeats}", f"use a whole number from 1 to {MOST_REPEATS}"
        )
    if not 1 <= len(questions) * repeats <= MOST_TRIALS:
        raise InvalidInputError(
            f"This experiment would take {len(questions) * repeats:,} runs",
            f"choose questions and repeats that come to between 1 and {MOST_TRIALS:,}",
        )
    if max_total_cost is not None and not 0 < max_total_cost < math.inf:
        raise InvalidInputError(
            f"The total limit in dollars cannot be {max_total_cost}", "use an amount above 0"
        )
    # Nobody is there to review a plan for every question.
    options = options.model_copy(update={"review_plan": False})
    settings = resolve_settings(workspace, comparing_options(options) if compare else options)
    if max_total_cost is not None:
        check_settings(workspace, settings.model_copy(update={"max_cost": max_total_cost}))
    return Experiment(
        id=experiment_id,
        name=storable(name).strip() or questions[0].question[:80],
        created_at=datetime.now(UTC),
        settings=settings,
        question_count=len(questions),
        repeats=repeats,
        compare=compare,
        max_total_cost=max_total_cost,
        author=workspace.author,
    )


def most_experiment_cost_usd(
    workspace: Workspace,
    options: RunOptions,
    runs: int,
    *,
    compare: bool = False,
    max_total_cost: float | None = None,
) -> float | None:
    """`runs` is questions times repeats: comparing adds none. None when a price is unknown."""
    each = most_cost_usd(workspace, comparing_options(options) if compare else options)
    return None if each is None else min(each * runs, max_total_cost or math.inf)


def submit_experiment(
    workspace: Workspace, experiment: Experiment, questions: Sequence[Question]
) -> None:
    """Hand it to the worker. The same id twice starts one experiment."""
    workspace.experiments.add(experiment, questions)


def advance_experiments(workspace: Workspace) -> None:
    """For the worker: queue the next question of each experiment that is between two."""
    waiting = [one for one in workspace.experiments.running() if one.background]
    for experiment in waiting[:EXPERIMENTS_AT_ONCE]:
        try:
            if not workspace.experiments.is_busy(experiment.id):
                start_next_trial(workspace, experiment, new_run_id())
        except ResearchError as error:
            # One experiment's trouble must not bring down the queue.
            workspace.log(experiment.id, str(error))
            workspace.experiments.change_state(experiment.id, ["running"], "failed")


def run_experiment(
    workspace: Workspace,
    experiment: Experiment,
    questions: Sequence[Question] = (),
    on_trial: Callable[[Run], None] = lambda run: None,
) -> None:
    """Take it to its end in this process: a new one with its questions, or a stored one.

    Ctrl-C stops it, and is then raised again.
    """
    with workspace.locks.hold(experiment.id, LOCK_WAIT_SECONDS) as held:
        stored = workspace.experiments.find(experiment.id)
        if not held or (stored and stored.state == "running" and stored.background):
            raise InvalidInputError(
                f"The experiment {experiment.id} is still going", "wait for it, or cancel it"
            )
        experiment = experiment.model_copy(update={"background": False})
        try:
            if stored is None:
                workspace.experiments.add(experiment, questions)
            elif stored.state != "finished":
                for run_id in _reopen(workspace, experiment):
                    if workspace.experiments.get(experiment.id).state == "running":
                        on_trial(resume_to_end(workspace, run_id))
            while run := _execute_next_trial(workspace, experiment):
                on_trial(run)
        except KeyboardInterrupt:
            stop_experiment(workspace, experiment.id)
            raise


def stop_experiment(workspace: Workspace, experiment_id: str) -> None:
    """It keeps its results, and can be resumed."""
    workspace.experiments.change_state(experiment_id, ["running"], "cancelled")
    for trial in workspace.experiments.trials(experiment_id):
        if trial.run_id and trial.state in ("queued", "running"):
            cancel_run(workspace, trial.run_id)


def resume_experiment(workspace: Workspace, experiment_id: str) -> None:
    """Hand a stopped or interrupted experiment to the worker. Raises InvalidInputError."""
    fail_abandoned_experiments(workspace)
    experiment = workspace.experiments.get(experiment_id)
    if experiment.state in ("cancelled", "failed"):
        _reopen(workspace, experiment.model_copy(update={"background": True}))


def fail_abandoned_experiments(workspace: Workspace) -> None:
    """Mark as failed those whose command has gone, so that they can be resumed."""
    for experiment in workspace.experiments.running():
        if not experiment.background:
            with workspace.locks.hold(experiment.id) as held:
                if held and experiment in workspace.experiments.running():
                    workspace.experiments.change_state(experiment.id, ["running"], "failed")
                    fail_abandoned_runs(workspace)


def _reopen(workspace: Workspace, experiment: Experiment) -> list[str]:
    """Set it running again, and give the runs that it had begun."""
    check_settings(workspace, experiment.settings)
    fail_abandoned_runs(workspace)
    begun = [
        trial.run_id
        for trial in workspace.experiments.trials(experiment.id)
        if trial.run_id
        and trial.state != "finished"
        and was_interrupted(workspace.history.get(trial.run_id))
    ]
    # Before the state changes, or the worker would start the next question beside them.
    for run_id in begun if experiment.background else []:
        workspace.history.requeue(run_id, ["cancelled", "failed"], background=True)
    workspace.experiments.change_state(
        experiment.id,
        ["running", "cancelled", "failed"],
        "running",
        background=experiment.background,
        stop_reason=None,
    )
    return begun


def _execute_next_trial(workspace: Workspace, experiment: Experiment) -> Run | None:
    run_id = new_run_id()
    # Locked before it is stored, or it would look abandoned for a moment.
    with workspace.locks.hold(run_id):
        if start_next_trial(workspace, experiment, run_id):
            return execute_and_wait(workspace, run_id, NO_PARTS, lambda run: None)
    workspace.locks.discard(run_id)
    return None
