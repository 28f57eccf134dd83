"""Where each number that a reader typed into a calculation comes from."""

import re
from calendar import monthrange
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from core.calculator import CONSTANTS, CalculationError
from core.evidence.circumstances import circumstances
from core.evidence.currencies import MONEY_MEASURES
from core.evidence.dates import CLOCK_TIME, date_around
from core.evidence.equivalents import other_figures
from core.evidence.figures import Figure, find_figures
from core.evidence.markdown_headings import HEADING_MARKS
from core.evidence.names import MONTH_NAME, MONTHS, Mentions
from core.evidence.scales import SCALES
from core.evidence.units import Unit
from core.graph.conversions import converts, is_the_wrong_way
from core.records.evidence import Computation, Evidence

_USUAL_SCALES = (10**3, 10**6, 10**9)
_YEAR = 366
_DAYS_WORKED_A_WEEK = Decimal(5)
_WORKING_DAYS = re.compile(r"(?i)\b(?:working|business|work) ?days\b")
_SECTION_NUMBER = re.compile(rf"^{HEADING_MARKS}\d+[.)](?!\d)", re.MULTILINE)
_AN_END = re.compile(
    rf"(?i)\b(?:end|last day) of (?:[a-z]+ ){{0,2}}?(?:month|quarter|year|{MONTH_NAME})\b"
    r"|\b(?:month|quarter|year)[ -]end\b|(?:monats|quartals|jahres)ende|\bfin d[eu] (?:mes|mois)"
)
_CHANGES = {
    -1: re.compile(r"% (?:off|less|lower|cheaper)\b|\b(?:discount|sav[ei]|reduc|rebate|cut)", re.I),
    1: re.compile(
        r"% (?:more|higher|extra)\b|\b(?:tax|VAT|GST|add|surcharge|r[io]se|increas|grow|interest)",
        re.I,
    ),
}


def trace_inputs(
    numbers: Sequence[Decimal],
    quotes: Sequence[Evidence],
    results: Sequence[Computation],
    question: str,
    units: Sequence[Unit],
) -> tuple[list[Evidence], list[Computation]]:
    """The quotes that hold these numbers, and the earlier results that others are.

    Raises CalculationError for any that is not the asker's own either, nor a constant, nor
    needed to turn a figure into one of the `units`.
    """
    # The row that holds most of the inputs is likelier their source than a chance match.
    wanted = set(numbers)
    figures = {item.id: _numbers_in(item.quote) if wanted else set() for item in quotes}
    likeliest = sorted(quotes, key=lambda item: -len(figures[item.id] & wanted))
    free = {*CONSTANTS, *_numbers_in(question)}
    if numbers and numbers[-1] == len(numbers) - 1:  # An average, divided by its count of inputs.
        free.add(numbers[-1])
    if _DAYS_WORKED_A_WEEK in wanted and _counts_working_weeks(wanted, question, quotes):
        free.add(_DAYS_WORKED_A_WEEK)
    own = _numbers_in(circumstances(question))
    cited: dict[str, Evidence] = {}
    reused = []
    for number in numbers:
        holders = [item for item in likeliest if number in figures[item.id]]
        # A line may have the asker's "10 days" by chance.
        if number in own and numbers.count(number) == 1 and wanted - own - CONSTANTS:
            holders = [one for one in holders if one.answers or figures[one.id] & wanted - own]
        if number in own and numbers.count(number) == 1:  # And their "3 days" are no "3 months".
            holders = [
                one
                for one in holders
                if figures[one.id] & wanted - own - CONSTANTS
                or (one.answers and not wanted - own - CONSTANTS)
                or not _has_another_unit(number, one.quote, question)
            ]
        if number in CONSTANTS and wanted - CONSTANTS:  # And "a second child" has no divisor.
            holders = [one for one in holders if one.answers or str(number) in one.quote]
        earlier = [one for one in results if number in _numbers_in(one.result or "")]
        if holders:
            cited.setdefault(holders[0].id, holders[0])
        elif earlier and number not in CONSTANTS:
            reused.append(earlier[-1])
        elif number in free:
            continue
        elif rates := [item for item in likeliest if number in _factors_in(item.quote)]:
            cited.setdefault(rates[0].id, rates[0])
        elif converted := [one for one in likeliest if _converts(number, one.quote, units)]:
            cited.setdefault(converted[0].id, converted[0])
        elif number not in _factors_in(question) and not _converts(number, question, units):
            raise CalculationError("The calculation uses a figure that is not in the sources")
    return list(cited.values()), reused


def check_conversions(
    working: str,
    numbers: Sequence[Decimal],
    quotes: Sequence[Evidence],
    question: str,
    units: Sequence[Unit],
) -> None:
    """Raises CalculationError. A quoted "$0.45 a kilo" or "45%" is no factor between units."""
    # A whole factor, such as 7 or 12, is as likely a count.
    given = [question, *(item.quote for item in quotes)]
    if not (factors := _unquoted({one for one in numbers if one % 1}, given)):
        return
    figures = [one for text in given for one in find_figures(text) if one.measure]
    if is_the_wrong_way(working, factors, figures, units):
        raise CalculationError("The calculation converts a unit the wrong way")


def implied_by_dates(
    dates: Sequence[date], question: str, passages: str, today: date
) -> list[Decimal]:
    """The 31 of "the end of March", and the year of the asker's "on 3 December"."""
    implied = []
    has_no_year = not any(one.is_year for one in find_figures(question))
    for day in dates:
        ends_a_month = day.day == monthrange(day.year, day.month)[1]
        if ends_a_month and _AN_END.search(f"{question} {passages}"):
            implied.append(day.day)
        is_the_askers = has_no_year and Mentions(question).holds(MONTHS[day.month - 1])
        if is_the_askers and abs((day - today).days) <= _YEAR:
            implied.append(day.year)
    return list(map(Decimal, implied))


def taken_from_the_question(
    numbers: Sequence[Decimal], quotes: Sequence[Evidence], question: str
) -> list[str]:
    """The asker's figures among these that no quote bears out. One may be a false premise."""
    unquoted = _unquoted(set(numbers) - CONSTANTS, [item.quote for item in quotes])
    taken = (
        one
        for one in find_figures(question)
        if unquoted & (_numbers_in(one.text) | _factors_of(one))
    )
    in_full = (day[0] if (day := date_around(question, one.start)) else one.text for one in taken)
    return list(dict.fromkeys(in_full))


def _unquoted(numbers: set[Decimal], texts: Sequence[str]) -> set[Decimal]:
    """A text at a time, as a column's total cites thousands of rows."""
    for text in texts:
        if numbers:
            numbers = numbers - _numbers_in(text) - _factors_in(text)
    return numbers


def _counts_working_weeks(numbers: set[Decimal], question: str, quotes: Sequence[Evidence]) -> bool:
    """Whether one of them is a number of weeks, where working days are at issue."""
    text = "\n\n".join([question, *(item.quote for item in quotes if item.answers)])
    has_weeks = any(one.value in numbers and "week" in one.text for one in find_figures(text))
    return has_weeks and _WORKING_DAYS.search(text) is not None


def _has_another_unit(number: Decimal, quote: str, question: str) -> bool:
    quoted, asked = (
        {(one.measure, one.unit_size) for one in find_figures(text) if one.value == number}
        for text in (quote, question)
    )
    are_known = bool(quoted and asked) and all(measure for measure, _ in quoted | asked)
    return are_known and quoted.isdisjoint(asked)


def _converts(number: Decimal, text: str, units: Sequence[Unit]) -> bool:
    return any(converts(number, one, units) for one in _every_sense(text) if one.measure)


def _factors_in(text: str) -> set[Decimal]:
    """ "20% off" is entered as 0.8, and "20% tax" as 1.2."""
    return {factor for figure in find_figures(text) for factor in _factors_of(figure)}


def _factors_of(figure: Figure) -> set[Decimal]:
    if figure.measure != "percent":
        return set()
    signs = (sign for sign, cue in _CHANGES.items() if cue.search(figure.found_in))
    return {1 + sign * figure.size / 100 for sign in signs}


def _numbers_in(text: str) -> set[Decimal]:
    if not text.startswith("|"):  # Rows come in thousands, and spell nothing out.
        text = f"{_SECTION_NUMBER.sub('', text)}\n\n{other_figures(text)}"
    found = set()
    times = CLOCK_TIME.findall(text)
    for hours, minutes in times if len(times) > 1 else ():  # From 8:30, as 8.5 or as 510.
        found |= {Decimal(60 * int(hours) + int(minutes)) / size for size in (1, 60)}
    for figure in _every_sense(text):
        for value, last_digit in figure.readings:
            # "2.5 million" may be entered as 2.5, and "15%" as 0.15.
            found.add(value)
            if last_digit > 1:
                scales = (size for word, size in SCALES.items() if word in figure.text)
                found |= {value / size for size in (*_USUAL_SCALES, *scales)}
            if figure.measure == "percent":
                found.add(value / 100)
            if figure.measure in MONEY_MEASURES:  # And "45p" as 0.45.
                found.add(value * figure.unit_size)
    return found


def _every_sense(text: str) -> list[Figure]:
    return [sense for figure in find_figures(text) for sense in (figure, *figure.others)]
