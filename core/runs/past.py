"""What can be done with past runs: run again, download and delete."""

from core.errors import InvalidInputError
from core.records.history_search import Deletion, RunFilter
from core.records.options import RunOptions
from core.records.run import Run
from core.runs.cancel import cancel_run
from core.runs.experiments import stop_experiment
from core.runs.export.files import MEDIA_TYPES, Export
from core.runs.export.spreadsheet import to_csv
from core.runs.foreground import LOCK_WAIT_SECONDS, check_resumable
from core.runs.worker import submit_run
from core.runs.workspace import Workspace
from storage.checkpoints import delete_checkpoints
from storage.deletion import delete_experiment_rows, delete_run_rows

_COLUMNS = [
    "id",
    "created_at",
    "question",
    "state",
    "status",
    "model",
    "max_plan_revisions",
    "plan_revisions",
    "quality_score",
    "cost_usd",
    "tokens",
    "seconds",
    "first_round_of",
    "experiment_id",
    "author",
]


def run_again(workspace: Workspace, run_id: str, new_run_id: str) -> Run:
    """Queue the same question with the same settings. Raises InvalidInputError."""
    run = workspace.history.get(run_id)
    check_resumable(workspace, run)
    same = run.settings.model_dump(include=set(RunOptions.model_fields))
    options = RunOptions.parse(**same, search=run.settings.sources)
    # A follow-up is asked again as it was understood, since its thread may be gone.
    return submit_run(workspace, run.plan.main_query or run.question, options, new_run_id)


def export_history(workspace: Workspace, wanted: RunFilter) -> Export:
    """Every run that the filter lets through, as CSV."""
    rows = [
        [
            *map(run.model_dump(mode="json").get, _COLUMNS),
            " ".join("none" if score is None else f"{score:.2f}" for score in run.scores),
        ]
        for run in workspace.search.runs(wanted)
    ]
    return Export("history.csv", MEDIA_TYPES["csv"], to_csv([*_COLUMNS, "scores"], rows))


def preview_deletion(workspace: Workspace, run_id: str) -> Deletion:
    """Raises InvalidInputError if there is no such run."""
    run = workspace.search.summary(run_id)
    if run is None:
        raise InvalidInputError("This run has been deleted already")
    pair_id = run.first_round_of or workspace.history.first_round_id(run.id)
    run_ids = [run.id, pair_id] if pair_id else [run.id]
    experiment = workspace.experiments.find(run.experiment_id or "")
    return Deletion(
        run_ids=run_ids,
        votes=len(workspace.votes.on_runs(run_ids)),
        experiment_name=experiment.name if experiment else None,
    )


def check_may_delete(workspace: Workspace, author: str) -> None:
    """Raises InvalidInputError."""
    if not workspace.as_admin and author.casefold() != workspace.author.casefold():
        who = f"{author} or an admin" if author else "an admin"
        raise InvalidInputError(f"Only {who} can delete this", "ask them to")


def delete_run(workspace: Workspace, run_id: str) -> None:
    """Stop it if need be, and delete all that the preview names. Deleting twice is harmless."""
    run_id = workspace.history.executed_as(run_id)
    run = workspace.search.summary(run_id)
    if run is None:
        return
    check_may_delete(workspace, run.author)
    if run.state in ("queued", "running"):
        cancel_run(workspace, run_id)
    with workspace.locks.hold(run_id, LOCK_WAIT_SECONDS) as held:
        if not held:
            raise InvalidInputError("The run is still stopping", "try again in a moment")
        delete_run_rows(workspace.database, run_id)
    _delete_files(workspace, run_id)


def delete_experiment(workspace: Workspace, experiment_id: str) -> None:
    """With all its runs and their votes. Deleting twice is harmless."""
    experiment = workspace.experiments.find(experiment_id)
    if experiment is None:
        return
    check_may_delete(workspace, experiment.author)
    stop_experiment(workspace, experiment_id)
    if workspace.experiments.is_busy(experiment_id):
        raise InvalidInputError("The experiment is still stopping", "try again in a moment")
    trials = workspace.experiments.trials(experiment_id)
    delete_experiment_rows(workspace.database, experiment_id)
    for name in (experiment_id, *(trial.run_id for trial in trials if trial.run_id)):
        _delete_files(workspace, name)


def _delete_files(workspace: Workspace, name: str) -> None:
    delete_checkpoints(workspace.database, workspace.settings.home, name)
    workspace.locks.discard(name)
