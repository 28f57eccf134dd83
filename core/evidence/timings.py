"""Words of time that are no length of their own: "in the first year", "two days later"."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from core.evidence.clauses import PHRASE_BREAK, sentence_around
from core.evidence.dates import DATE, date_parts
from core.evidence.figures import Figure, find_figures, years_in
from core.evidence.language import guess_language
from core.evidence.limit_phrases import YEAR
from core.evidence.rates import period_after, periods_in
from core.evidence.text import sentences
from core.records.evidence import Computation

_FIRST_PERIOD = re.compile(r"(?i)\bfirst (?:day|week|month|year)\b")
_IN_ONE = re.compile(r"\b(?:in|takes?|lasts?) an? (hour|day|week|month|year)\b(?!-| and a| or )")
_A_PERIOD = re.compile(r"(?i)\b(?:first|second|third|last|final) (?:day|week|month|year)\b")
_CHANGES_LATER = r"then\b|thereafter|after|renew|rising|increasing"
_ONLY_AT_FIRST = r"introduc|initial|first|1st|up.?front|one.(?:off|time)|set.?up"
_BEGINS = r"start|beg[aiu]n|open|launch|debut|premier|releas|birth|new\b"
_SETS_A_START_APART = re.compile(rf"(?i)\b(?:{_CHANGES_LATER}|{_ONLY_AT_FIRST}|{_BEGINS})")
_BY_THEN = re.compile(r"\b(?:by|on|at) (day|week|month) (\d+(?:\.\d+)?)")
_LASTING = re.compile(r"\b(?:for|over|in|during|first) $")
_REACH = 10
_POINTS_AT_PERIODS = re.compile(
    r"(?i)(?:^of|\b(?:compar\w+|between|(?:better|worse|stronger|each|both) of)) th(?:e|[eo]se) $"
)
_PARTS_OF_A_YEAR = re.compile(r"(?<![\d.])(?:12|52|365)(?![\d.])")
_PLACES_IN_A_ROW = re.compile(r" (?:(later|earlier)|running|in a row)\b")
_ADDS_UP = re.compile(r"(?i)\b(?:total|cumulative|reach|passed|hit\b|topped|since|so far|to date)")
_SPANS_YEARS = re.compile(rf"\b(?:from|between) {YEAR}\b")
_ANNUAL = re.compile(r"(?i)\b(?:annual|yearly)\b")
_IN_A_YEAR = re.compile(rf"(?: [a-z]+)? in {YEAR}\b")


def only_says_when(figure: Figure, source: str) -> bool:
    if _is_done_in(figure, source):
        return True
    if not figure.spelled:
        return False
    if figure.text.lower().startswith("first"):
        counts_on = re.match(r" \d", figure.after)  # "The first 5 kg"
        return bool(counts_on) or (figure.measure == "time" and _may_be_the_first(figure, source))
    if _counts_named_periods(figure, source):
        return True
    if phrase := _PLACES_IN_A_ROW.match(figure.after):
        return _lies_between_dates(figure, source, is_a_run=not phrase[1])
    is_one = figure.value == 1 and figure.measure == "time"
    return is_one and figure.before.endswith(" in ") and _is_rate(figure, source)


def _counts_named_periods(figure: Figure, source: str) -> bool:
    """ "Of the two years, 2024 was better" points at two that are quoted."""
    is_pointed_at = _POINTS_AT_PERIODS.search(figure.before)
    has_them = len(years_in(source)) >= figure.value > 1
    is_a_length = not figure.text.endswith(" years") or figure.after.startswith((" of", "'", "’"))
    return bool(is_pointed_at and has_them and not is_a_length)


def _is_done_in(period: Figure, source: str) -> bool:
    """ "Done in a day" is one day, and "£5 a day" no length at all."""
    if period.measure != "time" or period.value != 1 or period.is_one_sided:
        return False
    return any(periods_in(one) == periods_in(period.text) for one in _IN_ONE.findall(source))


def first_periods_worked_out(
    claim: str, computations: Sequence[Computation], question: str
) -> list[str]:
    """A result may be for "the first year", if it was asked or worked out for a year."""
    periods = periods_in(" ".join([question, *(one.label for one in computations)]))
    if any(_PARTS_OF_A_YEAR.search(one.expression) for one in computations):
        periods.add("year")
    return [one for one in _FIRST_PERIOD.findall(claim) if periods_in(one) <= periods]


def _may_be_the_first(period: Figure, source: str) -> bool:
    """The source has to give such a period, or a start, and none that is over sooner."""
    claim, quoted = period.found_in, find_figures(source)
    if _A_PERIOD.search(source):
        return False
    # "First-year students", "from the first day" and "in the first months" measure nothing out.
    if not period.text.endswith((" week", " month", " year")) or guess_language(source) != "en":
        return True
    claimed = find_figures(claim)
    amounts = [one for one in claimed if one.measure != "time"]
    on_it = [
        line
        for line in sentences(source)
        if any(own.follows_from(one) for one in find_figures(line) for own in amounts)
    ]
    told = " ".join(on_it) or source
    ends = [find_figures(one.expand(r"\2 \1"))[0] for one in _BY_THEN.finditer(told.lower())]
    if ends and not any(map(period_after, quoted)):  # Not a rent's "by day 5".
        return all(one.size <= period.size for one in ends)
    lengths = [one for one in _lengths_in(told) if not any(f.follows_from(one) for f in claimed)]
    if lengths:
        return any(one.size >= period.size for one in lengths)
    return bool(
        periods_in(period.text) & periods_in(source)
        or any(one.size >= period.size for one in _lengths_in(source))
        or any(map(period_after, claimed))
        or any(one.is_year for one in quoted)
        or DATE.search(source)
        or _SETS_A_START_APART.search(source)
    )


def _lengths_in(text: str) -> list[Figure]:
    """The times that something is said to last."""
    times = (one for one in find_figures(text) if one.measure == "time")
    return [one for one in times if _LASTING.search(one.before[-_REACH:])]


def _is_rate(period: Figure, source: str) -> bool:
    """Whether "£200 in one year" rewords "£200 a year", "£200 in 2019" or an annual sum."""
    unit, quoted = periods_in(period.text), find_figures(source)
    amounts = [one for one in find_figures(period.found_in) if one != period and not one.is_year]
    if len(amounts) != 1 or _lengths_in(source):
        return False
    holders = [one for one in quoted if amounts[0].follows_from(one)]
    if any(map(period_after, quoted)):
        return any(period_after(one) in unit for one in holders)
    if _SPANS_YEARS.search(source) or _ADDS_UP.search(source) or unit != {"year"}:
        return False
    if any(_IN_A_YEAR.match(one.after) for one in holders):
        return len(period.found_in[amounts[0].end : period.start].split()) <= 2
    leads = (sentence_around(source, one.start, one.end)[0] for one in holders)
    return any(_ANNUAL.search(PHRASE_BREAK.split(lead)[-1]) for lead in leads)


def _lies_between_dates(figure: Figure, source: str, is_a_run: bool) -> bool:
    years = {
        int(one.value) for one in find_figures(source) if one.is_year and "year" in figure.text
    }
    points = _day_numbers(source) if "day" in figure.text else years
    steps = set(range(int(figure.value))) if is_a_run else {figure.value}
    return any({one + step for step in steps} <= points for one in points)


def _day_numbers(text: str) -> set[int]:
    """A date with no year is taken to be in a leap year."""
    numbers = set()
    for year, month, day in map(date_parts, DATE.finditer(text)):
        with suppress(ValueError):
            numbers.add(date(year or 2000, month, day).toordinal())
    return numbers
