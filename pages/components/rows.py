"""Long lists: rows that open a record, a page at a time."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import streamlit as st

from core.runs import wording
from pages.components.status import Badge
from pages.components.templating import show

ROWS_PER_PAGE = 20


@contextmanager
def row(
    key: str,
    title: str,
    badge: Badge,
    facts: Sequence[str],
    details: Sequence[tuple[str, str]] = (),
) -> Iterator[None]:
    """Put the row's link inside the `with`. Empty facts are left out."""
    # page.css stretches the link over its row. A plain <a> would start a new session.
    with st.container(key=f"row-{key}", horizontal=True, vertical_alignment="center"):
        show("row", title=title, badge=badge, facts=facts, details=details)
        yield


@contextmanager
def paged(row_count: int) -> Iterator[int]:
    """Gives the offset of the page that the address names, and puts the page numbers below."""
    rows = st.container(gap=None)
    page = 1
    if row_count > ROWS_PER_PAGE:
        page = st.pagination(math.ceil(row_count / ROWS_PER_PAGE), key="page", bind="query-params")
    with rows:
        yield (page - 1) * ROWS_PER_PAGE


def turn_to_first_page() -> None:
    st.session_state["page"] = 1


def cost_fact(usd: float | None) -> str:
    if usd is None:
        return "Cost unknown"
    return wording.dollars(usd) if usd else ""
