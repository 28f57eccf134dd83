"""A figure's place in a sentence, and whether what the checker puts there is that figure."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.evidence.dates import DATE, YEAR_FIRST, is_in_a_date, with_whole_months
from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.names import MONTHS
from core.evidence.times_of_day import TimeOfDay, sure_times, times_meant
from core.graph.topics import term_set

_ONLY_LISTED = re.compile(r"(?:[ ,–-]|and|or|to)*")
_BY_ANOTHER = re.compile(r"[^A-Z]*\b(?:another|elsewhere)\b[^A-Z]*")
# With neither side named, the second's verb says nothing of which is which.
_ONE_AND_THE_OTHER = re.compile(
    r"(?:^|[,;:] )[Oo]ne (?:page|source|says|gives|lists|puts)\b.*?"
    r"\b(?:another|the other)\b(?P<verb> [a-z]+s\b|)"
)
_A_RATE = re.compile(r"^ (?:per|an?) [a-z]+")
_ONLY_REPORTS = term_set(
    """one another other elsewhere while whereas although though according page source site review
    document report listing say said give given put state list quote show claim"""
)
# As in "from 2 to 4" and "a pitch and a pod cost 2 and 4".
_SETS_AN_ORDER = re.compile(r"from $|\w and \w")


@dataclass(frozen=True, eq=False)
class Blank:
    start: int
    end: int
    figures: Sequence[Figure]
    """A date or a time of day has several."""
    passages: Sequence[str]
    """Those that its sentence cites."""

    @property
    def text(self) -> str:
        return self.figures[0].found_in[self.start : self.end]

    def figures_in(self, text: str) -> list[Figure]:
        """Of what is put in it. A time's hour says nothing without its minutes."""
        return [] if self.is_a_time else find_figures(self._in_its_notation(text))

    @property
    def is_a_time(self) -> bool:
        return self._time is not None

    @property
    def _time(self) -> TimeOfDay | None:
        return sure_times(self.figures[0].found_in).get((self.start, self.end))

    def is_filled_by(self, text: str) -> bool:
        if ours := self._time:
            theirs = (one.as_meant_in(self.passages) for one in times_meant(text))
            return any(map(ours.as_meant_in(self.passages).may_be, theirs))
        text = self._in_its_notation(text)
        given = find_figures(text)
        has_ours = all(any(_agrees(one, other) for other in given) for one in self.figures)
        if not (date := DATE.search(self.text)):
            return has_ours
        months = {one[2] for one in DATE.finditer(text)} or {date[2]}
        is_a_part = given and {one.value for one in given} <= {one.value for one in self.figures}
        return date[2] in months and bool(has_ours or is_a_part)

    def could_hold(self, figure: Figure) -> bool:
        """A table may have the unit in its header, on either side."""
        if figure.measure and DATE.search(self.text):
            return False
        is_a_count = not (figure.measure or is_in_a_date(figure.found_in, figure.start))
        if self.figures[0].may_count_a_list and not is_a_count:
            return False
        return any(
            one.is_year == figure.is_year
            and (one.measure == figure.measure or None in (one.measure, figure.measure))
            for one in self.figures
        )

    def may_swap_with(self, other: "Blank") -> bool:
        """In "2 and 4 litres" and "one says 2, another 4", either may stand first."""
        first, second = sorted([self, other], key=lambda one: one.start)
        text = self.figures[0].found_in
        rest = without_figures(text, find_figures(text))
        if "respectively" in text or _SETS_AN_ORDER.search(text, 0, first.start):
            return False
        before, after = rest[: first.start], rest[second.end :]
        between = rest[first.end : second.start]
        if between in (", or ", ", and "):
            # In "£12, or £8 for children", the words that follow are the second's alone.
            return term_set(_A_RATE.sub("", after)) <= _ONLY_REPORTS
        unnamed = _ONE_AND_THE_OTHER.search(text)
        if not (unnamed or _BY_ANOTHER.fullmatch(between)):
            return bool(_ONLY_LISTED.fullmatch(between))
        # Words that both figures have, such as "a night", do not tell them apart.
        shared = term_set(f"{before} {after} {unnamed['verb'] if unnamed else ''}")
        return term_set(between) <= shared | _ONLY_REPORTS

    def _in_its_notation(self, text: str) -> str:
        """Beside a date in words, "2027-03-04" and "4 Mar" are dates in words."""
        return (
            YEAR_FIRST.sub(_in_words, with_whole_months(text)) if DATE.search(self.text) else text
        )


def with_blanks(text: str, blanks: Sequence[Blank], first_number: int) -> str:
    for number, blank in reversed(list(enumerate(blanks, first_number))):
        text = f"{text[: blank.start]}[{number}]{text[blank.end :]}"
    return text


def _in_words(date: re.Match[str]) -> str:
    year, month, day = map(int, date.groups())
    return f"{day} {MONTHS[month - 1].title()} {year}" if 1 <= month <= len(MONTHS) else date[0]


def _agrees(claimed: Figure, given: Figure) -> bool:
    """What is copied into a blank has lost the "more than" or "million" beside it."""
    readings = [given, given.times(claimed.scale)] if given.scale == 1 else [given]
    return any(map(claimed.follows_from, readings)) or any(
        map(replace(claimed, bound=None).follows_from, readings)
    )
