"""Ask: a question, what to research it with, and the button that starts a run."""

import streamlit as st

from core.errors import ResearchError
from core.records.options import RunOptions
from core.runs.worker import submit_run
from pages.components.navigation import RUN, open_record
from pages.components.notices import show_heading, show_problem
from pages.components.run_form import form_id, options_input, question_input, show_most_cost
from pages.components.source_form import show_what_leaves
from pages.sign_in.visit import visitors_workspace


def render() -> None:
    workspace = visitors_workspace()
    show_heading(
        "What would you like to know?",
        "Get an answer you can check: every fact comes with the quote it rests on.",
    )
    question = question_input()
    typed_options = options_input(workspace)
    review_plan = st.checkbox(
        "Let me review the plan first",
        key="review_plan",
        help="It splits your question into parts, then waits while you reword, remove or add some.",
        persist_state="session",
    )
    options = None
    # Aligned to the top, so that a longer message never moves the button from under a click.
    with st.container(key="ask-row", horizontal=True):
        asked = st.button("Find the answer", key="ask", type="primary")
        run_id = form_id("run", asked)
        try:
            options = RunOptions.parse(**typed_options, review_plan=review_plan)
            if asked:
                submit_run(workspace, question, options, run_id)
                open_record(RUN, run_id)
            show_most_cost(workspace, options)
        except ResearchError as error:
            show_problem(str(error))
    if options:
        show_what_leaves(workspace, options)


if __name__ == "__main__":
    render()
