"""Which column each threshold or period in a question is about."""

import re

from core.evidence.amounts import read_amounts
from core.evidence.column_dates import PERIOD
from core.evidence.limit_phrases import YEAR, LimitPhrase, find_periods, find_thresholds, size_of
from core.evidence.row_limits import Limit
from core.evidence.sheets import NAMES_UNITS, Sheet, plain
from core.evidence.tables import states_a_scale
from core.evidence.text import stem, words
from core.models.stepwise import table_words as english
from core.models.stepwise.table_columns import (
    dates_named_last,
    holds_times,
    is_measured,
    main_figure,
    row_name,
    senses,
)
from core.models.stepwise.table_words import stems

_GAP = " ; "
_JOINS = frozenset(["is", "was", "are", "were", "of", "at"])
_WORDS_FOR_ANY_TIME = frozenset(map(stem, ["date", "day", "time", "year", "month", "when"]))
# "The year before 2022" is one year.
_SPAN = re.compile(r"\b(?:day|week|month|quarter|year)s? $", re.IGNORECASE)
_THOUSAND = 1000


def take_limits(question: str, sheet: Sheet) -> tuple[str, list[Limit]]:
    """With what is left of the question. A limit that is unclear stays in it, unaccounted for."""
    limits: list[Limit] = []
    for phrase in reversed(list(find_periods(question))):
        if found := _period(phrase, question, sheet):
            limits[:0] = found
            question = f"{question[: phrase.start]}{_GAP}{question[phrase.end :]}"
    while taken := next(
        filter(None, (_threshold(one, question, sheet) for one in find_thresholds(question))), None
    ):
        question, found = taken
        limits += found
    return question, limits


def has_unclear_scope(rest: str, tokens: list[str]) -> bool:
    """As in "except Design staff earning over $5", or "Sales and staff outside York"."""
    if re.search(rf"(?i)(?:{english.LEAVES_OUT.pattern}|n['’]t|other than|apart).*{_GAP}", rest):
        return True
    joins = (tokens[at - 1 : at + 2] for at, word in enumerate(tokens) if word == "and")
    return any(one != [english.USED, "and", english.USED] for one in joins)


def _period(phrase: LimitPhrase, question: str, sheet: Sheet) -> list[Limit]:
    before = question[: phrase.start]
    column = None if _SPAN.search(before) else _dated_by(before, sheet)
    if column is None:
        return []
    times = sheet.dates[column].periods or {row.cells[column] for row in sheet.rows}
    years = {one[:4] for one in times if PERIOD.match(one)}
    only_year = min(years) if len(years) == 1 else ""
    bounds = [(sign, f"{only_year}{day}" if day[0] == "-" else day) for sign, day in phrase.bounds]
    first, last = bounds[0][1], bounds[-1][1]
    if not (PERIOD.fullmatch(first) and PERIOD.fullmatch(last)) or first[: len(last)] > last:
        return []
    return [Limit(column, sign, value, phrase.text) for sign, value in bounds]


def _dated_by(before: str, sheet: Sheet) -> int | None:
    """The column named just before a period, or else the one that dates the rows themselves."""
    dated = [at for at in range(len(sheet.columns)) if holds_times(sheet, at)]
    near, _ = _named_by(_last_words(before), sheet, at_end=True) or (0, 0)
    if near and near not in dated and not is_measured(sheet, near):
        return None  # "Paid before March" is not about the date of the invoice.
    # A date of birth dates no row, unless the question says "born".
    said = {sense for word in words(before) for sense in senses(word)} | row_name(sheet)
    meant = [
        at
        for at in dated
        if set(stems(sheet.columns[at])) - english.GRAMMAR <= said | _WORDS_FOR_ANY_TIME
    ]
    is_named = len(dated) == 1 or meant == dates_named_last(words(before), sheet)
    return meant[0] if len(meant) == 1 and is_named else None


def _threshold(phrase: LimitPhrase, question: str, sheet: Sheet) -> tuple[str, list[Limit]] | None:
    before, after = question[: phrase.start], question[phrase.end :].split()
    amounts = [amount for _, amount in phrase.bounds]
    is_a_cell = any(sheet.holds(at, phrase.text) for at in range(len(sheet.columns)))
    if is_a_cell or not _is_in_order(amounts):
        return None
    said, is_priced = _last_words(before), any(map(english.CURRENCY.search, amounts))
    leading = _named_by(said, sheet, at_end=True)
    leading = leading if leading and is_measured(sheet, leading[0]) else None
    following = None if is_priced else _named_by(after, sheet, at_end=False)
    if following and english.NAMES_A_RATE.search(sheet.columns[following[0]]):
        return None  # "30 hours" is no hourly rate.
    if following and (not leading or leading[0] == following[0]):
        column, after = following[0], after[following[1] :]
    elif leading and not following:
        column, rest = leading[0], said[: -leading[1]]
        # In "the total salary over 50,000" the column is also the one to add up.
        before = before if english.SUMS_ROWS_UP.search("".join(rest[-1:])) else " ".join(rest)
    elif is_priced and (main := _price_of_a_row(sheet)) is not None:
        column = main
    else:
        return None
    if not all(_is_in_its_unit(amount, sheet, column) for amount in amounts):
        return None
    limits = [Limit(column, sign, f"{size_of(one)}", phrase.text) for sign, one in phrase.bounds]
    return f"{before}{_GAP}{' '.join(after)}", limits


def _price_of_a_row(sheet: Sheet) -> int | None:
    """Beside a Price, "items over $100" may not mean their stock value."""
    main = main_figure(sheet)
    has_a_price = any(map(english.NAMES_A_RATE.search, sheet.columns))
    return None if has_a_price and not row_name(sheet) else main


def _is_in_order(amounts: list[str]) -> bool:
    """ "Between $40 and $50,000" may start at 40,000."""
    first, last = size_of(amounts[0]), size_of(amounts[-1])
    return first <= last and not 0 < first * _THOUSAND <= last


def _last_words(text: str) -> list[str]:
    said = text.split()
    while said and said[-1].lower() in _JOINS:
        said.pop()
    return said


def _named_by(said: list[str], sheet: Sheet, at_end: bool) -> tuple[int, int] | None:
    """The column that these words end or start with, and how many of them name it."""
    names = list(map(stems, sheet.columns))
    for size in range(min(len(said), max(map(len, names))), 0, -1):
        phrase = words(" ".join(said[-size:] if at_end else said[:size]))
        holders = [at for at, name in enumerate(names) if name and name == tuple(map(stem, phrase))]
        if not holders and size == len(phrase) == 1 and phrase[0] not in english.GRAMMAR:
            # After a number comes its unit. A verb, as in "over 50 earn", starts something else.
            meant = senses(phrase[0]) if at_end or phrase[0].endswith("s") else {stem(phrase[0])}
            with_units = (set(stems(name, with_unit=True)) for name in sheet.columns)
            holders = [at for at, name in enumerate(with_units) if meant & name]
        if len(holders) == 1:
            return holders[0], size
    return None


def _is_in_its_unit(amount: str, sheet: Sheet, column: int) -> bool:
    """Neither 5,000 in a table of thousands, nor "over 2024", is a figure of the column."""
    if not is_measured(sheet, column) or re.fullmatch(YEAR, amount):
        return False
    _, unit = read_amounts([row.cells[column] for row in sheet.rows]) or ([], "")
    stated = f"{sheet.columns[column]} {unit}"
    if states_a_scale(f"{sheet.caption} {stated}") or english.SCALED_UNIT.search(stated):
        return False
    if amount[0].isdecimal():
        return not amount.endswith("%") or "%" in stated
    units = [at for at, name in enumerate(sheet.columns) if NAMES_UNITS.fullmatch(plain(name))]
    stated = " ".join([stated, sheet.caption, *{r.cells[at] for at in units for r in sheet.rows}])
    currencies = {english.CURRENCY_SIGNS.get(one, one) for one in english.CURRENCY.findall(stated)}
    return currencies <= {amount[0]} and not english.MAY_BE_A_SCALE.search(sheet.columns[column])
