"""How far a letterhead holds. One file may have two firms' quotes, or two years' minutes.

A title vouches for its names and years in each of its passages, so in doubt it is dropped.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from core.evidence.cutting import Piece, text_pieces
from core.evidence.figures import years_in
from core.evidence.letterhead import (
    FIRM,
    GREETING,
    Letterhead,
    is_only_words,
    key_words,
    kinds_in,
    names_a_period,
    opening_lines,
    read_letterhead,
    stands_alone,
)
from core.evidence.markdown_headings import without_heading_marks
from core.evidence.titles import is_title_case

_SECTION_OF_A_REPORT = re.compile(
    r"(?i)[\d. ]*(?:(?:the )?(?:independent )?(?:(?:chair\w*|director|trustee|auditor|examiner"
    r"|treasurer|secretary)['’s]{0,2}|strategic|financial|executive) \w+"
    r"|(?:report of|notes to) the .*)"
)
_BETWEEN_FIELDS = re.compile(r"\s*[\n\t|•·]\s*")
_NAME = r"[A-Z][\w'’-]+(?: (?:and |& |of )?[A-Z][\w'’-]+)+"
_ENDS_IN_A_NAME = re.compile(rf"(?:^|[,:] ){_NAME}$")


class TitledCutter:
    """Cuts the texts of one file, given in order, into passages with their titles."""

    def __init__(self, title: str, page_header: str = "") -> None:
        self._title = title
        self._page_header = list(filter(stands_alone, _BETWEEN_FIELDS.split(page_header.strip())))
        self._first: Letterhead | None = None
        self._now = Letterhead()
        self._heading = ""
        """With a name or a year of its own. It holds only until the next."""
        self._has_sentence_case = False

    def cut(self, text: str) -> Iterator[tuple[Piece, str]]:
        lines = text.split("\n")
        titles = self._titles_from(lines)
        for start, end in pairwise([*titles, len(lines)]):
            for number, passage in text_pieces("\n".join(lines[start:end])):
                yield (start + number, passage), titles[start]

    def _titles_from(self, lines: Sequence[str]) -> dict[int, str]:
        """By each line at which the title changes."""
        filled = [(at, _plain(line)) for at, line in enumerate(lines) if line.strip()]
        if self._first is None and filled:
            texts = [line for _, line in filled]
            self._first = self._now = read_letterhead([*self._page_header, *texts], self._title)
            filled = filled[len(opening_lines(texts)) :]
        titles = {0: self._current()}
        for are_headings, run in groupby(filled if self._first else (), lambda one: _heads(one[1])):
            if are_headings:
                before, (places, headings) = self._current(), zip(*run, strict=True)
                self._pass([without_heading_marks(one) for one in headings])
                if self._current() != before:
                    titles[places[0]] = self._current()
        return titles

    def _current(self) -> str:
        return replace(self._now, subject=self._now.subject or self._heading).beside(self._title)

    def _pass(self, headings: Sequence[str]) -> None:
        assert self._first
        first, said = self._first, key_words("\n".join(headings))
        repeats_owner = first.owner and key_words(first.owner) <= said
        is_named = len(headings) == 1 and self._ends_in_a_name(headings[0])
        years = years_in("\n".join(filter(names_a_period, headings)))
        self._heading = ""
        if all(key_words(one) <= key_words(f"{first.owner} {first.subject}") for one in headings):
            if key_words(f"{first.owner} {first.subject}") <= said:  # As a page's header does.
                self._now = first
        elif not repeats_owner and (is_named or any(map(self._may_open_another, headings))):
            self._now = read_letterhead(headings, "-") if headings[1:] else Letterhead()
            self._heading = headings[0] if is_named and is_only_words(headings[0]) else ""
        elif years and years_in(self._now.subject) and not years & years_in(self._now.subject):
            self._now = replace(self._now, subject="")
        if len(headings) == 1 and years and not self._now.subject:
            self._heading = headings[0]
        self._has_sentence_case |= not all(map(is_title_case, headings))

    def _ends_in_a_name(self, heading: str) -> bool:
        """Among headings in Title Case, any might."""
        if heading.isupper() or GREETING.match(heading) or _SECTION_OF_A_REPORT.fullmatch(heading):
            return False
        return self._has_sentence_case and bool(_ENDS_IN_A_NAME.search(heading))

    def _may_open_another(self, heading: str) -> bool:
        is_a_section = _SECTION_OF_A_REPORT.fullmatch(heading)
        is_alike = self._now.kind in kinds_in(heading) and not is_a_section
        return bool(FIRM.search(heading) or GREETING.match(heading) or is_alike)


def _plain(line: str) -> str:
    return line.strip().strip("*")


def _heads(line: str) -> bool:
    return stands_alone(line) or bool(GREETING.match(line))
