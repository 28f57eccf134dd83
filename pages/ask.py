"""Ask: a question, what to research it with, and the button that starts a run."""

import streamlit as st

from core.records.options import RunOptions
from core.runs.choices import most_cost_usd
from core.runs.worker import submit_run
from pages.components.navigation import RUN, open_record
from pages.components.question_form import question_input
from pages.components.run_form import options_input
from pages.components.source_form import show_what_leaves
from pages.components.starting import show_sources_and_cost, start_button
from pages.components.text import show_heading
from pages.sign_in.visit import visitors_workspace


def render() -> None:
    workspace = visitors_workspace()
    show_heading(
        "What would you like to know?",
        "Get an answer you can check: every fact comes with the quote it rests on.",
    )
    question, under_question = question_input()
    typed_options = options_input(workspace)
    review_plan = st.checkbox(
        "Let me review the plan first",
        key="review_plan",
        help="It splits your question into parts, then waits while you reword, remove or add some.",
        persist_state="session",
    )
    options = None
    with under_question, start_button("Find the answer", key="ask") as run_id:
        options = RunOptions.parse(**typed_options, review_plan=review_plan)
        if run_id:
            submit_run(workspace, question, options, run_id)
            open_record(RUN, run_id)
        show_sources_and_cost(options, most_cost_usd(workspace, options))
    if options:
        show_what_leaves(workspace, options)


if __name__ == "__main__":
    render()
