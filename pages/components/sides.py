"""The two runs of a comparison: their answers side by side, their chart, and what changed."""

import streamlit as st

from core.records.run import Run
from core.runs import wording
from core.runs.choices import model_label
from core.runs.compare import Comparison
from core.runs.compare_differences import Differences
from core.runs.export.comparison import change_lists, figure_table, side_names
from pages.components.answer import show_answer, show_draft, show_marked_answer
from pages.components.charts import COLOURS, score_chart, show_chart
from pages.components.local_time import moment
from pages.components.navigation import RUN, link_to
from pages.components.status import badge
from pages.components.templating import show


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
                show("aside", text="This run has no answer.")
            elif marks:
                is_later = run is comparison.b
                show_marked_answer(run, marks.marked_b if is_later else marks.marked_a, is_later)
            else:
                show_answer(run)
            link_to(RUN, run.id, "Open this run", ":material/arrow_forward:")


def show_score_chart(comparison: Comparison) -> None:
    runs = (comparison.a, comparison.b)
    scores = {
        name: [reflection.quality_score for reflection in run.reflections]
        for name, run in zip(side_names(comparison), runs, strict=True)
    }
    caveat = "A self-assessment: the agent's opinion of its own draft, not proof that it is right."
    if comparison.shared_round:
        caveat += " The best-scored draft is kept, so this score can only favour second tries."
    show("chart_title", title="Quality score", text=caveat)
    if any(scores.values()):
        figure = score_chart(scores, comparison.b.settings.quality_threshold)
        show_chart(
            # Each run in the colour that marks its words.
            figure.update_layout(colorway=[COLOURS[1], COLOURS[0]]),
            key="comparison-scores",
            alt="The quality score of each round of both runs, and the score needed to pass",
        )
    else:
        show("aside", text="No draft has been scored yet.")


def show_figures(comparison: Comparison) -> None:
    shared = ", with round one counted once" if comparison.shared_round else ""
    spent = comparison.budget_used
    text = (
        f"Both together{shared}: {wording.duration(spent.seconds)}, {wording.tokens(spent)} "
        f"tokens, cost {wording.dollars(spent.cost_usd).lower()}."
    )
    show("chart_title", title="Result, time and cost", text=text)
    header, rows = figure_table(comparison)
    show("table", name="The two runs in figures", header=header, rows=rows)


def show_changes(comparison: Comparison, found: Differences) -> None:
    lists = change_lists(found)
    del lists["Settings that differ"]
    changed = any(lists.values())
    shared = comparison.shared_round
    show(
        "section",
        title="What second tries changed" if shared else "From the first run to the second",
        text="" if changed else "No claim, source or gap was gained or lost.",
    )
    if changed:
        show("changes", lists=lists)
    if not shared:
        none = "None. Both runs had the same settings."
        show("section", title="Settings that differ", text="" if found.settings else none)
        if rows := [[one.label, one.a, one.b] for one in found.settings]:
            header = ["Setting", *side_names(comparison)]
            show("table", name="Settings that differ", header=header, rows=rows)


def show_extra(comparison: Comparison, found: Differences) -> None:
    """What the second tries brought and what they cost, at a glance."""
    if comparison.shared_round and comparison.b.plan_revisions:
        figures = {
            "Claims gained": len(found.claims_gained),
            "Claims lost": len(found.claims_lost),
            "Gaps closed": len(found.gaps_closed),
            "Extra time": wording.duration(max(found.extra.seconds, 0)),
            "Extra tokens": wording.tokens(found.extra),
            "Extra cost": wording.dollars(found.extra.cost_usd),
        }
        show("figures", figures=figures)


def _facts(comparison: Comparison, run: Run) -> list[str]:
    if not comparison.shared_round:
        return [moment(run.created_at), model_label(run.settings.model)]
    if run.under_way or not run.answer_round:
        return []
    return [f"Draft from round {run.answer_round}"]


def _show_work_so_far(run: Run) -> None:
    if run.reflections:
        latest = run.reflections[-1]
        show("aside", text=f"Still working. This is its draft from round {latest.round}.")
        show_draft(run, latest)
    else:
        show("aside", text="Its answer will appear here. Round one is not finished yet.")
