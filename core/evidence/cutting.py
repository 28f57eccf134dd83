"""Text and tables into passages. Each piece repeats its table's header or its list's lead-in."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.evidence.lists import reopening
from core.evidence.text import sentence_spans

Piece = tuple[int, str]
"""The line or row that a passage begins at, and its text."""

PASSAGE_CHARACTERS = 1200
LONGEST_CAPTION = 200
LONGEST_REPEATED_HEADINGS = 160
"""A document's passage may be longer by this."""
_RULE = re.compile(r"\s*\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?\s*")
_LONGEST_HEADING = 80
# More short lines in a row are a list or an address.
_MOST_HEADINGS = 4
# Also a number or an underline, which can be a sentence of its own.
_MARKED_HEADING = re.compile(
    r"#.*|.*\[edit\]|\*\*[^*]+\*\*|(?:[A-Z]\w+ )?(?:\d{1,3}\.)+|(?:.*\n)?[=-]{3,}"
)
_SECTION_NUMBER = re.compile(r"^\d{1,2}(?:\.\d{1,2})*\.?\s+")
_LINE_START = re.compile(r"(?:^|\n)[ \t]*(?:[\d.]+ +)?\Z")
_CELL_EDGE = re.compile(r"(?<!\\)\|")


@dataclass(frozen=True)
class Row:
    number: int
    """Counted from 1, empty rows included."""
    cells: Sequence[str]
    """Trimmed, and without the empty cells at the end."""


class Span(NamedTuple):
    """A passage is `opening + text[start:end]`."""

    opening: str
    start: int
    end: int


def pipe_table(rows: Iterable[Sequence[str]]) -> str:
    """Markdown, with the first row as the header. A table of one row or column is only layout."""
    filled = [row for row in rows if any(cell.strip() for cell in row)]
    if len(filled) < 2 or max(map(len, filled)) < 2:
        return "\n\n".join(cell for row in filled for cell in row)
    return "\n".join([_heading(filled[0]), *map(_pipe_row, filled[1:])])


def passage_spans(text: str) -> list[Span]:
    """They break between sentences wherever possible."""
    spans: list[Span] = []
    for start, end in _under_their_headings(text):
        if spans and len(spans[-1].opening) + end - spans[-1].start <= PASSAGE_CHARACTERS:
            spans[-1] = spans[-1]._replace(end=end)
            continue
        while start < end:
            opening = _opening(text, spans[-1], start) if spans else ""
            cut = resume = min(end, start + PASSAGE_CHARACTERS - len(opening))
            if cut < end:
                gap = max(text.rfind(space, (start + cut) // 2, cut) for space in " \n")
                cut, resume = (gap, gap + 1) if gap > 0 else (cut, cut)
            spans.append(Span(opening, start, cut))
            start = resume
    return spans


def is_heading(sentence: str) -> bool:
    if _MARKED_HEADING.fullmatch(sentence):
        return True
    if len(sentence) > _LONGEST_HEADING or "\n" in sentence or "|" in sentence:
        return False
    name = _SECTION_NUMBER.sub("", sentence)
    # "2. Boil the water." is an item of a list, and "2. Grant of Licence." is not.
    is_clause = name != sentence and name.split()[-1][0].isupper()
    return name[0].isupper() and (is_clause or name.isupper() or name[-1].isalnum())


def text_pieces(text: str) -> Iterator[Piece]:
    """Cuts prose between sentences, and the Markdown tables in it between rows."""
    lines = text.split("\n")
    prose_from = at = 0
    while at < len(lines) - 2:
        if not ("|" in lines[at] and "|" in lines[at + 2] and _is_rule(lines[at + 1])):
            at += 1
            continue
        end = at + 2
        while end < len(lines) and "|" in lines[end]:
            end += 1
        if _is_ragged(lines[at:end]):
            at = end
            continue
        rows = [Row(n + 1, _cells(lines[n])) for n in range(at + 2, end) if not _is_rule(lines[n])]
        prose, caption = _without_caption("\n".join(lines[prose_from:at]))
        yield from _prose_pieces(prose, prose_from + 1)
        yield from table_pieces(caption, _cells(lines[at]), rows)
        prose_from = at = end
    yield from _prose_pieces("\n".join(lines[prose_from:]), prose_from + 1)


def table_pieces(caption: str, header: Sequence[str], rows: Sequence[Row]) -> Iterator[Piece]:
    """A caption says what the figures are, so it is repeated too if there is room."""
    first_number = rows[0].number if rows else 1
    if len(caption) > LONGEST_CAPTION:
        yield from ((first_number, text) for _, text in _prose_pieces(caption, 1))
        caption = ""
    lead = f"{caption}\n\n" if caption else ""
    width = max([len(header), *(len(row.cells) for row in rows)])
    header = _padded(header, width)
    opening = lead + _heading(header)
    number, text = first_number, "" if rows else opening
    for row in rows:
        cells = _padded(row.cells, width)
        line = f"\n{_pipe_row(cells)}"
        if text and len(text) + len(line) > PASSAGE_CHARACTERS:
            yield number, text
            text = ""
        if len(opening) + len(line) > PASSAGE_CHARACTERS:
            yield from ((row.number, part) for part in _wide_row(lead, header, cells))
        elif text:
            text += line
        else:
            number, text = row.number, opening + line
    if text:
        yield number, text


def _wide_row(lead: str, header: Sequence[str], cells: Sequence[str]) -> Iterator[str]:
    """A row that fits no passage, a few columns at a time. Its first cell says whose they are."""
    room = (PASSAGE_CHARACTERS - len(lead)) // 2
    pairs = [
        (name[:LONGEST_CAPTION], part)
        for name, cell in zip(header, cells, strict=True)
        for part in textwrap.wrap(cell, room)
    ]
    key = pairs[:1] if len(cells[0]) <= LONGEST_CAPTION else []

    def drawn(columns: list[tuple[str, str]]) -> str:
        names, values = zip(*columns, strict=True)
        return f"{lead}{_heading(names)}\n{_pipe_row(values)}"

    taken: list[tuple[str, str]] = []
    for pair in pairs[len(key) :]:
        if taken and len(drawn([*key, *taken, pair])) > PASSAGE_CHARACTERS:
            yield drawn(key + taken)
            taken = []
        taken.append(pair)
    if key or taken:
        yield drawn(key + taken)


def _under_their_headings(text: str) -> list[tuple[int, int]]:
    """The sentences, each joined to the headings just above it if all fit into one passage."""
    joined: list[tuple[int, int]] = []
    headings = 0
    for start, end in reversed(sentence_spans(text)):
        if (
            joined
            and joined[-1][1] - start <= PASSAGE_CHARACTERS
            and headings < _MOST_HEADINGS
            and is_heading(text[start:end])
            and _LINE_START.search(text, max(0, start - _LONGEST_HEADING), start)
        ):
            joined[-1], headings = (start, joined[-1][1]), headings + 1
        else:
            joined.append((start, end))
            headings = 0
    return joined[::-1]


def _opening(text: str, last: Span, start: int) -> str:
    """The last passage has the lead-in already, so no more than that is looked through."""
    line = text[start : start + PASSAGE_CHARACTERS].partition("\n")[0]
    return reopening(last.opening + text[last.start : start], line)


def _prose_pieces(text: str, line: int) -> Iterator[Piece]:
    counted_to = 0
    for opening, start, end in passage_spans(text):
        line += text.count("\n", counted_to, start)
        counted_to = start
        yield line, opening + text[start:end]


def _without_caption(prose: str) -> tuple[str, str]:
    before, _, last = prose.rstrip().rpartition("\n\n")
    return (before, last.strip()) if len(last) <= LONGEST_CAPTION else (prose, "")


def _is_rule(line: str) -> bool:
    return "|" in line and len(line) < 5000 and bool(_RULE.fullmatch(" ".join(line.split())))


def _is_ragged(lines: Sequence[str]) -> bool:
    """Padding many short rows to the width of one huge row could take minutes."""
    return max(line.count("|") for line in lines) * len(lines) > 2 * sum(map(len, lines))


def _cells(line: str) -> list[str]:
    inner = line.strip().removeprefix("|").removesuffix("|")
    return [cell.strip().replace("\\|", "|") for cell in _CELL_EDGE.split(inner)]


def _padded(cells: Sequence[str], width: int) -> list[str]:
    return [*cells, *[""] * (width - len(cells))]


def _heading(header: Sequence[str]) -> str:
    return f"{_pipe_row(header)}\n|{'---|' * len(header)}"


def _pipe_row(cells: Sequence[str]) -> str:
    # A bar inside a cell would shift every later figure into the wrong column.
    return f"| {' | '.join(' '.join(cell.split()).replace('|', '¦') for cell in cells)} |"
