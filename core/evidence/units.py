"""The units that code can compare, and so convert."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

# spellings: (what it measures, size in that measure's base unit)
_UNIT_TABLE = {
    "%|percentage points?|percent|per cent|pct|por ciento|Prozent": ("percent", "1"),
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
    "[kK]g|KG|kilograms?": ("mass", "1"),
    "lbs?": ("mass", "0.45359237"),
    "tonnes?|tons?": ("mass", "1000"),
    "m[lL]|millilit(?:re|er)s?": ("volume", "0.001"),
    "lit(?:re|er)s?|L(?![-&'’.]\\w)": ("volume", "1"),
    "gallons?": ("volume", "3.785"),
    "ms|milliseconds?": ("time", "0.001"),
    "seconds?|secs?": ("time", "1"),
    "minutes?|mins?": ("time", "60"),
    "hours?|hrs?": ("time", "3600"),
    "days?": ("time", "86400"),
    "weeks?": ("time", "604800"),
    "months?": ("time", "2629800"),
    "years?": ("time", "31557600"),
    "[°º]\\s?C|℃": ("celsius", "1"),
    "[°º]\\s?F|℉": ("fahrenheit", "1"),
    "dB|decibels?": ("loudness", "1"),
    "mAh": ("charge", "0.001"),
    "Ah": ("charge", "1"),
    "Wh|watt[ -]hours?": ("energy", "1"),
    r"W(?!\d)|[Ww]atts?": ("power", "1"),
    "cents?|¢": ("cents", "1"),
}
_PREFIXES = {"[kK]": "kilo", "M": "mega", "G": "giga", "T": "tera"}
# A watt-hour comes first, or its "watt" would be taken for the whole unit.
_PREFIXED = {"energy": ("Wh", "watt[ -]hour"), "power": ("W", "watt"), "data": ("B", "byte")}
_PREFIXED |= {"frequency": ("Hz", "hertz"), "data rate": ("(?:bps|b/s|bit/s|b)", "bit")}
_UNIT_TABLE |= {
    f"{letter}{sign}|{prefix}{word}s?": (measure, f"1e{3 * power}")
    for measure, (sign, word) in _PREFIXED.items()
    for power, (letter, prefix) in enumerate(_PREFIXES.items(), 1)
}
# Each may be something else, or is of more than one size. So none is ever held against a claim.
_POSSIBLE_UNITS = {
    "pounds?": [("mass", "0.45359237")],
    "oz|ounces?": [("mass", "0.028349523"), ("volume", "0.0295735")],
    r"fl\.? ?oz|fluid ounces?": [("volume", "0.0295735"), ("volume", "0.0284131")],
    "tons?": [("mass", "907.18474"), ("mass", "1016.0469")],
    "t|metric tons?": [("mass", "1000")],
    "kt": [("mass", "1e6")],
    "Mt": [("mass", "1e9")],
    "Gt": [("mass", "1e12")],
    "gal(?:lons?)?": [("volume", "3.785"), ("volume", "4.546")],
    "l": [("volume", "1")],
    "cl": [("volume", "0.01")],
    r"in|[\"”″]": [("length", "0.0254")],
    "['’′]": [("length", "0.3048")],
    "mph": [("length", "1609.344")],
    "kph": [("length", "1000")],
    r"m[²2]|sq\.? ?m|square met(?:re|er)s?": [("area", "0.0001")],
    r"km[²2]|sq\.? ?km|square kilomet(?:re|er)s?": [("area", "100")],
    r"ft[²2]|sq\.? ?ft|square f(?:ee|oo)t": [("area", "0.000009290304")],
    r"mi[²2]|sq\.? ?mi|square miles?": [("area", "258.9988")],
    "ha": [("area", "1")],
    "h": [("time", "3600")],
    "(?<=\\d)m": [("time", "60")],
    r"(?<!\d0)s": [("time", "1")],
    "pp|ppts?|points?": [("percent", "1")],
    "bps|bit/s|bits? per second": [("data rate", "1")],
    "[kK]b": [("data", "1e3")],
    "Mb": [("data", "1e6")],
    "Gb": [("data", "1e9")],
    "Tb": [("data", "1e12")],
    "GB": [("data", "1.024e9")],
    "TB": [("data", "1.024e12")],
    "cents?|¢|ct|c": [("dollars", "0.01"), ("euros", "0.01")],
    "p|pence": [("sterling", "0.01")],
}


def _any_of(spellings: Iterable[str]) -> re.Pattern[str]:
    """The number of the group that matches tells which."""
    return re.compile(rf"[\s-]?(?:{'|'.join(f'({one})' for one in spellings)})(?![A-Za-z])")


_UNIT, _UNITS = _any_of(_UNIT_TABLE), list(_UNIT_TABLE.values())
_POSSIBLE_UNIT, _POSSIBILITIES = _any_of(_POSSIBLE_UNITS), list(_POSSIBLE_UNITS.values())


class Unit(NamedTuple):
    measure: str
    size: Decimal
    end: int


def unit_at(text: str, start: int) -> Unit | None:
    """The unit that follows a number which ends there."""
    found = _UNIT.match(text, start)
    if not (found and found.lastindex):
        return None
    measure, size = _UNITS[found.lastindex - 1]
    return Unit(measure, Decimal(size), found.end())


def possible_units_at(text: str, start: int) -> list[Unit]:
    """Those that may follow it, besides any that surely does."""
    found = _POSSIBLE_UNIT.match(text, start)
    if not (found and found.lastindex):
        return []
    possible = _POSSIBILITIES[found.lastindex - 1]
    return [Unit(measure, Decimal(size), found.end()) for measure, size in possible]


def units_named(text: str) -> list[Unit]:
    """With or without a number, as in "How much is that in kg?"."""
    starts = (found.start() for found in re.finditer(r"(?<![^\W\d]|['’])[^\W\d]|°", text))
    return list(filter(None, (unit_at(text, start) for start in starts)))
