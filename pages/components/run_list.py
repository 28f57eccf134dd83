"""Runs as a list in which each row opens its run."""

from collections.abc import Iterable

import streamlit as st

from core.records.history import RunSummary
from core.runs.choices import model_label
from pages.components.navigation import link_to_run
from pages.components.status import badge
from pages.components.templating import show


def show_run_list(runs: Iterable[RunSummary]) -> None:
    for run in runs:
        # page.css stretches the link over its row. A plain <a> would start a new session.
        with st.container(key=f"run-row-{run.id}", horizontal=True, vertical_alignment="center"):
            show(
                "run_row", run=run, badge=badge(run.state, run.status), model=model_label(run.model)
            )
            link_to_run(run.id, "Open")
