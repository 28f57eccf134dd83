"""Whether a figure is given for the year or quarter that the source gives it for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.text import sentences

_QUARTERS = ("first", "second", "third", "fourth")
_YEAR = re.compile(r"(?<!the )(?<![\d$€£.,–/-])(?:1[89]|20)\d\d\b(?![–/-]|[.,]\d)")
_QUARTER = re.compile(rf"\bQ[1-4]\b|\b(?:{'|'.join(_QUARTERS)})[ -]quarter\b", re.I)
_OTHER_CLAUSE = r"and|but|or|from|to|than|that|which|when|while|after|before|since|over"
_OTHER_CLAUSE += r"|was|were|is|are|has|have|had"
_PLAIN_WORD = rf"(?!(?:{_OTHER_CLAUSE})\b)[A-Za-z]\w* "
# What stands between them in "$4 million of sales in fiscal 2025" and "$4 million (2025)".
_TIES = re.compile(rf" (?:(?:{_PLAIN_WORD}){{0,3}}(?:in|for|during) (?:\w+ ){{0,4}}(?:FY)?|\()")
_STATES = re.compile(r"(?:\b(?:was|were|is|are|of|at|to|had|reached|totall?ed|reported)|:) $")
_LOOKS_ELSEWHERE = re.compile(
    r"\b(?:previous\w*|prior|earlier|later|last|next|before|after|since|until|by|ago|than|from"
    r"|compared|versus|against|record|forecast\w*|expect\w*|target\w*)\b",
    re.I,
)


class _Dated(NamedTuple):
    figure: Figure
    period: str


def wrong_period(claim: str, quotes: str) -> str | None:
    """Catches "$43m in 2025", of a source that says "$48m in 2025, up from $43m in 2024"."""
    for kind in (_YEAR, _QUARTER):
        if not (claimed := list(_dated(claim, kind))):
            continue
        quoted = [one for sentence in sentences(quotes) for one in _dated(sentence, kind)]
        figures = find_figures(quotes)
        for figure, period in claimed:
            owners = [one for one in quoted if figure.follows_from(one.figure)]
            is_always_dated = len(owners) == sum(map(figure.follows_from, figures))
            if not owners or not is_always_dated or any(one.period == period for one in owners):
                continue
            for rival in quoted:
                if rival.period == period and any(_are_a_series(rival, one) for one in owners):
                    return (
                        f"The quoted text gives {figure.text} for {owners[0].period}, "
                        f"and {rival.figure.text} for {period}."
                    )
    return None


def _are_a_series(one: _Dated, other: _Dated) -> bool:
    ours, theirs = one.figure, other.figure
    return ours.found_in == theirs.found_in and ours.same_kind(theirs)


def _dated(sentence: str, kind: re.Pattern[str]) -> Iterator[_Dated]:
    """Each figure with the period right after it, or else with the only one that is left."""
    periods = list(kind.finditer(sentence))
    figures = [one for one in find_figures(sentence) if _is_an_amount(one)] if periods else []
    untied, free = [], list(periods)
    for figure in figures:
        after = next((one for one in periods if one.start() >= figure.end), None)
        if after and after in free and _is_tied(figure, after, figures, alone=len(periods) == 1):
            free.remove(after)
            yield _Dated(figure, _named(after[0]))
        else:
            untied.append(figure)
    for figure in untied if len(free) == 1 else ():
        before = without_figures(sentence, figures)[: figure.start]
        is_stated = _STATES.search(before) and not _LOOKS_ELSEWHERE.search(before)
        if is_stated and free[0].end() <= figure.start and len(untied) == 1:
            yield _Dated(figure, _named(free[0][0]))


def _is_tied(figure: Figure, period: re.Match[str], figures: list[Figure], alone: bool) -> bool:
    if any(figure.end <= other.start < period.start() for other in figures):
        return False
    # "Sales rose from $43m in 2025" may date the rise.
    if alone and re.search(r"\b(?:from|than|on|by) $", figure.before):
        return False
    return _TIES.fullmatch(figure.found_in, figure.end, period.start()) is not None


def _is_an_amount(figure: Figure) -> bool:
    is_small = not figure.measure and figure.value <= 31  # A day, a rank, or a quarter's number.
    return not (figure.is_year or is_small or figure.is_one_sided)


def _named(period: str) -> str:
    word = re.split("[ -]", period.lower())[0]
    return f"Q{_QUARTERS.index(word) + 1}" if word in _QUARTERS else period.upper()
