"""What a document holds, in no particular format. Its text is only ever text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

# Neither XML nor any font accepts these.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Span:
    text: str
    bold: bool = False
    italic: bool = False
    cites: int | None = None
    """The number of the source that this span points to."""
    url: str | None = None
    change: Literal["added", "removed"] | None = None


Line = Sequence[Span]


@dataclass(frozen=True)
class Heading:
    line: Line
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    line: Line
    style: Literal["body", "note", "quote", "bullet", "source"] = "body"
    source_number: int | None = None
    """Where citations of this number lead."""


@dataclass(frozen=True)
class Table:
    header: Sequence[Line]
    rows: Sequence[Sequence[Line]]


@dataclass(frozen=True)
class Chart:
    svg: str
    description: str


Block = Heading | Paragraph | Table | Chart


@dataclass(frozen=True)
class Document:
    title: str
    blocks: Sequence[Block]


def printable(text: str) -> str:
    """One line, with a visible stand-in for each control character."""
    return _UNPRINTABLE.sub("\ufffd", re.sub(r"[\t-\r\x1c-\x1f\x85\u2028\u2029 ]+", " ", text))


def plain(text: str, *, bold: bool = False) -> Line:
    return [Span(printable(text).strip(), bold=bold)]


def plain_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    return Table([plain(cell) for cell in header], [[plain(cell) for cell in row] for row in rows])


def bullet_list(heading: str, items: Sequence[str]) -> list[Block]:
    """Nothing at all when there are no items."""
    bullets = [Paragraph(plain(item), "bullet") for item in items]
    return [Heading(plain(heading)), *bullets] if items else []


def text_of(line: Line) -> str:
    return "".join(span.text for span in line)


def is_right_to_left(text: str) -> bool:
    """By most of its letters, since an Arabic sentence may well open with a Latin name."""
    kinds = [unicodedata.bidirectional(character) for character in text]
    return kinds.count("R") + kinds.count("AL") > kinds.count("L")


def reads_right_to_left(block: Heading | Paragraph | Table) -> bool:
    lines = block.header if isinstance(block, Table) else [block.line]
    return is_right_to_left("".join(map(text_of, lines)))
