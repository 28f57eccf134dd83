"""Times of day, whichever clock they are written by."""

import re
from typing import NamedTuple

# The "9" of "9 am", "9-11am" and "9 o'clock".
_AFTER_A_BARE_HOUR = r"(?: ?(?:[-–]|to) ?\d\d?(?:[:.]\d\d)?)? ?[ap]\.?m\b| o['’]clock"
_TIME = re.compile(
    rf"(?i)(?<![.:£$€])\b(\d\d?)(?:[:.h](\d\d)(?!\d)|(?={_AFTER_A_BARE_HOUR}))(?: ?([ap])\.?m\b)?"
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
        TimeOfDay(one[0], _hours(one[1], one[3]), int(one[2] or 0)) for one in _TIME.finditer(text)
    ]


def times_meant(text: str) -> list[TimeOfDay]:
    """By text that stands for a time, so that a bare "8" is one."""
    return times_of_day(f"{text}:00" if text.isdecimal() else text)


def _hours(written: str, half: str | None) -> frozenset[int]:
    hour = int(written)
    if half:
        return frozenset([hour % 12 + 12 * (half.lower() == "p")])
    is_on_either_clock = hour <= 12 and not written.startswith("0")
    return frozenset([hour, (hour + 12) % 24] if is_on_either_clock else [hour % 24])
