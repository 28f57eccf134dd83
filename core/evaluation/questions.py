"""Question sets: pasted text, CSV, Excel and JSON Lines. The content decides, not the name."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from core.errors import InvalidInputError
from core.evaluation.question_fields import field_called, make_question
from core.evidence.cutting import Row
from core.records.experiment import Question
from core.sources.readers.decoding import decode
from core.sources.readers.rows import DELIMITERS, delimited_rows, is_workbook, workbook_sheets

Entry = tuple[str, Sequence[tuple[str, object]]]
"""Where a question stands, such as "Row 3", and its (heading, value) pairs."""

_ROWS_ABOVE_HEADER = 20
_QUESTION_MARKS = ("?", "？", "؟")
_LIST_MARK = re.compile(r"(?:[-*•]|\d+[.)])\s+")
_EXAMPLE = 'write each line like {"question": "...", "answers": ["..."]}'


def load_questions(path: Path) -> tuple[list[Question], Path | None]:
    """From a file, or from a folder with `questions.*`. Gives that folder's corpus too, if any."""
    corpus = None
    try:
        if path.is_dir():
            found = sorted(path.glob("questions.*"))
            if len(found) != 1:
                raise InvalidInputError(
                    f"{path} has {len(found)} files called questions.*", "name the file itself"
                )
            corpus, path = next(path.glob("corpus.jsonl"), None), found[0]
        content = path.read_bytes()
    except OSError as error:
        cause = f"{path} cannot be read ({error.strerror})"
        raise InvalidInputError(cause, "check the path") from None
    return read_questions(content, path.name), corpus


def read_questions(content: bytes, name: str) -> list[Question]:
    """Raises InvalidInputError, naming the row and the cause."""
    if not is_workbook(content):
        return parse_questions(decode(content, name), name)
    sheets = [rows for rows in workbook_sheets(content, name).values() if rows]
    rows = max(sheets, key=_likeness_to_a_table, default=[])
    return _questions(_table_entries(rows, name), name)


def parse_questions(text: str, name: str = "the pasted text") -> list[Question]:
    """A table with a header, JSON Lines, or one question a line with "| answer" if it has one."""
    text = re.sub(r"\r\n?", "\n", text)
    # Blanked rather than removed, so that the lines keep their numbers.
    text = re.sub(r"(?m)^```\w*$", "", text)
    if re.search(r'^\s*\{\s*"|\A\s*(\{|\[\s*["{\]])', text, re.MULTILINE):
        return _questions(_json_entries(re.sub(r"(?m)^(#|//).*", "", text), name), name)
    return _questions(_table_entries(_text_rows(text, name), name), name)


def _questions(entries: Iterator[Entry], name: str) -> list[Question]:
    questions: dict[str, Question] = {}
    for number, (place, cells) in enumerate(entries, start=1):
        question = make_question(cells, str(number), f"{place} of {name}")
        if question.id in questions:
            raise InvalidInputError(
                f"{place} of {name} repeats the id {question.id}", "give each question its own"
            )
        questions[question.id] = question
    if not questions:
        raise InvalidInputError(f"There are no questions in {name}", "put one on each line")
    return list(questions.values())


def _json_entries(text: str, name: str) -> Iterator[Entry]:
    decoder, at, line = json.JSONDecoder(strict=False), 0, 1
    while start := re.compile(r"[^\s,\ufeff]").search(text, at):
        line += text.count("\n", at, start.start())
        try:
            value, at = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            if start[0] == "[":
                line = getattr(error, "lineno", line)
            raise InvalidInputError(f"Line {line} of {name} is not valid JSON", _EXAMPLE) from None
        listed = isinstance(value, list)
        for number, item in enumerate(value if listed else [value], start=1):
            fields = item if isinstance(item, dict) else {"question": item}
            yield f"Item {number}" if listed else f"Line {line}", list(fields.items())
        line += text.count("\n", start.start(), at)


def _text_rows(text: str, name: str) -> list[Row]:
    lines = text.split("\n")
    opening = [line for line in lines if line.strip(" \t,;|")][:_ROWS_ABOVE_HEADER]

    def header_width(delimiter: str) -> tuple[int, int]:
        split = (line.split(delimiter) for line in opening)
        return max(((n, len(cells)) for cells in split if (n := _known(cells))), default=(0, 0))

    delimiter = max(DELIMITERS, key=header_width)
    if header_width(delimiter)[1] > 1:
        return delimited_rows(text, delimiter, name)

    # With no header to go by, a comma parts two cells only if it follows every question.
    for delimiter in (",", ";"):
        with suppress(InvalidInputError):
            rows = delimited_rows(text, delimiter, name)
            if all(map(_opens_with_question, rows)) and any(len(row.cells) > 1 for row in rows):
                return rows
            is_table = len({len(row.cells) for row in rows}) == 1 and len(rows[0].cells) > 1
            if is_table and name.lower().endswith(".csv") and not _asks(rows[0].cells[-1]):
                return rows
    delimiter = "\t" if "\t" in text else "|"
    with suppress(InvalidInputError):
        return delimited_rows(text, delimiter, name)
    # Typed by hand, where a quotation mark is only a quotation mark.
    cells = ([cell.strip() for cell in line.strip().split(delimiter)] for line in lines)
    return [Row(number, row) for number, row in enumerate(cells, start=1) if any(row)]


def _asks(cell: str) -> bool:
    return cell.endswith(_QUESTION_MARKS)


def _opens_with_question(row: Row) -> bool:
    return _asks(row.cells[0])


def _known(cells: Sequence[str]) -> int:
    """How many fields a row names, if it is a header: one of them must be the question."""
    fields = {field_called(cell) for cell in cells} - {None}
    return len(fields) if "question" in fields else 0


def _header(rows: Sequence[Row]) -> Row | None:
    # Of two alike the later wins, since the title above a header may well be "Questions".
    found = [row for row in rows[:_ROWS_ABOVE_HEADER] if _known(row.cells)]
    best = max(reversed(found), key=lambda row: _known(row.cells), default=None)
    if best is None:
        return None
    # But a header may be repeated further down, with questions above it.
    alike = next(row for row in found if row.cells == best.cells)
    between = [row for row in rows if found[0].number < row.number < alike.number]
    return found[0] if any(_asks(cell) for row in between for cell in row.cells) else alike


def _likeness_to_a_table(rows: Sequence[Row]) -> tuple[int, bool]:
    header = _header(rows)
    return _known(header.cells) if header else 0, any(map(_opens_with_question, rows))


def _table_entries(rows: Sequence[Row], name: str) -> Iterator[Entry]:
    header = _header(rows)
    if header is None:
        yield from _headerless_entries(rows, name)
        return
    for row in rows:
        if row.number <= header.number or row.cells == header.cells:
            continue
        if len(row.cells) > len(header.cells):
            raise InvalidInputError(
                f"Row {row.number} of {name} has more cells than the header",
                "give each column a heading, and put quotation marks around text with a separator",
            )
        yield f"Row {row.number}", list(zip(header.cells, row.cells, strict=False))


def _headerless_entries(rows: Sequence[Row], name: str) -> Iterator[Entry]:
    has_columns = bool(rows) and len(rows[0].cells) > 1
    # A heading is a word or two, and a question is longer or ends in its mark.
    if has_columns and not _opens_with_question(rows[0]) and len(rows[0].cells[0].split()) < 3:
        raise InvalidInputError(
            f"Row {rows[0].number} of {name} has no column called question",
            'head the columns "question" and, if there are expected answers, "answer"',
        )
    is_list = len(rows) > 1 and all(_LIST_MARK.match(row.cells[0]) for row in rows)
    for row in rows:
        question = _LIST_MARK.sub("", row.cells[0], count=1) if is_list else row.cells[0]
        yield f"Row {row.number}", [("question", question), ("answers", list(row.cells[1:]))]
