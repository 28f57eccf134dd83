"""The stretch of time that a figure is for, as in "$12 a month"."""

import re

from core.evidence.figures import Figure

_AFTER = re.compile(
    r"(?: [a-z]+)?(?:(?: per | an? |/)[a-z]+)??(?: per | an? | each |/)(hour|day|week|month|year)\b"
    r"(?! (?:ago|earlier|later|before|after))"
)
_SPELLINGS = {
    period: re.compile(rf"\b(?:{spellings})\b", re.IGNORECASE)
    for period, spellings in {
        "hour": "hour(?:ly)?|hr",
        "day": "day|daily|night(?:ly)?",
        "week": "week(?:ly)?|wk",
        "month": "month(?:ly)?|mo",
        "year": "year(?:ly)?|yr|annual(?:ly)?",
    }.items()
}


def period_after(figure: Figure) -> str | None:
    found = _AFTER.match(figure.found_in, figure.end)
    return found[1] if found else None


def periods_in(text: str) -> set[str]:
    """Wherever they stand, so some may be no figure's."""
    return {period for period, spellings in _SPELLINGS.items() if spellings.search(text)}
