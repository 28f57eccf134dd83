"""English words that rank things by a figure: "cheaper", "the lightest", "a longer warranty"."""

import re
from dataclasses import dataclass
from typing import TypeVar

from core.evidence.currencies import MONEY_MEASURES
from core.evidence.text import terms

_T = TypeVar("_T")


@dataclass(frozen=True)
class Quality:
    cues: frozenset[str]
    """Terms that say what a figure is. Any one will do if it has measures, else it takes all."""
    measures: frozenset[str] = frozenset()


def _quality(cues: str, *measures: str) -> Quality:
    return Quality(frozenset(terms(cues)), frozenset(measures))


_PRICE = _quality("price cost fee premium rate charge pay paid sell bill buy", *MONEY_MEASURES)
_WEIGHT = _quality("weight weigh", "mass")
_NOISE = _quality("noise sound loud", "loudness")
_HEIGHT = _quality("height tall high stand", "length")
_POWER = _quality("power output", "power")

# Each with whether it stands for a larger figure.
_ADJECTIVES = {
    "cheap|inexpensive|affordable|budget-friendly": (_PRICE, False),
    "dear|expensive|cost(?:ly|li)|pric(?:ey|y|i)": (_PRICE, True),
    "light(?:weight)?": (_WEIGHT, False),
    "heav[yi]": (_WEIGHT, True),
    "quiet": (_NOISE, False),
    "loud|nois[yi]": (_NOISE, True),
    "tall": (_HEIGHT, True),
    "powerful": (_POWER, True),
}
_NOUNS = {
    "(?:(?:list|purchase|upfront|initial) )?(?:price|cost)(?: point| tag)?": _PRICE,
    "weight": _WEIGHT,
    "noise(?: levels?| output)?": _NOISE,
    "height": _HEIGHT,
}
_VERBS = {"costs?": _PRICE, "weighs?": _WEIGHT}
_SIZES = {"high|larg|bigg|great|long": True, "low|small|short": False}
_COUNTS = {"more|most": True, "less|least|fewer|fewest": False}
# More of these may be a smaller figure: litres per 100 km, seconds to 100 km/h, first place.
_MAY_BE_INVERSE = re.compile(
    r"efficien|econom|rank|class|tier|grade|priorit|position|toleran|accura|precis|resolution"
    r"|speed|sensitiv|value|perform|quality|frequen|resistan|temperature|cold|rating"
)


def ranking(phrase: str) -> tuple[Quality, bool] | None:
    """What "cheaper", "most floors" or "costs less" goes by, and whether it says more of it."""
    first, _, rest = phrase.partition(" ")
    count = _looked_up(_COUNTS, first)
    adjective = rest if count is not None else re.sub(r"e(?:r|st)$", "", phrase)
    if adjective != phrase and (found := _looked_up(_ADJECTIVES, adjective)):
        return found[0], found[1] == (count is not False)
    if (quality := _looked_up(_VERBS, first)) and (says := _looked_up(_COUNTS, rest)) is not None:
        return quality, says
    size = _looked_up(_SIZES, re.sub(r"e(?:r|st)$", "", first)) if count is None else count
    if size is None or not terms(rest) or _MAY_BE_INVERSE.search(rest):
        return None
    return _looked_up(_NOUNS, rest) or _quality(rest), size


def _looked_up(table: dict[str, _T], text: str) -> _T | None:
    return next((value for key, value in table.items() if re.fullmatch(key, text)), None)
