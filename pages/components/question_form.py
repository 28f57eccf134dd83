"""The question box and its examples. The question is kept from page to page."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.runs.choices import EXAMPLE_SOURCES, example_questions


def question_input() -> tuple[str, DeltaGenerator]:
    """The question, and a place right under it for the button, in sight and one Tab away."""
    question = st.text_area(
        "Your question",
        key="question",
        placeholder="Type your question",
        height=110,
        label_visibility="collapsed",
        persist_state="session",
    )
    under_question = st.container()
    with st.container(key="examples", gap=None):
        st.caption("Or pick an example. These use the sample library, so they work offline.")
        for number, example in enumerate(example_questions()):
            st.button(
                example,
                key=f"example-{number}",
                type="tertiary",
                icon=":material/north_west:",
                on_click=_use_example,
                args=(example,),
            )
    return question, under_question


def _use_example(question: str) -> None:
    st.session_state.update(question=question, sources=list(EXAMPLE_SOURCES))
