"""Signs that a claim has its source's words in the wrong places. None is definite."""

import re

from core.evidence.dates import DAY
from core.evidence.figures import find_figures
from core.evidence.names import MONTH_NAME, Mentions, find_names
from core.evidence.numerals import ORDINAL_ENDINGS
from core.evidence.slots import replaced_name_or_figure
from core.evidence.text import sentences, stem, terms
from core.evidence.vocabulary import alike

_DONE_BY = re.compile(
    r"\b((?:[a-z]+(?:, and |, | and )){0,3}[a-z]+(?= by)|starring)(?: by)? (?=[A-Z])"
)
_NAME = r"[A-Z][\w'’-]*(?: [A-Z][\w'’-]*)*"
_DOER = re.compile(rf"\b(?P<done>[a-z]+) by (?P<by>{_NAME})|^(?P<who>{_NAME}) (?P<did>[a-z]+) ")
# "4 to 9 May" and "May 4, 5 and 9" give several.
_DAYS = rf"{DAY}(?:(?: ?[-–/&] ?|, |,? (?:and|or|to|until|through) )(?:the )?{DAY})*"
_DAYS_OF_MONTH = (
    re.compile(rf"\b(?P<days>{_DAYS}) (?:of )?(?P<month>{MONTH_NAME})\b"),
    re.compile(rf"\b(?P<month>{MONTH_NAME}) (?:the )?(?P<days>{_DAYS})\b"),
)
_ON_A_DAY = re.compile(
    rf"\b[Oo]n (?:the )?(?:{DAY} (?:of )?(?:{MONTH_NAME})|(?:{MONTH_NAME}) {DAY})\b"
)
_RUNNER_UP = r"(?:second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|\d+(?:nd|rd|th))[ -]"
_SPAN = re.compile(r"\b[Ff]rom (?:[\w,]+ ){0,2}(\d{4}),? (?:to|until) (?:[\w,]+ ){0,2}(\d{4})\b")
_START_OR_END = re.compile(
    r"\b(?:(began|started|opened|premiered|joined)|ended|closed|finished|stopped|left)"
    r" (?:[\w,]+ ){0,3}?[io]n (?:[\w,]+ ){0,2}(\d{4})\b"
)


def find_swap(claim: str, source: str) -> str | None:
    """Why the source probably means something else by the same names and numbers."""
    if doer := _doer_of_another_deed(claim, source):
        return f"The quoted text names {doer} for something else."
    if month := _month_with_other_days(claim, source):
        return f"The quoted text gives another day in {month}."
    if noun := _otherwise_numbered(claim, source):
        return f"The quoted text is about another {noun}."
    if place := _lower_place(claim, source):
        return f"The quoted text says “{place}”."
    if figure := _share_from_a_count(claim, source) or _other_end_of_span(claim, source):
        return f"The quoted text gives {figure} for something else."
    if pair := replaced_name_or_figure(claim, source):
        return f"The quoted text is worded the same, but has {pair[1]} for {pair[0]}."
    return None


def _doer_of_another_deed(claim: str, source: str) -> str | None:
    """“Written by Finch” for “written by Marsh and produced by Finch”."""
    claimed = list(_DOER.finditer(claim))
    credits_given = _credits(source) if claimed else []
    source_terms = terms(source) if credits_given else []
    for found in claimed:
        deed, doer = alike(stem(found["done"] or found["did"])), found["by"] or found["who"]
        named = [bool(deed & deeds) for deeds, rest in credits_given if Mentions(rest).holds(doer)]
        # "… by Finch, who also wrote it" credits the deed a second time.
        told = sum(term in deed for term in source_terms)
        credited = sum(bool(deed & deeds) for deeds, _ in credits_given)
        if named and not any(named) and told == credited > 0:
            return doer
    return None


def _credits(source: str) -> list[tuple[set[str], str]]:
    """Each "written and directed by", with the text that follows it up to the next."""
    found = []
    for sentence in sentences(source):
        _, *parts = _DONE_BY.split(sentence)
        pairs = zip(parts[::2], parts[1::2], strict=True)
        found += [(set(terms(deeds)), rest) for deeds, rest in pairs if find_names(rest)]
    return found


def _month_with_other_days(claim: str, source: str) -> str | None:
    """“On 4 May” for “from 9 May to 4 June”."""
    claimed = _days(" ".join(_ON_A_DAY.findall(claim)))
    quoted = _days(source) if claimed else set()
    for month, day in claimed:
        if (month, day) not in quoted and any(month == other for other, _ in quoted):
            return month
    return None


def _days(text: str) -> set[tuple[str, int]]:
    return {
        (found["month"], int(day))
        for pattern in _DAYS_OF_MONTH
        for found in pattern.finditer(text)
        for day in re.findall(r"\d+", found["days"])
    }


def _otherwise_numbered(claim: str, source: str) -> str | None:
    """“The fifth season” for “Season 4” or “the debut season”."""
    for figure in find_figures(claim):
        noun = re.match(r" ([a-z]+)", figure.after)
        if not noun or not figure.spelled or not figure.text.endswith(ORDINAL_ENDINGS):
            continue
        is_numbered = re.search(rf"\b{noun[1]} \d\d?\b", source, re.I) or (
            figure.value > 1 and re.search(rf"\b(?:debut|inaugural) {noun[1]}\b", source)
        )
        if is_numbered and all(one.value != figure.value for one in find_figures(source)):
            return noun[1]
    return None


def _lower_place(claim: str, source: str) -> str | None:
    """“The longest river” for “the second longest river”."""
    for ranking in re.findall(r"(?<!of )\b[Tt]he ([a-z]{3,}est|best|worst|most \w+)\b", claim):
        places = re.findall(rf"\b{_RUNNER_UP}{ranking}\b", source)
        if places and len(places) == source.lower().count(ranking):
            return str(places[0])
    return None


def _share_from_a_count(claim: str, source: str) -> str | None:
    """“91%” for “88% of 91 reviews”."""
    shares = [one for one in find_figures(claim) if one.measure == "percent" and not one.hedge]
    quoted = find_figures(source) if shares else []
    if not any(one.measure == "percent" for one in quoted):
        return None
    for share in shares:
        origins = [one for one in quoted if share.follows_from(one)]
        if origins and all(
            not one.measure and re.match(r" [a-z]+s\b", one.after) for one in origins
        ):
            return origins[0].text
    return None


def _other_end_of_span(claim: str, source: str) -> str | None:
    """“Ended in 2015” for “from 2015 to 2018”."""
    for starts, year in _START_OR_END.findall(claim):
        other_ends = [last if starts else first for first, last in _SPAN.findall(source)]
        if year in other_ends and source.count(year) == 1:
            return str(year)
    return None
