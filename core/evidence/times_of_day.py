"""Times of day, whichever clock they are written by."""

import re
from typing import NamedTuple

_TIME = re.compile(
    r"(?i)(?<![\d.,:£$€])\b(\d\d?)(?:[:.h](\d\d)(?!\d)|(?= ?[ap]\.?m\b| o['’]clock))"
    r"(?: ?([ap])\.?m\b)?"
)


class TimeOfDay(NamedTuple):
    text: str
    hours: frozenset[int]
    """Two, where "5:30" may be in the morning or the afternoon."""
    minutes: int

    def may_be(self, other: "TimeOfDay") -> bool:
        return self.minutes == other.minutes and bool(self.hours & other.hours)


def times_of_day(text: str) -> list[TimeOfDay]:
    return [
        TimeOfDay(one[0], _hours(int(one[1]), one[3]), int(one[2] or 0))
        for one in _TIME.finditer(text)
    ]


def _hours(hour: int, half: str | None) -> frozenset[int]:
    if half:
        return frozenset([hour % 12 + 12 * (half.lower() == "p")])
    return frozenset([hour, (hour + 12) % 24] if 1 <= hour <= 12 else [hour % 24])
