"""The score of each round as a small SVG picture, which needs no script to show."""

from collections.abc import Sequence
from html import escape

from core.records.answer import Reflection
from core.runs.export.document import Chart

_WIDTH, _HEIGHT = 640, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 630, 40, 222
_GREY = "#5f6b7a"


def score_chart(reflections: Sequence[Reflection], threshold: float) -> Chart:
    # Each line has a width and dashes of its own, so that lines which coincide all stay visible.
    series: list[tuple[str, str, float, str, list[float | None]]] = [
        ("Coverage", "#e69f00", 6, "none", [r.coverage for r in reflections]),
        ("Claims supported", "#009e73", 3.5, "2 5", [r.supported_share for r in reflections]),
        ("Quality score", "#1f5fbf", 2, "none", [r.quality_score for r in reflections]),
    ]
    step = (_RIGHT - _LEFT) / len(reflections)
    columns = [_LEFT + step * (at + 0.5) for at in range(len(reflections))]
    parts = []
    for share in (0, 0.25, 0.5, 0.75, 1):
        parts.append(_line(_LEFT, _y(share), _RIGHT, _y(share), "#e1e5ea"))
        parts.append(_text(_LEFT - 8, _y(share) + 4, f"{share:.2f}", "end"))
    for x, reflection in zip(columns, reflections, strict=True):
        parts.append(_text(x, _BOTTOM + 20, f"Round {reflection.round}", "middle"))
    parts.append(_line(_LEFT, _y(threshold), _RIGHT, _y(threshold), _GREY, dashes="6 4"))

    for _, colour, width, dashes, values in series:
        previous = None
        for x, value in zip(columns, values, strict=True):
            # A missing score is a gap in the line, never a zero.
            point = None if value is None else (x, _y(value))
            if point and previous:
                parts.append(_line(*previous, *point, colour, width, dashes))
            if point:
                parts.append(
                    f'<circle cx="{x:.1f}" cy="{point[1]:.1f}" r="{width + 2}" fill="{colour}"/>'
                )
            previous = point

    keys = [entry[:4] for entry in reversed(series)] + [("Score to pass", _GREY, 1, "6 4")]
    for at, (label, colour, width, dashes) in enumerate(keys):
        x = _LEFT + at * 150
        parts += [_line(x, 12, x + 22, 12, colour, width, dashes), _text(x + 28, 16, label)]
    description = "Quality score, claims supported and coverage in each round"
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        f'aria-label="{description}" font-family="Noto Sans, system-ui, sans-serif" '
        f'font-size="12">{"".join(parts)}</svg>'
    )
    return Chart(svg, description)


def _y(share: float) -> float:
    return _BOTTOM - share * (_BOTTOM - _TOP)


def _line(
    x1: float, y1: float, x2: float, y2: float, colour: str, width: float = 1, dashes: str = "none"
) -> str:
    return (
        f'<line x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}" stroke="{colour}" '
        f'stroke-width="{width}" stroke-dasharray="{dashes}"/>'
    )


def _text(x: float, y: float, text: str, anchor: str = "start") -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{_GREY}">{escape(text)}</text>'
