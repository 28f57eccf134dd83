"""The dates in a table's column. One cell cannot tell whether the day comes first, but all may."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from core.calculator import CalculationError
from core.evidence.names import MONTHS

PERIOD = re.compile(r"\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?)?")

_MONTH_NUMBERS = {
    name: number for number, month in enumerate(MONTHS, 1) for name in (month, month[:3])
} | {"sept": 9}
_FULL_YEAR = r"(?P<year>[12]\d{3}|9999)"
_YEAR = r"(?P<year>[12]\d{3}|9999|\d\d)"
_MONTH = rf"(?P<month>{'|'.join(_MONTH_NUMBERS)})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,? )?"
_TIME = (
    r"(?P<time>t\d[\d:.+z-]*"
    r"|,? (?:at )?\d\d?:\d\d[\d:.+z-]*(?: ?[ap]\.?m\.?)?(?: [a-z]{3,4}| [+-][\d:]{4,5})?)?"
)
_DAYS = [
    re.compile(f"{_WEEKDAY}{form}{_TIME}")
    for form in (
        rf"{_FULL_YEAR}[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)",
        # Without its zeros, 2024.1.2 is likelier to be a version.
        rf"{_FULL_YEAR}\.(?P<month>\d\d)\.(?P<day>\d\d)",
        rf"(?P<one>\d\d?)(?P<mark>[-/.])(?P<other>\d\d?)(?P=mark){_FULL_YEAR}",
        rf"(?P<one>\d\d?)(?P<mark>/)(?P<other>\d\d?)/{_YEAR}",
        rf"{_DAY}[-/ ]?{_MONTH},?[-/ ]?{_YEAR}",
        rf"{_MONTH}[-/ ]{_DAY}(?:, ?|[-/ ]){_YEAR}",
    )
]
_NAMED_MONTH = re.compile(rf"{_MONTH},?[-/ ]{_FULL_YEAR}")
# Unless the column is called a date, 2011-12 may be a season, 3/2024 a case and 10-2-12 a score.
_DOUBTFUL = [
    re.compile(rf"{_FULL_YEAR}[-/](?P<month>\d\d)"),
    re.compile(rf"(?P<month>\d\d?)[-/]{_FULL_YEAR}"),
    re.compile(rf"(?P<one>\d\d?)(?P<mark>[-.])(?P<other>\d\d?)(?P=mark){_YEAR}"),
]
_NAMES_DATES = re.compile(r"\b(?:date|month)\b")
_NAMES_CODES = re.compile(r"(?:\b(?:version|build|id|no\.?|number|code|ref|sku|score)|#)$")

_Parts = Mapping[str, str]


@dataclass(frozen=True)
class Dates:
    readings: Sequence[Mapping[str, str]] = ()
    """Each cell's day or month, year first. Two where the order is unsettled."""
    flaw: str = ""
    """Why they pick no rows. The readings then serve only to recognise a question about them."""
    other_text: frozenset[str] = frozenset()
    """Such as "pending", which does no harm in a row that is already left out."""

    def __bool__(self) -> bool:
        return bool(self.readings)

    def __contains__(self, cell: str) -> bool:
        return any(cell in reading for reading in self.readings)

    @property
    def periods(self) -> set[str]:
        return {one for reading in self.readings for one in reading.values()}

    @property
    def splits_a_day(self) -> bool:
        """Whether one day is in cells that differ, by their time or their spelling."""
        return any(len(set(reading.values())) < len(reading) for reading in self.readings)

    def is_period(self, value: str) -> bool:
        """A year, a month or a day, and not just a cell that has to be matched as it stands."""
        return any(_period(value, reading) for reading in self.readings)

    def pick(
        self, cells: Sequence[str], value: str, compare: Callable[[str, str], bool]
    ) -> list[bool]:
        """A year or a month counts whole, so 2024-03-31 is not after 2024-03.

        Raises CalculationError unless it is certain which cells these are.
        """
        if self.flaw:
            raise CalculationError(self.flaw)
        if not self.other_text.isdisjoint(cells):
            raise CalculationError("The column mixes dates with other text")
        picks = []
        for reading in self.readings:
            period = _period(value, reading)
            if period is None:
                raise CalculationError("The column holds dates, and its limit is not one")
            if any(len(one) < len(period) for one in reading.values()):
                raise CalculationError("A day is asked for, and the table gives only months")
            size = len(period)
            picks.append([c in reading and compare(reading[c][:size], period) for c in cells])
        if picks[0] != picks[-1]:
            raise CalculationError(
                "The table's dates do not show whether the day or the month comes first"
            )
        return picks[0]


def read_dates(name: str, cells: Iterable[str], title: str = "") -> Dates:
    """From a column's name and all its cells that are not blank, in lower case."""
    forms = [*_DAYS, _NAMED_MONTH, *(_DOUBTFUL if _NAMES_DATES.search(name) else ())]
    parsed = {cell: _parts(cell, forms) for cell in set(cells)}
    found = _with_centuries({cell: parts for cell, parts in parsed.items() if parts}, title)
    day_first, month_first = (
        {cell: day for cell, parts in found.items() if (day := _year_first(parts, is_day_first))}
        for is_day_first in (True, False)
    )
    if not (day_first or month_first) or _NAMES_CODES.search(name):
        return Dates()
    whole = [one for one in (day_first, month_first) if len(one) == len(found)]
    flaw = ""
    if any(map(_lacks_its_century, found.values())):
        flaw = "The table's dates do not give the year in four digits"
    elif len(day_first | month_first) < len(found):
        flaw = "One of the table's dates is not in the calendar"
    # A spreadsheet that converts only the dates that it can has often swapped their day and month.
    elif not whole or len({parts.get("mark") for parts in found.values()}) > 1:
        flaw = "The table writes its dates in several ways"
    readings = [day_first] if day_first == month_first else whole or [day_first, month_first]
    return Dates(readings, flaw, frozenset(parsed.keys() - found.keys()))


def in_words(period: str) -> str:
    """2024-03-05 as "5 March 2024"."""
    year, month, day = [*period.split("-"), "", ""][:3]
    return f"{day.lstrip('0')} {month and MONTHS[int(month) - 1].title()} {year}".strip()


def _period(value: str, reading: Mapping[str, str]) -> str | None:
    if PERIOD.fullmatch(value):
        return value
    parts = _parts(value, [*_DAYS, _NAMED_MONTH])
    if not parts or parts.get("time") or _lacks_its_century(parts):
        return None
    # Only the table's own 3/4/2024 is sure to be in the table's order.
    return reading.get(value) if parts.get("mark") else _year_first(parts, is_day_first=True)


def _parts(text: str, forms: Sequence[re.Pattern[str]]) -> _Parts | None:
    return next((match.groupdict("") for form in forms if (match := form.fullmatch(text))), None)


def _with_centuries(found: dict[str, _Parts], title: str) -> dict[str, _Parts]:
    """In "Costs 2024", 24 is that year. Unless all are near it, the last number may be a day."""
    stated = re.findall(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)", title)
    near = {
        f"{int(year) + step}"[2:]: f"{int(year) + step}" for year in stated for step in (-1, 0, 1)
    }
    short = {parts["year"] for parts in found.values() if _lacks_its_century(parts)}
    if not short <= near.keys() or short.isdisjoint(year[2:] for year in stated):
        return found
    return {
        cell: {**parts, "year": near.get(parts["year"], parts["year"])}
        for cell, parts in found.items()
    }


def _lacks_its_century(parts: _Parts) -> bool:
    return len(parts["year"]) < len("2000")


def _year_first(parts: _Parts, is_day_first: bool) -> str | None:
    day, month = parts.get("day", ""), parts.get("month", "")
    if parts.get("mark"):
        day, month = (parts["one"], parts["other"])[:: 1 if is_day_first else -1]
    year = int(f"20{parts['year']}"[-4:])
    try:
        read = date(year, _MONTH_NUMBERS.get(month) or int(month), int(day or 1))
    except ValueError:
        return None
    return read.isoformat() if day else f"{year}-{read.month:02}"
