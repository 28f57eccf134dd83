"""Telling the notes under a table from its last rows, which may be nearly empty too."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

Kind = Literal["entry", "note", "doubtful"]
Cells = Sequence[str]

_MARKED = re.compile(
    r"(?:(?:data )?sources?|(?:foot)?notes?|n\.?b\.?"
    r"|quellen?|hinweis|fuentes?|fonte|notas?|bron) ?:|(?:[*†‡©]+|\(?\d\))\s*\S+ \S+ \S",
    re.IGNORECASE,
)
_LETTERS = re.compile(r"[^\W\d]+")
_SHORTEST_PHRASE = 3
_SHORTEST_SENTENCE = 5


def is_sparse(row: Cells) -> bool:
    """With no figure, and at least half empty or marked as a note."""
    filled = [cell for cell in row if cell]
    if not filled or len(filled) == len(row) or any(map(_is_figure, filled)):
        return False
    return len(filled) * 2 <= len(row) or _MARKED.match(filled[0]) is not None


def last_rows(rows: Sequence[Cells], full: Sequence[Cells]) -> list[Kind]:
    """A kind for each sparse row at the end, judged against the table's full rows."""
    last = list(takewhile(is_sparse, reversed(rows)))[::-1] if len(full) > 1 else []
    kinds = [_kind(row, full) for row in last]
    # A lone name above a note may be the last entry, or the note's first words.
    return ["doubtful" if one == "entry" and "note" in kinds else one for one in kinds]


def _kind(row: Cells, full: Sequence[Cells]) -> Kind:
    at, text = next((at, cell) for at, cell in enumerate(row) if cell)
    column = [one[at] for one in full if one[at]]
    size = len(text.split())
    is_wordy = size >= _SHORTEST_PHRASE and all(size > len(one.split()) for one in column)
    is_lone = sum(map(bool, row)) == 1
    is_unnamed = at > 0 and all(one[0] for one in full)
    is_among_figures = bool(column) and all(map(_is_figure, column))
    is_a_sentence = size >= _SHORTEST_SENTENCE and text.endswith(".")
    if (
        (_MARKED.match(text) and not any(map(_MARKED.match, column)))
        or (is_lone and is_a_sentence and not any(one.endswith(".") for one in column))
        or (is_unnamed and (is_among_figures or (is_lone and is_wordy)))
        or (is_lone and is_among_figures and size >= _SHORTEST_PHRASE)
    ):
        return "note"
    return (
        "doubtful"
        if is_lone and (is_among_figures or (is_wordy and not text.istitle()))
        else "entry"
    )


def _is_figure(cell: str) -> bool:
    """A number or a date, perhaps with a unit or a month."""
    return any(map(str.isdecimal, cell)) and len(_LETTERS.findall(cell)) < 2
