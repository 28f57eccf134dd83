"""Refusing a deadline that a model counts from the wrong day, or in the wrong direction."""

import re
from collections.abc import Sequence
from datetime import date

from core.calculator import CalculationError, Worked
from core.evidence.circumstances import circumstances
from core.evidence.dates import days_in, has_day, may_count_back, without_ends
from core.records.evidence import Evidence

# Only what starts a period: not "If I return it today, am I in time?".
_STARTS_TODAY = re.compile(
    r"(?i)\b(?:I|we) (?:order|buy|book|apply|join|start|sign up|give notice)(?: \w+){0,2} today\b"
)


def check_deadline(worked: Worked, quotes: Sequence[Evidence], question: str, today: date) -> None:
    """Raises CalculationError."""
    if not isinstance(worked.value, date) or len(set(worked.dates)) != 1:
        return
    start, rule = worked.dates[0], " ".join(item.quote for item in quotes)
    starts, day = without_ends(question), {(start.year, start.month, start.day)}
    if start == today:
        is_asked = has_day(question, day) or _STARTS_TODAY.search(circumstances(question))
        if days_in(starts) and not is_asked:
            raise CalculationError("The calculation starts from today, not from the day given")
    elif worked.value < start and not may_count_back(rule):
        is_an_end = not starts or (has_day(question, day) and not has_day(starts, day))
        if not is_an_end:
            raise CalculationError("The calculation counts back, where the source counts onward")
