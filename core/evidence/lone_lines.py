"""Lines of plain text that stand alone, as headings and the lines of an address do."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from core.evidence.markdown_headings import CODE_FENCE
from core.evidence.text import STOP_WORDS

GREETING = re.compile(r"(?:Dear|Hello|Hi)\b[^.!?]{0,60}$")
CLOSING = re.compile(r"(?i)(?:yours \w+|sincerely|(?:\w+ ){0,2}(?:regards|wishes)),?")
ANOTHERS_MAIL = re.compile(r"(?i)^>|^from: |\bwrote:$|\b(?:forwarded|original) message\b")
CONTACT = re.compile(r"(?i)\b(?:tel|telephone|phone)\b|\bwww\.|\b0\d{2,4} \d{3}")
_SHORT_AND_OPEN = re.compile(r"#{0,6} ?[^\W_][^|]{1,100}(?:(?<![.!?,;:])|(?<=Ltd\.|Inc\.))")
_PROSE_ITEM_OR_ROW = re.compile(r"[a-z]{4}[.!?] [A-Z]|^\d{1,2}[.)] |[$€£]\d|\d\.\d\d\b")
_LEAVES_IT_OPEN = STOP_WORDS - {"us", "you", "it"}


class Line(NamedTuple):
    at: int
    """Counted from 0."""
    text: str
    stands_alone: bool


def filled_lines(text: str) -> Iterator[Line]:
    """Less any code. What follows a colon is a list, up to the next sentence."""
    plain = (line.strip().strip("*") for line in text.split("\n"))
    filled = ((at, line) for at, line in enumerate(plain) if line)
    is_code = is_listed = False
    for (at, line), (_, following) in pairwise(chain(filled, [(0, "")])):
        is_code ^= bool(CODE_FENCE.match(line))
        if is_code:
            continue
        is_alone = _may_stand_alone(line) and not _goes_on(following)
        yield Line(at, line, (is_alone and not is_listed) or bool(GREETING.match(line)))
        is_listed = line.endswith(":") or (is_listed and is_alone)


def _may_stand_alone(line: str) -> bool:
    if not _SHORT_AND_OPEN.fullmatch(line) or _PROSE_ITEM_OR_ROW.search(line):
        return False
    return not _goes_on(line) and line.split()[-1] not in _LEAVES_IT_OPEN


def _goes_on(line: str) -> bool:
    """With a sentence that the margin broke."""
    return line[:1].islower() and not (CONTACT.search(line) or "@" in line)
