"""The two runs of a comparison: their answers, side by side."""

import streamlit as st

from core.records.run import Run
from core.runs.choices import model_label
from core.runs.compare import Comparison
from core.runs.compare_differences import Differences
from core.runs.export.comparison import side_names
from pages.components.answer import show_answer, show_draft, show_marked_answer
from pages.components.badges import badge
from pages.components.local_time import moment
from pages.components.navigation import RUN, link_to
from pages.components.templating import show
from pages.components.text import show_aside


def show_sides(comparison: Comparison, marks: Differences | None = None) -> None:
    runs = (comparison.a, comparison.b)
    with st.container(key="sides"):
        columns = st.columns(2, border=True)
    for column, run, name in zip(columns, runs, side_names(comparison), strict=True):
        with column:
            show(
                "side",
                name=name,
                badge=badge(run.state, run.status),
                facts=_facts(comparison, run),
                question=run.question if comparison.a.question != comparison.b.question else "",
            )
            if run.under_way:
                _show_work_so_far(run)
            elif not run.answer:
                show_aside("This run has no answer.")
            elif marks:
                is_later = run is comparison.b
                lines = marks.marked_b if is_later else marks.marked_a
                show_marked_answer(run, lines, is_later=is_later)
            else:
                show_answer(run)
            link_to(RUN, run.id, "Open this run", ":material/arrow_forward:")


def _facts(comparison: Comparison, run: Run) -> list[str]:
    if not comparison.shared_round:
        return [moment(run.created_at), model_label(run.settings.model)]
    if run.under_way or not run.answer_round:
        return []
    return [f"Draft from round {run.answer_round}"]


def _show_work_so_far(run: Run) -> None:
    if run.reflections:
        latest = run.reflections[-1]
        show_aside(f"Still working. This is its draft from round {latest.round}.")
        show_draft(run, latest)
    else:
        show_aside("Its answer will appear here. Round one is not finished yet.")
