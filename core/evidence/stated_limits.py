"""In "29 orders were over $250", no row need hold the 250: code picked the rows by it."""

import re
from collections.abc import Sequence

from core.evidence.column_dates import PERIOD
from core.evidence.limit_phrases import LimitPhrase, find_periods, find_thresholds, size_of
from core.evidence.selections import Condition, read_selection
from core.records.evidence import Computation

_TIMES_FIVE = re.compile(r"[*/] ?5(?![\d.])|(?<![\d.])5 ?\*")
_WORKING_WEEK = re.compile(r"\b(?:five|5)(?:-day (?:working )?| working days (?:a|per) )week\b")


def without_limits(claim: str, computations: Sequence[Computation], question: str) -> str:
    """Only the asker's own limits, or a limit could carry any figure into the answer."""
    selections = (text for one in computations for text in one.selections)
    conditions = [one for text in selections for one in read_selection(text)]
    applied = [one for one in conditions if one.sign not in ("=", "!=")]
    for find, is_applied in ((find_periods, _is_period_of), (find_thresholds, _is_threshold_of)):
        asked = {one.bounds for one in find(question)} if applied else set()
        for phrase in reversed(list(find(claim))) if asked else []:
            if phrase.bounds in asked and is_applied(phrase, applied):
                claim = f"{claim[: phrase.start]}{claim[phrase.end :]}"
    for value in {one.value for one in conditions if one.sign == "!="}:
        claim = re.sub(rf"\b(?:not|excluding|except) {re.escape(value)}(?![\w-])", "", claim)
    return claim


def without_working_week(claim: str, computations: Sequence[Computation]) -> str:
    """No source need say "on a five-day week", where a sum multiplied weeks by five."""
    is_used = any(_TIMES_FIVE.search(one.expression) for one in computations)
    return _WORKING_WEEK.sub("week", claim) if is_used else claim


def _is_period_of(phrase: LimitPhrase, applied: Sequence[Condition]) -> bool:
    """Only the direction is compared, as "after March" is also "from 1 April"."""
    directions = {sign[0] for _, sign, value in applied if PERIOD.fullmatch(value)}
    return all(sign[0] in directions for sign, _ in phrase.bounds)


def _is_threshold_of(phrase: LimitPhrase, applied: Sequence[Condition]) -> bool:
    numbers = {(sign, size_of(value)) for _, sign, value in applied if "-" not in value}
    return all((sign, size_of(amount)) in numbers for sign, amount in phrase.bounds)
