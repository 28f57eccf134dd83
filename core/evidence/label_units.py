"""The unit that a table's label gives its bare numbers, as in "Output (kW)"."""

import re

from core.evidence.currencies import MONEY_MEASURES
from core.evidence.figures import Figure, find_figures
from core.evidence.units import possible_units_at, unit_at

_IN_BRACKETS = re.compile(r"\((?:in )?([^()]+)\)")
_LAST_PART = re.compile(r"(?:, |\bin |[(\[])([^\s()\[\]]+)[)\]]?$")
_NO_UNIT_FOLLOWS = re.compile(r"$|[.;](?:\s|$)|, [a-z]| (?:in|on|at|for|with|and) [a-z]")
_BARE_NUMBER = re.compile(r"[-−]?\d[\d,.]*")


def with_unit(cell: str, labels: str) -> str:
    units = _units(labels)
    return f"{cell} {units[0][0]}" if len(units) == 1 and _BARE_NUMBER.fullmatch(cell) else cell


def unit_ending(label: str) -> str:
    """The "kg" of "Weight, kg", "Weight in kg" and "Weight [kg]"."""
    last = _LAST_PART.search(label)
    return last[1] if last and (unit_at(last[1], 0) or possible_units_at(last[1], 0)) else ""


def of_another_unit(amount: str, quotes: str, passages: str) -> str | None:
    """Catches 4.6 under "Lowest (°C)", from "Its SCOP is 4.6. It works down to -25 °C"."""
    # A page may name its currency once, for all its prices.
    for figure in (one for one in find_figures(amount) if one.measure not in MONEY_MEASURES):
        sources = [one for one in find_figures(quotes) if abs(one.value) == abs(figure.value)]
        rivals = [one for one in find_figures(passages) if one.measure == figure.measure]
        is_borne_out = any(map(figure.follows_from, rivals)) or any(map(_may_have_a_unit, sources))
        if sources and rivals and not is_borne_out:
            return f"The quoted passage gives {rivals[0].signed_text}, and not {amount}."
    return None


def _may_have_a_unit(figure: Figure) -> bool:
    """A bare number may have one that code does not know, or that of a label or of its range."""
    line = figure.before.rpartition("\n")[2]
    stands_alone = _NO_UNIT_FOLLOWS.match(figure.after) and not _units(line)
    # As in "42 dB by day and 35 at night".
    follows_a_unit = any(one.measure for one in find_figures(re.split(r"\.\s", line)[-1]))
    return not figure.measure and (follows_a_unit or not stands_alone)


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
