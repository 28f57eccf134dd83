"""Many runs on one chart: their quality scores, and their time and cost."""

import html
from collections.abc import Sequence

import plotly.graph_objects as go
import streamlit as st

from core.records.history import RunSummary
from core.runs import wording
from pages.components.charts import COLOURS, by_round, show_chart
from pages.components.templating import show
from pages.components.text import show_aside

_HEIGHT = 180


def show_history_charts(runs: Sequence[RunSummary]) -> None:
    ids = {run.id for run in runs}
    oldest_first = [run for run in reversed(runs) if run.first_round_of not in ids]
    scores, spend = st.columns(2, gap="large")
    with scores:
        show(
            "chart_title",
            title="Quality score",
            text="A self-assessment. One line or dot for each run.",
        )
        if any(score is not None for run in runs for score in run.scores):
            alt = "The quality score of each round of each run"
            show_chart(_scores_chart(oldest_first), key="history-scores", alt=alt)
        else:
            show_aside("None of these runs has a score.")
    with spend:
        show("chart_title", title="Time and cost", text="One bar for each run, oldest first.")
        show_chart(_spend_chart(oldest_first), key="history-spend", alt="Each run's time and cost")


def _scores_chart(runs: Sequence[RunSummary]) -> go.Figure:
    # One trace with a gap after each run draws far faster than a trace for each.
    points = [
        (number, score, _name(run))
        for run in runs
        for number, score in enumerate([*run.scores, None], start=1)
    ]
    numbers, scores, names = zip(*points, strict=True)
    figure = go.Figure()
    figure.add_scatter(
        x=numbers,
        y=scores,
        text=names,
        mode="lines+markers",
        opacity=0.85,
        line={"width": 1.5, "color": COLOURS[0]},
        marker={"size": 8},
        hovertemplate="%{text}<br>%{y:.2f}<extra></extra>",
    )
    rounds = max(len(run.scores) for run in runs)
    return by_round(figure, rounds, tick_format=".2f").update_layout(
        height=_HEIGHT, showlegend=False
    )


def _spend_chart(runs: Sequence[RunSummary]) -> go.Figure:
    panels: dict[str, list[float | None]] = {"Seconds": [run.seconds for run in runs]}
    if any(run.cost_usd for run in runs):
        panels["Dollars"] = [run.cost_usd for run in runs]
    labels = [
        f"{_name(run)}<br>{wording.duration(run.seconds)} · {wording.dollars(run.cost_usd)}"
        for run in runs
    ]
    figure = go.Figure().set_subplots(rows=len(panels), cols=1, vertical_spacing=0.12)
    for at, (unit, amounts) in enumerate(panels.items()):
        figure.add_bar(
            y=amounts,
            hovertext=labels,
            hoverinfo="text",
            marker={"color": COLOURS[at]},
            row=at + 1,
            col=1,
        )
        figure.update_yaxes(title=unit, row=at + 1, col=1)
    figure.update_xaxes(visible=False, fixedrange=True, range=[-0.5, max(len(runs), 6) - 0.5])
    figure.update_yaxes(fixedrange=True, rangemode="nonnegative", exponentformat="none", nticks=4)
    return figure.update_layout(
        height=_HEIGHT, margin={"l": 0, "r": 0, "t": 8, "b": 8}, showlegend=False
    )


def _name(run: RunSummary) -> str:
    """Plotly reads tags in its labels."""
    return html.escape(wording.shorten(run.question, 45), quote=False)
