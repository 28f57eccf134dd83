"""Numbers as they are written, in digits or in English words."""

import re
import unicodedata
from decimal import Decimal

from core.evidence.scales import SCALE_NAME, SCALE_NAMES, SCALES

Reading = tuple[Decimal, Decimal]
"""A value, and the size of its last digit."""

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_ORDINALS = [
    *"first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(),  # noqa: SIM905
    *(f"{teen}th" for teen in _SMALL[13:]),
]
_VALUES = (
    {word: value for value, word in enumerate(_SMALL)}
    | {word: value for value, word in enumerate(_ORDINALS, 1)}
    | {word: 10 * value for value, word in enumerate(_TENS, 2)}
    | {f"{word[:-1]}ieth": 10 * value for value, word in enumerate(_TENS, 2)}
)
_MULTIPLES = {"dozen": 12} | {word: SCALES[word] for word in ("hundred", *SCALE_NAMES.values())}

_ANY_TENS = f"(?:{'|'.join(_TENS)})"
_UNDER_A_HUNDRED = (
    # "The thirty-second" is a place in line, but in "a thirty-second advert" it is a time.
    rf"(?:(?<=the ){_ANY_TENS}-second|{_ANY_TENS}-(?!second)(?:{'|'.join(_ORDINALS[:9])})"
    rf"|{_ANY_TENS}[- ](?:{'|'.join(_SMALL[1:10])})|{'|'.join(_VALUES)})\b"
)
_LARGE = rf"(?:{SCALE_NAME})\b"
# "Between two hundred and three hundred" is two numbers.
_REST = rf"(?: and)? {_UNDER_A_HUNDRED}(?![- ]hundred)"
_UNDER_A_THOUSAND = (
    rf"(?:(?:a|{_UNDER_A_HUNDRED})[- ]hundred\b(?:{_REST})?|{_UNDER_A_HUNDRED}(?: and a half\b)?)"
)
_MULTIPLE = rf"(?:half a|a|{_UNDER_A_THOUSAND})"
# Looking at a word's first letters before trying every number halves the time.
_OPENINGS = "|".join(sorted({"a ", "half", *(word[:3] for word in _VALUES)}))
IN_WORDS = (
    rf"(?ai:(?={_OPENINGS})(?:{_MULTIPLE} dozen\b"
    rf"|{_MULTIPLE}[- ]{_LARGE}(?: {_UNDER_A_THOUSAND} thousand\b)?"
    rf"(?:(?: and|(?= \w+ hundred)) {_UNDER_A_THOUSAND}(?! (?:hundred|{_LARGE})))?"
    rf"|{_UNDER_A_THOUSAND}))"
)
_FRACTIONS = "½¼¾⅓⅔⅛⅜⅝⅞"
_DECIMALS = r"(?!\d)(?:[.,]\d+)?"
IN_DIGITS = (
    rf"\d{{1,3}}(?:[\u00a0\u2009\u202f'’]\d{{3}})+{_DECIMALS}|(?:\d+ ?)?[{_FRACTIONS}]"
    r"|\d+(?:[.,٫٬]\d+)*|(?<![^\s(|=<>~$€£±+−-])\.\d+(?![.,]?\d)"
)
IN_PIECES = (
    rf"[1-9]\d{{0,2}}(?: \d{{3}}){{1,4}}{_DECIMALS}"
    r"|(?:\d{1,3}[ -])?\d\d?/(?:[2348]|16|32)(?![\d/])"
)
"""With plain spaces or a stroke, what may be one number may as well be several."""


def read_words(number: str) -> Reading:
    """Of a text that matches `IN_WORDS`."""
    total, group, last_digit = Decimal(0), Decimal(0), Decimal(1)
    for word in re.split("[- ]", number.lower()):
        if word in _VALUES:
            group, last_digit = group + _VALUES[word], Decimal(1)
        elif word == "half":
            group += Decimal("0.5")
        elif word in _MULTIPLES:
            last_digit = Decimal(_MULTIPLES[word]) / (10 if group % 1 else 1)
            group = (group or Decimal(1)) * _MULTIPLES[word]
            if word != "hundred":
                total, group = total + group, Decimal(0)
    return total + group, Decimal("0.1") if group % 1 else last_digit


def read_whole(number: str) -> int:
    """In digits or in words."""
    return int(number if number.isdecimal() else read_words(number)[0])


def read_digits(number: str) -> list[list[Reading]]:
    """The readings of each number: "1.500" has two, and "1.2.3" holds several numbers."""
    if "/" in number or number[-1] in _FRACTIONS:
        return [[_fraction(number)]]
    digits = re.sub(r"^\.", "0.", re.sub(r"[\s٬'’]", "", number).replace("٫", "."))
    spellings = []
    if re.fullmatch(r"(?:\d{1,3}(?:,\d\d)*(?:,\d{3})+|\d+)(?:\.\d+)?", digits):
        spellings.append(digits.replace(",", ""))
    if re.fullmatch(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?", digits):
        spellings.append(digits.replace(".", "").replace(",", "."))
    if spellings:
        return [[_reading(spelling) for spelling in dict.fromkeys(spellings)]]
    return [[_reading(part)] for part in re.split("[.,]", digits)]


def _fraction(number: str) -> Reading:
    spelled = unicodedata.normalize("NFKC", f"{number[:-1]} {number[-1]}")
    *whole, top, bottom = map(Decimal, re.findall(r"\d+", number if "/" in number else spelled))
    return sum(whole) + top / bottom, 1 / (2 * bottom)


def _reading(number: str) -> Reading:
    return Decimal(number), Decimal(10) ** -len(number.partition(".")[2])
