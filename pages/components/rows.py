"""Long lists: rows that open a record, a page at a time."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import streamlit as st

from core.runs import wording
from pages.components.badges import Badge
from pages.components.navigation import change_address, whole_number
from pages.components.templating import show

ROWS_PER_PAGE = 20


@contextmanager
def row(
    key: str,
    title: str,
    badge: Badge | None,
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
    last = max(1, math.ceil(row_count / ROWS_PER_PAGE))
    page = min(whole_number(st.query_params.get("page", "")) or 1, last)
    # The key follows the address, so that Back and a new filter move the page numbers too.
    if last > 1 and (chosen := st.pagination(last, default=page, key=f"page-{page}")) != page:
        change_address({"page": chosen})
        st.rerun()
    with rows:
        yield (page - 1) * ROWS_PER_PAGE


def cost_fact(usd: float | None) -> str:
    if usd is None:
        return "Cost unknown"
    return wording.dollars(usd) if usd else ""
