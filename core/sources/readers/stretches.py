"""How far a letterhead holds. One file may have two firms' quotes, or two years' minutes.

A title vouches for its names and years in each of its passages, so in doubt it is dropped.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice, pairwise

from core.evidence.cutting import PASSAGE_CHARACTERS, Piece, text_pieces
from core.evidence.figures import years_in
from core.evidence.letterhead import (
    FIRM,
    ROLE,
    Letterhead,
    is_only_words,
    key_words,
    kinds_in,
    names_a_period,
    opening_lines,
    read_letterhead,
)
from core.evidence.lone_lines import ANOTHERS_MAIL, CONTACT, GREETING, Line, filled_lines
from core.evidence.markdown_headings import without_heading_marks
from core.evidence.names import MONTHS
from core.evidence.titles import is_title_case

_OWN_SECTION = re.compile(
    r"(?i)[\d. ]*(?:(?:the )?(?:independent )?(?:(?:chair\w*|director|trustee|auditor|examiner"
    r"|treasurer|secretary)['’s]{0,2}|strategic|financial|executive) \w+"
    r"|(?:report of|notes to) the .*"
    r"|.*\b(?:this|last|previous)\b.*)"
)
_ANOTHER_YEAR = re.compile(r"(?i)\b(?:prior|previous|last|next|coming) year\b|\byear ahead\b")
_BETWEEN_FIELDS = re.compile(r"[\t|•·]")
_ENDS_IN_A_NAME = re.compile(r"(?:^|[,:] )[A-Z][\w'’-]+(?: (?:and |& |of )?[A-Z][\w'’-]+)+$")


class TitledCutter:
    """Cuts the texts of one file, given in order, into passages with their titles."""

    def __init__(self, title: str, page_header: str = "") -> None:
        self._title = title
        fields = filled_lines(_BETWEEN_FIELDS.sub("\n", page_header))
        self._page_header = [one for one in fields if one.stands_alone]
        self._has_begun = False
        self._first = self._now = Letterhead()
        self._heading = ""
        """With a name or a period of its own. It holds only until the next."""
        self._has_sentence_case = False

    def cut(self, text: str) -> Iterator[tuple[Piece, str]]:
        is_the_opening = not self._has_begun
        titles = self._titles_in(text)
        lines = text.split("\n")
        early = text.count("\n", 0, PASSAGE_CHARACTERS) if is_the_opening else 0
        if any(0 < at <= early for at in titles):
            # Left whole, the first passage shows both its letterhead and what may have ended it.
            titles = {0: self._title} | {at: one for at, one in titles.items() if at > early}
        for start, end in pairwise([*titles, len(lines)]):
            for number, passage in text_pieces("\n".join(lines[start:end])):
                yield (start + number, passage), titles[start]

    def _titles_in(self, text: str) -> dict[int, str]:
        """By each line at which the title changes."""
        opening: list[str] = []
        if not self._has_begun and any(filled_lines(text)):
            lines = chain(self._page_header, filled_lines(text))
            self._first = self._now = read_letterhead(lines, self._title)
            self._has_begun, opening = True, opening_lines(filled_lines(text))
        below = islice(filled_lines(text), len(opening), None) if self._first else ()
        titles = {0: (last := self._current_title())}
        for are_headings, group in groupby(below, _may_divide):
            if are_headings:
                run = [one._replace(text=without_heading_marks(one.text)) for one in group]
                self._go_below(run)
                if (title := self._current_title()) != last:
                    titles[run[0].at] = last = title
        return titles

    def _current_title(self) -> str:
        return replace(self._now, subject=self._now.subject or self._heading).beside(self._title)

    def _go_below(self, run: Sequence[Line]) -> None:
        """The first letterhead comes back, or another's may begin, or only the period may end."""
        headings = [one.text for one in run]
        name = self._lone_name(headings)
        if self._repeats_the_first(headings):
            self._now = self._first
        elif name or self._may_open_another(run):
            self._now = read_letterhead(run) if _is_a_whole_letterhead(headings) else Letterhead()
        elif self._may_leave_its_period(headings):
            subject = read_letterhead(run).subject if _is_a_whole_letterhead(headings) else ""
            self._now = replace(self._now.less_its_period(), subject=subject)
        is_a_period = len(headings) == 1 and names_a_period(headings[0])
        self._heading = headings[0] if is_a_period or (name and not ROLE.search(name)) else ""
        self._has_sentence_case |= not all(map(is_title_case, headings))

    def _repeats_the_first(self, headings: Sequence[str]) -> bool:
        """As a page's header does."""
        first = key_words(f"{self._first.owner} {self._first.subject}")
        said = key_words("\n".join(headings))
        years = years_in("\n".join(headings))
        return bool(self._first.owner) and first <= said and years <= first

    def _lone_name(self, headings: Sequence[str]) -> str:
        [heading, *others] = headings
        is_of_its_trade = key_words(heading) & key_words(self._now.owner)
        # Among headings in Title Case or capitals, any might pass for a name.
        is_telling = is_of_its_trade or (self._has_sentence_case and not heading.isupper())
        if others or not is_telling or self._is_ours(heading):
            return ""
        is_other = GREETING.match(heading) or _is_a_section(heading)
        is_a_name = _ENDS_IN_A_NAME.search(heading) and is_only_words(heading)
        return heading if is_a_name and not is_other else ""

    def _may_open_another(self, run: Sequence[Line]) -> bool:
        headings = [one.text for one in run]
        if any(map(ANOTHERS_MAIL.search, headings)):
            return True
        if self._now.owner and key_words(self._now.owner) <= key_words("\n".join(headings)):
            return False
        new = (one for one in headings if not (self._is_ours(one) and self._now.subject))
        return bool(any(map(CONTACT.search, headings)) and read_letterhead(run).owner) or any(
            FIRM.search(one)
            or GREETING.match(one)
            or (self._now.kind in kinds_in(one) and not _is_a_section(one))
            for one in new
        )

    def _may_leave_its_period(self, headings: Sequence[str]) -> bool:
        """For another year, or for the next month's statement."""
        text, subject = "\n".join(headings), self._now.subject
        ours, theirs = years_in(subject), years_in(text)
        if ours and not ours & theirs and (theirs or _ANOTHER_YEAR.search(text)):
            return True
        titles = (one for one in headings if names_a_period(one) and not _is_a_section(one))
        return bool(ours) and any(_months_in(one) - _months_in(subject) for one in titles)

    def _is_ours(self, heading: str) -> bool:
        """Whether it only repeats a name. Another firm's quote may have the same title line."""
        is_a_title_alone = self._now.owner and kinds_in(heading)
        ours = key_words(f"{self._now.owner} {self._now.subject}")
        return key_words(heading) <= ours and not is_a_title_alone


def _months_in(text: str) -> set[str]:
    return key_words(text).intersection(MONTHS)


def _is_a_section(heading: str) -> bool:
    return bool(_OWN_SECTION.fullmatch(heading))


def _may_divide(line: Line) -> bool:
    return line.stands_alone or bool(ANOTHERS_MAIL.search(line.text))


def _is_a_whole_letterhead(headings: Sequence[str]) -> bool:
    """And not a list of firms."""
    return len(headings) > 1 and any(CONTACT.search(one) or kinds_in(one) for one in headings)
