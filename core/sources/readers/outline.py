"""What a passage stands under. Cut off from "Elm Lodge", a price would be nobody's."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from core.evidence.cutting import LONGEST_REPEATED_HEADINGS, Piece
from core.evidence.markdown_headings import HEADING_MARKS, without_heading_marks

_HEADING = re.compile(rf"({HEADING_MARKS})\S")
_FENCE = re.compile(r" {0,3}(?:```|~~~)")
# Not the 2024 of "2024-03-05" or "scan_2024_03", which only say when a file was made.
_YEAR = re.compile(r"(?<![\d.])(?<!\d[-_])(?:19|20)\d\d(?![-_.]?\d\d?\b|\d)")


class Outline:
    """The headings that are open at one place in a text, with their marks."""

    def __init__(self) -> None:
        self._open: dict[int, str] = {}

    def enter(self, line: str) -> None:
        if heading := _HEADING.match(line):
            depth = heading[1].count("#")
            self._open = {level: one for level, one in self._open.items() if level < depth}
            self._open[depth] = line.strip()

    def put_above(self, passage: str, title: str = "") -> str:
        """Those that it lacks. If they are too long, the nearest are kept."""
        own = {line.strip() for line in passage.split("\n")}
        above = ""
        for one in reversed(self._open.values()):
            is_shown = one in own or without_heading_marks(one) == title
            if not is_shown and len(longer := f"{one}\n\n{above}") <= LONGEST_REPEATED_HEADINGS:
                above = longer
        return above + passage


def under_their_headings(pieces: Iterable[Piece], markdown: str, title: str) -> Iterator[Piece]:
    outline, lines = Outline(), markdown.split("\n")
    done, is_code = 0, False
    for number, passage in pieces:
        for line in lines[done:number]:
            is_code ^= bool(_FENCE.match(line))
            if not is_code:
                outline.enter(line)
        done = max(done, number)
        yield number, outline.put_above(passage, title)


def title_of(name: str, own_title: str | None) -> str:
    """ "Report 2023.md" and "Report 2024.md" may have one heading, and no year in their text."""
    stem = PurePosixPath(name).stem
    if not own_title:
        return stem
    adds_a_year = _YEAR.search(stem) and not _YEAR.search(own_title)
    return f"{own_title} ({stem})" if adds_a_year else own_title
