"""A run, at /run?id=...: its progress while under way, then the answer and how it was reached."""

import streamlit as st

from core.errors import InvalidInputError
from core.records.run import Run
from core.runs.cancel import cancel_run
from core.runs.worker import resume_in_background
from core.runs.workspace import Workspace, open_workspace
from pages.components.answer import show_answer
from pages.components.findings import show_findings
from pages.components.navigation import ASK, HISTORY
from pages.components.notices import show_empty
from pages.components.progress import show_progress
from pages.components.reasoning import show_reasoning
from pages.components.run_form import fill_form
from pages.components.status import show_ending, show_title
from pages.components.usage import show_usage

POLL_SECONDS = 1


def render() -> None:
    workspace = open_workspace()
    try:
        run = workspace.history.get(st.query_params.get("id", "").strip())
    except InvalidInputError:
        _show_unknown_run()
        return
    if run.under_way:
        _watch(workspace, run.id)
    else:
        _show_result(workspace, run)


@st.fragment(run_every=POLL_SECONDS)
def _watch(workspace: Workspace, run_id: str) -> None:
    run = workspace.history.get(run_id)
    if not run.under_way:
        st.rerun()
    show_title(run)
    # Above the plan, which grows: the button must not move while someone aims at it.
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        stopping = workspace.history.cancel_requested(run_id)
        label = "Stopping…" if stopping else "Stop"
        if st.button(label, key="stop", icon=":material/stop_circle:", disabled=stopping):
            cancel_run(workspace, run_id)
            st.rerun()
        st.caption("You can close this tab. The run goes on, and you will find it in History.")
    show_progress(run)


def _show_result(workspace: Workspace, run: Run) -> None:
    show_title(run)
    show_ending(run)
    needs_action = run.state != "finished" or run.status not in ("ok", "partial")
    if needs_action:
        _show_actions(workspace, run)
    # With no answer to give, the notice above has said why.
    if run.claims or run.status == "insufficient_evidence":
        show_answer(run)
    show_findings(run)
    show_reasoning(run)
    with st.expander("Settings and usage"):
        show_usage(run)
    if not needs_action:
        _show_actions(workspace, run)


def _show_actions(workspace: Workspace, run: Run) -> None:
    with st.container(horizontal=True):
        if run.state != "finished" and st.button(
            "Resume", key="resume", type="primary", icon=":material/play_arrow:"
        ):
            resume_in_background(workspace, run.id)
            st.rerun()
        if st.button("Change and ask again", key="ask_again", icon=":material/edit:"):
            fill_form(run.question, run.settings)
            st.switch_page(ASK)


def _show_unknown_run() -> None:
    show_empty(
        "There is no run at this address",
        "The link may be incomplete, or it may come from another computer. "
        "History lists every run that is kept here.",
    )
    with st.container(horizontal=True, horizontal_alignment="center"):
        st.page_link(HISTORY, label="Open History", icon=":material/history:")
        st.page_link(ASK, label="Ask a question", icon=":material/search:")


if __name__ == "__main__":
    render()
