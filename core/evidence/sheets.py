"""A table put together again from its passages, so that code can pick rows and add up columns."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from core.calculator import CalculationError
from core.evidence.amounts import read_amounts
from core.evidence.instructions import OMISSION
from core.evidence.tables import cells_of, table_header, table_key
from core.evidence.text import fold
from core.records.evidence import Passage

Filters = Mapping[int, Sequence[str]]
"""By column: the values that a row may have there."""

MOST_ROWS_QUOTED = 25
MOST_PIECES = 250
ISO_DATE = re.compile(r"(\d{4})-(\d\d)-\d\d(?:[ T][\d:.]+)?")
_ROWS_LOST = "Some of the table's rows could not be read whole"
_LONGEST_CAPTION = 200
_SUMS_UP = re.compile(r"(?:grand |sub[- ]?)?totals?|sum|average|mean|overall|gesamt|summe")
_MAY_SUM_UP = re.compile(r"^(?:grand |sub[- ]?)?totals?\b(?: for| of)?|\b(?:sub[- ]?)?totals?$")


@dataclass(frozen=True)
class SheetRow:
    passage: Passage
    line: str
    cells: Sequence[str]


@dataclass
class Sheet:
    source_id: str
    title: str
    caption: str
    columns: Sequence[str]
    rows: list[SheetRow] = field(default_factory=list)
    flaw: str = ""
    """Why these may not be all of its rows."""

    @property
    def name(self) -> str:
        return ", ".join(filter(None, [self.title, " ".join(self.caption.split())]))

    def column(self, name: str) -> int | None:
        same = [at for at, one in enumerate(self.columns) if _plain(one) == _plain(name)]
        return same[0] if len(same) == 1 else None

    def matching(self, filters: Filters) -> list[SheetRow]:
        """The rows with these values, less any that sum up the others.

        Raises CalculationError where rows could be missed or counted twice.
        """
        if self.flaw:
            raise CalculationError(self.flaw)
        asked = {_plain(value) for values in filters.values() for value in values}
        for at in filters:
            cells = [row.cells[at] for row in self.rows if not _sums_up(row)]
            filled = list(filter(None, cells))
            if len(set(filled)) == len(filled) < len(cells) - 1 and at < len(self.columns) - 1:
                raise CalculationError("The table may name a group only on its first row")
        kept = [
            row
            for row in self.rows
            if all(any(_is(row.cells[at], one) for one in values) for at, values in filters.items())
        ]
        return [row for row in kept if not self._is_a_total(row, asked)]

    def _is_a_total(self, row: SheetRow, asked: set[str]) -> bool:
        labels = [_plain(cell) for cell in row.cells[:2]]
        if any(label not in asked and _SUMS_UP.fullmatch(label) for label in labels):
            return True
        doubtful = [one for one in labels if one not in asked and _MAY_SUM_UP.search(one)]
        if not doubtful and (row.cells[0] or read_amounts(row.cells[1:]) is None):
            return False
        others = [one for one in self.rows if one is not row]
        group = _MAY_SUM_UP.sub("", doubtful[0]).strip() if doubtful else None
        is_subtotal = any(_plain(cell) == group for one in others for cell in one.cells[:2])
        if is_subtotal or any(_adds_up(row, others, at) for at in range(len(self.columns))):
            return True
        raise CalculationError("One of the table's rows may be a total of others")


def sheets_in(passages: Iterable[Passage]) -> list[Sheet]:
    sheets: dict[tuple[str, ...], Sheet] = {}
    pieces: Counter[tuple[str, ...]] = Counter()
    for passage in {one.id: one for one in passages}.values():
        if not (header := table_header(passage.text)):
            continue
        above, _, below = passage.text.rpartition(header)
        caption = above.strip().rpartition("\n\n")[2]
        caption = "" if len(caption) > _LONGEST_CAPTION or caption.endswith("|") else caption
        columns = cells_of(header)
        new = Sheet(passage.source_id, passage.title, caption, columns)
        sheet = sheets.setdefault((passage.source_id, passage.title, caption, header), new)
        lines = [line.strip() for line in below.split("\n")[2:] if line.startswith("|")]
        sheet.rows += [SheetRow(passage, line, cells_of(line)) for line in lines]
        sheet.flaw = _ROWS_LOST if OMISSION in below else sheet.flaw
        pieces[table_key(passage)] += 1
    for sheet in sheets.values():
        fitting = [row for row in sheet.rows if len(row.cells) == len(sheet.columns)]
        if len(fitting) < len(sheet.rows) or any(_is_cut_from(sheet, o) for o in sheets.values()):
            sheet.flaw = _ROWS_LOST
        elif fitting and pieces[table_key(fitting[0].passage)] > MOST_PIECES:
            sheet.flaw = "The table is too long to be read whole"
        sheet.rows = fitting
    return [sheet for sheet in sheets.values() if sheet.rows]


def amounts_in(rows: Sequence[SheetRow], column: int) -> tuple[list[Decimal], str]:
    """A number for each cell that is not blank, and their unit. Raises CalculationError."""
    amounts = read_amounts([row.cells[column] for row in rows])
    if not amounts or not amounts[0]:
        raise CalculationError("The column does not hold numbers of one kind")
    return amounts


def _is_cut_from(sheet: Sheet, other: Sheet) -> bool:
    """A row too wide for a passage is stored a few columns at a time, each under its first."""
    ours, theirs = ((one.source_id, one.name, one.columns[0]) for one in (sheet, other))
    return other is not sheet and ours == theirs


def _sums_up(row: SheetRow) -> bool:
    return any(_MAY_SUM_UP.search(_plain(cell)) for cell in row.cells[:2])


def _adds_up(row: SheetRow, others: Sequence[SheetRow], column: int) -> bool:
    amounts = read_amounts([one.cells[column] for one in [row, *others]])
    numbers = amounts[0] if amounts and row.cells[column] else []
    return len(numbers) > 2 and numbers[0] == sum(numbers[1:]) != 0


def _is(cell: str, value: str) -> bool:
    """A year or a month, such as 2024-03, stands for each date in it."""
    return _plain(cell) == _plain(value) or bool(
        ISO_DATE.fullmatch(cell) and re.match(rf"{re.escape(value)}[- T]", cell)
    )


def _plain(text: str) -> str:
    return " ".join(fold(text).replace("_", " ").split()).strip("*: ")
