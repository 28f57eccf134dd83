"""A number with its unit, and whether it agrees with another."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import product

from core.evidence.bounds import Bound, Side, is_a_limit
from core.evidence.language import guess_language
from core.evidence.numerals import Reading

TEMPERATURES = ("celsius", "fahrenheit")
MINUS = re.compile(r"(?:(?<![\w°])[-−]|(?<![\w°])(?<![\d°CF] )–|(?<!plus or )\b[Mm]inus )$")
_FIRST_OF_TWO_YEARS = re.compile(r"(?:19|20)(\d\d)[/–-]$")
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
    currency: str = ""
    """Its code, if the text tells which dollars or crowns these are."""
    others: tuple["Figure", ...] = ()
    """What else it may mean: "3T" may be 3 trillion, and the 500 of "12 500" part of 12,500."""

    @property
    def hedge(self) -> Side | None:
        return self.bound.side if self.bound else None

    @property
    def is_one_sided(self) -> bool:
        return self.hedge in ("above", "below")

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
    def before(self) -> str:
        return self.found_in[: self.start]

    @property
    def after(self) -> str:
        return self.found_in[self.end :]

    @property
    def may_count_a_list(self) -> bool:
        """“Two reasons” and “the first” need not be anywhere in the source."""
        return self.spelled and not self.measure and self.value <= _LONGEST_COUNTED_LIST

    @property
    def is_year(self) -> bool:
        return self.measure is None and re.fullmatch(r"1\d{3}|20\d\d", self.text) is not None

    @property
    def ends_a_split_year(self) -> bool:
        """As the 25 of "2024/25" does."""
        first = _FIRST_OF_TWO_YEARS.search(self.found_in, max(0, self.start - 5), self.start)
        return bool(first and not self.measure and self.text == f"{int(first[1]) + 1:02}")

    @property
    def is_a_bare_cell(self) -> bool:
        return self.measure is None and self.before.endswith("| ") and self.after.startswith(" |")

    @property
    def may_be_a_part(self) -> bool:
        return any(one.text != self.text for one in self.others)

    def times(self, scale: int) -> "Figure":
        readings = tuple((value * scale, digit * abs(scale)) for value, digit in self.readings)
        return replace(self, readings=readings, scale=self.scale * scale)

    def up_to(self, end: int) -> "Figure":
        return replace(self, text=self.found_in[self.start : end])

    def senses_beside(self, other: "Figure") -> list["Figure"]:
        """Itself and its others. Whichever ton or gallon is meant, it is the same in both."""
        is_one_unit = self.measure and (self.measure, self.unit_size) == (
            other.measure,
            other.unit_size,
        )
        return [
            self,
            *(one for one in self.others if not is_one_unit or one.unit_size == self.unit_size),
        ]

    def same_kind(self, other: "Figure") -> bool:
        return self.measure == other.measure and self.is_year == other.is_year

    def follows_from(self, source: "Figure") -> bool:
        """Whether this is the source's figure: as is, rounded, converted, or as a true bound."""
        if not (self.others or source.others):
            return self._agrees_with(source)
        pairs = product(self.senses_beside(source), source.senses_beside(self))
        return any(ours._agrees_with(theirs) for ours, theirs in pairs)

    def _agrees_with(self, source: "Figure") -> bool:
        if {self.measure, source.measure} == set(TEMPERATURES):
            source = source._on_the_other_scale()
        if self.measure and source.measure and self.measure != source.measure:
            return False
        if self.currency and source.currency and self.currency != source.currency:
            return False
        ratio = source.unit_size / self.unit_size if self.measure and source.measure else 1
        if self._is_below_zero_beside(source) or source._is_below_zero_beside(self):
            ratio = -1
        return any(
            self._admits(value, last_digit, theirs * ratio, source)
            for value, last_digit in self.readings
            for theirs, _ in source.readings
        )

    def _on_the_other_scale(self) -> "Figure":
        """Of a temperature."""
        is_celsius = self.measure == "celsius"
        readings = tuple(
            (value * 9 / 5 + 32 if is_celsius else (value - 32) * 5 / 9, digit)
            for value, digit in self.readings
        )
        return replace(self, measure="fahrenheit" if is_celsius else "celsius", readings=readings)

    def _is_below_zero_beside(self, other: "Figure") -> bool:
        """A bare "-15" is read without its sign, until it is set beside a temperature."""
        is_bare = self.measure is None and other.measure in TEMPERATURES
        return is_bare and follows_a_minus(self.found_in, self.start)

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

    @property
    def _hides_its_unit(self) -> bool:
        """It is in a table's labels, in another language, or a word such as "pounds"."""
        if self.measure:
            return False
        is_unclear = self.before.endswith("Rs ") or self.after.startswith(" pound")
        return is_unclear or self.is_a_bare_cell or guess_language(self.found_in) != "en"

    def _may_bound(self, source: "Figure", strict: bool) -> bool:
        if self.same_kind(source) or source.is_year:
            return self.same_kind(source)
        is_close = abs(self.value - source.value) <= abs(source.value) / 2
        if is_close and not self.is_year and (self._hides_its_unit or source._hides_its_unit):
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


def follows_a_minus(text: str, start: int) -> bool:
    return MINUS.search(text, max(0, start - len("minus ")), start) is not None
