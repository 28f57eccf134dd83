"""The rows of delimited text and of workbooks, with every cell as the text a person sees."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time

from core.errors import InvalidInputError

DELIMITERS = ("\t", ",", ";", "|")

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Row:
    number: int
    """Counted from 1, empty rows included."""
    cells: Sequence[str]
    """Trimmed, and without the empty cells at the end."""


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


def workbook_sheets(content: bytes, name: str) -> list[list[Row]]:
    """The rows of each visible sheet. Raises InvalidInputError."""
    try:
        return _excel_sheets(content) if _is_modern_excel(content) else _other_sheets(content)
    # The libraries fail in many ways on a damaged file, with no base class in common.
    except Exception:
        raise InvalidInputError(
            f"{name} is damaged, has a password or is not a workbook",
            "save it again as .xlsx or CSV, without a password",
        ) from None


def _is_modern_excel(content: bytes) -> bool:
    file = io.BytesIO(content)
    return zipfile.is_zipfile(file) and "xl/workbook.xml" in zipfile.ZipFile(file).namelist()


def _excel_sheets(content: bytes) -> list[list[Row]]:
    # Only this reader knows a cell's format, and 0.25 may be shown as 25%.
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    return [
        _rows([_shown(cell.value, cell.number_format) for cell in row] for row in sheet.iter_rows())
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    ]


def _other_sheets(content: bytes) -> list[list[Row]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    sheets = (book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names)
    return [_rows([_shown(value) for value in row] for row in sheet) for sheet in sheets]


def _shown(value: object, number_format: str = "") -> str:
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date | time):
        return value.isoformat().replace("T", " ")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value * 100:.15g}%" if number_format.endswith("%") else f"{value:.15g}"
    return "" if value is None else str(value)


def _rows(table: Iterable[Sequence[str]]) -> list[Row]:
    rows = []
    for number, row in enumerate(table, start=1):
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
    return rows
