"""The line of a file that gives a far quote its year."""

import re
from collections.abc import Sequence

from core.evidence.dates import DATE, YEAR_FIRST, YEAR_LAST
from core.evidence.figures import find_figures, years_in
from core.evidence.file_lines import File, FileLine, Frame
from core.evidence.letterhead import DATES_SOMETHING_ELSE, kinds_in, names_a_period
from core.evidence.names import MONTH_NAME

OF_ANOTHER_YEAR = re.compile(
    r"(?i)\b(?:(?:last|next|previous|prior|following|coming) year|year (?:before|earlier|after)"
    r"|ago|(?:up|down) from)\b"
)
_OF_ANOTHER_TIME = re.compile(
    rf"{OF_ANOTHER_YEAR.pattern}|\b(?:used to|previously|formerly|originally|at first|back then"
    r"|(?:last|next) (?:season|term|time|spring|summer|autumn|winter)|when we \w+ed|year ahead)\b"
)
_IN_PASSING = re.compile(
    r"(?i)\b(?:since|until|by|before|after|than|from|unlike|back|recently|last|previous|next|first"
    r"|compared|against|built|opened|joined|began|started"
    r"|as (?:agreed|in|reported|promised))\b(?: [\w-]+){0,4} $"
)
_LOOKS_BACK = re.compile(
    r"(?i)\b(?:(?:last|past|old) year(?!['’])|year (?:just|that has) \w+|year['’]s end)"
)
_TURNS_TO_A_YEAR = re.compile(r"(?:\S+ ){0,4}(?:19|20)\d\d\b|.*:$")
_SECOND_YEAR = re.compile(r"\A[/–-]\d\d\b")
_OPENS_A_DATELINE = re.compile(
    rf"(?i)(?:\w+, )?(?:\d|{MONTH_NAME}|spring|summer|autumn|winter|\w+day\b|dated?\b(?! of b)"
    r"|sent|issued|prepared|printed|signed|(?:letter|invoice|quot\w+|statement|issue) date)"
)
_EARLY_IN_THE_YEAR = re.compile(r"\b(?:Jan|Feb|Mar)")
_A_YEAR_OR_A_SEASON = re.compile(
    r"(?:[A-Z][a-z]+ |.*\b\d\d? [A-Z][a-z]{2} )?(?:19|20)\d\d\b(?! [A-Z])"
)


def line_dating(file: File, quoted: FileLine) -> FileLine | None:
    frame = file.frame_around(quoted, periods_in)
    headings = (one for one in frame.top if one.stands_alone)
    if any(_OF_ANOTHER_TIME.search(h.text) or (h.is_marked and years_in(h.text)) for h in headings):
        return None
    footer = (one for one in frame.bottom if not one.text.endswith((".", "!", "?")))
    alone = (*(one for one in frame.top if one.stands_alone), *footer)
    dated = [one for one in alone if periods_in(one.text) and not one.is_marked]
    title = next((one for one in dated if names_a_period(one.text)), None)
    line = title or _sentence_or_date(frame, dated)
    lead_up = (one for one in frame.above if one.paragraph == quoted.paragraph and one is not line)
    said = " ".join(one.text for one in (*lead_up, quoted))
    return None if years_in(said) or _OF_ANOTHER_TIME.search(said) else line


def periods_in(text: str) -> list[str]:
    """Such as "2024" and "2024/25", less any that it only mentions."""
    years = (one for one in find_figures(text) if one.is_year)
    own = (one for one in years if not _IN_PASSING.search(one.before))
    found = [one.text + "".join(_SECOND_YEAR.findall(one.after)) for one in own]
    return [] if found and DATES_SOMETHING_ELSE.search(text) else found


def _sentence_or_date(frame: Frame, dated: Sequence[FileLine]) -> FileLine | None:
    date = next((one for one in dated if _is_a_date(one.text)), None)
    opening = [one for one in frame.top if not one.stands_alone]
    line = next((one for one in opening if _tells_its_year(one.text, date)), None)
    if not line and not any(_LOOKS_BACK.search(one.text) for one in opening):
        line = date
    if not line:
        return None
    prose = (one.text for one in frame.above if not one.stands_alone)
    turns = (one for one in prose if _TURNS_TO_A_YEAR.match(one) and periods_in(one))
    return line if all(years_in(one) & years_in(line.text) for one in turns) else None


def _is_a_date(text: str) -> bool:
    """Its own, and no street number, standard or "Guarantee ends 3 May 2035"."""
    if not _OPENS_A_DATELINE.match(text):
        return False
    is_in_words = any(one["year"] for one in DATE.finditer(text)) or _A_YEAR_OR_A_SEASON.match(text)
    return bool(is_in_words or YEAR_FIRST.search(text) or YEAR_LAST.search(text))


def _tells_its_year(sentence: str, date: FileLine | None) -> bool:
    """As "the budget for 2025" does, or "how we fared in 2024" in a letter of the next January."""
    if not (periods := periods_in(sentence)):
        return False
    is_of_a_document = bool(kinds_in(sentence))
    if not date:
        return is_of_a_document
    lag = int(periods_in(date.text)[0][:4]) - int(periods[0][:4])
    looks_back = lag == 1 and _EARLY_IN_THE_YEAR.search(date.text)
    return bool(looks_back or (is_of_a_document and abs(lag) <= 1))
