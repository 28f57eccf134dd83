"""What figures side by side say of each other: "$2-3 million", "6 ft 2 in" and "12 500"."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import product

from core.evidence.currencies import MONEY_MEASURES
from core.evidence.figure import TEMPERATURES, Figure, follows_a_minus
from core.evidence.text import STOP_WORDS

_DASHES = ("-", "–")
_SHARES_WITH_THE_NEXT = re.compile(
    r"°? ?[-–—~x×] ?|°? (?:to|and|or|by|a|à|e|y|et|bis|und|tot|en|do|till|och|до|и) "
)
_ADDS_TO_THE_LAST = ("", " ", ", ", " and ", "' ", "'", "’", "′", "h ", "h")
# "$1-500k" may well start at one dollar.
_WIDEST_RANGE = 10
_NAME_BEFORE = re.compile(r"(?:[A-Z]\w*\.?|\d) $")
_WORD_AFTER = re.compile(r" ?([\w%]+)")


def is_surely_one_number(figure: Figure) -> bool:
    """Of one in pieces. "€12 500" is, but "$20 500 GB" and "iPhone 15 999 €" may be two."""
    if "/" in figure.text:
        return False
    if " 000" in figure.text or figure.is_a_bare_cell:
        return True
    if figure.measure not in MONEY_MEASURES:
        return False
    if figure.text[0].isdigit():
        return not _NAME_BEFORE.search(figure.found_in, max(0, figure.start - 30), figure.start)
    # An English report sets a sign only before a row's first sum: "$120 135 150".
    after = _WORD_AFTER.match(figure.after)
    is_counting = after and after[1] not in STOP_WORDS and after[1] != "per"
    return figure.measure not in ("dollars", "sterling") and not is_counting


def beside_their_neighbours(figures: list[Figure]) -> list[Figure]:
    figures = figures.copy()
    # From the last, whose unit may be that of all: "30 x 21 x 2 cm".
    for at in range(len(figures) - 1, 0, -1):
        first, second = figures[at - 1], figures[at]
        between = first.found_in[first.end : second.start]
        if first.start == second.start:
            continue
        if _SHARES_WITH_THE_NEXT.fullmatch(between):
            first, second = _as_a_range(first, second, is_tight=between in _DASHES)
        if between in _ADDS_TO_THE_LAST:
            first, second = _as_a_sum(first, second)
        figures[at - 1 : at + 1] = first, second
    return figures


def _as_a_range(low: Figure, high: Figure, is_tight: bool) -> tuple[Figure, Figure]:
    """A currency is written at the first end only, and a scale or a unit at the last."""
    if is_tight and low.measure in MONEY_MEASURES and not low.text[0].isdigit():
        bare = [one for one in (high, *high.others) if not one.measure]
        if bare and low.value < bare[-1].value:
            high = replace(bare[-1], measure=low.measure, currency=low.currency, others=())
    if not low.text[-1].isdigit():
        return low, high
    senses = []
    for end in (high, *high.others):
        sense = low
        if end.measure and not low.measure:
            sense = replace(
                low, measure=end.measure, unit_size=end.unit_size, currency=end.currency
            )
            if end.measure in TEMPERATURES and follows_a_minus(low.found_in, low.start):
                sense = sense.times(-1)
        # "Between 500 and 2 million" starts at 500.
        if low.scale == 1 < end.scale and not low.is_year and low.value * end.scale < end.value:
            sense = sense.times(end.scale)
            is_money = sense.measure == end.measure in MONEY_MEASURES
            if is_tight and is_money and end.value <= _WIDEST_RANGE * sense.value:
                return sense, high
        senses += [] if sense is low else [replace(sense, others=())]
    return replace(low, others=(*low.others, *senses)) if senses else low, high


def _as_a_sum(first: Figure, second: Figure) -> tuple[Figure, Figure]:
    """Each part of "2 hours 30 minutes" may stand for all of it."""

    def total(large: Figure, small: Figure, unit_size: Decimal) -> Figure:
        size, last_digit = large.size + small.size, small.readings[0][1] * small.unit_size
        readings = ((size / unit_size, last_digit / unit_size),)
        return replace(large.up_to(small.end), readings=readings, unit_size=unit_size, others=())

    for large, small in product((first, *first.others), (second, *second.others)):
        if (
            large.measure
            and large.measure == small.measure
            and small.unit_size < large.unit_size > small.size
        ):
            # A result has no unit, and may be in either.
            totals = [total(large, small, one.unit_size) for one in (large, small)]
            first = replace(first, others=(*first.others, *totals))
            return first, replace(second, others=(*second.others, *totals))
    return first, second
