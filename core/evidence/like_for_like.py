"""Whether two figures are counted in the same way, so that the greater number is the greater."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from core.evidence.currencies import MONEY_MEASURES
from core.evidence.figures import TEMPERATURES, Figure, find_figures, without_figures
from core.evidence.language import guess_language
from core.evidence.rates import period_after, periods_in
from core.evidence.tables import cells_of, states_a_scale
from core.evidence.text import STOP_WORDS, stem
from core.records.evidence import Evidence

_IN_A_YEAR = {"week": 52, "month": 12, "year": 1}
_PER = r"per|pro|por|par|je|each"
_FOR_EACH = re.compile(rf"\b(?:{_PER}) (\w+)", re.IGNORECASE)
# What is written onto a figure and changes what it means: "CA$5", "¥5", "5 m²", "$5T", "$5 a kilo".
_PREFIX = re.compile(r"[^\s\d(\[|\"“~≈<>=:/–—−-]*$")
_SUFFIX = re.compile(rf"\w+|(?:(?: ?/ ?| (?:{_PER}|an?) )(\w+))+| (?:[A-Z]{{3}}|\w+illion|bln)\b")
# "$12, billed annually" is most often for a month.
_BILLED = re.compile(r"\b(?:billed|paid) (?:annually|yearly)")
_CODE = re.compile(r"\b(?:USD|AUD|CAD|NZD|SGD|HKD|MXN)\b")
_NEXT_WORD = re.compile(
    r"(?: out of |/)(?P<scale>\d+)|[ -]?(?P<word>(?:square |cubic |sq\.? )?[^\W\d]+(?:/\w+)?)"
)
_SHORTEST_NOUN = 5
# Figures are read without their signs.
_SIGNED = re.compile(r"(?:(?<![\w%°])[-−–‑]|− |\| \(|(?i:negative|minus) )$")
_IN_BRACKETS = re.compile(r"(?:\b(?:was|were|of|is)|:) \($")
_BELOW_ZERO = re.compile(r"(?: degrees)? (?:below|bajo|unter|sous|sotto)\b")
_TELLS_OF_A_LOSS = re.compile(
    r"\b(?:loss(?:es)?|lost|deficit|fell|falls?|drop(?:ped)?|declined?|shr[au]nk|decreased?|slid"
    r"|slipped|dipped|contracted|down|verlust|sank|perte|baisse|pérdidas?|cayó)\b"
    r"(?! (?:from|to)\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Amount:
    figure: Figure
    source: Evidence | None = None
    """None for one that only the claim or the question has."""
    header: str = ""
    """Of its table, if it is in a row."""
    above: str = ""
    """Its table's caption, or its list's lead-in."""

    def __str__(self) -> str:
        written = self.figure.signed_text + (f" per {self.period}" if self.period else "")
        owner = ", ".join(filter(None, self.labels)) or (self.source.title if self.source else "")
        return f"{written} ({owner})" if owner else written

    @property
    def is_a_temperature(self) -> bool:
        return self.figure.measure in TEMPERATURES

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Its row's and its column's, if it is a cell."""
        figure = self.figure
        column = figure.found_in.count("|", 0, figure.start) - 1
        if not self.header or column < 1:
            return ()
        return cells_of(figure.found_in)[0], "".join(cells_of(self.header)[column : column + 1])

    @cached_property
    def period(self) -> str | None:
        """Only one that is plainly its own."""
        figure = self.figure
        label, colon, _ = figure.found_in[: figure.start].rpartition(":")
        named = periods_in(" ".join([*self.labels, label if colon else ""]))
        return period_after(figure) or (min(named) if len(named) == 1 else None)

    @cached_property
    def loose_periods(self) -> set[str]:
        """Any that stand near it, and are no other figure's."""
        taken = {period_after(one) for one in find_figures(self.figure.found_in)}
        return periods_in(_BILLED.sub("", self._context)) - taken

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
        line, before = figure.found_in, figure.found_in[: figure.start]
        if figure.value < 0:
            return False
        if _SIGNED.search(before) or _BELOW_ZERO.match(line, figure.end):
            return True
        if figure.measure not in (None, "percent", *MONEY_MEASURES):
            return False
        return bool(_IN_BRACKETS.search(before) or _TELLS_OF_A_LOSS.search(self._context))

    @cached_property
    def basis(self) -> tuple[object, ...]:
        """What has to be the same: its measure, and what is said of it that code cannot convert."""
        figure, context = self.figure, self._context
        prefix = _PREFIX.search(figure.found_in, 0, figure.start)
        labels = self.above, cells_of(self.header)[0], *self.labels
        basis = figure.measure, prefix and prefix[0], set(filter(states_a_scale, labels))
        if figure.measure not in MONEY_MEASURES:
            return basis
        things = {stem(one.lower()) for one in _FOR_EACH.findall(context) if not periods_in(one)}
        return *basis, things | self.suffix, set(_CODE.findall(context))

    @cached_property
    def suffix(self) -> set[str]:
        """Less any period, which code can convert."""
        found = _SUFFIX.match(self.figure.found_in, self.figure.end)
        written = re.findall(r"\w+", found[0].lower()) if found and self.figure.measure else []
        return {
            stem(word)
            for word in written
            if not (re.fullmatch(f"{_PER}|an?", word) or periods_in(word))
        }

    @cached_property
    def counts(self) -> str:
        """What follows a number with no unit that code knows: "seats", "Mbps" or "out of 5"."""
        figure = self.figure
        after = _NEXT_WORD.match(figure.found_in, figure.end)
        if figure.measure or not after or after["word"] in STOP_WORDS:
            return ""
        return after["scale"] or after["word"]

    @cached_property
    def _context(self) -> str:
        line = self.figure.found_in
        stretches = [one for one in find_figures(line) if one.measure == "time"]
        return " ".join([self.above, *self.labels, without_figures(line, stretches)])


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
