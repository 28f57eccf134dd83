"""The rows of delimited text and of workbooks, with every cell as the text a person sees."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from core.errors import InvalidInputError
from core.evidence.cutting import Row
from core.sources.readers.cells import shown
from core.sources.readers.limits import check_package, refusing_damage

DELIMITERS = ("\t", ",", ";", "|")

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MERGED = re.compile(r'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')


def delimited_rows(text: str, delimiter: str, name: str) -> list[Row]:
    """The rows that are not empty. Raises InvalidInputError where quotation marks do not pair."""
    # Spaces after a closing quotation mark are harmless, but the strict reader refuses them.
    tidy = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(tidy), delimiter=delimiter, skipinitialspace=True, strict=True)
    read: list[list[str]] = []
    try:
        read.extend(reader)
    except csv.Error:
        raise InvalidInputError(
            f"Row {len(read) + 1} of {name} has a quotation mark that is unclosed or out of place",
            'put the whole cell in quotation marks, and double those inside it ("")',
        ) from None
    return _rows(read)


def is_workbook(content: bytes) -> bool:
    return content.startswith(_WORKBOOK_MARKS)


def workbook_sheets(content: bytes, name: str) -> dict[str, list[Row]]:
    """The rows of each visible sheet, by its name. Raises InvalidInputError."""
    with refusing_damage(name, "a workbook"):
        check_package(content, name)
        return _excel_sheets(content) if _is_modern_excel(content) else _other_sheets(content)


def _is_modern_excel(content: bytes) -> bool:
    file = io.BytesIO(content)
    return zipfile.is_zipfile(file) and "xl/workbook.xml" in zipfile.ZipFile(file).namelist()


def _excel_sheets(content: bytes) -> dict[str, list[Row]]:
    # Only this reader knows a cell's format, and 0.25 may be shown as 25%.
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(content), data_only=True, read_only=True)
        return {
            sheet.title: _rows(_excel_cells(sheet))
            for sheet in book.worksheets
            if sheet.sheet_state == "visible"
        }


def _excel_cells(sheet: Any) -> Iterator[list[str]]:
    # The size that a sheet states for itself is often wrong.
    sheet.reset_dimensions()
    # A streamed sheet does not tell of merged cells, yet a name merged down belongs to each row.
    with sheet._get_source() as source:
        merges = _MERGED.findall(source.read().decode(errors="replace"))
    starting: dict[int, list[tuple[str, int]]] = {}
    for column, first, last in merges:
        starting.setdefault(int(first), []).append((column, int(last)))
    carried: dict[int, tuple[str, int]] = {}
    for number, row in enumerate(sheet.iter_rows(), start=1):
        cells = ["" if c.value is None else shown(c.value, c.number_format) for c in row]
        for at, (text, last) in carried.items():
            if number <= last and any(cells) and at < len(cells):
                cells[at] = text
        for column, last in starting.get(number, ()):
            if (at := _column_index(column)) < len(cells):
                carried[at] = cells[at], last
        yield cells


def _column_index(letters: str) -> int:
    from openpyxl.utils import column_index_from_string

    return column_index_from_string(letters) - 1


def _other_sheets(content: bytes) -> dict[str, list[Row]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    opened = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
    sheets = (sheet.to_python(skip_empty_area=False) for sheet in opened)
    return {
        name: _rows([shown(value) for value in row] for row in sheet)
        for name, sheet in zip(names, sheets, strict=True)
    }


def _rows(table: Iterable[Sequence[str]]) -> list[Row]:
    rows = []
    for number, row in enumerate(table, start=1):
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
    return rows
