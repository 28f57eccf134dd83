"""Whether two figures are counted in the same way, so that the greater number is the greater."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from core.evidence.changes import FALL
from core.evidence.currencies import CODE, MONEY_MEASURES, currencies_in
from core.evidence.figures import TEMPERATURES, Figure, find_figures, without_figures
from core.evidence.label_units import unit_ending
from core.evidence.language import guess_language
from core.evidence.rates import period_after, periods_in
from core.evidence.scales import SCALE_NAMES
from core.evidence.tables import cells_of, states_a_scale
from core.evidence.text import STOP_WORDS, stem
from core.records.evidence import Evidence

_IN_A_YEAR = {"week": 52, "month": 12, "year": 1}
_PER = r"per|pro|por|par|je|each"
# With a capital, "Pro" is a plan's name.
_FOR_EACH = re.compile(rf"\b(?:{_PER}|Per|Each) (?!cent\b|ciento\b)(\w+)")
# What is written onto a figure and changes what it means: "₩5", "5 m²", "$5 COP", "$5 a kilo".
_PREFIX = re.compile(r"[^\s\d(\[|\"“~≈<>=:/–—−-]*$")
_SUFFIX = re.compile(rf"\w+|(?:(?: ?/ ?| (?:{_PER}|an?) )(\w+))+| (?!{CODE})[A-Z]{{3}}\b")
# "$12, billed annually" is most often for a month.
_BILLED = re.compile(r"\b(?:billed|paid) (?:annually|yearly)")
_NEXT_WORD = re.compile(
    r"(?: out of |/)(?P<scale>\d+)|[ -]?(?P<word>(?:square |cubic |sq\.? )?[^\W\d]+(?:/\w+)?)"
)
_SHORTEST_NOUN = 5
# Figures are read without their signs.
_SIGNED = re.compile(r"(?:(?<![\w%°])[-−–‑]|− |\| \(|(?i:negative|minus) )$")
_IN_BRACKETS = re.compile(r"(?:\b(?:was|were|of|is)|:) \($")
_BELOW_ZERO = re.compile(r"(?: degrees)? (?:below|bajo|unter|sous|sotto)\b")
_TELLS_OF_A_LOSS = re.compile(
    rf"\b(?:{FALL}|loss(?:es)?|lost|deficit|contracted|verlust|sank|perte|baisse|pérdidas?|cayó)\b"
    r"(?! (?:from|to)\b)|[▼↓]",
    re.IGNORECASE,
)
_BUYS = re.compile(r" (?:for|every) (?:an? \w+ of )?")


class Place(NamedTuple):
    source: Evidence | None = None
    """None for a line of the claim or the question."""
    header: str = ""
    """Of its table, if it is a row."""
    above: str = ""
    """Its table's caption, or its list's lead-in."""


class Basis(NamedTuple):
    """What has to be the same: a measure, and what is said of it that code cannot convert."""

    measure: str | None
    prefix: str
    scales: set[str]
    units: set[str]
    """Which dollars, or what a bare number has from its labels or its range."""
    for_each: set[str]


@dataclass(frozen=True)
class Amount:
    figure: Figure
    place: Place

    def __str__(self) -> str:
        figure, source = self.figure, self.place.source
        written = figure.signed_text
        if figure.scale in SCALE_NAMES and written[-1].isdigit():  # The low end of a range.
            written += f" {SCALE_NAMES[figure.scale]}"
        written += f" per {self.period}" if self.period else ""
        owner = ", ".join(filter(None, self.labels)) or (source.title if source else "")
        return f"{written} ({owner})" if owner else written

    @property
    def is_a_temperature(self) -> bool:
        return self.figure.measure in TEMPERATURES

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Its row's and its column's, if it is a cell."""
        figure, header = self.figure, self.place.header
        column = figure.found_in.count("|", 0, figure.start) - 1
        if not header or column < 1:
            return ()
        return cells_of(figure.found_in)[0], "".join(cells_of(header)[column : column + 1])

    @cached_property
    def period(self) -> str | None:
        """Only one that is plainly its own."""
        named = periods_in(" ".join([*self.labels, self.figure.before.rpartition(":")[0]]))
        return period_after(self.figure) or (min(named) if len(named) == 1 else None)

    @cached_property
    def loose_periods(self) -> set[str]:
        """Any that stand near it, and are no other figure's."""
        taken = {period_after(one) for one in find_figures(self.figure.found_in)}
        return periods_in(_BILLED.sub("", self._context)) - taken

    def sizes_beside(self, other: "Amount") -> list[Decimal]:
        """A ton has several, and "1.500" two, unless its page is in English."""
        figure, source = self.figure, self.place.source
        is_english = guess_language(source.passage if source else figure.found_in) == "en"
        return [
            value * one.unit_size
            for one in figure.senses_beside(other.figure)
            if one.measure == figure.measure or (not figure.measure and one.scale != figure.scale)
            for value, _ in one.readings[: 1 if is_english else None]
        ]

    @property
    def may_be_negative(self) -> bool:
        figure = self.figure
        before = figure.before
        if figure.value < 0:
            return False
        if _SIGNED.search(before) or _BELOW_ZERO.match(figure.after):
            return True
        if figure.measure not in (None, "percent", *MONEY_MEASURES) and not before.endswith(" by "):
            return False
        return bool(_IN_BRACKETS.search(before) or _TELLS_OF_A_LOSS.search(self._context))

    @cached_property
    def basis(self) -> Basis:
        figure, place = self.figure, self.place
        prefix = _PREFIX.search(figure.before)
        scales = set(filter(states_a_scale, (place.above, cells_of(place.header)[0], *self.labels)))
        each = (one.lower() for one in _FOR_EACH.findall(self._context))
        things = {stem(one) for one in each if not periods_in(one)}
        named = currencies_in(self._context)
        if figure.measure in MONEY_MEASURES:
            things |= self.suffix
            units = {figure.currency} if figure.currency else {code for _, code in named}
        elif figure.is_a_bare_cell:
            units = {*map(unit_ending, self.labels), *(measure + code for measure, code in named)}
        else:  # The 2 of "2-3 kg" has its unit from the 3.
            possible = () if figure.measure else figure.others
            units = {f"{one.unit_size} {one.measure}" for one in possible if one.measure}
        return Basis(figure.measure, prefix[0] if prefix else "", scales, units - {""}, things)

    @property
    def buys(self) -> tuple[str | None, Decimal] | None:
        """The measure and size of the 2 kg in "£6 for 2 kg"."""
        line = self.figure.found_in
        tie = _BUYS.match(line, self.figure.end)
        following = (one for one in find_figures(line) if tie and one.start == tie.end())
        return next(((one.measure, one.size) for one in following if not one.is_year), None)

    @cached_property
    def suffix(self) -> set[str]:
        """Less any period, which code can convert."""
        found = _SUFFIX.match(self.figure.after)
        written = re.findall(r"\w+", found[0].lower()) if found and self.figure.measure else []
        return {
            stem(word)
            for word in written
            if not (re.fullmatch(f"{_PER}|an?", word) or periods_in(word))
        }

    @cached_property
    def counts(self) -> str:
        """What follows a number with no unit that code knows: "seats", "Mbps" or "out of 5"."""
        after = _NEXT_WORD.match(self.figure.after)
        if self.figure.measure or not after or after["word"] in STOP_WORDS:
            return ""
        return after["scale"] or after["word"]

    @cached_property
    def _context(self) -> str:
        line = self.figure.found_in
        stretches = [one for one in find_figures(line) if one.measure == "time"]
        return " ".join([self.place.above, *self.labels, without_figures(line, stretches)])


def factor_between(one: Amount, other: Amount) -> Decimal | None:
    """What to multiply the other by to set it beside the one. None if they cannot be compared."""
    if one.basis != other.basis or one.may_be_negative or other.may_be_negative:
        return None
    if not (_count_alike(one, other) and _have_like_suffixes(one, other)):
        return None
    if one.period and one.period == other.period:
        return Decimal(1)
    if one.period in _IN_A_YEAR and other.period in _IN_A_YEAR:
        return Decimal(_IN_A_YEAR[other.period]) / _IN_A_YEAR[one.period]
    ours, theirs = ({it.period} if it.period else it.loose_periods for it in (one, other))
    return Decimal(1) if ours == theirs else None


def _have_like_suffixes(one: Amount, other: Amount) -> bool:
    """ "11 litres a wash" may go with "9 litres", but "20 m/s" not with "50 km/h"."""
    if not (one.suffix or other.suffix):
        return True
    is_same = one.suffix == other.suffix or not (one.suffix and other.suffix)
    return is_same and one.figure.unit_size == other.figure.unit_size


def _count_alike(one: Amount, other: Amount) -> bool:
    """A bare number may go with "people", but not with what looks like a unit or a scale."""
    if one.figure.is_a_bare_cell or other.figure.is_a_bare_cell:
        # Its unit is in a label, in any notation. A row's label may be only the thing's name.
        ours, theirs = one.labels, other.labels
        in_one_row = one.figure.found_in == other.figure.found_in
        return bool(ours and theirs) and (ours[1] == theirs[1] or in_one_row)
    if one.counts and other.counts:
        return stem(one.counts) == stem(other.counts)
    word = one.counts or other.counts
    return not word or (word.isalpha() and word.islower() and len(word) >= _SHORTEST_NOUN)
