"""Which of a sentence's figures the passages leave room to mix up with another."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.evidence.dates import date_around
from core.evidence.figures import Figure, find_figures
from core.evidence.lists import LIST_NUMBER
from core.evidence.overlap import is_whole_quote
from core.evidence.results import without_results
from core.graph.citations import Cited
from core.graph.stock import Stock
from core.graph.suspects import Claimed, may_be_anothers
from core.graph.topics import numbered_names

_ONLY_LISTED = re.compile(r",? (?:and |or |to )?|[-–]")
_AFTER_NOON = re.compile(r"(?i)(?::\d\d)? ?p\.?m\b")


@dataclass(frozen=True)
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
        return all(any(_agrees(one, other) for other in given) for one in self.figures)

    def is_listed_with(self, other: "Blank") -> bool:
        """In "it comes in 2 and 4 litres", either may stand first, but not in "from 2 to 4"."""
        first, second = sorted([self, other], key=lambda one: one.start)
        text = self.figures[0].found_in
        is_a_change = text.endswith("from ", 0, first.start)
        return not is_a_change and bool(_ONLY_LISTED.fullmatch(text, first.end, second.start))


def blanks_in(one: Cited, about: Sequence[str], stock: Stock) -> list[Blank]:
    """For all of its figures or none, since one that is shown would hint at the others."""
    text = one.sentence.text
    if is_whole_quote(one.statement, one.evidence):
        return []
    quoted = [figure for figure in find_figures(text) if _is_from_a_quote(figure, one, stock)]
    # Beside an amount, a date says which amount is meant.
    figures = [figure for figure in quoted if not _is_of_time(figure)] or quoted
    if not any(_may_be_mixed_up(Claimed(figure, about, one.evidence), stock) for figure in figures):
        return []
    blanks: dict[tuple[int, int], list[Figure]] = {}
    for figure in figures:
        date = date_around(text, figure.start)
        blanks.setdefault(date.span() if date else (figure.start, figure.end), []).append(figure)
    return [Blank(*span, parts) for span, parts in blanks.items()]


def with_blanks(text: str, blanks: Sequence[Blank], first_number: int) -> str:
    for number, blank in reversed(list(enumerate(blanks, first_number))):
        text = f"{text[: blank.start]}[{number}]{text[blank.end :]}"
    return text


def _agrees(claimed: Figure, given: Figure) -> bool:
    """What is copied into a blank has lost the "more than" or the "pm" beside it."""
    if _AFTER_NOON.match(claimed.after) and claimed.value + 12 == given.value:
        return True
    return claimed.follows_from(given) or replace(claimed, bound=None).follows_from(given)


def _may_be_mixed_up(claimed: Claimed, stock: Stock) -> bool:
    ours = claimed.figure
    return may_be_anothers(stock, claimed) or any(
        one.same_kind(ours) and not ours.follows_from(one) and not one.may_count_a_list
        for line in stock.every_line
        for one in line.figures
    )


def _is_of_time(figure: Figure) -> bool:
    return figure.is_year or date_around(figure.found_in, figure.start) is not None


def _is_from_a_quote(figure: Figure, one: Cited, stock: Stock) -> bool:
    """And not also the asker's, a result, or part of a name such as "Volta 300"."""
    names = numbered_names(figure.found_in, stock.names)
    return bool(
        not figure.may_count_a_list
        and not (figure.start == 0 and LIST_NUMBER.match(figure.found_in))
        and stock.lines_giving(figure, one.evidence)
        and without_results(figure.text, one.computations) == figure.text
        and not any(figure.text == asked.text for asked in find_figures(stock.question))
        and not any(figure.found_in.endswith(name, 0, figure.end) for name in names)
    )
