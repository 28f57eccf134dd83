"""The plan of a run that waits, as a list that the visitor can reword, shorten and extend."""

import streamlit as st

from core.errors import ResearchError
from core.records.plan import EditedStep
from core.records.run import Run
from core.runs.cancel import cancel_run
from core.runs.review import MOST_REVIEWED_STEPS, submit_review
from core.runs.workspace import Workspace
from pages.components.notices import show_problem
from pages.components.templating import show


def show_plan_review(workspace: Workspace, run: Run) -> None:
    show(
        "section",
        title="Check the plan",
        text="These are the parts it will research. Reword, remove or add some, then start. "
        "Nothing is spent while it waits, and you can come back later.",
    )
    # A part keeps its number while others go, since "#1" in a later part points at it.
    planned = {
        number: EditedStep(id=step.id, question=step.question)
        for number, step in enumerate(run.plan.steps, 1)
    }
    parts: dict[int, EditedStep] = st.session_state.setdefault(f"plan-{run.id}", dict(planned))
    edits = [_part_input(run.id, parts, number) for number in list(parts)]
    if any("#" in step.question for step in run.plan.steps):
        show("aside", text="“#1” stands for the answer to part 1, and so on.")
    st.button(
        "Add a part",
        key="add_part",
        type="tertiary",
        icon=":material/add:",
        disabled=len(parts) >= MOST_REVIEWED_STEPS,
        on_click=_add,
        args=(parts, max([*planned, *parts], default=0) + 1),
    )
    with st.container(horizontal=True):
        starting = st.button("Start the research", key="start_research", type="primary")
        stopping = st.button("Stop", key="stop", icon=":material/stop_circle:")
    try:
        if starting:
            submit_review(workspace, run.id, edits)
            st.rerun()
        if stopping:
            cancel_run(workspace, run.id)
            st.rerun()
    except ResearchError as error:
        show_problem(str(error))
        st.button(
            "Go back to the first plan",
            key="restore_plan",
            on_click=_restore,
            args=(run.id, parts),
        )


def _part_input(run_id: str, parts: dict[int, EditedStep], number: int) -> EditedStep:
    key = f"part-{run_id}-{number}"
    st.session_state.setdefault(key, parts[number].question)
    with st.container(key=f"edit-part-{number}", horizontal=True, vertical_alignment="bottom"):
        question = st.text_area(
            f"Part {number}",
            key=key,
            height=68,
            placeholder="What else should it find out?",
        )
        st.button(
            "Remove",
            key=f"remove-part-{number}",
            type="tertiary",
            on_click=_remove,
            args=(parts, number),
        )
    # Kept here too, so that the words outlive a look at another page.
    parts[number] = parts[number].model_copy(update={"question": question})
    return parts[number]


def _add(parts: dict[int, EditedStep], number: int) -> None:
    parts.setdefault(number, EditedStep(question=""))


def _remove(parts: dict[int, EditedStep], number: int) -> None:
    parts.pop(number, None)


def _restore(run_id: str, parts: dict[int, EditedStep]) -> None:
    for key in (f"plan-{run_id}", *(f"part-{run_id}-{number}" for number in parts)):
        st.session_state.pop(key, None)
