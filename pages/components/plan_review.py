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
        _show_part(workspace, run, number, part)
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


def _show_part(workspace: Workspace, run: Run, number: int, part: EditedStep) -> None:
    key = f"part-{run.id}-{number}"
    if st.session_state.get(key) != part.question:
        st.session_state[key] = part.question

    def reword() -> None:
        reworded = part.model_copy(update={"question": st.session_state[key]})
        _change(workspace, run, number, reworded)

    with st.container(key=f"edit-part-{number}", horizontal=True, vertical_alignment="bottom"):
        st.text_area(
            f"Part {number}",
            key=key,
            height=68,
            placeholder="What else should it find out?",
            on_change=reword,
        )
        st.button(
            "Remove",
            key=f"remove-part-{number}",
            type="tertiary",
            on_click=_change,
            args=(workspace, run, number, None),
        )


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
            on_click=keep_parts,
            args=(workspace, run, planned),
        )


def _change(workspace: Workspace, run: Run, number: int, part: EditedStep | None) -> None:
    """Reads the parts again, since leaving a box and clicking a button can arrive together."""
    parts = {**edited_parts(workspace, run), number: part}
    keep_parts(workspace, run, {at: one for at, one in parts.items() if one})
