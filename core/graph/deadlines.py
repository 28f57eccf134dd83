"""Refusing a deadline that a model counts from the wrong day, or in the wrong direction."""

import re
from collections.abc import Sequence
from datetime import date

from core.calculator import CalculationError, Worked
from core.evidence.dates import days_in, has_day
from core.records.evidence import Evidence

_ONWARD = re.compile(r"\bwithin [^.]{0,30}?(?:day|week|month|year)s? (?:of|after|from)\b")
_BACK = re.compile(r"\b(?:before|prior|notice|advance|ago)\b")


def check_deadline(worked: Worked, quotes: Sequence[Evidence], question: str, today: date) -> None:
    """Raises CalculationError."""
    if not isinstance(worked.value, date) or len(set(worked.dates)) != 1:
        return
    start, rule = worked.dates[0], " ".join(item.quote for item in quotes)
    if start == today:
        if days_in(question) and not has_day(question, {(today.year, today.month, today.day)}):
            raise CalculationError("The calculation starts from today, not from the day given")
    elif worked.value < start and _ONWARD.search(rule) and not _BACK.search(rule):
        raise CalculationError("The calculation counts back, where the source counts onward")
