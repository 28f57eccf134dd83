"""A table put together again from its passages, so that code can pick rows and add up columns."""

import operator
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from itertools import compress, count, filterfalse, groupby
from typing import NamedTuple

from core.calculator import CalculationError
from core.evidence.amounts import is_blank, read_amounts
from core.evidence.column_dates import PERIOD, Dates, read_dates
from core.evidence.cutting import LONGEST_CAPTION
from core.evidence.instructions import OMISSION
from core.evidence.markdown_headings import without_repeated_headings
from core.evidence.note_rows import last_rows
from core.evidence.passages import unique
from core.evidence.row_limits import Limit
from core.evidence.subtotals import Subtotal, find_subtotals
from core.evidence.tables import cells_of, table_header, table_key
from core.evidence.text import fold
from core.evidence.total_rows import Kind, kinds_of_rows
from core.records.evidence import Passage

Filters = Mapping[int, Sequence[str]]
"""By column: the values that a row may have there."""

MOST_ROWS_QUOTED = 25
MOST_PIECES = 250
NO_ROW = "No row meets every condition"
_ROWS_LOST = "Some of the table's rows could not be read whole"
_LONGEST_NAME = 60
NAMES_UNITS = re.compile(r"currency|ccy|unit|uom|unit of measure")


@dataclass(frozen=True)
class SheetRow:
    passage: Passage
    line: str
    cells: Sequence[str]
    may_be_a_note: bool = False


class PickedRows(NamedTuple):
    rows: list[SheetRow]
    subtotals: list[str]
    """The names of the rows that were left out on the strength of arithmetic alone."""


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
        same = [at for at, one in enumerate(self.columns) if plain(one) == plain(name)]
        return same[0] if len(same) == 1 else None

    def holds(self, column: int, value: str) -> bool:
        """Also where it may: `pick` then says why that cannot be told."""
        try:
            return any(self._having(self.rows, column, value))
        except CalculationError:
            return True

    @cached_property
    def dates(self) -> list[Dates]:
        """By column."""
        return [
            read_dates(plain(name), filterfalse(is_blank, self._entries(at)), self.name)
            for at, name in enumerate(self.columns)
        ]

    def pick(self, filters: Filters, limits: Sequence[Limit] = ()) -> PickedRows:
        """The rows with these values, less any that sum up the others and were not asked for.

        Raises CalculationError where rows could be missed or counted twice.
        """
        places = self._places(filters)
        left_out = self._summing_up(places)
        rows = [self.rows[at] for at in sorted(places - {one.place for one in left_out})]
        for limit in limits:
            rows = self._within(rows, limit)
        self._check_subtotals(places, rows, limits)
        return PickedRows(rows, [*map(self._name_of, left_out)])

    def amounts(self, rows: Sequence[SheetRow], column: int) -> tuple[list[Decimal], str]:
        """A number for each cell that is not blank, and their unit. Raises CalculationError."""
        amounts = read_amounts([row.cells[column] for row in rows], self._shapes[column])
        units = (at for at, one in enumerate(self.columns) if NAMES_UNITS.fullmatch(plain(one)))
        is_mixed = any(len({row.cells[at] for row in rows}) > 1 for at in units if at != column)
        if not amounts or not amounts[0] or is_mixed:
            raise CalculationError("The column does not hold numbers of one kind")
        return amounts

    def filled(self, rows: Sequence[SheetRow], column: int) -> list[SheetRow]:
        """The rows that a count of this column takes. Raises CalculationError."""
        filled = [row for row in rows if not is_blank(row.cells[column])]
        if doubt := next((row.cells[column] for row in filled if row.may_be_a_note), None):
            raise CalculationError(f"“{doubt[:_LONGEST_NAME]}” may be a note under the table")
        return filled

    def holds_amounts(self, column: int) -> bool:
        amounts = read_amounts(self._shapes[column])
        return bool(amounts and amounts[0])

    def _places(self, filters: Filters) -> set[int]:
        if self.flaw:
            raise CalculationError(self.flaw)
        wanted = {at: list(map(plain, values)) for at, values in filters.items()}
        places = set(range(len(self.rows)))
        for at, values in wanted.items():
            self._check_filter(at, values)
            having = (self._having(self.rows, at, one) for one in values)
            places &= {place for one in having for place in compress(count(), one)}
        kept = set()
        for place in places:
            if self._kinds[place] == "entry" or self._plain_cells[place][0] in wanted.get(0, ()):
                kept.add(place)
            elif self._kinds[place] == "doubtful":
                raise CalculationError("One of the table's rows may be a total of others")
        # A group's own name may stand beside its subtotal too.
        return {place for place in kept if self._kinds[place] != "total" or len(kept) == 1}

    def _summing_up(self, places: set[int]) -> list[Subtotal]:
        return [one for one in self._subtotals if one.is_sure and places >= {one.place, *one.parts}]

    def _check_subtotals(
        self, places: set[int], rows: Sequence[SheetRow], limits: Sequence[Limit]
    ) -> None:
        taken = set(map(id, rows))
        excluded = {(one.column, plain(one.value)) for one in limits if one.sign == "!="}
        for one in self._subtotals:
            is_doubled = id(self.rows[one.place]) in taken and not places.isdisjoint(one.parts)
            # "Excluding North region" must not leave its shops in.
            is_excluded = one.is_sure and (one.label, plain(self._name_of(one))) in excluded
            if is_doubled or (is_excluded and any(id(self.rows[at]) in taken for at in one.parts)):
                raise CalculationError(f"“{self._name_of(one)}” may be worked out from other rows")

    def _name_of(self, subtotal: Subtotal) -> str:
        return self.rows[subtotal.place].cells[subtotal.label]

    def _having(self, rows: Sequence[SheetRow], column: int, value: str) -> list[bool]:
        """A year or a month, such as 2024-03, stands for each date in it."""
        cells, value = [plain(row.cells[column]) for row in rows], plain(value)
        if self.dates[column].is_period(value):
            return self.dates[column].pick(cells, value, operator.eq)
        return [cell == value for cell in cells]

    def _within(self, rows: list[SheetRow], limit: Limit) -> list[SheetRow]:
        at, dates = limit.column, self.dates[limit.column]
        if limit.sign == "!=":
            self._check_filter(at, [plain(limit.value)])
            return list(compress(rows, map(operator.not_, self._having(rows, at, limit.value))))
        rows = [row for row in rows if not is_blank(row.cells[at])]
        cells = [plain(row.cells[at]) for row in rows]
        if limit.is_a_period and (dates or all(map(PERIOD.match, cells))):
            self._check_filter(at, [])
        if dates:
            return list(compress(rows, limit.admits_dates(cells, dates)))
        return rows and list(compress(rows, limit.admits_numbers(self.amounts(rows, at)[0])))

    def _entries(self, column: int) -> list[str]:
        rows = zip(self._plain_cells, self._kinds, self.rows, strict=True)
        return [
            cells[column]
            for cells, kind, row in rows
            if kind != "total" and (cells[column] or not row.may_be_a_note)
        ]

    def _check_filter(self, column: int, values: Sequence[str]) -> None:
        cells = self._entries(column)
        filled = [cell for cell in cells if not is_blank(cell)]
        if len(set(filled)) == len(filled) < len(cells) and column < len(self.columns) - 1:
            raise CalculationError("The table may name a group only on its first row")
        others = (cell for cell in set(filled) - set(values) if cell not in self.dates[column])
        lists = (re.split(r" ?[,;] | / ", cell) for cell in others)
        if any(value in items for items in lists for value in values):
            raise CalculationError("Some of the table's cells list several values")

    @cached_property
    def _plain_cells(self) -> list[list[str]]:
        return [list(map(plain, row.cells)) for row in self.rows]

    @cached_property
    def _shapes(self) -> list[list[str]]:
        """By column, a cell for each way of writing a number: far fewer than there are rows."""
        columns = zip(*(row.cells for row in self.rows), strict=True)
        return [list({re.sub(r"(?<=\d)0|[1-9]", "1", cell) for cell in cells}) for cells in columns]

    @cached_property
    def _kinds(self) -> list[Kind]:
        return kinds_of_rows(self._plain_cells)

    @cached_property
    def _subtotals(self) -> list[Subtotal]:
        entries = [at for at, kind in enumerate(self._kinds) if kind != "total"]
        return [
            replace(one, place=entries[one.place], parts=[entries[at] for at in one.parts])
            for one in find_subtotals([self._plain_cells[at] for at in entries])
        ]


def sheets_in(passages: Iterable[Passage]) -> list[Sheet]:
    sheets: dict[tuple[str, ...], Sheet] = {}
    pieces: Counter[tuple[str, ...]] = Counter()
    for passage in unique(passages):
        if not (header := table_header(passage.text)):
            continue
        above, _, below = passage.text.rpartition(header)
        above = without_repeated_headings(above).strip()
        caption = above if len(above) <= LONGEST_CAPTION else ""
        new = Sheet(passage.source_id, passage.title, caption, cells_of(header))
        sheet = sheets.setdefault((passage.source_id, passage.title, caption, header), new)
        lines = [line.strip() for line in below.split("\n")[2:] if line.startswith("|")]
        sheet.rows += [SheetRow(passage, line, cells_of(line)) for line in lines]
        sheet.flaw = _ROWS_LOST if OMISSION in below else sheet.flaw
        pieces[table_key(passage)] += 1
    # A row too wide for a passage is stored a few columns at a time, each under its first.
    parts = Counter((one.source_id, one.name, one.columns[0]) for one in sheets.values())
    for sheet in sheets.values():
        fitting = [row for row in sheet.rows if len(row.cells) == len(sheet.columns)]
        if (
            len(fitting) < len(sheet.rows)
            or parts[sheet.source_id, sheet.name, sheet.columns[0]] > 1
        ):
            sheet.flaw = _ROWS_LOST
        elif fitting and pieces[table_key(fitting[0].passage)] > MOST_PIECES:
            sheet.flaw = "The table is too long to be read whole"
        sheet.rows = _less_notes(fitting)
    return [sheet for sheet in sheets.values() if sheet.rows]


def _less_notes(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """The pieces come in any order, so the end of each may be the table's."""
    pieces = [list(group) for _, group in groupby(rows, key=lambda row: row.passage.id)]
    ends = last_rows([[row.cells for row in piece] for piece in pieces])
    kept: list[SheetRow] = []
    for piece, kinds in zip(pieces, ends, strict=True):
        first = len(piece) - len(kinds)
        kept += piece[:first]
        kept += (
            replace(row, may_be_a_note=kind == "doubtful")
            for row, kind in zip(piece[first:], kinds, strict=True)
            if kind != "note"
        )
    return kept


def plain(text: str) -> str:
    """A cell or a column's name, for comparing."""
    return " ".join(fold(text).replace("_", " ").split()).strip("*: ")
