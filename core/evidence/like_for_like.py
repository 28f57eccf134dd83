"""Whether two figures are counted in the same way, so that the greater number is the greater."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from core.evidence.currencies import MONEY_MEASURES
from core.evidence.figures import TEMPERATURES, Figure, find_figures, without_figures
from core.evidence.language import guess_language
from core.evidence.rates import period_after, periods_in
from core.evidence.tables import cells_of, header_of, states_a_scale
from core.evidence.text import STOP_WORDS, stem
from core.records.evidence import Evidence

_IN_A_YEAR = {"week": 52, "month": 12, "year": 1}
_FOR_EACH = re.compile(r"(?:\b(?:per|pro|por|par|je|each) |(?<=[a-z\d€])/)([^\W\d]+)", re.I)
_NEXT_WORD = re.compile(r"(?: out of |/)(?P<scale>\d+)|[ -]?(?P<word>[^\W\d]+)")
_SHORTEST_NOUN = 5
# Figures are read without their signs.
_SIGNED = re.compile(r"(?<![\w%°])[-−–]$|\| \($")
_MAY_BE_A_MINUS = re.compile(
    r"\b(?:loss(?:es)?|lost|deficit|fell|falls?|drop(?:ped)?|declined?|shr[au]nk|decreased?"
    r"|down|minus|below zero|verlust|sank|perte|baisse|pérdidas?|cayó)\b(?! (?:from|to)\b)",
    re.I,
)


@dataclass(frozen=True)
class Amount:
    figure: Figure
    source: Evidence | None
    """None for one that only the claim or the question has."""

    def __str__(self) -> str:
        written = self.figure.signed_text + (f" per {self.period}" if self.period else "")
        owner = self.source.title if self.source else ""
        if self._column:
            owner = ", ".join(filter(None, [self._cells[0], *self._header[self._column :][:1]]))
        return f"{written} ({owner})" if owner else written

    @property
    def is_a_temperature(self) -> bool:
        return self.figure.measure in TEMPERATURES

    @cached_property
    def period(self) -> str | None:
        """Several are joined, and so match only the same several."""
        figure = self.figure
        if (after := period_after(figure)) or figure.measure not in MONEY_MEASURES:
            return after
        return " or ".join(sorted(periods_in(self._context))) or None

    @cached_property
    def sizes(self) -> list[Decimal]:
        """ "1.500" has two, unless its page is in English."""
        figure = self.figure
        is_english = guess_language(self.source.passage if self.source else figure.found_in) == "en"
        readings = figure.readings[:1] if is_english else figure.readings
        return [value * figure.unit_size for value, _ in readings]

    @property
    def may_be_negative(self) -> bool:
        figure = self.figure
        if self.is_a_temperature:
            return False
        is_signed = _SIGNED.search(figure.found_in, 0, figure.start)
        return bool(is_signed or _MAY_BE_A_MINUS.search(self._context))

    @cached_property
    def basis(self) -> tuple[str | None, frozenset[str], str]:
        """Its measure, what it is for each of, and any scale or unit that only a label gives."""
        figure = self.figure
        each = _FOR_EACH.findall(self._context) if figure.measure in MONEY_MEASURES else []
        things = frozenset(stem(one.lower()) for one in each if not periods_in(one))
        labels = self._labels
        has_a_say = states_a_scale(labels) or (figure.is_a_bare_cell and "(" in labels)
        return figure.measure, things, labels if has_a_say else ""

    @cached_property
    def counts(self) -> str:
        """What follows a number with no unit that code knows: "seats", "Mbps" or "out of 5"."""
        figure = self.figure
        after = _NEXT_WORD.match(figure.found_in, figure.end)
        if figure.measure or not after or after["word"] in STOP_WORDS:
            return ""
        return after["scale"] or after["word"]

    @cached_property
    def _column(self) -> int | None:
        figure = self.figure
        is_a_row = self.source and figure.found_in.startswith("|")
        return figure.found_in.count("|", 0, figure.start) - 1 if is_a_row else None

    @property
    def _cells(self) -> list[str]:
        return cells_of(self.figure.found_in)

    @property
    def _header(self) -> list[str]:
        return cells_of(header_of(self.source) if self.source else "")

    @cached_property
    def _labels(self) -> str:
        if self._column is None:
            return ""
        header, row = self._header, self._cells[0]
        shared = [one for one in (header[0], row) if "(" in one or states_a_scale(one)]
        return ", ".join([*header[self._column : self._column + 1], *shared])

    @cached_property
    def _context(self) -> str:
        """The words of its line, or of its cell and that cell's labels."""
        text = self.figure.found_in
        if self._column is not None:
            text = " ".join([self._labels, self._cells[0], *self._cells[self._column :][:1]])
        return without_figures(text, [one for one in find_figures(text) if one.measure == "time"])


def factor_between(one: Amount, other: Amount) -> Decimal | None:
    """What to multiply the other by to set it beside the one. None if they cannot be compared."""
    if one.basis != other.basis or one.may_be_negative or other.may_be_negative:
        return None
    if not _count_alike(one.counts, other.counts):
        return None
    if one.period == other.period:
        return Decimal(1)
    if one.period in _IN_A_YEAR and other.period in _IN_A_YEAR:
        return Decimal(_IN_A_YEAR[other.period]) / _IN_A_YEAR[one.period]
    return None


def _count_alike(one: str, other: str) -> bool:
    """A bare number may go with "people", but not with what looks like a unit or a scale."""
    if one and other:
        return stem(one) == stem(other)
    word = one or other
    return not word or (word.isalpha() and word.islower() and len(word) >= _SHORTEST_NOUN)
