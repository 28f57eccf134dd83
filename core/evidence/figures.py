"""The numbers in a text, with their units, and whether two of them agree."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from core.evidence.bounds import Bound, Side, bound_before, is_a_limit
from core.evidence.currencies import CODE, CURRENCIES, SIGN
from core.evidence.marks import FOOTNOTE_MARKS
from core.evidence.numerals import IN_DIGITS, IN_WORDS, Reading, read_digits, read_words
from core.evidence.scales import IN_GROUPS, SCALE_WORD, SCALES, read_groups
from core.evidence.units import unit_at

_MEASURES = {written: one.measure for one in CURRENCIES for written in (one.sign, one.code)}
_FIGURE = re.compile(
    rf"(?:(?P<currency>{SIGN}|\b(?:{CODE}))\s?|(?<![A-Za-z\d])|(?<=\bR[Msp]))"
    rf"(?:(?P<groups>{IN_GROUPS})|(?P<digits>{IN_DIGITS})|\b(?P<words>{IN_WORDS}))"
    rf"(?:(?:\s|-(?=[a-z]{{7}}))?(?P<scale>{SCALE_WORD}))?"
)
_BARE_M = re.compile(r"m\b")
# "5m users" are millions, where a "5m wall" and the "400m hurdles" are metres.
_COUNTED_IN_MILLIONS = re.compile(
    r"m(?= (?:(?:active|monthly|daily|new|more|paying|registered) ){0,2}(?:people|children|men"
    r"|women|staff|(?:user|customer|subscriber|member|visitor|viewer|passenger|resident|inhabitant"
    r"|follower|worker|employee|student|voter|tourist|household|home|job|download|view|unit|copie"
    r"|record|share|barrel|tonne|ton|dollar|euro|pound|year)s)\b)"
)
TEMPERATURES = ("celsius", "fahrenheit")
_MINUS = re.compile(r"(?:(?<![\w°])[-−]|(?<![\w°])(?<![\d°CF] )–|(?<!plus or )\b[Mm]inus )$")
_NEAR_SHARE = Decimal("0.1")
_LONGEST_COUNTED_LIST = 12


@dataclass(frozen=True)
class Figure:
    text: str
    start: int
    readings: tuple[Reading, ...]
    """“1.500” has two, as languages differ."""
    measure: str | None
    unit_size: Decimal
    scale: int
    bound: Bound | None
    spelled: bool
    found_in: str = field(compare=False, repr=False)

    @property
    def hedge(self) -> Side | None:
        return self.bound.side if self.bound else None

    @property
    def value(self) -> Decimal:
        return self.readings[0][0]

    @property
    def size(self) -> Decimal:
        """In its measure's base unit."""
        return self.value * self.unit_size

    @property
    def signed_text(self) -> str:
        return f"-{self.text}" if self.value < 0 else self.text

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def may_count_a_list(self) -> bool:
        """“Two reasons” and “the first” need not be anywhere in the source."""
        return self.spelled and not self.measure and self.value <= _LONGEST_COUNTED_LIST

    @property
    def is_year(self) -> bool:
        return self.measure is None and re.fullmatch(r"1\d{3}|20\d\d", self.text) is not None

    @property
    def is_a_bare_cell(self) -> bool:
        before, after = self.found_in[: self.start], self.found_in[self.end :]
        return self.measure is None and before.endswith("| ") and after.startswith(" |")

    def same_kind(self, other: "Figure") -> bool:
        return self.measure == other.measure and self.is_year == other.is_year

    def follows_from(self, source: "Figure") -> bool:
        """Whether this is the source's figure: as is, rounded, converted, or as a true bound."""
        if self.measure and source.measure and self.measure != source.measure:
            return False
        ratio = source.unit_size / self.unit_size if self.measure and source.measure else 1
        if self._is_below_zero_beside(source) or source._is_below_zero_beside(self):
            ratio = -1
        return any(
            self._admits(value, last_digit, theirs * ratio, source)
            for value, last_digit in self.readings
            for theirs, _ in source.readings
        )

    def _is_below_zero_beside(self, other: "Figure") -> bool:
        """A bare "-15" is read without its sign, until it is set beside a temperature."""
        is_bare = self.measure is None and other.measure in TEMPERATURES
        return is_bare and _follows_a_minus(self.found_in, self.start)

    def is_true_bound_of(self, source: "Figure") -> bool:
        """However far off it is."""
        ours, theirs = self.size, source.size
        side = "above" if theirs > ours else "below"
        is_true = self.measure == source.measure and ours != theirs and self.hedge == side
        return is_true and self._may_loosen(source)

    def _may_loosen(self, source: "Figure") -> bool:
        """ "Over 300 died" is true where 410 did, but an age limit of 18 is not "at least 16"."""
        is_reached = self.bound is not None and self.bound.is_reached
        return not is_reached and not is_a_limit(source.found_in, source.start, source.bound)

    def _may_bound(self, source: "Figure", strict: bool) -> bool:
        if self.same_kind(source) or source.is_year:
            return self.same_kind(source)
        if self.hedge == "near" and source.is_a_bare_cell:  # Its unit is in the table's labels.
            return True
        # "More than 2000" is seldom a year, and millions often go without their currency.
        if self.measure == source.measure:
            return strict
        return self.value >= 10**6 and self.measure is None

    def _admits(self, value: Decimal, last_digit: Decimal, true: Decimal, source: "Figure") -> bool:
        off = abs(true - value)
        if not off:
            return not _rule_each_other_out(self.bound, source.bound)
        if self.bound and self._may_bound(source, self.bound.strict):
            if self.hedge == "near":
                if self.is_year:
                    return off <= 2
                return off <= _NEAR_SHARE * abs(true) and off < _rounded_to(value, last_digit)
            if self._may_loosen(source):
                low, high = (value, true) if self.hedge == "above" else (true, value)
                return low < high <= 10 * max(low, Decimal(1))
        return off <= min(last_digit / 2, _NEAR_SHARE * abs(true))


def _rule_each_other_out(claimed: Bound | None, quoted: Bound | None) -> bool:
    """For bounds on the same number."""
    if claimed is None or claimed.is_in_a_denial != bool(quoted and quoted.is_in_a_denial):
        return False
    sides = {claimed.written_side, quoted.written_side if quoted else None}
    return len(sides) > 1 if claimed.strict else sides == {"above", "below"}


def _rounded_to(value: Decimal, last_digit: Decimal) -> Decimal:
    """How loose a figure reads: “about 400” and “about 45” are looser than “about 47”."""
    *_, digits, place = value.normalize().as_tuple()
    return max(last_digit, Decimal(5 if digits[-1] == 5 else 1).scaleb(int(place)))


def find_figures(text: str) -> list[Figure]:
    figures: list[Figure] = []
    # Each search starts after the last figure's unit, which may be "second".
    while match := _FIGURE.search(text, figures[-1].end if figures else 0):
        figures += _figures_at(match)
    if "[" not in text:
        return figures
    marks = [mark.span() for mark in FOOTNOTE_MARKS.finditer(text)]
    return [one for one in figures if not any(start < one.start < end for start, end in marks)]


def without_figures(text: str, figures: Iterable[Figure]) -> str:
    """The text with blanks where these figures of it stood."""
    for figure in figures:
        text = text[: figure.start] + " " * len(figure.text) + text[figure.end :]
    return text


def _follows_a_minus(text: str, start: int) -> bool:
    return _MINUS.search(text, max(0, start - len("minus ")), start) is not None


def _figures_at(match: re.Match[str]) -> list[Figure]:
    text, start, end = match.string, match.start(), match.end()
    scale, measure = SCALES.get(match["scale"], 1), _MEASURES.get(match["currency"])
    if (measure and _BARE_M.match(text, end)) or _COUNTED_IN_MILLIONS.match(text, end):
        scale, end = 10**6, end + 1
    unit_size = Decimal(1)
    if not measure and (unit := unit_at(text, end)):
        measure, unit_size, end = unit
    # Only a temperature: elsewhere a dash is as likely a range, or a loss told in words.
    if measure in TEMPERATURES and _follows_a_minus(text, start):
        scale = -scale
    if match["digits"]:
        numbers = read_digits(match["digits"])
    else:
        numbers = [[read_words(match["words"]) if match["words"] else read_groups(match["groups"])]]
    return [
        Figure(
            text=text[start:end],
            start=start,
            readings=tuple((value * scale, digit * abs(scale)) for value, digit in readings),
            measure=measure,
            unit_size=unit_size,
            scale=scale,
            bound=bound_before(text, start),
            spelled=match["words"] is not None and readings[0][0] * scale < 100,
            found_in=text,
        )
        for readings in numbers
    ]
