"""An experiment's trials: which comes next, whether it can be paid for, and which do not count.

The stored trials say what has been asked. So whoever takes an experiment up, after a restart
or in another process, goes on from the next question.
"""

from collections.abc import Sequence
from datetime import UTC, datetime

from core.records.experiment import Experiment, Trial
from core.records.run import Run
from core.runs.cancel import INTERRUPTED
from core.runs.compare import new_first_round
from core.runs.spending import DAILY_COST, EXPERIMENT_COST, day_is_spent
from core.runs.workspace import Workspace

# A run keeps part of its limit back, so one that started with less would be held back by it.
_ROOM_FOR_ONE_MORE = 2


def start_next_trial(workspace: Workspace, experiment: Experiment, run_id: str) -> bool:
    """Store the next question's run, or else end the experiment."""
    trials = workspace.experiments.trials(experiment.id)
    settings, number = experiment.settings, len(trials)
    left = _dollars_left(experiment, trials)
    last_id = trials[-1].run_id if trials and left else None
    if last_id and _ran_out_of_total(experiment, workspace.history.get(last_id)):
        left = 0
    if number >= experiment.trial_count or left == 0:
        reason = "budget:cost" if number < experiment.trial_count else None
        workspace.experiments.change_state(
            experiment.id, ["running"], "finished", stop_reason=reason
        )
        return False
    dearest = max((trial.usage.cost_usd or 0.0 for trial in trials), default=0.0)
    if day_is_spent(workspace, settings, _ROOM_FOR_ONE_MORE * dearest):
        # Stopped, not finished, so that it can go on another day.
        workspace.experiments.change_state(
            experiment.id, ["running"], "cancelled", stop_reason=f"budget:{DAILY_COST}"
        )
        return False
    if left is not None and (settings.max_cost is None or left < settings.max_cost):
        settings = settings.model_copy(update={"max_cost": left})
    questions = workspace.experiments.questions(experiment.id)
    if not questions:
        # It was deleted a moment ago.
        return False
    question = questions[number % len(questions)].question
    run = Run(
        id=run_id,
        question=question,
        created_at=datetime.now(UTC),
        settings=settings,
        author=experiment.author,
    )
    first_round = new_first_round(run) if experiment.compare else None
    return workspace.experiments.add_trial(experiment, number, run, first_round)


def _dollars_left(experiment: Experiment, trials: Sequence[Trial]) -> float | None:
    """None with no total limit, and 0 when what is left would not do a question justice."""
    if experiment.max_total_cost is None:
        return None
    costs = [trial.usage.cost_usd or 0.0 for trial in trials]
    left = round(experiment.max_total_cost - sum(costs), 10)
    return left if left > _ROOM_FOR_ONE_MORE * max(costs, default=0.0) else 0


def was_cut_short(experiment: Experiment, run: Run) -> bool:
    """Stop, a crash or a shared limit ended it, which says nothing about the question."""
    ran_out_of_day = run.stop_reason == f"budget:{DAILY_COST}"
    return was_interrupted(run) or _ran_out_of_total(experiment, run) or ran_out_of_day


def _ran_out_of_total(experiment: Experiment, run: Run) -> bool:
    lowered = run.settings.max_cost != experiment.settings.max_cost
    limit = (run.stop_reason or "").removeprefix("budget:")
    return limit == EXPERIMENT_COST or (lowered and limit == "cost")


def was_interrupted(run: Run) -> bool:
    return run.state == "cancelled" or (run.state == "failed" and str(INTERRUPTED) in run.errors)
