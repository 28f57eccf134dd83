"""Whether the number in a name, as in "Eco 10", is passed off as an amount."""

import re
from collections.abc import Sequence

from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.names import MONTHS
from core.evidence.presence import unsupported_figure
from core.evidence.text import STOP_WORDS
from core.records.evidence import Evidence

_NAME_BEFORE = re.compile(r"\b([a-z]?[A-Z][A-Za-z]*)[ -]$")
_PLURAL_AFTER = re.compile(r" ([a-z]{2,}s)\b")


def amount_from_a_name(claim: str, evidence: Sequence[Evidence], grounds: str) -> str | None:
    """Catches "It has a 10-year warranty", where the only 10 in `grounds` is that of "Eco 10"."""
    # Only a title shows it to be a name. In a line of text, "Basic 12" may give a price.
    names = {name for item in evidence for name in map(_name_with, find_figures(item.title))}
    names.discard("")
    if not names:
        return None
    quoted = find_figures(grounds)
    numbers = [one for one in quoted if _name_with(one) in names]
    rest = without_figures(grounds, numbers)
    for figure in find_figures(claim):
        counted = _counted(figure)
        if not (figure.measure or (counted and not _name_with(figure) and not figure.spelled)):
            continue
        lenders = list(filter(figure.follows_from, numbers))
        # "The Top 10 songs" does count them.
        if not lenders or (counted and counted in map(_counted, lenders)):
            continue
        if unsupported_figure(figure.text, rest) and unsupported_figure(claim, rest):
            return f"The quoted text has {lenders[0].text} only in “{_name_with(lenders[0])}”."
    return None


def _name_with(figure: Figure) -> str:
    word = _NAME_BEFORE.search(figure.found_in, max(0, figure.start - 30), figure.start)
    if not word or figure.measure or figure.is_year or not figure.text.isdecimal():
        return ""
    is_plain = word[1].lower() in STOP_WORDS or word[1].lower() in MONTHS
    return "" if is_plain else f"{word[0]}{figure.text}"


def _counted(figure: Figure) -> str:
    plural = _PLURAL_AFTER.match(figure.found_in, figure.end)
    return plural[1] if plural and plural[1] not in STOP_WORDS else ""
