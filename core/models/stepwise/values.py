"""The values that were found for two things, read so that code can compare them."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from core.evidence.figures import find_figures
from core.evidence.names import MONTHS, find_names
from core.evidence.overlap import holds_phrase
from core.evidence.text import words
from core.models.stepwise.candidates import DATE
from core.models.stepwise.geography import COUNTRIES, COUNTRY_OF_PEOPLE

_SPELLINGS = {
    "Britain": r"\b(?:British|English|Scottish|Welsh|England|Scotland|Wales|UK|United Kingdom)\b",
    "American": r"\b(?:United States(?: of America)?\b|USA?\b|U\.S\.)",
}
_COUNTRY_STARTS = {word[:4] for name in COUNTRIES for word in words(name)}
_IN_MANY_NAMES = frozenset(["united", "south", "north", "new", "republic"])
# Dates are only put in order, so every month may count as a long one.
_MONTH_DAYS = 31
_CENTURY = re.compile(r"(1\d|2[01])(?:st|th)[ -]century")


@dataclass(frozen=True)
class Quantity:
    text: str
    value: Decimal
    written: str
    """As the calculator reads it."""
    measure: str | None = None
    leeway: int = 0
    """How much greater the value may be: "1901" can be any day of that year."""


def as_date(text: str) -> Quantity | None:
    figures = find_figures(text)
    year = next((figure.value for figure in figures if figure.value > 31), None)
    if year is None or re.search(r"\bB\.?C|^(?:before|after) ", text):
        return None
    month = next((MONTHS.index(word) + 1 for word in words(text) if word in MONTHS), 0)
    day = next((int(figure.value) for figure in figures if month and figure.value <= 31), 0)
    if in_digits := re.search(r"\d{4}-(\d\d)-(\d\d)", text):
        month, day = int(in_digits[1]), int(in_digits[2])
    years = 10 if re.search(r"\d0s\b", text) else 1
    if span := re.fullmatch(r"between \d{4} and (\d{4})", text):
        years = int(span[1]) - int(year) + 1
    days = 1 if day else _MONTH_DAYS if month else years * 12 * _MONTH_DAYS
    month, day = month or 1, day or 1
    value = (year * 12 + month) * _MONTH_DAYS + day
    return Quantity(text, value, f"date({year}, {month}, {day})", leeway=days - 1)


def as_period(text: str) -> Quantity | None:
    """A date or a century. The calculator cannot take the second, as no quote has its years."""
    century = _CENTURY.fullmatch(text)
    if not century:
        return as_date(text)
    first = as_date(f"{int(century[1]) - 1}00")
    return first and replace(first, text=text, leeway=100 * 12 * _MONTH_DAYS - 1)


def as_life(text: str) -> Quantity | None:
    ends = [as_date(date) for date in re.findall(DATE, text)]
    if len(ends) != 2 or not ends[0] or not ends[1]:
        return None
    born, died = ends[0], ends[1]
    shortest, written = died.value - born.value - born.leeway, f"{died.written} - {born.written}"
    return Quantity(text, shortest, written, leeway=born.leeway + died.leeway)


def same_origin(first: str, second: str) -> str | None:
    ours, theirs = _origins(first), _origins(second)
    if not ours or not theirs:
        return None
    if ours & theirs:
        return "no" if {"north", "south"} <= set(words(f"{first} {second}")) else "yes"
    names_country = {any(holds_phrase(one, name) for name in COUNTRIES) for one in (first, second)}
    is_spelt_one_way = {name.lower() for name in _SPELLINGS} & (ours | theirs)
    # "Italian" and "Italy" differ only as words, and a Sicilian's country goes by another name.
    starts = [{word[:4] for word in one} for one in (ours, theirs)]
    are_two = all(one <= _COUNTRY_STARTS for one in starts) and not starts[0] & starts[1]
    return "no" if len(names_country) == 1 or is_spelt_one_way or are_two else None


def is_of_a_country(name: str) -> bool:
    """A country or its people, and not a faith, a party, a continent or a town."""
    origins = _origins(name)
    if name in (*COUNTRIES, *COUNTRY_OF_PEOPLE, "America") or origins <= {"britain", "american"}:
        return bool(origins)
    has_ending = re.search(r"(?:an|sh|ese|ic|i|ch)$", name) and name not in ("Roman", "Republican")
    return bool(has_ending) and all(word[:4] in _COUNTRY_STARTS for word in origins)


def _origins(text: str) -> set[str]:
    """ "Italian" and "Italian film director" agree, so only the names count."""
    for name, spellings in _SPELLINGS.items():
        text = re.sub(spellings, name, text)
    text = re.sub(r"\w+", lambda word: COUNTRY_OF_PEOPLE.get(word[0], word[0]), text)
    return set(words(" ".join(find_names(text)))) - _IN_MANY_NAMES


def as_size(text: str) -> Quantity | None:
    for figure in find_figures(text):
        # Only like units are compared, so the working needs no conversion factor.
        area = re.match(r" (?:square|sq\.?) (k|mi|m|f)", text[figure.end :])
        unit = f"square {area[1]}" if area else f"{figure.measure}{figure.unit_size}"
        return Quantity(text, figure.value, str(figure.value), unit)
    return None


def same_year(first: str, second: str) -> str | None:
    ours, theirs = (re.findall(r"\b\d{4}\b", text) for text in (first, second))
    return ("yes" if ours == theirs else "no") if len(ours) == len(theirs) == 1 else None


def same_name(first: str, second: str) -> str | None:
    """ "Elm, Kent" is "Elm". It is not "Oak, Kent", but "Kent" alone leaves that open."""
    ours, theirs = (
        [words(name) for name in find_names(text, known=None)] for text in (first, second)
    )
    if not ours or not theirs:
        return None
    if ours[0] == theirs[0]:
        return "yes"
    return None if ours[0] in theirs or theirs[0] in ours else "no"
