"""The pages and their addresses. People bookmark these, so an address never changes."""

from collections.abc import Mapping
from pathlib import Path

import streamlit as st

from pages.components.text import centred_row, show_empty

_PAGES = Path(__file__).parent.parent
ASK = _PAGES / "ask.py"
COMPARE = _PAGES / "compare.py"
COMPARISON = _PAGES / "comparison.py"
EXPERIMENT = _PAGES / "experiment.py"
EXPERIMENTS = _PAGES / "experiments.py"
HISTORY = _PAGES / "history.py"
LIBRARY = _PAGES / "library.py"
RUN = _PAGES / "run.py"
SETTINGS = _PAGES / "settings.py"
VOTE = _PAGES / "vote.py"


def current_page() -> st.Page:
    return st.navigation(
        [
            st.Page(ASK, title="Ask", default=True),
            st.Page(COMPARE, title="Compare", url_path="compare"),
            st.Page(EXPERIMENTS, title="Experiments", url_path="experiments"),
            st.Page(HISTORY, title="History", url_path="history"),
            st.Page(LIBRARY, title="Library", url_path="library"),
            st.Page(SETTINGS, title="Settings", url_path="settings"),
            st.Page(RUN, title="Run", url_path="run", visibility="hidden"),
            st.Page(COMPARISON, title="Comparison", url_path="comparison", visibility="hidden"),
            st.Page(EXPERIMENT, title="Experiment", url_path="experiment", visibility="hidden"),
            st.Page(VOTE, title="Vote", url_path="vote", visibility="hidden"),
        ],
        position="top",
    )


def id_in_address() -> str:
    return st.query_params.get("id", "").strip()


def address() -> dict[str, list[str]]:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def change_address(changes: Mapping[str, object]) -> None:
    """One step for the Back button. An empty value is left out.

    Fields are not bound with `bind=`: that writes labels, not values, and makes Back lose them.
    """
    values = {
        name: list(map(str, value if isinstance(value, list) else [value]))
        for name, value in {**address(), **changes}.items()
        if value
    }
    st.query_params.from_dict(values)


def whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 9 else None


def open_record(page: Path, record_id: str) -> None:
    st.switch_page(page, query_params={"id": record_id})


def link_to(page: Path, record_id: str, label: str, icon: str | None = None) -> None:
    """`label` is Markdown, so it must be our own words."""
    st.page_link(page, label=label, icon=icon, query_params={"id": record_id})


def show_unknown_address(noun: str) -> None:
    show_empty(
        f"There is no {noun} at this address",
        "It may have been deleted, or the link may be incomplete or from another computer. "
        "History lists everything that is kept here.",
    )
    with centred_row():
        st.page_link(HISTORY, label="Open History", icon=":material/history:")
        st.page_link(ASK, label="Ask a question", icon=":material/search:")
