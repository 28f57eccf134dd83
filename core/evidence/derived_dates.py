"""Dates that a writer may work out: a dated page's "yesterday", and the year to plan for."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

from core.evidence.clauses import PHRASE_BREAK
from core.evidence.dates import Day, days_in, has_day, with_whole_months
from core.evidence.names import MONTH_NAME, MONTHS
from core.evidence.numerals import IN_WORDS, read_whole
from core.evidence.text import sentences, terms
from core.records.evidence import Evidence

_FROM_THE_PAGE = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_RELATIVE = re.compile(
    rf"\b(?:(?P<own>{'|'.join(_FROM_THE_PAGE)})"
    r"|the (?:following|next) (?:day|morning)|(?P<back>the previous day|the day before(?=[,.]))"
    rf"|(?:a|(?P<count>\d\d?|{IN_WORDS})) days? (?:later|(?P<earlier>earlier)))\b",
    re.IGNORECASE,
)
# In a letter's head, or on a line of its own above a diary's entry. Not a "Due Date:".
_DATELINE = re.compile(
    r"(?:^\W*|\b(?:From|To|Subject):.{1,100}?\b)(?:Date|Sent|Published|Posted):.{6,30}"
    r"|^\W*(?:\w+day,? )?\w+,? \w+,? \d{4}\W*$",
    re.M,
)
_A_YEAR = r"\b(?:1\d|20)\d\d\b"
_ANOTHER_TIME = re.compile(
    rf"{_A_YEAR}|\b(?:{MONTH_NAME}|(?i:(?:day|week|month|year)s?|later|ago|half|[a-z]+ty[ -]$))"
    r"(?!\w)"
)
# "Today it carries 40,000 cars" and "orders are sent the next day" are of no one day.
_ALWAYS = re.compile(r"\b(?:is|are)\b")
_A_PLAN = r"(?:budget|plan)(?: more| less| ahead)?"
_PLANNED_FOR = re.compile(
    rf"(\b(?:should|ought to|needs? to)(?: [^.;]{{0,100}}? (?:or|and))? {_A_PLAN}) for (20\d\d)\b"
)
_OPENS_WITH_THE_YEAR = re.compile(rf"^For (20\d\d), ((?:\w+ ){{1,3}}should {_A_PLAN})(?=\.?$)")
_A_LEAP_YEAR, _A_COMMON_YEAR = 2000, 2001


def with_days_worked_out(claim: str, evidence: Sequence[Evidence]) -> list[Evidence]:
    """For code's checks: "yesterday (2 February 2026)", where the claim gives that day."""
    claim = with_whole_months(claim)
    if not days_in(claim):
        return list(evidence)
    return [_dated(claim, item, evidence[:at]) for at, item in enumerate(evidence)]


def without_year_planned_for(advice: str, everything: str) -> str:
    """Less the year of "it should budget more for 2026", where the sources are of 2025."""

    def undated(plan: re.Match[str]) -> str:
        return plan[1] if re.search(rf"\b{int(plan[2]) - 1}\b", everything) else plan[0]

    return _PLANNED_FOR.sub(undated, _OPENS_WITH_THE_YEAR.sub(r"\2 for \1", advice))


def _dated(claim: str, item: Evidence, earlier: Sequence[Evidence]) -> Evidence:
    above = item.passage.partition(item.quote)[0]
    if not above:  # The passage may have been cut between the two days.
        above = "".join(f"{one.quote}\n\n" for one in earlier if one.source_id == item.source_id)

    def dated(word: re.Match[str]) -> str:
        before = with_whole_months(above + item.quote[: word.start()])
        anchor = _dateline(before, item) if word["own"] else _last_dated(before)
        day = _moved(anchor, _days_from(word))
        if not (day and _dates_the_same_event(claim, day, word)):
            return word[0]
        return f"{word[0]} ({day[2]} {MONTHS[day[1] - 1].title()} {day[0] or ''})"

    quote = _RELATIVE.sub(dated, item.quote)
    passage = item.passage.replace(item.quote, quote)
    return item.model_copy(update={"quote": quote, "passage": passage})


def _dates_the_same_event(claim: str, day: Day, word: re.Match[str]) -> bool:
    """In "It shut yesterday and reopens tomorrow", each day is only for the verb beside it."""
    written = next((text for text in days_in(claim) if has_day(text, {day})), "")
    if not written:
        return False
    lead = sentences(f"{_DATELINE.sub('', word.string[: word.start()])}X")[-1][:-1]
    rest = sentences(f"X{word.string[word.end() :]}")[0][1:]
    left = PHRASE_BREAK.split(lead)[-1]
    right = PHRASE_BREAK.split(rest if left.strip() else rest.lstrip(","))[0]
    is_a_name = word[0][0].isupper() and lead[-2:-1].isalpha()  # "USA Today"
    is_retold = word["own"] and re.search(_A_YEAR, lead)  # 'In 1998 he wrote: "I quit today".'
    if is_a_name or is_retold:
        return False
    if _ANOTHER_TIME.search(left) or _ANOTHER_TIME.search(right) or _ALWAYS.search(left + right):
        return False
    before, _, after = claim.partition(written)
    nearest = [*reversed(terms(PHRASE_BREAK.split(before)[-1])), *terms(after)]
    quoted = set(terms(word.string))
    return next((one for one in nearest if one in quoted), "") in terms(f"{left} {right}")


def _dateline(before: str, item: Evidence) -> str:
    lines = [one for one in _DATELINE.findall(before) if days_in(one)]
    return lines[-1] if lines else (item.published or "").partition("T")[0]


def _last_dated(before: str) -> str:
    """Of this sentence and the one before it. Further back, another day may have come between."""
    recent = " ".join(sentences(f"{before}X")[-2:]).removesuffix("X")
    days = days_in(recent)
    if len(days) != 1:
        return ""
    [day] = days
    return "" if _ANOTHER_TIME.search(recent.partition(day)[2]) else day


def _days_from(word: re.Match[str]) -> int:
    if word["own"]:
        return _FROM_THE_PAGE[word["own"].lower()]
    count = read_whole(word["count"]) if word["count"] else 1
    return -count if word["back"] or word["earlier"] else count


def _moved(anchor: str, days: int) -> Day | None:
    """From the one day that the anchor gives."""
    starts = set()
    for year, month, day in (one for readings in days_in(anchor).values() for one in readings):
        for supposed in (_A_LEAP_YEAR, _A_COMMON_YEAR):
            with suppress(ValueError, OverflowError):
                moved = date(year or supposed, month, day) + timedelta(days)
                starts.add((year and moved.year, moved.month, moved.day))
    return starts.pop() if len(starts) == 1 else None
