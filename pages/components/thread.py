"""Follow-up questions: the box to ask one, and the thread that they make."""

from collections.abc import Sequence

import streamlit as st

from core.errors import ResearchError
from core.records.history import RunSummary
from core.records.run import Run
from core.runs.follow_up import submit_follow_up
from core.runs.wording import shorten
from core.runs.workspace import Workspace
from pages.components.badges import badge
from pages.components.local_time import moment
from pages.components.navigation import RUN, link_to, open_record
from pages.components.notices import show_problem
from pages.components.rows import row
from pages.components.starting import id_to_start
from pages.components.templating import show
from pages.components.text import show_section

_LONGEST_REMINDER = 200


def show_what_it_follows(run: Run) -> None:
    if not run.earlier_turns:
        return
    lines = {"Follows": shorten(run.earlier_turns[-1].question, _LONGEST_REMINDER)}
    if run.plan.main_query not in ("", run.question):
        lines["Understood as"] = run.plan.main_query
    show("details", details=lines.items())


def show_follow_up(workspace: Workspace, run: Run) -> None:
    show_section("Ask a follow-up")
    with st.form(f"follow-up-{run.id}", border=False):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            question = st.text_input(
                "Your follow-up question",
                key=f"follow_up-{run.id}",
                placeholder="What else would you like to know?",
                label_visibility="collapsed",
            )
            asked = st.form_submit_button("Ask", key="ask_follow_up", type="primary")
        st.caption("It builds on this answer, with the same model, sources and limits.")
    if run_id := id_to_start(f"follow_up_to_{run.id}", asked):
        try:
            submit_follow_up(workspace, run.id, question, run_id)
            open_record(RUN, run_id)
        except ResearchError as error:
            show_problem(str(error))


def show_thread(workspace: Workspace, run: Run) -> None:
    thread = workspace.search.thread(run.id)
    if len(thread) < 2:
        return
    show_section("This thread")
    with st.container(gap=None):
        for one in thread:
            facts = [moment(one.created_at), "You are here" if one.id == run.id else ""]
            with row(one.id, one.question, badge(one.state, one.status), facts):
                if one.id != run.id:
                    link_to(RUN, one.id, "Open")


def thread_details(run: RunSummary, thread: Sequence[RunSummary]) -> list[tuple[str, str]]:
    """For a row in a list: the questions just before and after this one."""
    before = [("Follows", one.question) for one in thread if one.id == run.parent_id]
    after = [("Followed by", one.question) for one in thread if one.parent_id == run.id]
    return [(name, shorten(question, _LONGEST_REMINDER)) for name, question in before + after]
