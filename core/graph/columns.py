"""`column('Gross', 'Region=North')` in a calculation: code copies the numbers, and skips no row."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby

from core.calculator import CalculationError
from core.evidence.amounts import is_blank
from core.evidence.overlap import holds_phrase
from core.evidence.sheets import MOST_ROWS_QUOTED, Sheet, SheetRow
from core.graph.findings import quote_as_evidence
from core.records.evidence import Evidence

_TEXT = r"""(?:'(?:[^'\\\x00-\x1f]|\\['\\])*'|"(?:[^"\\\x00-\x1f]|\\["\\])*")"""
_CALL = re.compile(rf"(\bcount\(\s*)?\bcolumn\(\s*({_TEXT}(?:\s*,\s*{_TEXT})*)\s*\)")
_ONLY_ARGUMENT = re.compile(r"\b(sum|mean|count|min|max)\(\s*[\[(]([^()\[\]]*)[\])]\s*\)")


@dataclass
class Filled:
    """An expression with numbers in place of its columns."""

    expression: str = ""
    numbers: list[Decimal] = field(default_factory=list)
    """As the calculator meets them, without their signs."""
    quotes: list[Evidence] = field(default_factory=list)


def has_columns(expression: str) -> bool:
    return _CALL.search(expression) is not None


def fill_columns(expression: str, sheets: Sequence[Sheet], round: int) -> Filled:
    """Raises CalculationError."""
    filled = Filled()
    used: dict[int, tuple[Sheet, list[SheetRow]]] = {}

    def numbers_for(call: re.Match[str]) -> str:
        name, *conditions = ast.literal_eval(f"[{call[2]}]")
        sheet, column, rows = _select(name, conditions, sheets)
        if call[1]:
            numbers = [Decimal(1) for row in rows if not is_blank(row.cells[column])]
        else:
            numbers, _ = sheet.amounts(rows, column)
        filled.numbers += map(abs, numbers)
        used.setdefault(id(sheet), (sheet, []))[1].extend(rows)
        listed = ", ".join(f"{number:f}" for number in numbers)
        # A list is refused anywhere but in a function, so it cannot be taken for one number.
        return f"{call[1] or ''}{f'({listed})' if len(numbers) == 1 else f'[{listed}]'}"

    text, calls = _CALL.subn(numbers_for, expression)
    filled.expression = _ONLY_ARGUMENT.sub(r"\1(\2)", text) if calls else text
    filled.quotes = [one for sheet, rows in used.values() for one in _quotes(sheet, rows, round)]
    return filled


def _select(
    name: str, conditions: Sequence[str], sheets: Sequence[Sheet]
) -> tuple[Sheet, int, list[SheetRow]]:
    pairs = [
        (key.strip(), value.strip()) for key, _, value in (c.partition("=") for c in conditions)
    ]
    if not all(value for _, value in pairs):
        raise CalculationError("A condition is not of the form Column=value")
    found = []
    for sheet in sheets:
        own = [pair for pair in pairs if not _names_the_table(*pair, sheet)]
        column, places = sheet.column(name), [sheet.column(key) for key, _ in own]
        if column is None or None in places:
            continue
        filters = {
            at: [value for place, (_, value) in zip(places, own, strict=True) if place == at]
            for at in places
            if at is not None
        }
        # A misspelt value would leave its rows out unnoticed.
        is_known = all(sheet.holds(at, one) for at, values in filters.items() for one in values)
        if is_known and (rows := sheet.matching(filters)):
            found.append((sheet, column, rows))
    exact = [one for one in found if ("table", one[0].name) in pairs]
    if len(exact or found) != 1:
        raise CalculationError(f"{'More than one' if found else 'No'} table has such rows")
    return (exact or found)[0]


def _names_the_table(key: str, value: str, sheet: Sheet) -> bool:
    return key == "table" and (value == sheet.name or holds_phrase(sheet.name, value))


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
