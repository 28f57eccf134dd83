"""A comparison, at /comparison?id=A..B: two runs side by side, live while they run."""

import streamlit as st

from core.errors import InvalidInputError
from core.evaluation.voting import tally
from core.runs.choices import model_label
from core.runs.compare import Comparison, open_comparison
from core.runs.export.comparison import side_names, vote_words
from core.runs.export.files import TABLE_FORMATS
from core.runs.workspace import Workspace
from pages.components.badges import Badge, work_badge
from pages.components.comparison_results import (
    show_changes,
    show_extra,
    show_figures,
    show_score_chart,
)
from pages.components.downloads import show_downloads
from pages.components.ending import has_failed, show_ending
from pages.components.local_time import moment
from pages.components.navigation import (
    EXPERIMENT,
    VOTE,
    id_in_address,
    link_to,
    open_record,
    show_unknown_address,
)
from pages.components.notices import show_note
from pages.components.progress import show_activity
from pages.components.run_controls import POLL_SECONDS, show_resume, show_stop
from pages.components.sides import show_sides
from pages.components.templating import show
from pages.components.text import asked_by, show_section, show_title
from pages.sign_in.visit import visitors_workspace


def render() -> None:
    workspace = visitors_workspace()
    comparison = _find(workspace, id_in_address())
    if comparison is None:
        show_unknown_address("comparison")
    elif comparison.under_way:
        _watch(workspace, comparison.id)
    else:
        _show_result(workspace, comparison)


def _find(workspace: Workspace, wanted_id: str) -> Comparison | None:
    try:
        return open_comparison(workspace, wanted_id)
    except InvalidInputError:
        return None


@st.fragment(run_every=POLL_SECONDS)
def _watch(workspace: Workspace, wanted_id: str) -> None:
    comparison = _find(workspace, wanted_id)
    if comparison is None or not comparison.under_way:
        st.rerun()
    _show_header(comparison)
    working = comparison.b if comparison.b.under_way else comparison.a
    show_stop(workspace, working.id)
    show_activity(working)
    show_note(comparison.note)
    show_sides(comparison)
    show_score_chart(comparison)


def _show_result(workspace: Workspace, comparison: Comparison) -> None:
    found = comparison.differences
    finished = comparison.a.state == comparison.b.state == "finished"
    _show_header(comparison)
    if comparison.shared_round and (not finished or has_failed(comparison.b)):
        show_ending(comparison.b)
    else:
        same = found.identical and finished
        show_note(comparison.note + " The two answers are identical." * same)
    if finished:
        show_extra(comparison, found)
    _show_actions(workspace, comparison, can_vote=finished and not found.identical)

    marked = False
    if comparison.a.answer and comparison.b.answer and not found.identical:
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            if marked := st.toggle("Mark the differences", value=True, key="marks"):
                show("key")
    show_sides(comparison, found if marked else None)
    if finished or not comparison.shared_round:
        show_changes(comparison, found)
    st.space("xsmall")
    chart, figures = st.columns(2, gap="large")
    with chart:
        show_score_chart(comparison)
    with figures:
        show_figures(comparison)
    _show_votes(workspace, comparison)


def _show_header(comparison: Comparison) -> None:
    run = comparison.b
    if comparison.shared_round:
        badge = work_badge("failed" if has_failed(run) else run.state)
        facts = [
            "Comparison",
            moment(run.created_at),
            model_label(run.settings.model),
            asked_by(run.author),
        ]
    else:
        badge, facts = Badge("Two separate runs", "quiet"), []
    title = run.question if run.question == comparison.a.question else "Two different questions"
    show_title(title, badge, facts)


def _show_actions(workspace: Workspace, comparison: Comparison, *, can_vote: bool) -> None:
    with st.container(key="actions", horizontal=True, vertical_alignment="center"):
        if comparison.shared_round:
            show_resume(workspace, comparison.b)
        if can_vote and st.button(
            "Vote blind",
            key="vote",
            icon=":material/how_to_vote:",
            help="Fairest by someone who has not seen this page: send them the vote's address.",
        ):
            open_record(VOTE, comparison.id)
        show_downloads(workspace, comparison.id, comparison.b.question, TABLE_FORMATS)
        listed = workspace.search.summary(comparison.b.id)
        if comparison.shared_round and listed and listed.experiment_id:
            link_to(EXPERIMENT, listed.experiment_id, "Its experiment", ":material/science:")


def _show_votes(workspace: Workspace, comparison: Comparison) -> None:
    counted = tally(workspace, comparison)
    if not counted.votes:
        return
    a_name, b_name = side_names(comparison)
    names = {comparison.a.id: a_name, comparison.b.id: b_name}
    show_section("Blind votes", "Which answer people preferred, not knowing which.")
    show("figures", figures={a_name: counted.for_a, "A tie": counted.ties, b_name: counted.for_b})
    if remarks := [vote_words(v, names) for v in counted.votes if v.comment or v.author]:
        show("list", items=remarks)


if __name__ == "__main__":
    render()
