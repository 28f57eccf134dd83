"""Times of day, whichever clock they are written by."""

import re
from collections.abc import Sequence
from typing import NamedTuple

# The "9" of "9 am", "9-11am" and "9 o'clock".
_AFTER_A_BARE_HOUR = r"(?: ?(?:[-–]|to) ?\d\d?(?:[:.]\d\d)?)? ?[ap]\.?m\b| o['’]clock"
_TIME = re.compile(
    r"(?i)(?<![£$€])(?<!\d[.:])\b"
    rf"(?P<digits>(?P<hour>\d\d?)(?:[:.h](?P<minutes>\d\d)(?!\d)|(?={_AFTER_A_BARE_HOUR})))"
    r"(?: ?(?P<half>[ap])\.?m\b)?"
    r"|\b(?P<word>noon|midday|midnight)\b"
)
_BARE_HOUR = re.compile(r"(\d\d?)(?: ?(?:h|Uhr))?")


class TimeOfDay(NamedTuple):
    text: str
    hours: frozenset[int]
    """Two, where "5:30" may be in the morning or the afternoon."""
    minutes: int

    def may_be(self, other: "TimeOfDay") -> bool:
        return self.minutes == other.minutes and bool(self.hours & other.hours)

    def as_meant_in(self, passages: Sequence[str]) -> "TimeOfDay":
        """Where the hours are "10:00 to 22:00", a "10:00" is in the morning."""
        alike = ([one for one in times_of_day(text) if self.may_be(one)] for text in passages)
        has_both = any(self in times and any(map(_is_by_24_hours, times)) for times in alike)
        if len(self.hours) == 1 or not has_both:
            return self
        return self._replace(hours=frozenset(hour for hour in self.hours if 1 <= hour <= 12))


def times_of_day(text: str) -> list[TimeOfDay]:
    return list(map(_read, _TIME.finditer(text)))


def times_meant(text: str) -> list[TimeOfDay]:
    """By text that stands for a time, so that a bare "8" is one."""
    hour = _BARE_HOUR.fullmatch(text)
    return times_of_day(f"{hour[1]}:00" if hour else text)


def sure_times(text: str) -> dict[tuple[int, int], TimeOfDay]:
    """By the span of their digits. With no colon, "am" or "pm", "5.30" may be any number."""
    return {
        one.span("digits"): _read(one)
        for one in _TIME.finditer(text)
        if one["half"] or ":" in one[0]
    }


def time_at(text: str, at: int) -> TimeOfDay | None:
    """The sure time whose digits are there."""
    return next((one for (start, end), one in sure_times(text).items() if start <= at < end), None)


def _read(time: re.Match[str]) -> TimeOfDay:
    if word := time["word"]:
        return TimeOfDay(word, frozenset([0 if word.lower() == "midnight" else 12]), 0)
    return TimeOfDay(time[0], _hours(time["hour"], time["half"]), int(time["minutes"] or 0))


def _is_by_24_hours(time: TimeOfDay) -> bool:
    return time.text[-1].isdecimal() and time.hours.isdisjoint(range(1, 13))


def _hours(written: str, half: str | None) -> frozenset[int]:
    hour = int(written)
    if half:
        return frozenset([hour % 12 + 12 * (half.lower() == "p")])
    is_on_either_clock = hour <= 12 and not written.startswith("0")
    return frozenset([hour, (hour + 12) % 24] if is_on_either_clock else [hour % 24])
