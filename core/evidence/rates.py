"""The stretch of time that a figure is for, as in "$12 a month"."""

import re

from core.evidence.figures import Figure

_AFTER = re.compile(
    r"(?: [a-z]+)?(?:(?: per | an? | ?/ ?)[a-z]+)??(?: per | an? | each | ?/ ?)"
    r"(hour|day|week|month|year|(?:(?<=/)|(?<=/ ))(?:mo|yr))\b"
    r"(?! (?:ago|earlier|later|before|after))"
)
_SPELLINGS = {
    period: re.compile(rf"\b(?:{spellings})\b", re.IGNORECASE)
    for period, spellings in {
        "hour": "hour(?:ly)?|hr",
        "day": "day|daily|night(?:ly)?",
        "week": "week(?:ly)?|wk|pw|woche|wöchentlich|semaine|semana",
        "month": r"month(?:ly)?|mo|pcm|monat(?:lich)?|mois|mes|mese|mensu[ae]l\w*",
        "quarter": "quarterly|qtr",
        "year": r"year(?:ly)?|yr|annual(?:ly)?|annum|jahr|jährlich|par an|año|anno|ann?u[ae]l\w*",
    }.items()
}


def period_after(figure: Figure) -> str | None:
    found = _AFTER.match(figure.after)
    return min(periods_in(found[1])) if found else None


def periods_in(text: str) -> set[str]:
    """Wherever they stand, so some may be no figure's."""
    return {period for period, spellings in _SPELLINGS.items() if spellings.search(text)}
