"""Refusing a deadline that a model counts from the wrong day, or in the wrong direction."""

from collections.abc import Sequence
from datetime import date

from core.calculator import CalculationError, Worked
from core.evidence.dates import counts_onward, days_in, has_day
from core.records.evidence import Evidence


def check_deadline(worked: Worked, quotes: Sequence[Evidence], question: str, today: date) -> None:
    """Raises CalculationError."""
    if not isinstance(worked.value, date) or len(set(worked.dates)) != 1:
        return
    start, rule = worked.dates[0], " ".join(item.quote for item in quotes)
    if start == today:
        if days_in(question) and not has_day(question, {(today.year, today.month, today.day)}):
            raise CalculationError("The calculation starts from today, not from the day given")
    elif worked.value < start and counts_onward(rule):
        raise CalculationError("The calculation counts back, where the source counts onward")
