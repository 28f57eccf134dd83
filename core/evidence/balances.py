"""Whether a claim calls a sum a profit that its source calls a loss, or the like."""

import re

from core.evidence.figures import Figure, find_figures
from core.evidence.names import find_names
from core.evidence.negation import may_deny
from core.evidence.statements import may_be_negative
from core.evidence.text import sentences

_OPPOSITES = {"profit": "loss", "loss": "profit", "surplus": "deficit", "deficit": "surplus"}
_BALANCE = rf"\b({'|'.join(_OPPOSITES)})(?:e?s)?\b"
# Not "profit fell by $5 million", which is a loss of a kind.
_NAMED_BEFORE = re.compile(
    rf"{_BALANCE} (?:of|was|were|is|totall?ed|reached|\w+ to) (?:about |around |nearly )?$", re.I
)
_NAMED_AFTER = re.compile(
    rf" (?:(?:net|operating|pre-?tax|annual|quarterly|budget|trade) )?{_BALANCE}", re.I
)


def turned_balance(claim: str, quotes: str) -> str | None:
    """Catches "a profit of $14 million", where every $14 million of the quotes is a loss."""
    for figure in find_figures(claim):
        if not (balance := _balance(figure)) or may_deny(claim) or may_be_negative(claim):
            continue
        quoted = (one for sentence in sentences(quotes) for one in find_figures(sentence))
        same = list(filter(figure.follows_from, quoted))
        if {_balance(one) for one in same} == {_OPPOSITES[balance]} and not any(
            _may_also_be(balance, one.found_in) or _is_other_party(claim, one.found_in)
            for one in same
        ):
            return f"The quoted text gives {figure.text} as a {_OPPOSITES[balance]}."
    return None


def _balance(figure: Figure) -> str | None:
    named = _NAMED_AFTER.match(figure.after) or _NAMED_BEFORE.search(figure.before[-40:])
    return named[1].lower() if named and not figure.is_year else None


def _may_also_be(balance: str, sentence: str) -> bool:
    """In "profit before loan losses was $9 million", the profit has no other sum."""
    with_a_sum = [*map(_balance, find_figures(sentence))].count(balance)
    return sentence.lower().count(balance) > with_a_sum or may_be_negative(sentence)


def _is_other_party(claim: str, sentence: str) -> bool:
    """One country's deficit with another is the other's surplus."""
    ours, theirs = find_names(claim), find_names(sentence)
    is_named_later = ours and theirs and ours[0] in sentence and not theirs[0].startswith(ours[0])
    return bool(is_named_later)
