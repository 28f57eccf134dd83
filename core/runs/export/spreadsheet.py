"""Rows as CSV that a spreadsheet opens correctly, and in which no text runs as a formula."""

import csv
import io
from collections.abc import Iterable, Sequence

Cell = str | float | None

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def to_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    # Quoted, so that a spreadsheet which splits at semicolons finds no new cell inside a text.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows([_inert(cell) for cell in row] for row in rows)
    # Without the byte-order mark, Excel reads UTF-8 as a local code page.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _inert(cell: Cell) -> Cell:
    if isinstance(cell, bool):
        return int(cell)
    if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell
