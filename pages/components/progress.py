"""A run under way: what it is doing, what it has spent, its plan and the sources it has read."""

import time

import streamlit as st

from core.records.plan import Progress
from core.records.run import Run, RunState
from core.runs import wording
from pages.components.templating import show
from pages.components.text import show_section

_SOURCES_SHOWN = 8
_PROGRESS_WORDS: dict[Progress, str] = {
    "waiting": "Not researched",
    "answered": "Answered",
    "not_found": "Not found",
    "failed": "Could not be searched",
}
# The trace holds finished steps, so the step in hand is the one after the last.
_NEXT_STEP = {
    "planning": "Searching and reading",
    "replan": "Searching and reading",
    "research": "Searching and reading",
    "analysis": "Writing a draft",
    "synthesis": "Checking each claim against its quote",
    "verification": "Reviewing the draft",
    "reflection": "Planning a second try",
}


def show_progress(run: Run) -> None:
    show_activity(run)
    if run.plan.steps:
        show_section("The plan")
        show_plan(run)
    if titles := _source_titles(run):
        show("sources_found", titles=titles[:_SOURCES_SHOWN], more=len(titles[_SOURCES_SHOWN:]))


def show_activity(run: Run) -> None:
    # Separate blocks, so that the ticking clock redraws nothing but the figures.
    show("activity", text=_activity(run))
    show(
        "figures",
        figures={
            "Round": f"{run.plan_revisions + 1} of up to {run.settings.max_plan_revisions + 1}",
            "Sources found": len(_source_titles(run)),
            "Time": wording.duration(int(_seconds_so_far(run))),
            spent_label(run.state): wording.dollars(run.budget_used.cost_usd),
        },
    )


def spent_label(state: RunState) -> str:
    """A call in flight counts at the most it could cost, so a live figure can fall again."""
    return "Spent, at most" if state == "running" else "Spent"


def show_plan(run: Run) -> None:
    progress_words = _PROGRESS_WORDS | ({"waiting": "To do"} if run.under_way else {})
    show("plan", steps=run.plan.steps, progress_words=progress_words)


def _source_titles(run: Run) -> list[str]:
    titles = {read.source_id: read.title or read.source_id for read in run.passages_read}
    return list(titles.values())


def _activity(run: Run) -> str:
    if run.state == "queued":
        return "In the queue. It starts as soon as there is room"
    if not run.reasoning_trace:
        return "Making a plan"
    last = run.reasoning_trace[-1]
    if last.decision == "approve":
        return "Finishing"
    if last.node == "analysis" and last.decision != "sufficient":
        return "Looking further, then writing a draft"
    if last.node == "replan" and not last.details.get("sub_questions"):
        return _NEXT_STEP["analysis"]
    return _NEXT_STEP[last.node]


def _seconds_so_far(run: Run) -> float:
    """Time is stored with each call, so the clock is carried on here during a slow one."""
    stored = (run.id, run.state, run.budget_used.seconds)
    if st.session_state.get("clock_reading") != stored:
        st.session_state.update(clock_reading=stored, clock_read_at=time.monotonic())
    since = time.monotonic() - float(st.session_state["clock_read_at"])
    return run.budget_used.seconds + (since if run.state == "running" else 0)
