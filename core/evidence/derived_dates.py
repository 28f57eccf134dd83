"""Dates that a writer may work out: "yesterday", "the year before", and the year to plan for."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

from core.evidence.clauses import PHRASE_BREAK, sentence_around
from core.evidence.dates import Day, days_in, has_day, with_whole_months
from core.evidence.figures import find_figures, years_in
from core.evidence.lists import titled_quote
from core.evidence.names import MONTH_NAME, MONTHS
from core.evidence.numerals import IN_WORDS, read_whole
from core.evidence.text import sentence_spans, terms
from core.records.evidence import Evidence

_FROM_THE_PAGE = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_DAY_AFTER = r"the (?:following|next) (?:day|morning)"
_DAY_BEFORE = r"(?P<back>the previous day|the day before(?=[,.]))"
_DAYS_APART = rf"(?:a|(?P<count>\d\d?|{IN_WORDS})) days? (?:later|(?P<earlier>earlier))"
_RELATIVE = re.compile(
    rf"(?i)\b(?:(?P<own>{'|'.join(_FROM_THE_PAGE)})|{_DAY_AFTER}|{_DAY_BEFORE}|{_DAYS_APART})\b"
)
# Not a "Due Date:".
_LETTERHEAD = r"(?:^\W*|\b(?:From|To|Subject):.{1,100}?\b)(?:Date|Sent|Published|Posted):.{6,30}"
_DIARY_HEADING = r"^\W*(?:\w+day,? )?\w+,? \w+,? \d{4}\W*$"
_DATELINE = re.compile(f"{_LETTERHEAD}|{_DIARY_HEADING}", re.MULTILINE)
_A_YEAR = r"\b(?:1\d|20)\d\d\b"
_A_STRETCH = r"(?i:(?:day|week|month|year)s?|later|ago|half|[a-z]+ty[ -]$)"
_ANOTHER_TIME = re.compile(rf"{_A_YEAR}|\b(?:{MONTH_NAME}|{_A_STRETCH})(?!\w)")
# "Today it carries 40,000 cars" and "orders are sent the next day" are of no one day.
_ALWAYS = re.compile(r"\b(?:is|are)\b")
_SHOULD = r"\b(?:should|ought to|needs? to)(?: [^.;]{0,100}? (?:or|and))?"
_PLAN = r"(?:budget|plan)(?: more| less| ahead)?"
_PLANNED_FOR = re.compile(rf"({_SHOULD} {_PLAN}) for (20\d\d)\b")
_OPENS_WITH_THE_YEAR = re.compile(rf"^For (20\d\d), ((?:\w+ ){{1,3}}should {_PLAN})(?=\.?$)")
# In "up 8% on the previous year", the figure is not of that year.
_YEAR_BEFORE = re.compile(
    r"(?i)(?<!than )(?<!\bon )(?<!with )(?<!\bto )(?<!from )(?<!over )"
    r"\bthe (?:(?:previous|prior) year|year before(?=,|\.| it | we ))"
)
_A_LEAP_YEAR, _A_COMMON_YEAR = 2000, 2001


def with_days_worked_out(claim: str, evidence: Sequence[Evidence]) -> list[Evidence]:
    """For code's checks: "yesterday (2 February 2026)", where the claim gives that day."""
    claim = with_whole_months(claim)
    if not days_in(claim) or _reuses_a_dates_number(claim, evidence):
        return list(evidence)
    return [_dated(claim, item, evidence[:at]) for at, item in enumerate(evidence)]


def with_year_before_worked_out(claim: str, item: Evidence) -> Evidence:
    """For code's checks: "the year before (2023)", if the line has one figure and no other."""
    phrase = _YEAR_BEFORE.search(item.quote)
    if not phrase or len(find_figures(item.quote.replace(phrase[0], ""))) != 1:
        return item
    above = f"{item.title}\n\n{item.passage.partition(item.quote)[0]}"
    years = {str(int(one) - 1) for one in years_in(above)}
    if len(years) != 1 or not years <= years_in(claim):
        return item
    quote = item.quote.replace(phrase[0], f"{phrase[0]} ({years.pop()})")
    passage = item.passage.replace(item.quote, quote)
    return item.model_copy(update={"quote": quote, "passage": passage})


def without_year_planned_for(advice: str, everything: str) -> str:
    """Less the year of "it should budget more for 2026", where the sources are of 2025."""

    def undated(plan: re.Match[str]) -> str:
        return plan[1] if re.search(rf"\b{int(plan[2]) - 1}\b", everything) else plan[0]

    return _PLANNED_FOR.sub(undated, _OPENS_WITH_THE_YEAR.sub(r"\2 for \1", advice))


def _reuses_a_dates_number(claim: str, evidence: Sequence[Evidence]) -> bool:
    """Once in the quote, "9 March" would bear out "9 pools" too."""
    days = days_in(claim)
    quoted, dated = map(find_figures, ("\n\n".join(map(titled_quote, evidence)), "; ".join(days)))
    beside = find_figures(re.sub("|".join(map(re.escape, days)), "", claim))
    unquoted = (one for one in beside if not any(map(one.follows_from, quoted)))
    return any(one.is_year or any(map(one.follows_from, dated)) for one in unquoted)


def _dated(claim: str, item: Evidence, earlier: Sequence[Evidence]) -> Evidence:
    above = item.passage.partition(item.quote)[0]
    if not above:  # The passage may have been cut between the two days.
        above = "".join(f"{one.quote}\n\n" for one in earlier if one.source_id == item.source_id)

    def dated(word: re.Match[str]) -> str:
        before = with_whole_months(above + item.quote[: word.start()])
        anchor = _dateline(before, item) if word["own"] else _last_dated(before, word[0])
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
    lead, rest = sentence_around(word.string, *word.span())
    lead = _DATELINE.sub("", lead)
    left = PHRASE_BREAK.split(lead)[-1]
    right = PHRASE_BREAK.split(rest if left.strip() else rest.lstrip(","))[0]
    is_a_name = word[0][0].isupper() and lead[-2:-1].isalpha()  # "USA Today"
    is_retold = word["own"] and re.search(_A_YEAR, lead)  # 'In 1998 he wrote: "I quit today".'
    is_of_another_time = any(map(_ANOTHER_TIME.search, (left, right)))
    if is_a_name or is_retold or is_of_another_time or _ALWAYS.search(left + right):
        return False
    before, _, after = claim.partition(written)
    nearest = [*reversed(terms(PHRASE_BREAK.split(before)[-1])), *terms(after)]
    quoted = set(terms(word.string))
    return next((one for one in nearest if one in quoted), "") in terms(f"{left} {right}")


def _dateline(before: str, item: Evidence) -> str:
    lines = [one for one in _DATELINE.findall(before) if days_in(one)]
    return lines[-1] if lines else (item.published or "").partition("T")[0]


def _last_dated(before: str, word: str) -> str:
    """Of this sentence and the one before it. Further back, another day may have come between."""
    (start, _), *_ = sentence_spans(before + word)[-2:]
    recent = before[start:]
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
