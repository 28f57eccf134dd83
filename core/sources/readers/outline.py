"""What a passage stands under. Cut off from "Elm Lodge", a price would be nobody's."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import PurePosixPath

from core.evidence.cutting import LONGEST_REPEATED_HEADINGS, Piece
from core.evidence.letterhead import kinds_in, owner_in_name
from core.evidence.markdown_headings import (
    CODE_FENCE,
    GOES_ON,
    HEADING_MARKS,
    without_heading_marks,
)
from core.evidence.names import find_names

_HEADING = re.compile(rf"({HEADING_MARKS})(\S.*)")
# These may open a section too, at a depth that is not plain.
_OTHER_HEADING = re.compile(r"\*\*[^*]+\*\*:?|={3,}|-{3,}")
# Not the 2024 of "2024-03-05" or "scan_2024_03", which only say when a file was made.
_YEAR = re.compile(r"(?<![\d.])(?<!\d[-_])(?:19|20)\d\d(?![-_.]?\d\d?\b|\d)")


class Outline:
    """The headings that are open at one place in a text."""

    def __init__(self, title: str = "") -> None:
        self._title = title
        self._open: dict[int, str] = {}

    def enter(self, depth: int, heading: str) -> None:
        self._open = {level: one for level, one in self._open.items() if level < depth}
        # A contract's clauses may be styled as headings.
        if heading and heading != self._title and not heading.endswith("."):
            self._open[depth] = heading

    def close(self) -> None:
        self._open = {}

    def put_above(self, passage: str) -> str:
        """Those that it does not open with. If they are too long, the nearest are kept."""
        lines = (without_heading_marks(line.strip()) for line in passage.split("\n") if line)
        own = set(takewhile(lambda line: line in self._open.values(), lines))
        above = ""
        for depth, heading in reversed(self._open.items()):
            longer = f"{'#' * depth} {heading}{GOES_ON}\n\n{above}"
            if heading not in own and len(longer) <= LONGEST_REPEATED_HEADINGS:
                above = longer
        return above + passage


def under_their_headings(pieces: Iterable[Piece], markdown: str, title: str) -> Iterator[Piece]:
    outline, lines = Outline(title), markdown.split("\n")
    done, is_code = 0, False
    for number, passage in pieces:
        for line in lines[done:number]:
            is_code ^= bool(CODE_FENCE.match(line))
            if not is_code and (heading := _HEADING.match(line)):
                outline.enter(heading[1].count("#"), heading[2].strip())
            elif not is_code and _OTHER_HEADING.fullmatch(line.strip()):
                outline.close()
        done = max(done, number)
        is_underlined = _OTHER_HEADING.fullmatch("".join(lines[number : number + 1]).strip())
        yield number, passage if is_underlined else outline.put_above(passage)


def title_of(name: str, own_title: str | None) -> str:
    """Only the name "Elm Bakery report 2024.md" may say whose "A year of growth" it is."""
    stem = PurePosixPath(name).stem
    if not own_title:
        return stem
    owner, years = owner_in_name(stem), _YEAR.findall(stem)
    has_a_subject = find_names(own_title, known=() if kinds_in(own_title) else None)
    lacking = [owner] if owner and not (has_a_subject or owner_in_name(own_title)) else []
    lacking += years if len(years) == 1 and not _YEAR.search(own_title) else []
    return f"{own_title} ({', '.join(lacking)})" if lacking else own_title
