"""Experiments: start one from many questions, and find past ones."""

from collections.abc import Sequence

import streamlit as st

from core.errors import InvalidInputError, ResearchError
from core.evaluation.questions import parse_questions, read_questions
from core.evaluation.results import list_experiments
from core.records.experiment import Question
from core.records.options import RunOptions
from core.runs.choices import EXAMPLE_SOURCES, example_questions, model_label
from core.runs.experiments import (
    MOST_REPEATS,
    most_experiment_cost_usd,
    new_experiment,
    submit_experiment,
)
from core.runs.wording import count, shorten
from core.runs.workspace import Workspace
from pages.components.local_time import moment
from pages.components.navigation import EXPERIMENT, link_to, open_record
from pages.components.notices import show_heading, show_problem
from pages.components.rows import ROWS_PER_PAGE, cost_fact, paged, row
from pages.components.run_form import form_id, options_input, show_cost_ceiling
from pages.components.source_form import show_what_leaves
from pages.components.status import asked_by, work_badge
from pages.components.templating import show
from pages.sign_in.visit import visitors_workspace

_FILE_TYPES = ["csv", "tsv", "txt", "xlsx", "xls", "ods", "jsonl", "json"]
_QUESTIONS_PREVIEWED = 10


def render() -> None:
    workspace = visitors_workspace()
    show_heading(
        "Try many questions at once",
        "One question proves nothing. With 50 or more of your own, you get a plain verdict on "
        "whether re-planning for second tries is worth its time and cost.",
    )
    _show_form(workspace)
    _show_past_experiments(workspace)


def _show_form(workspace: Workspace) -> None:
    questions = _questions_input()
    st.session_state.setdefault("comparing", True)
    compare = st.toggle(
        "Compare with and without second tries",
        key="comparing",
        help="Comparing takes no extra runs. Switch it off to only score the settings below.",
        persist_state="session",
    )
    typed_options = options_input(workspace, comparing=compare)
    name, repeats, total_limit = _experiment_input()
    options = None
    with st.container(key="ask-row", horizontal=True):
        started = st.button("Start the experiment", key="start", type="primary")
        experiment_id = form_id("experiment", started)
        try:
            options = RunOptions.parse(**typed_options)
            if started and not questions:
                raise InvalidInputError("No questions have been read", "paste or upload some above")
            if started:
                experiment = new_experiment(
                    workspace,
                    questions,
                    options,
                    experiment_id,
                    name=name.strip() or _default_name(questions),
                    compare=compare,
                    repeats=repeats,
                    max_total_cost=total_limit,
                )
                submit_experiment(workspace, experiment, questions)
                open_record(EXPERIMENT, experiment_id)
            if questions:
                usd = most_experiment_cost_usd(
                    workspace,
                    options,
                    len(questions) * repeats,
                    compare=compare,
                    max_total_cost=max(total_limit or 0, 0),
                )
                show_cost_ceiling("experiment", usd, options)
        except ResearchError as error:
            show_problem(str(error))
    if options:
        show_what_leaves(workspace, options)


def _questions_input() -> list[Question]:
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
        show("aside", text="Questions with no expected answer are judged by blind votes.")


def _experiment_input() -> tuple[str, int, float | None]:
    left, middle, right = st.columns(3)
    name = left.text_input(
        "Name", key="name", placeholder="Optional", max_chars=120, persist_state="session"
    )
    repeats = middle.selectbox(
        "Ask each question",
        range(1, MOST_REPEATS + 1),
        format_func=lambda times: "Once" if times == 1 else f"{times} times",
        key="repeats",
        help="Repeats even out chance, but more questions tell you more.",
        persist_state="session",
    )
    total_limit = right.number_input(
        "Total limit in dollars",
        value=None,
        step=1.0,
        format="%g",
        key="max_total_cost",
        placeholder="No limit",
        help="For all the questions together. The experiment ends early rather than pass it.",
        persist_state="session",
    )
    return name, repeats, total_limit


def _default_name(questions: Sequence[Question]) -> str:
    """Not the bare question, which would look like a single run in a list."""
    first = shorten(questions[0].question)
    return f"“{first}” and {len(questions) - 1:,} more" if len(questions) > 1 else first


def _use_examples() -> None:
    st.session_state.update(questions="\n".join(example_questions()), sources=list(EXAMPLE_SOURCES))


def _show_past_experiments(workspace: Workspace) -> None:
    total = workspace.experiments.count()
    empty = "None yet. Each experiment that you start is kept here."
    show("section", title="Past experiments", text="" if total else empty)
    with paged(total) as offset:
        for progress in list_experiments(workspace, ROWS_PER_PAGE, offset):
            one = progress.experiment
            facts = [
                moment(one.created_at),
                asked_by(one.author),
                model_label(one.settings.model),
                f"{progress.done:,} of {one.trial_count:,} asked",
                cost_fact(progress.budget_used.cost_usd),
            ]
            with row(one.id, one.name, work_badge(one.state), facts):
                link_to(EXPERIMENT, one.id, "Open")


if __name__ == "__main__":
    render()
