"""The units that code can compare, and so convert."""

import re
from decimal import Decimal
from typing import NamedTuple

from core.evidence.currencies import CURRENCIES

# spellings: (what it measures, size in that measure's base unit)
_UNIT_TABLE = {
    "%|percentage points?|percent|per cent|por ciento": ("percent", "1"),
    "bps?|basis points?": ("percent", "0.01"),
    "[µμ]m|microns?|microm(?:etre|eter)s?": ("length", "0.000001"),
    "mm|millimetres?|millimeters?": ("length", "0.001"),
    "cm|centimetres?|centimeters?": ("length", "0.01"),
    "m|metres?|meters?|metros?": ("length", "1"),
    "km|kilometres?|kilometers?|kilómetros?": ("length", "1000"),
    "ft|feet|foot": ("length", "0.3048"),
    "inch(?:es)?": ("length", "0.0254"),
    "yards?": ("length", "0.9144"),
    "mi|miles?": ("length", "1609.344"),
    "hectares?": ("area", "1"),
    "acres?": ("area", "0.40468564"),
    "mcg|[µμ]g|micrograms?": ("mass", "0.000000001"),
    "mg|milligrams?": ("mass", "0.000001"),
    "g|grams?": ("mass", "0.001"),
    "kg|kilograms?": ("mass", "1"),
    "lbs?": ("mass", "0.45359237"),
    "tonnes?|tons?": ("mass", "1000"),
    "m[lL]|millilit(?:re|er)s?": ("volume", "0.001"),
    "lit(?:re|er)s?": ("volume", "1"),
    "gallons?": ("volume", "3.785"),
    "seconds?": ("time", "1"),
    "minutes?": ("time", "60"),
    "hours?": ("time", "3600"),
    "days?": ("time", "86400"),
    "weeks?": ("time", "604800"),
    "months?": ("time", "2629800"),
    "years?": ("time", "31557600"),
    "°\\s?C": ("celsius", "1"),
    "°\\s?F": ("fahrenheit", "1"),
    "dB|decibels?": ("loudness", "1"),
    "dollars?": ("dollars", "1"),
    "euros?": ("euros", "1"),
    "cents?": ("cents", "1"),
    **{f"[{one.sign}]|{one.code}": (one.measure, "1") for one in CURRENCIES},
}
_PREFIXES = {"[kK]": "kilo", "M": "mega", "G": "giga", "T": "tera"}
# A watt-hour comes first, or its "watt" would be taken for the whole unit.
_PREFIXED = {"energy": ("Wh", "watt[ -]hour"), "power": ("W", "watt"), "data": ("B", "byte")}
_PREFIXED |= {"frequency": ("Hz", "hertz")}
_UNIT_TABLE |= {
    f"{letter}{sign}|{prefix}{word}s?": (measure, f"1e{3 * power}")
    for measure, (sign, word) in _PREFIXED.items()
    for power, (letter, prefix) in enumerate(_PREFIXES.items(), 1)
}
_UNITS = [
    (re.compile(rf"[\s-]?(?:{spellings})(?![A-Za-z])"), measure, Decimal(size))
    for spellings, (measure, size) in _UNIT_TABLE.items()
]


class Unit(NamedTuple):
    measure: str
    size: Decimal
    end: int


def unit_at(text: str, start: int) -> Unit | None:
    """The unit that follows a number which ends there."""
    for pattern, measure, size in _UNITS:
        if found := pattern.match(text, start):
            return Unit(measure, size, found.end())
    return None


def units_named(text: str) -> list[Unit]:
    """With or without a number, as in "How much is that in kg?"."""
    starts = (found.start() for found in re.finditer(r"(?<![^\W\d]|['’])[^\W\d]|°", text))
    return list(filter(None, (unit_at(text, start) for start in starts)))
