"""Arithmetic on dates, for deadlines, notice periods and ages."""

from datetime import date, timedelta
from decimal import Decimal

from dateutil.relativedelta import relativedelta

_SATURDAY = 5


def add_days(start: date, days: Decimal) -> date:
    return start + timedelta(_whole(days))


def add_months(start: date, months: Decimal) -> date:
    """A month after 31 January is the last day of February."""
    return start + relativedelta(months=_whole(months))


def add_weekdays(start: date, days: Decimal) -> date:
    """Monday to Friday. Public holidays count too, as they differ from place to place."""
    step, left = timedelta(1 if days > 0 else -1), abs(_whole(days))
    weeks = max(left - 1, 0) // 5
    day, left = start + step * 7 * weeks, left - 5 * weeks
    while left:
        day += step
        left -= day.weekday() < _SATURDAY
    return day


def weekdays_between(first: date, second: date) -> Decimal:
    """Those after the earlier day, up to and including the later one."""
    first, second = sorted([first, second])
    weeks, rest = divmod((second - first).days, 7)
    more = sum((first.weekday() + n) % 7 < _SATURDAY for n in range(1, rest + 1))
    return Decimal(5 * weeks + more)


def months_between(first: date, second: date) -> Decimal:
    """Whole ones."""
    span = relativedelta(max(first, second), min(first, second))
    return Decimal(12 * span.years + span.months)


def years_between(first: date, second: date) -> Decimal:
    return months_between(first, second) // 12


def _whole(count: Decimal) -> int:
    if count != int(count):
        raise ValueError
    return int(count)
