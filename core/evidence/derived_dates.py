"""Dates that a writer may work out: a dated page's "yesterday", and the year to plan for."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

from core.evidence.clauses import clause_around
from core.evidence.dates import Day, days_in, has_day, with_whole_months
from core.evidence.names import MONTHS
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
# In a letter's head, or on a line of its own above a diary's entry.
_DATELINE = re.compile(
    r"\b(?:Date|Sent|Published|Posted):.{6,30}|^\W*(?:\w+day,? )?\w+,? \w+,? \d{4}\W*$", re.M
)
_ADVISES = re.compile(
    r"(?i)\b(?:should|ought to|recommend|consider|needs? to)\b"
    r"(?!.* (?:is|are|was|were|will|as|since|because)\b)"
)
_PLANNED_FOR = re.compile(r"(?<=\b[Ff]or )20\d\d\b|\b20\d\d(?= (?:budget|plan)\b)")
_A_LEAP_YEAR = 2000


def with_days_worked_out(claim: str, evidence: Sequence[Evidence]) -> list[Evidence]:
    """For code's checks: "yesterday (2 February 2026)", where the claim gives that day."""
    claim = with_whole_months(claim)
    if not days_in(claim):
        return list(evidence)
    return [_dated(claim, item, evidence[:at]) for at, item in enumerate(evidence)]


def without_year_planned_for(advice: str, everything: str) -> str:
    """Less the year of "it should budget more for 2026", where the sources are of 2025."""
    for year in reversed(list(_PLANNED_FOR.finditer(advice))):
        before, after = clause_around(advice, *year.span())
        is_advice = _ADVISES.search(after if before == "For " else before)
        if is_advice and re.search(rf"\b{int(year[0]) - 1}\b", everything):
            advice = advice[: year.start()] + advice[year.end() :]
    return advice


def _dated(claim: str, item: Evidence, earlier: Sequence[Evidence]) -> Evidence:
    above = item.passage.partition(item.quote)[0]
    if not above:  # The passage may have been cut between the two days.
        above = "".join(f"{one.quote}\n\n" for one in earlier if one.source_id == item.source_id)

    def dated(word: re.Match[str]) -> str:
        before = with_whole_months(above + item.quote[: word.start()])
        anchor = _dateline(before, item) if word["own"] else _last_dated(before)
        day = _moved(anchor, _days_from(word))
        # The day goes with what happened then, and not with what it is counted from.
        told = next((one for one in sentences(item.quote) if word[0] in one), item.quote)
        is_of_it = set(terms(claim)) & set(terms(told)) - set(terms(anchor))
        if not (day and is_of_it and has_day(claim, {day})):
            return word[0]
        return f"{word[0]} ({day[2]} {MONTHS[day[1] - 1].title()} {day[0] or ''})"

    quote = _RELATIVE.sub(dated, item.quote)
    passage = item.passage.replace(item.quote, quote)
    return item.model_copy(update={"quote": quote, "passage": passage})


def _dateline(before: str, item: Evidence) -> str:
    lines = [one for one in _DATELINE.findall(before) if days_in(one)]
    return lines[-1] if lines else (item.published or "").partition("T")[0]


def _last_dated(before: str) -> str:
    """Of this sentence and the one before it. Further back, another day may have come between."""
    return next((one for one in reversed(sentences(f"{before}X")[-2:]) if days_in(one)), "")


def _days_from(word: re.Match[str]) -> int:
    if word["own"]:
        return _FROM_THE_PAGE[word["own"].lower()]
    count = read_whole(word["count"]) if word["count"] else 1
    return -count if word["back"] or word["earlier"] else count


def _moved(anchor: str, days: int) -> Day | None:
    """From the one day that the anchor gives."""
    starts = set()
    for year, month, day in (one for readings in days_in(anchor).values() for one in readings):
        with suppress(ValueError, OverflowError):
            moved = date(year or _A_LEAP_YEAR, month, day) + timedelta(days)
            starts.add((year and moved.year, moved.month, moved.day))
    return starts.pop() if len(starts) == 1 else None
