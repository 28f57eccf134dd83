"""An experiment's questions, pasted or uploaded, with a look at what was read."""

from collections.abc import Sequence

import streamlit as st

from core.errors import ResearchError
from core.evaluation.questions import parse_questions, read_questions
from core.records.experiment import Question
from core.runs.choices import EXAMPLE_SOURCES, example_questions
from core.runs.wording import count
from pages.components.notices import show_problem
from pages.components.templating import show
from pages.components.text import show_aside

_FILE_TYPES = ["csv", "tsv", "txt", "xlsx", "xls", "ods", "jsonl", "json"]
_QUESTIONS_PREVIEWED = 10


def questions_input() -> list[Question]:
    pasted = st.text_area(
        "Paste your questions, one on each line",
        key="questions",
        placeholder="How long is the pier? | 410 m\nWhen did the mill open?",
        help="If you know the answer, put it after a | sign, and the runs are marked against it.",
        height=150,
        disabled=st.session_state.get("question_file") is not None,
        persist_state="session",
    )
    with st.container(key="examples", gap=None):
        st.button(
            "Fill in a few examples",
            key="example",
            type="tertiary",
            icon=":material/north_west:",
            on_click=_use_examples,
            disabled=bool(pasted.strip()),
        )
    file = st.file_uploader(
        "Or upload a spreadsheet with a “question” column and, if you like, an “answer” column",
        type=_FILE_TYPES,
        key="question_file",
        max_upload_size=20,
    )
    questions: list[Question] = []
    try:
        if file:
            questions = read_questions(file.getvalue(), file.name)
        elif pasted.strip():
            questions = parse_questions(pasted)
    except ResearchError as error:
        show_problem(str(error))
    else:
        _show_what_was_read(questions)
    return questions


def _show_what_was_read(questions: Sequence[Question]) -> None:
    """Always one line high, so that leaving the box never moves the button from under a click."""
    expected = sum(bool(one.answers) or not one.answerable for one in questions)
    label = f"{count(len(questions), 'question')}, {expected:,} with an expected answer"
    with st.expander(label if questions else "No questions yet"):
        rows = [
            [one.question, " or ".join(one.answers) if one.answerable else "That it is not found"]
            for one in questions[:_QUESTIONS_PREVIEWED]
        ]
        if rows:
            show("table", name="The first questions", header=["Question", "Expected"], rows=rows)
        show_aside("Questions with no expected answer are judged by blind votes.")


def _use_examples() -> None:
    st.session_state.update(questions="\n".join(example_questions()), sources=list(EXAMPLE_SOURCES))
