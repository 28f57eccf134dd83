"""A workbook's cell as the text that a person sees in it."""

import re
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Decimal

_CURRENCY = re.compile(r"\[\$([^-\]]*)[^\]]*\]")
# Colours, conditions, padding and fill.
_UNSEEN = re.compile(r"\[[^\]]*\]|[_*].")
_NUMBER = re.compile(r'((?:"[^"]*"|[^#0?"])*)([#0,]*[#0])(?:\.([0#]+))?((?:"[^"]*"|[^#0?",/])*)')


def shown(value: object, number_format: str = "") -> str:
    """Dates are always written year first, which no reader can mistake."""
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date | time):
        return value.isoformat().replace("T", " ")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(value, number_format)
    return "" if value is None else str(value)


def _number(value: float, number_format: str) -> str:
    # A negative number keeps its minus sign, even where the sheet shows it in red or in brackets.
    pattern = _UNSEEN.sub("", _CURRENCY.sub(r'"\1"', number_format)).split(";")[0]
    parts = _NUMBER.fullmatch(pattern)
    if parts is None or not abs(value) < 1e15:
        return f"{value:.15g}"
    before, whole, decimals, after = parts.groups("")
    number = Decimal(f"{abs(value):.15g}") * (100 if "%" in re.sub('".*"', "", after) else 1)
    number = number.quantize(Decimal(10) ** -min(len(decimals), 10), ROUND_HALF_UP)
    digits = f"{number:,f}" if "," in whole else f"{number:0{whole.count('0')}f}"
    text = re.sub(r'["\\]', "", f"{before}{digits}{after}").strip()
    return f"-{text}" if value < 0 and number else text
