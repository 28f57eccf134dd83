"""What an experiment has shown so far. It is worked out from the runs and votes each time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.evaluation.intervals import Estimate
from core.evaluation.measures import measure, measure_gains
from core.evaluation.scores import Scores, score_run
from core.evaluation.verdict import ExperimentVerdict, Judgement, Pair, judge, reach_verdict
from core.records.base import Record
from core.records.experiment import Experiment, Question, Trial, Vote
from core.records.run import Run, Status, Usage
from core.runs.compare import comparison_id
from core.runs.compare_differences import same_answer, total_usage
from core.runs.experiment_trials import was_cut_short
from core.runs.experiments import fail_abandoned_experiments
from core.runs.workspace import Workspace


class ExperimentProgress(Record):
    experiment: Experiment
    done: int
    """Of `experiment.trial_count`."""
    budget_used: Usage
    """Really spent: a shared round counts once."""
    current_run_id: str | None


class Arm(Record):
    run_id: str
    status: Status | None
    short_answer: str | None
    scores: Scores


class TrialResult(Record):
    repeat: int
    b: Arm
    """The run with the experiment's own settings."""
    a: Arm | None = None
    """Its first round, when comparing."""
    identical: bool = False
    votes: list[Vote] = []

    @property
    def comparison_id(self) -> str | None:
        return comparison_id(self.a.run_id, self.b.run_id) if self.a else None

    @property
    def can_be_voted_on(self) -> bool:
        return self.a is not None and not self.identical and not self.b.scores.failed


class QuestionResult(Record):
    question: Question
    trials: list[TrialResult]
    judgement: Judgement | None


class Summary(Record):
    """`summary` in the JSON of `eval`."""

    id: str
    state: str
    stop_reason: str | None
    questions: int
    """Those with a result."""
    repeats: int
    left_out: int
    """Trials that were stopped, deleted, or cut short by the total limit. Failed ones count."""
    budget_used: Usage
    measures: dict[str, Estimate]
    """With the experiment's own settings. `measures.LABELS` names them."""
    baseline: dict[str, Estimate] | None = None
    """With no re-planning, when comparing."""
    gains: dict[str, Estimate] | None = None
    verdict: ExperimentVerdict | None = None


class Results(Record):
    experiment: Experiment
    summary: Summary
    questions: list[QuestionResult]


def experiment_progress(workspace: Workspace, experiment_id: str) -> ExperimentProgress:
    """Cheap enough to poll. Raises InvalidInputError for an unknown id."""
    fail_abandoned_experiments(workspace)
    return _progress(workspace, workspace.experiments.get(experiment_id))


def list_experiments(
    workspace: Workspace, limit: int = 20, offset: int = 0
) -> list[ExperimentProgress]:
    """Newest first."""
    fail_abandoned_experiments(workspace)
    return [_progress(workspace, one) for one in workspace.experiments.newest(limit, offset)]


def experiment_results(workspace: Workspace, experiment_id: str) -> Results:
    """Reads every run of the experiment. Raises InvalidInputError for an unknown id."""
    progress = experiment_progress(workspace, experiment_id)
    experiment = progress.experiment
    questions = workspace.experiments.questions(experiment_id)
    votes = defaultdict(list)
    for vote in workspace.votes.in_experiment(experiment_id):
        votes[frozenset(vote.run_ids)].append(vote)

    results: list[list[TrialResult]] = [[] for _ in questions]
    left_out = 0
    for trial in workspace.experiments.trials(experiment_id):
        repeat, position = divmod(trial.number, len(questions))
        runs = _runs(workspace, trial)
        if not runs or was_cut_short(experiment, runs[-1]):
            left_out += 1
        elif not runs[-1].under_way:
            pair_votes = votes[frozenset(run.id for run in runs)]
            results[position].append(_result(questions[position], runs, repeat + 1, pair_votes))
    answered = [
        QuestionResult(
            question=question,
            trials=trials,
            judgement=judge(_pairs(trials)) if experiment.compare else None,
        )
        for question, trials in zip(questions, results, strict=True)
        if trials
    ]
    summary = _summary(progress, [question.trials for question in answered], left_out)
    return Results(experiment=experiment, summary=summary, questions=answered)


def experiment_runs(
    workspace: Workspace, experiment_id: str
) -> Iterator[tuple[Question, int, Run]]:
    """Each stored run with its question and the number of its repeat, in the order asked."""
    questions = workspace.experiments.questions(experiment_id)
    for trial in workspace.experiments.trials(experiment_id):
        repeat, position = divmod(trial.number, len(questions))
        for run in _runs(workspace, trial):
            yield questions[position], repeat + 1, run


def _progress(workspace: Workspace, experiment: Experiment) -> ExperimentProgress:
    trials = workspace.experiments.trials(experiment.id)
    going = [trial.run_id for trial in trials if trial.state in ("queued", "running")]
    return ExperimentProgress(
        experiment=experiment,
        done=sum(trial.state in ("finished", "failed", None) for trial in trials),
        budget_used=total_usage(trial.usage for trial in trials),
        current_run_id=going[0] if going else None,
    )


def _runs(workspace: Workspace, trial: Trial) -> list[Run]:
    # The later half is read first: once it has ended, so has its first round.
    ids = [run_id for run_id in (trial.run_id, trial.first_round_id) if run_id]
    return [workspace.history.get(run_id) for run_id in ids][::-1]


def _result(question: Question, runs: list[Run], repeat: int, votes: list[Vote]) -> TrialResult:
    *first_round, b = (
        Arm(
            run_id=run.id,
            status=run.status,
            short_answer=run.short_answer,
            scores=score_run(question, run),
        )
        for run in runs
    )
    if not first_round:
        return TrialResult(repeat=repeat, b=b)
    identical = same_answer(*runs)
    return TrialResult(repeat=repeat, a=first_round[0], b=b, identical=identical, votes=votes)


def _pairs(trials: Sequence[TrialResult]) -> list[Pair]:
    return [
        Pair(
            trial.a.scores,
            trial.b.scores,
            trial.identical,
            [{trial.b.run_id: 1, None: 0}.get(vote.preferred_run_id, -1) for vote in trial.votes],
        )
        for trial in trials
        if trial.a
    ]


def _summary(
    progress: ExperimentProgress, questions: list[list[TrialResult]], left_out: int
) -> Summary:
    experiment = progress.experiment
    after = [[trial.b.scores for trial in trials] for trials in questions]
    summary = Summary(
        **experiment.model_dump(include={"id", "state", "stop_reason", "repeats"}),
        questions=len(questions),
        left_out=left_out,
        budget_used=progress.budget_used,
        measures=measure(after),
    )
    if not experiment.compare:
        return summary
    pairs = [_pairs(trials) for trials in questions]
    before = [[pair.a for pair in repeats] for repeats in pairs]
    compared = {
        "baseline": measure(before),
        "gains": measure_gains(before, after),
        "verdict": reach_verdict(pairs),
    }
    return summary.model_copy(update=compared)
