"""Telling the notes under a table from its last rows, which may be nearly empty too."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, NamedTuple, Self

Kind = Literal["entry", "note", "doubtful"]
Cells = Sequence[str]

_LABEL = re.compile(
    r"(?:(?:data )?sources?|(?:foot)?notes?|n\.?b\.?|(?:last )?updated"
    r"|quellen?|hinweis|fuentes?|fonte|notas?|bron) ?:",
    re.IGNORECASE,
)
_MARKED = re.compile(rf"{_LABEL.pattern}|(?:[*†‡©]+|\(?\d\))\s*\S+ \S+ \S", re.IGNORECASE)
# An entry may be starred or numbered, but does not open with one of these.
_ONLY_FOR_NOTES = ("†", "‡", "©")
_SET_APART = re.compile(r"^[*†‡©]|:$")
_LETTERS = re.compile(r"[^\W\d]+")
_SHORTEST_PHRASE = 3
_SHORTEST_SENTENCE = 5


def is_sparse(row: Cells) -> bool:
    """At least half empty or marked as a note. Only a labelled one has a figure, such as a year."""
    filled = [cell for cell in row if cell]
    if not filled or len(filled) == len(row):
        return False
    if _LABEL.fullmatch(filled[0]) or filled[0].startswith("©"):
        return True
    if any(map(_is_figure, filled)):
        return False
    return len(filled) * 2 <= len(row) or _MARKED.match(filled[0]) is not None


def last_rows(pieces: Sequence[Sequence[Cells]]) -> list[list[Kind]]:
    """For each piece of a table, a kind for each sparse row at its end."""
    full = [row for piece in pieces for row in piece if not is_sparse(row)]
    ends = [list(takewhile(is_sparse, reversed(piece)))[::-1] for piece in pieces]
    if len(full) < 2 or not any(ends):
        return [[] for _ in pieces]
    columns = [_Column.of(cells) for cells in zip(*full, strict=True)]
    inside = {
        _looks(row)
        for piece, end in zip(pieces, ends, strict=True)
        for row in piece[: len(piece) - len(end)]
        if is_sparse(row) and _kind(row, columns) == "doubtful"
    }

    def kinds_of(end: Sequence[Cells]) -> list[Kind]:
        kinds = [_kind(row, columns) for row in end]
        if "note" in kinds:  # A lone name may be the last entry, or the note's first words.
            return ["doubtful" if one == "entry" else one for one in kinds]
        return [
            "entry" if _looks(row) in inside else one for row, one in zip(end, kinds, strict=True)
        ]

    return list(map(kinds_of, ends))


class _Column(NamedTuple):
    """What the full rows have in it."""

    most_words: int
    has_gaps: bool
    has_figures: bool
    has_amounts: bool
    """Unlike "Room 1" and "12 Elm", which are names as much as figures."""
    has_marks: bool
    has_sentences: bool

    @classmethod
    def of(cls, cells: Cells) -> Self:
        filled = [cell for cell in cells if cell]
        has_figures = bool(filled) and all(map(_is_figure, filled))
        return cls(
            most_words=max((len(cell.split()) for cell in filled), default=0),
            has_gaps=len(filled) < len(cells),
            has_figures=has_figures,
            has_amounts=has_figures and not any(map(_LETTERS.search, filled)),
            has_marks=any(_MARKED.match(cell) or _SET_APART.search(cell) for cell in filled),
            has_sentences=any(cell.endswith(".") for cell in filled),
        )


def _looks(row: Cells) -> tuple[bool, ...]:
    text = next(filter(None, row))
    return (*map(bool, row), text.endswith("."), _MARKED.match(text) is not None)


def _kind(row: Cells, columns: Sequence[_Column]) -> Kind:
    """A note is dropped unseen, so it must be a row that could hardly be an entry."""
    filled = [at for at, cell in enumerate(row) if cell]
    text, column, is_lone = row[filled[0]], columns[filled[0]], len(filled) == 1
    size = len(text.split())
    is_marked = _MARKED.match(text) is not None and not column.has_marks
    is_labelled = _LABEL.fullmatch(text) or (
        is_lone and (_LABEL.match(text) or text.startswith(_ONLY_FOR_NOTES))
    )
    is_unnamed = not row[0] and not columns[0].has_gaps
    is_among_amounts = all(columns[at].has_amounts for at in filled)
    if (is_marked and is_labelled) or (
        is_among_amounts and (is_unnamed or (is_lone and size >= _SHORTEST_PHRASE))
    ):
        return "note"
    is_wordy = size >= _SHORTEST_PHRASE and size > column.most_words
    is_a_sentence = size >= _SHORTEST_SENTENCE and text.endswith(".") and not column.has_sentences
    is_odd = is_a_sentence or (is_wordy and (is_unnamed or not text.istitle()))
    if is_marked or (_SET_APART.search(text) and not column.has_marks) or (is_lone and is_odd):
        return "doubtful"
    return "doubtful" if column.has_figures and (is_lone or is_unnamed) else "entry"


def _is_figure(cell: str) -> bool:
    """A number or a date, perhaps with a unit or a month."""
    return any(map(str.isdecimal, cell)) and len(_LETTERS.findall(cell)) < 2
