"""Experiments: start one from many questions, and find past ones."""

from collections.abc import Sequence

import streamlit as st

from core.errors import InvalidInputError
from core.evaluation.results import list_experiments
from core.records.experiment import Question
from core.records.options import RunOptions
from core.runs.choices import model_label
from core.runs.experiments import (
    MOST_REPEATS,
    most_experiment_cost_usd,
    new_experiment,
    submit_experiment,
)
from core.runs.wording import shorten
from core.runs.workspace import Workspace
from pages.components.badges import work_badge
from pages.components.local_time import moment
from pages.components.navigation import EXPERIMENT, link_to, open_record
from pages.components.question_set_form import questions_input
from pages.components.rows import ROWS_PER_PAGE, cost_fact, paged, row
from pages.components.run_form import options_input
from pages.components.source_form import show_what_leaves
from pages.components.starting import show_sources_and_cost, start_button
from pages.components.text import asked_by, show_heading, show_section
from pages.sign_in.visit import visitors_workspace


def render() -> None:
    workspace = visitors_workspace()
    show_heading(
        "Try many questions at once",
        "One question proves nothing. With 50 or more of your own, you get a plain verdict on "
        "whether second tries are worth their time and cost.",
    )
    _show_form(workspace)
    _show_past_experiments(workspace)


def _show_form(workspace: Workspace) -> None:
    questions = questions_input()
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
    with start_button("Start the experiment", key="start") as experiment_id:
        options = RunOptions.parse(**typed_options)
        if experiment_id and not questions:
            raise InvalidInputError("There are no questions yet", "paste or upload some above")
        if experiment_id:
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
            show_sources_and_cost(options, usd)
    if options:
        show_what_leaves(workspace, options)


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


def _show_past_experiments(workspace: Workspace) -> None:
    total = workspace.experiments.count()
    empty = "None yet. Each experiment that you start is kept here."
    show_section("Past experiments", "" if total else empty)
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
