"""The line of a file that gives a far quote its year."""

import re

from core.evidence.figures import find_figures, years_in
from core.evidence.file_lines import File, FileLine, Frame
from core.evidence.letterhead import DATES_SOMETHING_ELSE, names_a_period

OF_ANOTHER_YEAR = re.compile(
    r"(?i)\b(?:(?:last|next|previous|prior|following|coming) year|year (?:before|earlier|after)"
    r"|ago|(?:up|down) from)\b"
)
_IN_PASSING = re.compile(
    r"(?i)\b(?:since|until|by|before|after|than|from|unlike|back|recently|last|previous|next|first"
    r"|compared|against|as (?:agreed|in|reported|promised))\b(?: [\w-]+){0,4} $"
)
_LOOKS_BACK = re.compile(
    r"(?i)\b(?:(?:last|past|old) year(?!['’])|year (?:just|that has) \w+|year['’]s end)"
)
_TURNS_TO_A_YEAR = re.compile(r"(?:\S+ ){0,4}(?:19|20)\d\d\b|.*:$")
_SECOND_YEAR = re.compile(r"\A[/–-]\d\d\b")


def line_dating(file: File, quoted: FileLine) -> FileLine | None:
    frame = file.frame_around(quoted, periods_in)
    headings = (one for one in frame.top if one.stands_alone)
    if any(OF_ANOTHER_YEAR.search(h.text) or (h.is_marked and years_in(h.text)) for h in headings):
        return None
    line = _title(frame) or _sentence_or_date(frame)
    lead_up = (one for one in frame.above if one.paragraph == quoted.paragraph and one is not line)
    said = " ".join(one.text for one in (*lead_up, quoted))
    return None if years_in(said) or OF_ANOTHER_YEAR.search(said) else line


def periods_in(text: str) -> list[str]:
    """Such as "2024" and "2024/25", less any that it only mentions."""
    years = (one for one in find_figures(text) if one.is_year)
    own = (one for one in years if not _IN_PASSING.search(one.before))
    found = [one.text + "".join(_SECOND_YEAR.findall(one.after)) for one in own]
    return [] if found and DATES_SOMETHING_ELSE.search(text) else found


def _ends(frame: Frame) -> list[FileLine]:
    """A last sentence is as likely to look ahead as to date the file."""
    return [*frame.top, *(one for one in frame.bottom if one.stands_alone and not one.is_marked)]


def _title(frame: Frame) -> FileLine | None:
    alone = (one for one in _ends(frame) if one.stands_alone)
    return next((one for one in alone if periods_in(one.text) and names_a_period(one.text)), None)


def _sentence_or_date(frame: Frame) -> FileLine | None:
    """The opening sentences come first, as a letter of January may tell of the year before."""
    opening = [one for one in frame.top if not one.stands_alone]
    line = next((one for one in opening if periods_in(one.text)), None)
    if not line and not any(_LOOKS_BACK.search(one.text) for one in opening):
        dated = (one for one in _ends(frame) if periods_in(one.text))
        line = max(dated, key=lambda one: one.stands_alone, default=None)
    if not line:
        return None
    prose = (one.text for one in frame.above if not one.stands_alone)
    turns = (one for one in prose if _TURNS_TO_A_YEAR.match(one) and periods_in(one))
    return line if all(years_in(one) & years_in(line.text) for one in turns) else None
