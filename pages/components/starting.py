"""The button that starts a run, and beside it where the run will look and what it can cost."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from core.errors import ResearchError
from core.records.options import RunOptions
from core.runs.choices import source_label
from core.runs.start import new_run_id
from pages.components.notices import show_problem
from pages.components.templating import show


@contextmanager
def start_button(label: str, key: str) -> Iterator[str | None]:
    """Gives the id to start with, if clicked. A refusal in the `with` is shown by the button."""
    # Aligned to the top, so that a longer message never moves the button from under a click.
    with st.container(key="start-row", horizontal=True):
        clicked = st.button(label, key=key, type="primary")
        try:
            yield id_to_start(key, clicked)
        except ResearchError as error:
            show_problem(str(error))


def id_to_start(form: str, clicked: bool) -> str | None:
    """The same id until the form is next drawn without a click, so a double click starts one."""
    key = f"next_{form}_id"
    if not clicked or key not in st.session_state:
        st.session_state[key] = new_run_id()
    return str(st.session_state[key]) if clicked else None


def show_sources_and_cost(options: RunOptions, most_cost_usd: float | None) -> None:
    if most_cost_usd is None:
        cost = "unknown, because this model's price is not known"
    elif most_cost_usd == 0:
        cost = "none"
    else:
        rounded_up = math.ceil(round(most_cost_usd * 100, 6)) / 100
        cost = f"at most ${rounded_up:,.2f}"
    if "tavily" in options.search:
        cost += ". Searches use your Tavily credits."
    sources = ", ".join(map(source_label, options.search))
    show("details", details=[("Looks in", sources), ("AI cost", cost)])
