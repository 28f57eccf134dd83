"""Testing a model's "A < B" against the figures that the letters stand for."""

import re
from collections.abc import Mapping
from decimal import Decimal
from itertools import combinations, product

from core.evidence.bounds import Side
from core.evidence.figures import find_figures
from core.evidence.like_for_like import Amount, factor_between

_SIGN = re.compile(r"([<>])=?")
_TERM = re.compile(r"([A-Z])(?:/([A-Z])|([*/](?:12|52)))?")
# A twelfth has no exact decimal.
_SAME_WITHIN = Decimal("1e-9")

# Further apart than this, one has most likely a scale or a unit that code did not read.
_WIDEST_RATIO = 50

_Term = tuple[Amount, ...]
"""One amount, or one divided by another."""


def has_a_pair(amounts: Mapping[str, Amount]) -> bool:
    return any(
        (one.place.source or other.place.source) and factor_between(one, other)
        for one, other in combinations(amounts.values(), 2)
    )


def refutation(inequality: str, amounts: Mapping[str, Amount]) -> str | None:
    """Why it is false. None if it holds, is a tie, or is beyond code."""
    parts = _SIGN.split(re.sub(r"[\s\[\]]", "", inequality))
    found = [_TERM.fullmatch(part) for part in parts[::2]]
    letters = [[one for one in term.group(1, 2) if one] for term in found if term]
    if len(letters) != len(found) or not all(one in amounts for term in letters for one in term):
        return None
    terms = [tuple(amounts[one] for one in term) for term in letters]
    # Code converts a month to a year itself. Any other multiple is the model's own reckoning.
    if any(term and term[3] for term in found) and len({one[0].period for one in terms}) == 1:
        return None
    if len(terms) == 2:
        lower, higher = terms if parts[1] == "<" else terms[::-1]
        return None if _is_far_end(higher[0], lower[0]) else _is_more(lower, higher)
    if len(terms) == 3 and parts[1] == parts[3]:
        return _is_not_between(*terms)
    return None


def _is_far_end(cold: Amount, warm: Amount) -> bool:
    """Of "-10 °C to 45 °C" and a need for -20 °C, a model may take the 45 for the limit."""
    has_a_colder = any(one.value < 0 for one in find_figures(warm.figure.found_in))
    return cold.place.source is None and cold.figure.value < 0 <= warm.figure.value and has_a_colder


def _is_not_between(first: _Term, middle: _Term, last: _Term) -> str | None:
    """A model that means "between" cannot know which end is the lower."""
    over = _is_more(middle, first) and _is_more(middle, last)
    return over or (_is_more(last, middle) and _is_more(first, middle))


def _is_more(one: _Term, other: _Term) -> str | None:
    """Says so, if it is more however its digits are read."""
    factors = [factor_between(*pair) for pair in zip(one, other, strict=False)]
    known = [factor for factor in factors if factor]
    if len(one) != len(other) or len(known) != len(one):
        return None
    if len(one) == 1 and one[0].buys != other[0].buys:
        return None
    ours, theirs = _values(one, other, [Decimal(1)] * len(one)), _values(other, one, known)
    if not (ours and theirs) or min(ours) - max(theirs) <= _SAME_WITHIN * abs(min(ours)):
        return None
    is_far_apart = min(ours) > _WIDEST_RATIO * max(theirs) > 0
    if is_far_apart or _is_open(one[0], "below") or _is_open(other[0], "above"):
        return None
    more = "warmer" if one[0].is_a_temperature else "more" if len(one) == 1 else "a higher rate"
    return f"{' for '.join(map(str, one))} is {more} than {' for '.join(map(str, other))}"


def _is_open(amount: Amount, side: Side) -> bool:
    """ "Over 100" and "100+" may be more than 150. "Up to 100" is compared as 100."""
    figure = amount.figure
    has_a_plus = side == "above" and figure.after.startswith("+")
    is_bounded = figure.bound is not None and not figure.bound.is_reached and figure.hedge == side
    return amount.place.source is not None and (has_a_plus or is_bounded)


def _values(term: _Term, rival: _Term, factors: list[Decimal]) -> list[Decimal]:
    sizes = [
        [size * by for size in one.sizes_beside(other)]
        for one, other, by in zip(term, rival, factors, strict=True)
    ]
    if len(sizes) == 1:
        return sizes[0]
    return [top / bottom for top, bottom in product(*sizes) if bottom]
