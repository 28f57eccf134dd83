"""Dates as wholes: "before May 1932" is true of 3 March 1932, and 3 March 1950 is not."""

import re

from core.evidence.names import MONTH_NAME, MONTHS

DATE = re.compile(
    rf"\b(?:(\d\d?)(?:st|nd|rd|th)? )?({MONTH_NAME})\b"
    r"(?: (\d\d?)(?:st|nd|rd|th)?\b)?(?:,? (?P<year>\d{4})\b)?"
)
YEAR_FIRST = re.compile(r"\b(\d{4})-(\d\d)-(\d\d)\b")
_BOUND = re.compile(
    rf"\b(?i:(?P<before>before|prior to|earlier than)|after|later than) (?={DATE.pattern})"
)


def without_true_date_bounds(claim: str, source: str) -> str:
    """The claim, less each "before" or "after" a date that some date of the source meets."""
    for bound in reversed(list(_BOUND.finditer(claim))):
        limit = DATE.match(claim, bound.end())
        if limit and any(
            _is_earlier(date, limit) if bound["before"] else _is_earlier(limit, date)
            for date in DATE.finditer(source)
            if date["year"] or not limit["year"]
        ):
            claim = claim[: bound.start()] + claim[limit.end() :]
    return claim


def mixed_date(claim: str, source: str) -> str | None:
    """A date of the claim's that joins the day of one of the source's to the year of another."""
    quoted = [date_parts(date) for date in DATE.finditer(source)]
    for date in DATE.finditer(claim):
        year, month, day = date_parts(date)
        years = {one for one, *rest in quoted if rest == [month, day]}
        # A 0 is a day with no year beside it, which may be this year's.
        if not (year and day and years) or years & {0, year}:
            continue
        # Elsewhere the year may share the day, as in "December 31, 2023 and 2022".
        apart = re.findall(rf"\b(?:[Ii]n|[Ff]rom|[Ss]ince|[Uu]ntil) {year}\b(?![-/])", source)
        in_other_months = sum(one[0] == year and one[1] != month for one in quoted)
        if source.count(str(year)) == len(apart) + in_other_months:
            return date[0]
    return None


def date_not_among(claim: str, source: str) -> str | None:
    """A day of the claim that the source does not have, though it may have each part of it."""
    known = [parts for _, parts in _dates_in(source)]
    for text, (year, month, day) in _dates_in(claim):
        years = {one for one, *rest in known if rest == [month, day]}
        is_known = years and (not year or years & {0, year})
        # In "03/12/2030", which part is the day is not known.
        may_be_in_digits = re.search(rf"\b0?{day}[./]\d|\d[./]0?{day}\b", source)
        if day and not is_known and not may_be_in_digits:
            return text
    return None


def _dates_in(text: str) -> list[tuple[str, tuple[int, ...]]]:
    in_digits = [(one[0], tuple(map(int, one.groups()))) for one in YEAR_FIRST.finditer(text)]
    return [*in_digits, *((one[0], date_parts(one)) for one in DATE.finditer(text))]


def _is_earlier(one: re.Match[str], other: re.Match[str]) -> bool:
    """As far as both are given."""
    parts = [(a, b) for a, b in zip(date_parts(one), date_parts(other), strict=True) if a and b]
    return [a for a, _ in parts] < [b for _, b in parts]


def date_parts(date: re.Match[str]) -> tuple[int, int, int]:
    """Year, month and day, with 0 for what is left out."""
    day_first, month, day, year = date.groups()
    return int(year or 0), MONTHS.index(month.lower()) + 1, int(day_first or day or 0)
