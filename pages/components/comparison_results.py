"""What a comparison found: its scores, its figures, and what was gained or lost."""

from core.runs import wording
from core.runs.compare import Comparison
from core.runs.compare_differences import Differences
from core.runs.export.comparison import change_lists, figure_table, side_names
from pages.components.charts import COLOURS, score_chart, show_chart
from pages.components.templating import show
from pages.components.text import show_aside, show_section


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
        show_aside("No draft has been scored yet.")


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
    show_section(
        "What second tries changed" if shared else "From the first run to the second",
        "" if changed else "No claim, source or gap was gained or lost.",
    )
    if changed:
        show("changes", lists=lists)
    if not shared:
        none = "None. Both runs had the same settings."
        show_section("Settings that differ", "" if found.settings else none)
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
