"""Which of a sentence's figures the passages leave room to mix up with another."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.evidence.askers_figures import without_askers_figures
from core.evidence.dates import DATE, date_around, date_parts
from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.lists import LIST_NUMBER
from core.evidence.overlap import is_whole_quote
from core.evidence.results import without_results
from core.graph.citations import Cited
from core.graph.stock import Stock
from core.graph.suspects import Claimed, may_be_anothers
from core.graph.topics import numbered_names

_ONLY_LISTED = re.compile(r"(?:[ ,–-]|and|or|to)*|[^A-Z]*\b(?:another|elsewhere)\b[^A-Z]*")
# As in "from 2 to 4" and "a pitch and a pod cost 2 and 4".
_SETS_AN_ORDER = re.compile(r"from $|[a-z] and \w")
_AFTER_NOON = re.compile(r"(?i)(?::\d\d)? ?p\.?m\b")


@dataclass(frozen=True, eq=False)
class Blank:
    start: int
    end: int
    figures: Sequence[Figure]
    """A date has several."""

    @property
    def text(self) -> str:
        return self.figures[0].found_in[self.start : self.end]

    def is_filled_by(self, text: str) -> bool:
        given = find_figures(text)
        has_ours = all(any(_agrees(one, other) for other in given) for one in self.figures)
        if not (date := DATE.search(self.text)):
            return has_ours
        months = {one[2] for one in DATE.finditer(text)} or {date[2]}
        is_a_part = given and {one.value for one in given} <= {one.value for one in self.figures}
        return date[2] in months and bool(has_ours or is_a_part)

    def could_hold(self, figure: Figure) -> bool:
        """A table may have the unit in its header, on either side."""
        return any(
            one.is_year == figure.is_year
            and (one.measure == figure.measure or None in (one.measure, figure.measure))
            for one in self.figures
        )

    def may_swap_with(self, other: "Blank") -> bool:
        """In "it comes in 2 and 4 litres", either may stand first."""
        first, second = sorted([self, other], key=lambda one: one.start)
        text = self.figures[0].found_in
        rest = without_figures(text, find_figures(text))
        is_in_order = "respectively" in text or _SETS_AN_ORDER.search(rest, 0, first.start)
        return not is_in_order and bool(_ONLY_LISTED.fullmatch(rest, first.end, second.start))


def blanks_in(one: Cited, about: Sequence[str], stock: Stock) -> list[Blank]:
    """For all of its figures or none, since one that is shown would hint at the others."""
    if is_whole_quote(one.statement, one.evidence):
        return []
    quoted = _from_quotes(one, stock)
    # Beside an amount, a date says which amount is meant.
    figures = [figure for figure in quoted if not _is_of_time(figure)] or quoted
    if not any(_may_be_mixed_up(Claimed(figure, about, one.evidence), stock) for figure in figures):
        return []
    blanks: dict[tuple[int, int], list[Figure]] = {}
    for figure in figures:
        date = date_around(figure.found_in, figure.start)
        blanks.setdefault(date.span() if date else (figure.start, figure.end), []).append(figure)
    return [Blank(*span, parts) for span, parts in blanks.items()]


def with_blanks(text: str, blanks: Sequence[Blank], first_number: int) -> str:
    for number, blank in reversed(list(enumerate(blanks, first_number))):
        text = f"{text[: blank.start]}[{number}]{text[blank.end :]}"
    return text


def _from_quotes(one: Cited, stock: Stock) -> list[Figure]:
    """Less the asker's own, results, and numbers that only count a list or name a model."""
    text = one.sentence.text
    rest = without_results(text, one.computations)
    rest = without_askers_figures(rest, stock.question, one.evidence, bool(one.computations))
    first = number.end() if (number := LIST_NUMBER.match(text)) else 0
    names = numbered_names(text, stock.names)
    return [
        figure
        for figure in find_figures(text)
        if figure.start >= first
        and rest.startswith(figure.text, figure.start)
        and not figure.may_count_a_list
        and not _is_in_a_name(figure, names)
        and stock.lines_giving(figure, one.evidence)
    ]


def _is_in_a_name(figure: Figure, names: Sequence[str]) -> bool:
    """As in "Volta 300"."""
    longer = (one for one in names if len(one) > len(figure.text) and not DATE.match(one))
    return any(figure.found_in.endswith(one, 0, figure.end) for one in longer)


def _agrees(claimed: Figure, given: Figure) -> bool:
    """What is copied into a blank has lost the "more than", "million" or "pm" beside it."""
    if _AFTER_NOON.match(claimed.after) and claimed.value + 12 == given.value:
        return True
    readings = [given, given.times(claimed.scale)] if given.scale == 1 else [given]
    return any(map(claimed.follows_from, readings)) or any(
        map(replace(claimed, bound=None).follows_from, readings)
    )


def _may_be_mixed_up(claimed: Claimed, stock: Stock) -> bool:
    ours = claimed.figure
    if date := date_around(ours.found_in, ours.start):
        dates = (one for line in stock.every_line for one in DATE.finditer(line.text))
        if any(date_parts(one) != date_parts(date) for one in dates):
            return True
    # A bare cell takes its kind from its quote.
    kinds = [ours, *claimed.sources(stock)]
    has_a_rival = any(
        any(map(one.same_kind, kinds)) and not ours.follows_from(one) and not one.may_count_a_list
        for line in stock.every_line
        for one in line.readings
    )
    return has_a_rival or may_be_anothers(stock, claimed)


def _is_of_time(figure: Figure) -> bool:
    return figure.is_year or date_around(figure.found_in, figure.start) is not None
