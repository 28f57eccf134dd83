"""Compare: start one question with and without second tries, or pick two past runs."""

import streamlit as st

from core.records.history import RunSummary
from core.records.history_search import RunFilter
from core.records.options import RunOptions
from core.runs.choices import model_label, most_cost_usd
from core.runs.compare import comparing_options, comparison_id, list_comparisons, submit_comparison
from core.runs.wording import shorten, standing
from core.runs.workspace import Workspace
from pages.components.badges import work_badge
from pages.components.local_time import moment
from pages.components.navigation import COMPARISON, EXPERIMENTS, VOTE, link_to, open_record
from pages.components.notices import show_problem
from pages.components.question_form import question_input
from pages.components.rows import ROWS_PER_PAGE, paged, row
from pages.components.run_form import options_input
from pages.components.source_form import show_what_leaves
from pages.components.starting import show_sources_and_cost, start_button
from pages.components.text import show_aside, show_heading, show_section
from pages.sign_in.visit import visitors_workspace

_RUNS_TO_PICK_FROM = 500


def render() -> None:
    workspace = visitors_workspace()
    show_heading(
        "Do second tries pay?",
        "When its first draft falls short, the agent can make a new plan and have a second try. "
        "See the answer with and without second tries, for the price of one run.",
    )
    chosen = workspace.search.summary(st.query_params.get("run", ""))
    tabs = ["A new question", "Two past runs"]
    new, past = st.tabs(tabs, default=tabs[chosen is not None])
    with new:
        _show_form(workspace)
    with past:
        _show_run_picker(workspace, chosen)
    _show_past_comparisons(workspace)


def _show_form(workspace: Workspace) -> None:
    question, under_question = question_input()
    typed_options = options_input(workspace, comparing=True)
    blind = st.checkbox("Let me vote on the answers before I see which is which", key="vote_first")
    options = None
    with under_question, start_button("Compare the answers", key="compare") as run_id:
        options = comparing_options(RunOptions.parse(**typed_options))
        if run_id:
            started = submit_comparison(workspace, question, options, run_id)
            open_record(VOTE if blind else COMPARISON, started)
        show_sources_and_cost(options, most_cost_usd(workspace, options))
    if options:
        show_what_leaves(workspace, options)
    st.page_link(
        EXPERIMENTS, label="For a verdict, compare many questions", icon=":material/science:"
    )


def _show_run_picker(workspace: Workspace, chosen: RunSummary | None) -> None:
    newest = workspace.search.runs(RunFilter(), _RUNS_TO_PICK_FROM)
    labels = {run.id: _label(run) for run in ([chosen] if chosen else []) + newest}
    if len(labels) < 2:
        show_aside("Once you have two runs, you can put them side by side here.")
        return
    first, second = (
        st.selectbox(
            f"{name.title()} run",
            labels,
            index=0 if chosen and name == "first" else None,
            format_func=labels.__getitem__,
            placeholder="Choose a run, or type a word of its question",
            key=f"{name}-run",
        )
        for name in ("first", "second")
    )
    if st.button("Put them side by side", key="compare_past", type="primary"):
        if first and second and first != second:
            open_record(COMPARISON, comparison_id(first, second))
        show_problem("Choose two different runs.")


def _label(run: RunSummary) -> str:
    """It ends with the id, because the list tells its choices apart by their labels."""
    facts = [moment(run.created_at), standing(run.state, run.status), model_label(run.model)]
    tries = f"second tries: {run.max_plan_revisions}"
    return " · ".join([shorten(run.question), tries, *facts, run.id])


def _show_past_comparisons(workspace: Workspace) -> None:
    total = workspace.search.comparison_count()
    empty = "None yet. Each comparison that you start is kept here."
    show_section("Past comparisons", "" if total else empty)
    with paged(total) as offset:
        for one in list_comparisons(workspace, ROWS_PER_PAGE, offset):
            tries = f"Second tries used: {one.plan_revisions}"
            facts = [moment(one.created_at), model_label(one.model), tries]
            with row(one.id, one.question, work_badge(one.state), facts):
                link_to(COMPARISON, one.id, "Open")


if __name__ == "__main__":
    render()
