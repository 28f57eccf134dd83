"""History: every run, newest first, a page at a time."""

import math

import streamlit as st

from core.runs.workspace import open_workspace
from pages.components.navigation import ASK
from pages.components.notices import show_empty, show_heading
from pages.components.run_list import show_run_list
from pages.components.words import count

RUNS_PER_PAGE = 20


def render() -> None:
    history = open_workspace().history
    total = history.count()
    if not total:
        show_empty(
            "No runs yet",
            "Each question you ask is kept here with its answer and quotes, "
            "so you can come back to it at any time.",
        )
        with st.container(horizontal=True, horizontal_alignment="center"):
            st.page_link(ASK, label="Ask your first question", icon=":material/search:")
        return

    show_heading("History", f"{count(total, 'run')}, newest first.")
    rows = st.container(gap=None)
    page = 1
    if total > RUNS_PER_PAGE:
        page = st.pagination(math.ceil(total / RUNS_PER_PAGE), key="page", bind="query-params")
    with rows:
        show_run_list(history.list(limit=RUNS_PER_PAGE, offset=(page - 1) * RUNS_PER_PAGE))


if __name__ == "__main__":
    render()
