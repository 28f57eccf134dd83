"""The thresholds and periods in a question about a table: "over $500", "before March 2024"."""

import re
from collections.abc import Iterator

from core.evidence.amounts import read_amounts
from core.evidence.names import MONTHS
from core.evidence.row_limits import PERIOD, Limit
from core.evidence.sheets import Sheet
from core.evidence.tables import states_a_scale
from core.evidence.text import stem, words
from core.models.stepwise import table_words as english
from core.models.stepwise.table_columns import holds_times, is_measured, main_figure, senses
from core.models.stepwise.table_words import YEAR, stems

_MONTH = "|".join(MONTHS)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_WHEN = (
    rf"(?:(?:the )?{_DAY} (?:of )?(?:{_MONTH})|(?:{_MONTH})(?: {_DAY}\b)?)(?:,? {YEAR})?"
    rf"|{YEAR}(?:-\d\d){{0,2}}"
)
_AMOUNT = r"[$€£]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?%?"
_ENDS = r"(?![\w%/]|[-.,:]\d)"
_TIME_SIGNS = {
    "on or before": "<=",
    "on or after": ">=",
    "before": "<",
    "after": ">",
    "since": ">=",
}
_SIGNS_BEFORE = {
    ">=": "at least|no less than|no fewer than",
    "<=": "at most|no more than",
    ">": "over|above|exceeding|(?:more|greater|higher|bigger|larger|longer) than",
    "<": "under|below|(?:less|fewer|lower|smaller|shorter|cheaper) than",
}
_SIGNS_AFTER = {">=": "or (?:more|over|above|higher)", "<=": "or (?:less|fewer|under|below|lower)"}
_PERIODS = re.compile(
    rf"\b(?:(?:between|from) (?P<first>{_WHEN}) (?:and|to|through) (?P<last>{_WHEN})"
    rf"|(?P<cue>{'|'.join(_TIME_SIGNS)}) (?P<when>{_WHEN})){_ENDS}",
    re.IGNORECASE,
)
_THRESHOLDS = re.compile(
    rf"(?:\bbetween (?P<first>{_AMOUNT}) and (?P<last>{_AMOUNT})"
    rf"|\b(?P<before>{'|'.join(_SIGNS_BEFORE.values())}) (?P<bound>{_AMOUNT})"
    rf"|(?<!\S)(?P<own>{_AMOUNT}) (?P<after>{'|'.join(_SIGNS_AFTER.values())})(?! than)){_ENDS}",
    re.IGNORECASE,
)
_JOINS = frozenset(["is", "was", "are", "were", "of", "at"])
_GAP = " ; "


def take_limits(question: str, sheet: Sheet) -> tuple[str, list[Limit]]:
    """With what is left of the question. A limit that is unclear stays in it, unaccounted for."""
    limits: list[Limit] = []
    for match in reversed(list(_PERIODS.finditer(question))):
        if found := _period(match, sheet):
            limits[:0] = found
            question = f"{question[: match.start()]}{_GAP}{question[match.end() :]}"
    while taken := next(_thresholds(question, sheet), None):
        question, found = taken
        limits += found
    return question, limits


def _period(match: re.Match[str], sheet: Sheet) -> list[Limit]:
    dated = [at for at in range(len(sheet.columns)) if holds_times(sheet, at)]
    near = _named_by(_last_words(match.string[: match.start()]), sheet, at_end=True)
    column = near[0] if near and near[0] in dated else dated[0] if len(dated) == 1 else None
    if column is None:
        return []
    years = {row.cells[column][:4] for row in sheet.rows if PERIOD.match(row.cells[column])}
    only_year = min(years) if len(years) == 1 else ""
    if match["cue"]:
        ends = [(_TIME_SIGNS[match["cue"].lower()], _year_first(match["when"], only_year))]
    else:
        last = _year_first(match["last"], only_year)
        ends = [(">=", _year_first(match["first"], last[:4])), ("<=", last)]
    values = [value for _, value in ends]
    if not all(map(PERIOD.fullmatch, values)) or values[0][: len(values[-1])] > values[-1]:
        return []
    return [Limit(column, sign, value) for sign, value in ends]


def _year_first(said: str, implied_year: str) -> str:
    month = re.search(_MONTH, said, re.IGNORECASE)
    if not month:
        return said
    year, day = re.search(YEAR, said), re.search(r"\b\d\d?(?!\d)", said)
    period = f"{year[0] if year else implied_year}-{MONTHS.index(month[0].lower()) + 1:02}"
    return f"{period}-{int(day[0]):02}" if day else period


def _thresholds(question: str, sheet: Sheet) -> Iterator[tuple[str, list[Limit]]]:
    for match in _THRESHOLDS.finditer(question):
        before, after = question[: match.start()], question[match.end() :]
        bounds = _bounds(match)
        if following := _named_by(after.split(), sheet, at_end=False):
            column, after = following[0], " ".join(after.split()[following[1] :])
        elif leading := _named_by(said := _last_words(before), sheet, at_end=True):
            column, rest = leading[0], " ".join(said[: -leading[1]])
            # In "the total salary over 50,000" the column is also the one to add up.
            before = before if english.SUMS_ROWS_UP.search(" ".join(rest.split()[-1:])) else rest
        else:
            priced = any(english.NAMES_MONEY.search(amount) for _, amount in bounds)
            if not priced or (main := main_figure(sheet)) is None:
                continue
            column = main
        if all(_is_in_its_unit(amount, sheet, column) for _, amount in bounds):
            limits = [Limit(column, sign, amount.strip("$€£%")) for sign, amount in bounds]
            yield f"{before}{_GAP}{after}", limits


def _bounds(match: re.Match[str]) -> list[tuple[str, str]]:
    if match["first"]:
        return [(">=", match["first"]), ("<=", match["last"])]
    cue = match["before"] or match["after"]
    signs = _SIGNS_BEFORE if match["before"] else _SIGNS_AFTER
    sign = next(sign for sign, cues in signs.items() if re.fullmatch(cues, cue, re.IGNORECASE))
    return [(sign, match["bound"] or match["own"])]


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
            with_units = (set(stems(name, with_unit=True)) for name in sheet.columns)
            holders = [at for at, name in enumerate(with_units) if senses(phrase[0]) & name]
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
    if amount.endswith("%"):
        return "%" in stated
    currencies = {english.CURRENCY_SIGNS.get(one, one) for one in english.CURRENCY.findall(stated)}
    return amount[0].isdecimal() or currencies <= {amount[0]}
