"""The plan of a run that waits, as a list that the visitor can reword, shorten and extend."""

import streamlit as st

from core.errors import ResearchError
from core.records.plan import EditedStep
from core.records.run import Run
from core.runs.cancel import cancel_run
from core.runs.review import MOST_REVIEWED_STEPS, submit_review
from core.runs.review_edits import Parts, edited_parts, keep_parts, planned_parts
from core.runs.workspace import Workspace
from pages.components.notices import show_problem
from pages.components.text import show_aside, show_section


def show_plan_review(workspace: Workspace, run: Run) -> None:
    show_section(
        "Check the plan",
        "These are the parts it will research. Reword, remove or add some, then start. "
        "Nothing is spent while it waits, and your changes are kept if you come back later.",
    )
    parts = edited_parts(workspace, run)
    for number, part in parts.items():
        parts[number] = _part_input(workspace, run, number, part)
    if any("#" in step.question for step in run.plan.steps):
        show_aside("“#1” stands for the answer to part 1, and so on.")
    _show_list_buttons(workspace, run, parts)
    with st.container(horizontal=True):
        starting = st.button("Start the research", key="start_research", type="primary")
        stopping = st.button("Stop", key="stop", icon=":material/stop_circle:")
    try:
        if starting:
            submit_review(workspace, run.id, list(parts.values()))
            st.rerun()
        if stopping:
            cancel_run(workspace, run.id)
            st.rerun()
    except ResearchError as error:
        show_problem(str(error))


def _part_input(workspace: Workspace, run: Run, number: int, kept: EditedStep) -> EditedStep:
    key = _key(run, number)
    st.session_state.setdefault(key, kept.question)
    with st.container(key=f"edit-part-{number}", horizontal=True, vertical_alignment="bottom"):
        question = st.text_area(
            f"Part {number}", key=key, height=68, placeholder="What else should it find out?"
        )
        st.button(
            "Remove",
            key=f"remove-part-{number}",
            type="tertiary",
            on_click=_change,
            args=(workspace, run, number, None),
        )
    typed = kept.model_copy(update={"question": question})
    # Not in a callback, which a click straight after typing can cut short.
    if typed != kept:
        _change(workspace, run, number, typed)
    return typed


def _show_list_buttons(workspace: Workspace, run: Run, parts: Parts) -> None:
    planned = planned_parts(run)
    with st.container(horizontal=True, gap="medium"):
        st.button(
            "Add a part",
            key="add_part",
            type="tertiary",
            icon=":material/add:",
            disabled=len(parts) >= MOST_REVIEWED_STEPS,
            on_click=_change,
            args=(workspace, run, max([*planned, *parts], default=0) + 1, EditedStep(question="")),
        )
        st.button(
            "Undo my changes",
            key="restore_plan",
            type="tertiary",
            icon=":material/undo:",
            disabled=parts == planned,
            on_click=_undo,
            args=(workspace, run),
        )


def _undo(workspace: Workspace, run: Run) -> None:
    planned = planned_parts(run)
    st.session_state.update({_key(run, number): part.question for number, part in planned.items()})
    keep_parts(workspace, run, planned)


def _key(run: Run, number: int) -> str:
    return f"part-{run.id}-{number}"


def _change(workspace: Workspace, run: Run, number: int, part: EditedStep | None) -> None:
    """Reads the parts again, since leaving a box and clicking a button can arrive together."""
    parts = {**edited_parts(workspace, run), number: part}
    keep_parts(workspace, run, {at: one for at, one in parts.items() if one})
