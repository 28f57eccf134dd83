"""An experiment, at /experiment?id=...: its progress and spend, then its verdict and results."""

import streamlit as st

from core.evaluation.measure_table import progress_sentence
from core.evaluation.results import (
    ExperimentProgress,
    Results,
    experiment_progress,
    experiment_results,
)
from core.runs import wording
from core.runs.choices import model_label
from core.runs.experiments import resume_experiment, stop_experiment
from core.runs.export.files import TABLE_FORMATS
from core.runs.workspace import Workspace
from pages.components.badges import work_badge
from pages.components.deleting import confirm_experiment_deletion
from pages.components.downloads import show_downloads
from pages.components.experiment_results import show_measures, show_questions, show_verdict
from pages.components.local_time import moment
from pages.components.navigation import (
    HISTORY,
    VOTE,
    id_in_address,
    open_record,
    show_unknown_address,
)
from pages.components.notices import show_note, show_problem
from pages.components.progress import spent_label
from pages.components.run_controls import POLL_SECONDS, resume_button, stop_button
from pages.components.templating import show
from pages.components.text import asked_by, show_aside, show_title
from pages.components.usage import settings_facts
from pages.sign_in.visit import visitors_workspace

# Results are worked out from every run, so a long experiment does not redo them for each.
_UPDATES_WHILE_RUNNING = 20


def render() -> None:
    workspace = visitors_workspace()
    if workspace.experiments.find(id_in_address()) is None:
        show_unknown_address("experiment")
        return
    progress = experiment_progress(workspace, id_in_address())
    experiment = progress.experiment
    results = experiment_results(workspace, experiment.id)
    facts = [
        "Experiment",
        moment(experiment.created_at),
        model_label(experiment.settings.model),
        asked_by(experiment.author),
    ]
    show_title(experiment.name, work_badge(experiment.state), facts)
    if experiment.state == "running":
        _watch(workspace, experiment.id, progress.done)
    else:
        _show_ending(workspace, results)
        _show_actions(workspace, results)
        _show_spend(progress)
    if results.questions:
        show_measures(results)
        show_questions(results)
    with st.expander("Settings"):
        show("facts", facts=settings_facts(experiment.settings))
        st.page_link(
            HISTORY, label="Its runs in History", query_params={"experiment": experiment.id}
        )


@st.fragment(run_every=POLL_SECONDS)
def _watch(workspace: Workspace, experiment_id: str, done_when_drawn: int) -> None:
    if workspace.experiments.find(experiment_id) is None:
        st.rerun()
    progress = experiment_progress(workspace, experiment_id)
    experiment = progress.experiment
    if stop_button(found_under="Experiments"):
        stop_experiment(workspace, experiment_id)
        st.rerun()
    ahead = progress.done - done_when_drawn
    if experiment.state != "running" or ahead * _UPDATES_WHILE_RUNNING >= experiment.trial_count:
        st.rerun()
    asking = workspace.search.summary(progress.current_run_id or "")
    number = min(progress.done + 1, experiment.trial_count)
    show("activity", text=f"Working on number {number:,} of {experiment.trial_count:,}")
    show_aside(wording.shorten(asking.question, 100) if asking else "Taking the next one.")
    show("bar", done=progress.done, total=experiment.trial_count)
    _show_spend(progress)
    if experiment.compare:
        show_aside("The verdict comes at the end, since early results can mislead.")


def _show_spend(progress: ExperimentProgress) -> None:
    experiment, spent = progress.experiment, progress.budget_used
    limit = f" of {wording.dollars(experiment.max_total_cost)}" if experiment.max_total_cost else ""
    show(
        "figures",
        figures={
            "Asked": f"{progress.done:,} of {experiment.trial_count:,}",
            "Time": wording.duration(spent.seconds),
            "Tokens": wording.tokens(spent),
            spent_label(experiment.state): wording.dollars(spent.cost_usd) + limit,
        },
    )


def _show_ending(workspace: Workspace, results: Results) -> None:
    summary = results.summary
    if summary.state != "finished":
        show_note(f"{progress_sentence(results)} Resume goes on from there, and repeats nothing.")
    elif summary.stop_reason or summary.left_out:
        show_note(progress_sentence(results))
    runs = [trial.b for one in results.questions for trial in one.trials]
    if failed := [run for run in runs if run.scores.failed]:
        title = f"{len(failed):,} of {wording.count(len(runs), 'run')} could not finish"
        show_problem(*workspace.history.get(failed[-1].run_id).errors[-1:], title=title)
    if summary.verdict and results.questions:
        show_verdict(summary.verdict)


def _show_actions(workspace: Workspace, results: Results) -> None:
    experiment = results.experiment
    pairs = [trial for one in results.questions for trial in one.trials if trial.can_be_voted_on]
    with st.container(key="actions", horizontal=True):
        if experiment.state != "finished" and resume_button():
            resume_experiment(workspace, experiment.id)
            st.rerun()
        if pairs and st.button("Vote blind", key="vote", icon=":material/how_to_vote:"):
            open_record(VOTE, experiment.id)
        show_downloads(workspace, experiment.id, experiment.name, TABLE_FORMATS)
        deleting = st.button("Delete", key="delete", icon=":material/delete:")
    if pairs:
        voted = sum(bool(trial.votes) for trial in pairs)
        text = (
            f"Pairs of answers that differ: {len(pairs):,}. Voted on: {voted:,}. "
            "Votes join the verdict. To stay unbiased, vote before you read the results below."
        )
        show_aside(text)
    if deleting:
        confirm_experiment_deletion(workspace, experiment)


if __name__ == "__main__":
    render()
