"""CSV files and workbooks: finding the tables among titles, notes and empty rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, zip_longest
from pathlib import PurePosixPath

from core.evidence.cutting import Piece, Row, table_pieces, text_pieces
from core.records.evidence import Hit
from core.sources.readers.decoding import decode
from core.sources.readers.rows import DELIMITERS, delimited_rows, is_workbook, workbook_sheets

_ROWS_ABOVE_HEADER = 20
_ROWS_SAMPLED = 200
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_FIGURE = re.compile(r"[-−+($€£¥ ]*\d[\d.,'’\s]*[%)$€£¥ ]*")
_YEAR = re.compile(r"(19|20)\d\d")


def read_delimited(content: bytes, name: str) -> Iterator[Hit]:
    if is_workbook(content):
        yield from read_workbook(content, name)
        return
    text = decode(content, name)
    if stated := _SEPARATOR_LINE.match(text):
        text = text[stated.end() :]
    rows = delimited_rows(text, stated[1] if stated else _delimiter(text), name)
    yield from _hits(rows, name, PurePosixPath(name).stem, name)


def read_workbook(content: bytes, name: str) -> Iterator[Hit]:
    for sheet, rows in workbook_sheets(content, name).items():
        title = f"{PurePosixPath(name).stem}: {sheet}"
        yield from _hits(rows, name, title, f"{name}, sheet {sheet}")


def _hits(rows: Sequence[Row], name: str, title: str, place: str) -> Iterator[Hit]:
    for table in _tables(rows):
        for number, text in _pieces(table):
            yield Hit(source_id=name, title=title, location=f"{place}, row {number}", text=text)


def _delimiter(text: str) -> str:
    """The one that cuts most rows into the same number of cells."""

    def regularity(delimiter: str) -> tuple[int, int]:
        reader = csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
        widths = Counter(len(row) for row in islice(reader, _ROWS_SAMPLED) if len(row) > 1)
        return max(((rows, width) for width, rows in widths.items()), default=(0, 0))

    # In a tie the comma loses, since it is also the decimal mark.
    return max(sorted(DELIMITERS, key=lambda delimiter: delimiter == ","), key=regularity)


def _tables(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """An empty row begins another table only if figures are followed by a header over figures."""
    gaps = [at for at in range(1, len(rows)) if rows[at].number > rows[at - 1].number + 1]
    table: list[Row] = []
    has_figures = False
    for start, end in pairwise([0, *gaps, len(rows)]):
        block = rows[start:end]
        wide = list(islice((row for row in block if _filled(row) > 1), 2))
        if has_figures and [_figures(row) > 0 for row in wide] == [False, True]:
            titles: list[Row] = []
            while len(table) > 1 and _filled(table[-1]) == 1:
                titles.insert(0, table.pop())
            yield table
            table = titles
        table += block
        has_figures = has_figures or any(_figures(row) and _filled(row) > 1 for row in block)
    if table:
        yield table


def _pieces(rows: Sequence[Row]) -> Iterator[Piece]:
    wide = [row for row in rows if _filled(row) > 1]
    if not wide:
        lines = "\n\n".join(map(_as_prose, rows))
        yield from ((rows[0].number, text) for _, text in text_pieces(lines))
        return
    margin = min(next(at for at, cell in enumerate(row.cells) if cell) for row in wide)
    rows = [
        Row(row.number, row.cells[margin:] if any(row.cells[margin:]) else row.cells)
        for row in rows
    ]
    at, header = _header(rows)
    above, body = rows[:at], [row for row in rows[at:] if row.cells != header]
    names = list(filter(None, header))
    if above and _filled(above[-1]) > 1 and len(set(names)) < len(names):
        header = _with_groups(above.pop().cells, header)
    yield from table_pieces("\n\n".join(map(_as_prose, above)), header, body)


def _with_groups(groups: Sequence[str], header: Sequence[str]) -> list[str]:
    """Headings that repeat, such as Gross and Refunds, each named with the month above it."""
    group, names = "", []
    for above, name in zip_longest(groups, header, fillvalue=""):
        group = above or group
        names.append(name if name == group else f"{group} {name}".strip())
    return names


def _header(rows: Sequence[Row]) -> tuple[int, Sequence[str]]:
    """Where the table begins, and its headings: the fullest row above the first figures."""
    usual = Counter(_filled(row) for row in rows if _filled(row) > 1).most_common(1)[0][0]
    wide = (at for at, row in enumerate(rows) if _filled(row) > max(1, usual / 2))
    opening = list(islice(wide, _ROWS_ABOVE_HEADER))
    labels = opening[: next((n for n, at in enumerate(opening) if _figures(rows[at])), None)]
    # The corner above the rows' names is often empty.
    at = max(labels or opening[:1], key=lambda at: sum(map(bool, rows[at].cells[1:])))
    if _figures(rows[at]) * 2 >= _filled(rows[at]):
        return at, [f"Column {number}" for number in range(1, len(rows[at].cells) + 1)]
    return at, rows[at].cells


def _as_prose(row: Row) -> str:
    return " ".join(filter(None, row.cells))


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _figures(row: Row) -> int:
    return sum(bool(_FIGURE.fullmatch(cell)) and not _YEAR.fullmatch(cell) for cell in row.cells)
