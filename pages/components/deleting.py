"""Asking before a deletion, with everything that would go."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.errors import InvalidInputError, ResearchError
from core.records.experiment import Experiment
from core.records.history_search import RunFilter
from core.runs.library import remove_file
from core.runs.past import check_may_delete, delete_experiment, delete_run, preview_deletion
from core.runs.wording import count, shorten
from core.runs.workspace import Workspace
from pages.components.navigation import HISTORY
from pages.components.notices import show_note, show_problem
from pages.components.templating import show


def confirm_run_deletion(workspace: Workspace, run_id: str, question: str) -> None:
    deletion = preview_deletion(workspace, run_id)
    losses = ["This run, with its answer and quotes."]
    if len(deletion.run_ids) > 1:
        losses.append("The other run of its comparison, because the two share their first round.")
    if deletion.votes:
        losses.append(f"{count(deletion.votes, 'blind vote')} on it.")
    if deletion.experiment_name:
        losses.append(
            f"Its result in the experiment “{deletion.experiment_name}”, "
            "whose figures are then worked out without it."
        )
    run = workspace.search.summary(run_id)
    if _may_delete(workspace, run.author if run else ""):
        _confirm(question, losses, partial(delete_run, workspace, run_id))


def confirm_experiment_deletion(workspace: Workspace, experiment: Experiment) -> None:
    runs = workspace.search.page(RunFilter(experiment_id=experiment.id), limit=0).totals.runs
    losses = ["This experiment and its results.", f"Its {count(runs, 'run')}."]
    if votes := len(workspace.votes.in_experiment(experiment.id)):
        losses.append(f"Its {count(votes, 'blind vote')}.")
    if _may_delete(workspace, experiment.author):
        _confirm(experiment.name, losses, partial(delete_experiment, workspace, experiment.id))


def confirm_file_removal(workspace: Workspace, name: str) -> None:
    losses = ["The Library's copy of this file. Past answers keep their quotes from it."]
    _confirm(name, losses, partial(remove_file, workspace, name))


def _may_delete(workspace: Workspace, author: str) -> bool:
    try:
        check_may_delete(workspace, author)
    except InvalidInputError as refusal:
        st.dialog("This is not yours to delete")(show_note)(str(refusal))
        return False
    return True


@st.dialog("Delete for good?")
def _confirm(title: str, losses: list[str], delete: Callable[[], None]) -> None:
    show("deletion", title=shorten(title, 160), items=losses)
    with st.container(horizontal=True):
        confirmed = st.button("Delete", key="confirm_deletion", icon=":material/delete:")
        if st.button("Keep it", key="keep", type="primary"):
            st.rerun()
    if confirmed:
        try:
            delete()
        except ResearchError as error:
            show_problem(str(error))
            return
        # From History, go back to the same view. A record's own page has nothing left to show.
        if "id" in st.query_params:
            st.switch_page(HISTORY)
        st.rerun()
