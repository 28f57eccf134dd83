"""The numbers in a text, with their units, and whether two of them agree."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

_SMALL_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NUMBER_WORDS = (
    {word: value for value, word in enumerate(_SMALL_NUMBERS.split())}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
    | {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
)
_SCALES = {
    **dict.fromkeys(["hundred"], 10**2),
    **dict.fromkeys(["thousand", "k", "K", "mil"], 10**3),
    **dict.fromkeys(["万", "만"], 10**4),
    **dict.fromkeys(["million", "millions", "M", "mn", "millones", "millón", "Millionen"], 10**6),
    **dict.fromkeys(["milhões", "milhão", "milioni", "milione", "miljoen", "млн"], 10**6),
    **dict.fromkeys(["миллион"], 10**6),
    **dict.fromkeys(["亿", "億", "억"], 10**8),
    **dict.fromkeys(["milliard", "bilhões", "miliardi", "miljard", "млрд", "миллиард"], 10**9),
    **dict.fromkeys(["billion", "B", "bn", "mil millones", "milliards", "Milliarden"], 10**9),
    **dict.fromkeys(["trillion"], 10**12),
}
# spellings: (what it measures, size in that measure's base unit)
_UNIT_TABLE = {
    "%|percent|per cent|por ciento": ("percent", "1"),
    "mm|millimetres?|millimeters?": ("length", "0.001"),
    "cm|centimetres?|centimeters?": ("length", "0.01"),
    "m|metres?|meters?|metros?": ("length", "1"),
    "km|kilometres?|kilometers?|kilómetros?": ("length", "1000"),
    "ft|feet|foot": ("length", "0.3048"),
    "mi|miles?": ("length", "1609.344"),
    "g|grams?": ("mass", "0.001"),
    "kg|kilograms?": ("mass", "1"),
    "lbs?": ("mass", "0.45359237"),
    "tonnes?|tons?": ("mass", "1000"),
    "seconds?": ("time", "1"),
    "minutes?": ("time", "60"),
    "hours?": ("time", "3600"),
    "days?": ("time", "86400"),
    "weeks?": ("time", "604800"),
    "months?": ("time", "2629800"),
    "years?": ("time", "31557600"),
    "°\\s?C": ("celsius", "1"),
    "°\\s?F": ("fahrenheit", "1"),
    "\\$|dollars?|USD": ("dollars", "1"),
    "€|euros?|EUR": ("euros", "1"),
    "£|GBP": ("sterling", "1"),
}
_UNITS = [
    (re.compile(rf"[\s-]?(?:{spellings})(?![A-Za-z])"), measure, Decimal(size))
    for spellings, (measure, size) in _UNIT_TABLE.items()
]
_CURRENCIES = {"$": "dollars", "€": "euros", "£": "sterling"}
_TENS_AND_ONES = f"(?:{'|'.join(_TENS.split())})[- ](?:{'|'.join(_SMALL_NUMBERS.split()[1:10])})"
_FIGURE = re.compile(
    r"(?P<currency>[$€£]\s?)?"
    r"(?:(?<![A-Za-z\d])(?P<digits>\d{1,3}(?:[\u00a0\u202f]\d{3})+|\d+(?:[.,]\d+)*)"
    rf"|\b(?P<word>(?i:{_TENS_AND_ONES}|{'|'.join(_NUMBER_WORDS)}))\b)"
    rf"(?:\s?(?P<scale>{'|'.join(sorted(_SCALES, key=len, reverse=True))})(?![A-Za-z]))?"
)
_ABOVE = (
    r"(?<!no )more than|over|above|at least|exceed\w*|greater than|after|later than|upwards of"
    r"|no (?:less|fewer) than"
)
_BELOW = (
    r"(?<!no )(?:less|fewer) than|under|below|at most|up to|before|earlier than|prior to"
    r"|no more than"
)
_NEAR = r"about|around|roughly|approximately|nearly|almost|some|close to|~"
_HEDGE = re.compile(
    rf"(?:\b(?P<above>{_ABOVE})|\b(?P<below>{_BELOW})|(?<!\w)(?P<near>{_NEAR}))\s*(?:US)?$", re.I
)
_NEAR_SHARE = Decimal("0.1")

Hedge = Literal["above", "below", "near"]


@dataclass(frozen=True)
class Figure:
    text: str
    start: int
    readings: tuple[tuple[Decimal, Decimal], ...]
    """(value, size of its last digit). "1.500" has two readings, as languages differ."""
    measure: str | None
    unit_size: Decimal
    hedge: Hedge | None
    strict: bool
    """“More than 410” is false of 410, where “at least 410” is true."""
    spelled: bool

    @property
    def value(self) -> Decimal:
        return self.readings[0][0]

    @property
    def is_year(self) -> bool:
        return self.measure is None and re.fullmatch(r"1\d{3}|20\d\d", self.text) is not None

    def same_kind(self, other: "Figure") -> bool:
        return self.measure == other.measure and self.is_year == other.is_year

    def follows_from(self, source: "Figure") -> bool:
        """Whether this is the source's figure: as is, rounded, converted, or as a true bound."""
        if self.measure and source.measure and self.measure != source.measure:
            return False
        ratio = source.unit_size / self.unit_size if self.measure and source.measure else 1
        return any(
            self._admits(value, last_digit, theirs * ratio, source)
            for value, last_digit in self.readings
            for theirs, _ in source.readings
        )

    def _admits(self, value: Decimal, last_digit: Decimal, true: Decimal, source: "Figure") -> bool:
        if true == value:
            if self.strict:
                return self.hedge == source.hedge
            return {self.hedge, source.hedge} != {"above", "below"}
        if self.hedge and self.same_kind(source):
            if self.hedge == "near":
                return abs(true - value) <= (2 if self.is_year else _NEAR_SHARE * abs(true))
            low, high = (value, true) if self.hedge == "above" else (true, value)
            return low < high <= 10 * max(low, Decimal(1))
        return abs(true - value) <= min(last_digit / 2, _NEAR_SHARE * abs(true))


def find_figures(text: str) -> list[Figure]:
    figures = []
    for match in _FIGURE.finditer(text):
        scale, end = _SCALES.get(match["scale"], 1), match.end()
        measure, unit_size = _CURRENCIES.get((match["currency"] or " ")[0]), Decimal(1)
        for pattern, unit_measure, size in _UNITS:
            if unit := pattern.match(text, end):
                if measure and unit[0] == "m":  # "$5m" is five million.
                    scale, end = 10**6, unit.end()
                elif not measure:
                    measure, unit_size, end = unit_measure, size, unit.end()
                break
        # Only a temperature: elsewhere a dash is as likely a range, or a loss told in words.
        if measure in ("celsius", "fahrenheit") and re.search(
            r"(?<!\w)[-−]$", text[: match.start()]
        ):
            scale = -scale
        hedge = _HEDGE.search(text[max(0, match.start() - 20) : match.start()])
        for readings in _numbers(match):
            figures.append(
                Figure(
                    text=text[match.start() : end],
                    start=match.start(),
                    readings=tuple(
                        (value * scale, digit * abs(scale)) for value, digit in readings
                    ),
                    measure=measure,
                    unit_size=unit_size,
                    hedge=_hedge_name(hedge),
                    strict=hedge is not None and bool(re.match(r"(?i)\w+ than", hedge[0])),
                    spelled=match["word"] is not None and scale == 1,
                )
            )
    return figures


def _hedge_name(match: re.Match[str] | None) -> Hedge | None:
    if match is None:
        return None
    return "above" if match["above"] else "below" if match["below"] else "near"


def _numbers(match: re.Match[str]) -> list[list[tuple[Decimal, Decimal]]]:
    """The readings of each number in a match: "1.2.3" and "10,20,30" hold several."""
    if match["word"]:
        total = sum(_NUMBER_WORDS.get(part, 0) for part in re.split("[- ]", match["word"].lower()))
        return [[(Decimal(total), Decimal(1))]]
    digits = re.sub(r"\s", "", match["digits"])
    spellings = []
    if re.fullmatch(r"(?:\d{1,3}(?:,\d\d)*(?:,\d{3})+|\d+)(?:\.\d+)?", digits):
        spellings.append(digits.replace(",", ""))
    if re.fullmatch(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?", digits):
        spellings.append(digits.replace(".", "").replace(",", "."))
    if spellings:
        return [[_reading(spelling) for spelling in dict.fromkeys(spellings)]]
    return [[_reading(part)] for part in re.split("[.,]", digits)]


def _reading(number: str) -> tuple[Decimal, Decimal]:
    return Decimal(number), Decimal(10) ** -len(number.partition(".")[2])
