"""A run, at /run?id=...: its progress while under way, then the answer and how it was reached."""

import streamlit as st

from core.errors import InvalidInputError
from core.records.run import Run
from core.runs.choices import model_label
from core.runs.compare import comparison_id_of
from core.runs.export.files import RUN_FORMATS
from core.runs.workspace import Workspace
from pages.components.answer import show_answer
from pages.components.badges import badge
from pages.components.deleting import confirm_run_deletion
from pages.components.downloads import show_downloads
from pages.components.ending import has_failed, show_ending
from pages.components.findings import show_findings
from pages.components.local_time import moment
from pages.components.navigation import (
    ASK,
    COMPARISON,
    SETTINGS,
    id_in_address,
    link_to,
    show_unknown_address,
)
from pages.components.plan_review import show_plan_review
from pages.components.progress import show_progress
from pages.components.reasoning import show_reasoning
from pages.components.run_controls import POLL_SECONDS, show_resume, show_stop
from pages.components.run_form import fill_form
from pages.components.text import asked_by, show_title
from pages.components.thread import show_follow_up, show_thread, show_what_it_follows
from pages.components.usage import show_usage
from pages.sign_in.visit import visitors_workspace


def render() -> None:
    workspace = visitors_workspace()
    run = _find(workspace, id_in_address())
    if run is None:
        show_unknown_address("run")
    elif run.state == "waiting":
        _show_header(run)
        show_plan_review(workspace, run)
    elif run.under_way:
        _watch(workspace, run.id)
    else:
        _show_result(workspace, run)


def _find(workspace: Workspace, run_id: str) -> Run | None:
    try:
        return workspace.history.get(run_id)
    except InvalidInputError:
        return None


@st.fragment(run_every=POLL_SECONDS)
def _watch(workspace: Workspace, run_id: str) -> None:
    run = _find(workspace, run_id)
    if run is None or run.state not in ("queued", "running"):
        st.rerun()
    _show_header(run)
    # Above the plan, which grows: the button must not move while someone aims at it.
    show_stop(workspace, run_id)
    show_progress(run)


def _show_header(run: Run) -> None:
    facts = [moment(run.created_at), model_label(run.settings.model), asked_by(run.author)]
    show_title(run.question, badge(run.state, run.status), facts)
    show_what_it_follows(run)


def _show_result(workspace: Workspace, run: Run) -> None:
    _show_header(run)
    show_ending(run)
    _show_actions(workspace, run)
    # With no answer to give, the notice above has said why.
    if run.answer and (run.claims or run.status == "insufficient_evidence"):
        show_answer(run)
    show_findings(run)
    if run.state == "finished":
        show_follow_up(workspace, run)
    show_thread(workspace, run)
    show_reasoning(run)
    with st.expander("Settings and usage"):
        show_usage(run)


def _show_actions(workspace: Workspace, run: Run) -> None:
    with st.container(key="actions", horizontal=True, vertical_alignment="center"):
        show_resume(workspace, run)
        if has_failed(run) and workspace.as_admin:
            st.page_link(SETTINGS, label="Open Settings", icon=":material/settings:")
        show_downloads(workspace, run.id, run.question, RUN_FORMATS)
        if st.button("Change and ask again", key="ask_again", icon=":material/edit:"):
            # Ask starts no follow-up, so one goes there as it was understood.
            fill_form(run.plan.main_query or run.question, run.settings)
            st.switch_page(ASK)
        deleting = st.button("Delete", key="delete", icon=":material/delete:")
        if pair_id := comparison_id_of(workspace, run.id):
            link_to(COMPARISON, pair_id, "Its comparison", ":material/compare_arrows:")
    if deleting:
        confirm_run_deletion(workspace, run.id, run.question)


if __name__ == "__main__":
    render()
