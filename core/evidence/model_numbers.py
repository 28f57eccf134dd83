"""Whether the number in a name, as in "Eco 10", is passed off as an amount."""

import re
from collections.abc import Sequence

from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.names import MONTHS
from core.evidence.presence import unsupported_figure
from core.evidence.text import STOP_WORDS
from core.evidence.units import unit_at
from core.records.evidence import Evidence

_NAME_BEFORE = re.compile(r"\b([a-z]?[A-Z][A-Za-z]*)[ -]$")
# As in "65W", "3-bedroom" and "32 oz".
_MAY_BE_A_UNIT = re.compile(r"[^\s,.:;)]| [^\W\d]{1,2}\b")


def amount_from_a_name(claim: str, evidence: Sequence[Evidence], grounds: str) -> str | None:
    """Catches "The Eco 10 gives 10 kW", where the only 10 in `grounds` is that of "Eco 10"."""
    # Only a title shows it to be a name. In a line of text, "Basic 12" may give a price.
    names = {name for item in evidence for name in map(_name_with, find_figures(item.title))}
    names.discard("")
    if not names:
        return None
    numbers = [one for one in find_figures(grounds) if _name_with(one) in names]
    rest = without_figures(grounds, numbers)
    if not unsupported_figure(claim, rest):
        return None
    others = {one.value for one in find_figures(rest)}
    claimed = find_figures(claim)
    used = set(map(_name_with, claimed))
    for figure in claimed:
        if not figure.measure or figure.value in others:
            continue
        for name in (_name_with(one) for one in numbers if one.value == figure.value):
            # Without the name, "the 14-inch Orla" may be a way to say "the Orla 14".
            if (name in used or figure.text == claim) and unsupported_figure(figure.text, rest):
                return f"The quoted text has {figure.value} only in “{name}”."
    return None


def numbered_word(figure: Figure) -> str:
    """The "Eco" of "Eco 10". Empty where the figure is an amount, a year or a day."""
    word = _NAME_BEFORE.search(figure.found_in, max(0, figure.start - 30), figure.start)
    if not word or figure.measure or figure.is_year or not figure.text.isdecimal():
        return ""
    return "" if word[1].lower() in STOP_WORDS or word[1].lower() in MONTHS else word[1]


def _name_with(figure: Figure) -> str:
    """The whole name, if nothing after its number may be a unit that code does not know."""
    if not (word := numbered_word(figure)):
        return ""
    after = figure.after[:20].lower()
    short = _MAY_BE_A_UNIT.match(after)
    has_unit = unit_at(after, 0) or (short and short[0].strip() not in STOP_WORDS)
    return "" if has_unit else figure.found_in[figure.start - len(word) - 1 : figure.end]
