"""A file as a row of lines, and those of them that may speak for a quote far from them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, count, groupby, islice, pairwise, takewhile

from core.evidence.figures import find_figures
from core.evidence.instructions import has_omission
from core.evidence.language import guess_language
from core.evidence.lone_lines import ANOTHERS_MAIL, CLOSING, GREETING, Line, filled_lines
from core.evidence.markdown_headings import may_be_a_heading
from core.evidence.text import sentences, terms
from core.records.evidence import Hit, Source

_MAIL_FIELD = re.compile(r"(?:From|To|Cc|Date|Sent|Subject): ")
_SHORT_LINE = re.compile(r"[A-Z\d][^.!?$€£|]{0,40}")
_DIVIDER = re.compile(r"[-=_*~]{3}")
_OPENING_CHARACTERS = 1000
_CLOSING_SENTENCES = 2
_LINES_SAMPLED = 20
# Less than this after a signature is a postscript or small print, and no new document.
_SHORTEST_DOCUMENT = 600

Opens = Callable[[str], object]
"""Tells the lone lines that begin another document, as a greeting and an email's header do."""


@dataclass(frozen=True, eq=False)
class FileLine:
    """A sentence, or a line that stands alone. Its text is in its passage word for word."""

    text: str
    passage: Hit
    at: int
    paragraph: int
    stands_alone: bool

    @property
    def is_marked(self) -> bool:
        """Such a heading is repeated in each passage under it, and holds for no other."""
        return may_be_a_heading(self.text)


@dataclass(frozen=True)
class Frame:
    """What stands around a quote, within its own document."""

    above: Sequence[FileLine]
    below: Sequence[FileLine]

    @cached_property
    def top(self) -> list[FileLine]:
        """The opening, up to a marked section, and every heading down to the quote."""
        sizes = (_room_taken(one) for one in self.above)
        read = zip(self.above, accumulate(sizes, initial=0), strict=False)
        return [one for one, before in read if one.stands_alone or before < _OPENING_CHARACTERS]

    @cached_property
    def bottom(self) -> list[FileLine]:
        """From the closing of a letter, or else from the last sentences."""
        prose = [at for at, one in enumerate(self.below) if not one.stands_alone]
        closings = (at for at, one in enumerate(self.below) if CLOSING.fullmatch(one.text))
        return list(self.below[next(closings, min(prose[-_CLOSING_SENTENCES:], default=0)) :])


class File:
    def __init__(self, passages: Iterable[Hit]) -> None:
        self.lines: list[FileLine] = []
        self._by_location: defaultdict[str | None, list[FileLine]] = defaultdict(list)
        self._starts: dict[Opens, list[int]] = {}
        paragraphs = count()
        for passage in passages:
            found = _lines_of(passage.text, paragraphs, is_first=not self.lines)
            for text, paragraph, stands_alone in found:
                line = FileLine(text, passage, len(self.lines), paragraph, stands_alone)
                self.lines.append(line)
                self._by_location[passage.location].append(line)

    def lines_in(self, source: Source, text: str) -> list[FileLine]:
        """Those that a quote or a passage from that place is made of, or is a part of."""
        there = self._by_location.get(source.location, [])
        return [one for one in there if one.text in text or text in one.text]

    def frame_around(self, line: FileLine, opens: Opens) -> Frame:
        if opens not in self._starts:
            self._starts[opens] = list(_starts(self.lines, opens))
        starts = self._starts[opens]
        start = max((one for one in starts if one <= line.at), default=0)
        end = min((one for one in starts if one > line.at), default=len(self.lines))
        return Frame(self.lines[start : line.at], self.lines[line.at + 1 : end])

    @cached_property
    def is_in_english(self) -> bool:
        """The words that mark a rival or another year are known in no other language."""
        prose = islice((one.text for one in self.lines if not one.stands_alone), _LINES_SAMPLED)
        return guess_language(" ".join(prose)) == "en"

    @cached_property
    def ordinary_terms(self) -> set[str]:
        """Those that it writes with no capital."""
        text = " ".join(one.text for one in self.lines)
        return set(terms(" ".join(set(re.findall(r"\b[a-z]+", text)))))


def _room_taken(line: FileLine) -> int:
    if line.is_marked:
        return _OPENING_CHARACTERS
    return 0 if line.stands_alone else len(line.text)


def _lines_of(
    passage: str, paragraphs: Iterator[int], *, is_first: bool
) -> Iterator[tuple[str, int, bool]]:
    alone = {one.at for one in filled_lines(passage) if one.stands_alone}
    if is_first:  # What follows "Registered office:" is no list.
        alone |= {one.at for one in takewhile(_may_be_in_a_letterhead, filled_lines(passage))}
    numbered = enumerate(passage.split("\n"))
    for is_filled, block in groupby(numbered, lambda one: bool(one[1].strip())):
        if not is_filled:
            continue
        paragraph = next(paragraphs)
        for is_alone, run in groupby(block, lambda one: one[0] in alone or _is_a_mark(one[1])):
            texts = [text for _, text in run]
            for text in map(str.strip, texts if is_alone else sentences("\n".join(texts))):
                if not has_omission(text):
                    yield text, paragraph, is_alone


def _may_be_in_a_letterhead(line: Line) -> bool:
    return line.stands_alone or bool(_SHORT_LINE.fullmatch(line.text))


def _is_a_mark(line: str) -> bool:
    tests = (may_be_a_heading, _MAIL_FIELD.match, _DIVIDER.match, CLOSING.fullmatch)
    return any(test(line.strip()) for test in tests)


def _starts(lines: Sequence[FileLine], opens: Opens) -> Iterator[int]:
    runs = [list(run) for _, run in groupby(lines, lambda one: one.stands_alone)]
    for run in runs[1:]:
        if run[0].stands_alone and (heads := _past_a_signature(run)):
            texts = [one.text for one in heads]
            is_new = any(GREETING.match(one) or ANOTHERS_MAIL.search(one) for one in texts)
            if is_new or (any(map(opens, texts)) and _has_a_body(lines[run[-1].at + 1 :])):
                yield heads[0].at


def _past_a_signature(run: list[FileLine]) -> list[FileLine]:
    """One letter's last lines may run into the next one's first."""
    for at, line in enumerate(run):
        if _DIVIDER.match(line.text) or ANOTHERS_MAIL.search(line.text):
            return run[at:]
    for closing, signature in pairwise(run):
        if CLOSING.fullmatch(closing.text):
            return [one for one in run if one.paragraph > signature.paragraph]
    return run


def _has_a_body(rest: Sequence[FileLine]) -> bool:
    size = 0
    for line in rest:
        size += len(line.text)
        if size > _SHORTEST_DOCUMENT or any(one.measure for one in find_figures(line.text)):
            return True
    return False
