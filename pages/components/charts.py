"""Plotly figures from records. Shape and pattern tell series apart, never colour alone."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import plotly.graph_objects as go
import streamlit as st

from core.records.answer import Reflection

# Mid-tones, which read on the light and on the dark background.
COLOURS = ["#2f8f84", "#c0823c", "#6c82c4"]
_GREY = "#8a8d91"
# The second is open and larger, so that a point which two runs share shows both.
_LINE_STYLES = [("solid", "circle", 11), ("dot", "square-open", 17)]


def score_chart(scores: Mapping[str, Sequence[float | None]], threshold: float) -> go.Figure:
    """One named line for each run, one point for each reflection. A missing score is a gap."""
    figure = go.Figure()
    # A point that two runs share is labelled once, beside the larger marker.
    labelled_by = {point: name for name, values in scores.items() for point in enumerate(values)}
    for (name, values), (dash, symbol, size) in zip(scores.items(), cycle(_LINE_STYLES)):
        figure.add_scatter(
            name=name,
            x=list(range(1, len(values) + 1)),
            y=list(values),
            mode="lines+markers+text",
            text=[
                "" if value is None or labelled_by[at, value] != name else f"{value:.2f}"
                for at, value in enumerate(values)
            ],
            # On the side that faces away from the threshold line.
            textposition=[
                "bottom center" if value and 0.1 < value < threshold else "top center"
                for value in values
            ],
            line={"dash": dash, "width": 2},
            marker={
                "symbol": symbol,
                "size": size,
                "line": {"width": 2 if "open" in symbol else 0},
            },
            connectgaps=False,
            cliponaxis=False,
            hovertemplate="%{y:.2f}",
        )
    figure.add_hline(
        y=threshold,
        line={"dash": "dash", "width": 1.5, "color": _GREY},
        name=f"Score to pass ({threshold:g})",
        showlegend=True,
    )
    rounds = max(map(len, scores.values()), default=1)
    for index in range(rounds):
        if all(index >= len(values) or values[index] is None for values in scores.values()):
            figure.add_annotation(x=index + 1, y=0.4, text="Not<br>scored", showarrow=False)
    return by_round(figure, rounds, tick_format=".2f")


def measured_chart(reflections: Sequence[Reflection]) -> go.Figure:
    figure = go.Figure()
    for name, pattern, shares in (
        ("Claims supported", "", [each.supported_share for each in reflections]),
        ("Question covered", "/", [each.coverage for each in reflections]),
    ):
        figure.add_bar(
            name=name,
            x=[each.round for each in reflections],
            y=shares,
            text=["" if share is None else f"{share:.0%}" for share in shares],
            textposition="outside",
            marker={"pattern": {"shape": pattern, "fillmode": "overlay", "fgcolor": "white"}},
            cliponaxis=False,
            hovertemplate="%{y:.0%}",
        )
    figure.update_layout(bargap=0.55 if len(reflections) == 1 else 0.25, bargroupgap=0.08)
    return by_round(figure, len(reflections), tick_format=".0%")


def show_chart(figure: go.Figure, *, key: str, alt: str) -> None:
    st.plotly_chart(figure, key=key, alt=alt, config={"displayModeBar": False})


def by_round(figure: go.Figure, rounds: int, tick_format: str) -> go.Figure:
    numbers = list(range(1, rounds + 1))
    figure.update_xaxes(
        range=[0.5, rounds + 0.5],
        tickvals=numbers,
        ticktext=[f"Round {number}" if rounds <= 4 else str(number) for number in numbers],
        fixedrange=True,
    )
    figure.update_yaxes(range=[0, 1.12], dtick=0.25, tickformat=tick_format, fixedrange=True)
    return figure.update_layout(
        colorway=COLOURS,
        height=260,
        margin={"l": 0, "r": 0, "t": 8, "b": 0},
        showlegend=True,
        legend={"orientation": "h", "y": -0.15, "itemclick": False, "itemdoubleclick": False},
    )
