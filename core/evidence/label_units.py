"""The unit that a table's label gives its bare numbers, as in "Output (kW)"."""

import re

from core.evidence.figures import find_figures

_IN_BRACKETS = re.compile(r"\((?:in )?([^()]+)\)")
_BARE_NUMBER = re.compile(r"[-−]?\d[\d,.]*")


def with_unit(cell: str, labels: str) -> str:
    units = _units(labels)
    return f"{cell} {units[0][0]}" if len(units) == 1 and _BARE_NUMBER.fullmatch(cell) else cell


def has_figure_for(label: str, text: str) -> bool:
    """Whether the text has a figure that could be given in the label's unit."""
    measures = {measure for _, measure in _units(label)}
    return bool(measures) and any(one.measure in measures for one in find_figures(text))


def _units(labels: str) -> list[tuple[str, str]]:
    """Each as it is written, with what it measures."""
    return [
        (unit, one.measure)
        for unit in _IN_BRACKETS.findall(labels)
        # Over a column, "m" is as often millions as metres.
        if unit != "m"
        for one in find_figures(f"1 {unit}")[:1]
        if one.measure and one.text == f"1 {unit}"
    ]
