"""Refusing a deadline that a model counts from the wrong day, or in the wrong direction."""

import re
from collections.abc import Sequence
from datetime import date

from core.calculator import CalculationError, Worked
from core.evidence.circumstances import circumstances
from core.evidence.dates import counts_onward, days_in, gives_a_start, has_day
from core.records.evidence import Evidence

# Not "If I got it on 3 May, can I return it today?".
_ACTS_TODAY = re.compile(r"(?i)(?:\bI|\bwe|\bit)(?: (?!can |to |still )[a-z]+){1,4} today\b")


def check_deadline(worked: Worked, quotes: Sequence[Evidence], question: str, today: date) -> None:
    """Raises CalculationError."""
    if not isinstance(worked.value, date) or len(set(worked.dates)) != 1:
        return
    start, rule = worked.dates[0], " ".join(item.quote for item in quotes)
    if not gives_a_start(question):
        return
    if start == today:
        if days_in(question) and not _starts_today(question, today):
            raise CalculationError("The calculation starts from today, not from the day given")
    elif worked.value < start and counts_onward(rule):
        raise CalculationError("The calculation counts back, where the source counts onward")


def _starts_today(question: str, today: date) -> bool:
    is_named = has_day(question, {(today.year, today.month, today.day)})
    return is_named or _ACTS_TODAY.search(circumstances(question)) is not None
