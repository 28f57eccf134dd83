"""`column('Gross', 'Region=North')` in a calculation: code copies the numbers, and skips no row."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from core.calculator import CalculationError
from core.evidence.overlap import holds_phrase
from core.evidence.row_limits import Limit
from core.evidence.selections import Condition, write_selection
from core.evidence.sheets import MOST_ROWS_QUOTED, NO_ROW, Filters, Sheet, SheetRow
from core.graph.findings import quote_as_evidence
from core.records.evidence import Evidence

_TEXT = r"""(?:'(?:[^'\\\x00-\x1f]|\\['\\])*'|"(?:[^"\\\x00-\x1f]|\\["\\])*")"""
_CALL = re.compile(rf"(\bcount\(\s*)?\bcolumn\(\s*({_TEXT}(?:\s*,\s*{_TEXT})*)\s*\)")
_ONLY_ARGUMENT = re.compile(r"\b(sum|mean|count|min|max)\(\s*[\[(]([^()\[\]]*)[\])]\s*\)")
_SIGN = re.compile(r"[!=<>]=|<>|[=<>]")
_OTHER_SPELLINGS = {"==": "=", "<>": "!="}


class _Selection(NamedTuple):
    sheet: Sheet
    column: int
    rows: list[SheetRow]
    subtotals: list[str]
    conditions: list[Condition]


@dataclass
class Filled:
    """An expression with numbers in place of its columns."""

    expression: str = ""
    numbers: list[Decimal] = field(default_factory=list)
    """As the calculator meets them, without their signs."""
    quotes: list[Evidence] = field(default_factory=list)
    selections: list[str] = field(default_factory=list)
    subtotals: list[str] = field(default_factory=list)
    """The names of rows that were left out, though none is called a total."""


def has_columns(expression: str) -> bool:
    return _CALL.search(expression) is not None


def fill_columns(expression: str, sheets: Sequence[Sheet], round: int) -> Filled:
    """Raises CalculationError."""
    filled = Filled()
    used: dict[int, tuple[Sheet, list[SheetRow]]] = {}

    def numbers_for(call: re.Match[str]) -> str:
        name, *texts = ast.literal_eval(f"[{call[2]}]")
        sheet, column, rows, subtotals, conditions = _select(name, texts, sheets)
        if call[1]:
            numbers = [Decimal(1)] * len(sheet.filled(rows, column))
        else:
            numbers, _ = sheet.amounts(rows, column)
        filled.selections.append(write_selection(sheet.columns[column], conditions))
        filled.subtotals += subtotals
        filled.numbers += map(abs, numbers)
        used.setdefault(id(sheet), (sheet, []))[1].extend(rows)
        listed = ", ".join(f"{number:f}" for number in numbers)
        # A list is refused anywhere but in a function, so it cannot be taken for one number.
        return f"{call[1] or ''}{f'({listed})' if len(numbers) == 1 else f'[{listed}]'}"

    text, calls = _CALL.subn(numbers_for, expression)
    filled.expression = _ONLY_ARGUMENT.sub(r"\1(\2)", text) if calls else text
    filled.quotes = [one for sheet, rows in used.values() for one in _quotes(sheet, rows, round)]
    return filled


def _select(name: str, texts: Sequence[str], sheets: Sequence[Sheet]) -> _Selection:
    found = []
    for sheet in sheets:
        conditions = [_condition(text, sheet) for text in texts]
        own = [one for one in conditions if not _names_the_table(one, sheet)]
        column = sheet.column(name)
        if column is not None and (wanted := _filters_and_limits(own, sheet)):
            found.append(_Selection(sheet, column, *sheet.pick(*wanted), own))
    found = [one for one in found if f"table={one.sheet.name}" in texts] or found
    with_rows = [one for one in found if one.rows]
    if len(with_rows) > 1:
        raise CalculationError("More than one table has such rows")
    if not with_rows:
        unknown = "The calculation names an unknown column or value"
        raise CalculationError(NO_ROW if found else unknown)
    return with_rows[0]


def _condition(text: str, sheet: Sheet) -> Condition:
    """A column's name may hold a sign itself, as "Aged >65" does."""
    splits = [
        Condition(text[: sign.start()].strip(), sign[0], text[sign.end() :].strip())
        for sign in _SIGN.finditer(text)
    ]
    named = (one for one in splits if sheet.column(one.name) is not None)
    condition = next(named, splits[0] if splits else None)
    if not condition or not condition.value:
        raise CalculationError("A condition is not of the form Column=value")
    return condition._replace(sign=_OTHER_SPELLINGS.get(condition.sign, condition.sign))


def _filters_and_limits(
    conditions: Sequence[Condition], sheet: Sheet
) -> tuple[Filters, list[Limit]] | None:
    filters: dict[int, list[str]] = {}
    limits = []
    for name, sign, value in conditions:
        at = sheet.column(name)
        # A misspelt value would leave its rows out, or in, unnoticed.
        if at is None or (sign in ("=", "!=") and not sheet.holds(at, value)):
            return None
        if sign == "=":
            filters.setdefault(at, []).append(value)
        else:
            limits.append(Limit(at, sign, value))
    return filters, limits


def _names_the_table(condition: Condition, sheet: Sheet) -> bool:
    name, sign, value = condition
    return (name, sign) == ("table", "=") and (
        value == sheet.name or holds_phrase(sheet.name, value)
    )


def _quotes(sheet: Sheet, rows: Sequence[SheetRow], round: int) -> Iterator[Evidence]:
    """A few rows one by one. Of many, each passage from its first row that was used to its last."""
    if sheet.caption:  # It may say what the figures are in.
        yield quote_as_evidence(rows[0].passage, rows[0].passage.text, sheet.caption, round)
    chosen = set(map(id, rows))
    for passage, group in groupby(sheet.rows, key=lambda row: row.passage):
        lines = [row.line for row in group if id(row) in chosen]
        if lines and len(chosen) > MOST_ROWS_QUOTED:
            start, end = passage.text.find(lines[0]), passage.text.rfind(lines[-1]) + len(lines[-1])
            lines = [passage.text[start:end]]
        yield from (quote_as_evidence(passage, passage.text, line, round) for line in lines)
