"""Ask: a question, what to research it with, and the button that starts a run."""

import streamlit as st

from core.errors import ResearchError
from core.records.options import RunOptions
from core.runs.start import new_run_id
from core.runs.worker import submit_run
from core.runs.workspace import open_workspace
from pages.components.navigation import open_run
from pages.components.notices import show_heading, show_problem
from pages.components.run_form import options_input, question_input, show_most_cost


def render() -> None:
    workspace = open_workspace()
    show_heading(
        "What would you like to know?",
        "Get an answer you can check: every fact comes with the quote it rests on.",
    )
    question = question_input()
    typed_options = options_input(workspace)
    # Aligned to the top, so that a longer message never moves the button from under a click.
    with st.container(key="ask-row", horizontal=True):
        asked = st.button("Find the answer", key="ask", type="primary")
        run_id = _run_id(asked)
        try:
            options = RunOptions.parse(**typed_options)
            if asked:
                submit_run(workspace, question, options, run_id)
                open_run(run_id)
            show_most_cost(workspace, options)
        except ResearchError as error:
            show_problem(str(error))


def _run_id(asked: bool) -> str:
    """The same id until the form is next drawn without a click, so a double click is one run."""
    if not asked or "next_run_id" not in st.session_state:
        st.session_state["next_run_id"] = new_run_id()
    return str(st.session_state["next_run_id"])


if __name__ == "__main__":
    render()
