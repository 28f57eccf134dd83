"""The pages and their addresses. People bookmark these, so an address never changes."""

from pathlib import Path

import streamlit as st

_PAGES = Path(__file__).parent.parent
ASK = _PAGES / "ask.py"
HISTORY = _PAGES / "history.py"
RUN = _PAGES / "run.py"


def current_page() -> st.Page:
    return st.navigation(
        [
            st.Page(ASK, title="Ask", default=True),
            st.Page(HISTORY, title="History", url_path="history"),
            st.Page(RUN, title="Run", url_path="run", visibility="hidden"),
        ],
        position="top",
    )


def open_run(run_id: str) -> None:
    st.switch_page(RUN, query_params={"id": run_id})


def link_to_run(run_id: str, label: str) -> None:
    """`label` is Markdown, so it must be our own words."""
    st.page_link(RUN, label=label, query_params={"id": run_id})
