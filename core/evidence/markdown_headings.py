"""The "## Heading" lines of a passage."""

import re
from collections.abc import Iterator

HEADING_MARKS = r"#{1,6} +"
CODE_FENCE = re.compile(r" {0,3}(?:```|~~~)")
"""No line between two of these is a heading."""
_HEADING = re.compile(rf"^({HEADING_MARKS})(.*)", re.MULTILINE)
_OVER_A_LINE = re.compile(rf"^{HEADING_MARKS}(\S.*)\n+", re.MULTILINE)
GOES_ON = " …"
"""Ends a heading that is repeated on a later passage of its section."""
_REPEATED = re.compile(rf"\A(?:{HEADING_MARKS}.*{GOES_ON}\n\n)+")


def without_repeated_headings(passage: str) -> str:
    """They open no section, and are no table's caption and no list's lead-in."""
    return _REPEATED.sub("", passage)


def sections(passage: str) -> Iterator[tuple[list[str], str]]:
    """Each stretch of text, with the headings that it is under: the nearest last."""
    start, *rest = _HEADING.split(passage)
    yield [], start
    above: dict[int, str] = {}
    for marks, heading, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        depth = marks.count("#")
        above = {level: text for level, text in above.items() if level < depth}
        above[depth] = heading
        yield list(above.values()), body


def with_headings_run_in(text: str) -> str:
    """As in "Fees: A day costs £5"."""
    return _OVER_A_LINE.sub(lambda line: line[1].rstrip(" ").removesuffix(":") + ": ", text)


def may_be_a_heading(line: str) -> bool:
    """Looser than Markdown, as people also type "#Fees"."""
    return line.startswith("#")


def without_heading_marks(line: str) -> str:
    return line.lstrip("#").lstrip() if may_be_a_heading(line) else line
