"""Which of a reading's quotes disagree, however the reader sorted them into its two lists."""

from collections.abc import Sequence

from core.evidence.figures import find_figures
from core.evidence.names import name_words
from core.evidence.overlap import holds_phrase
from core.evidence.text import terms
from core.records.evidence import Evidence

_FEWEST_SHARED_TERMS = 2


def sorted_into_sides(
    found: Sequence[Evidence], conflicting: Sequence[Evidence]
) -> tuple[list[Evidence], list[Evidence]]:
    """The quotes that help, and those that differ from them.

    A weak reader copies its findings into `conflicting`. So where the lists do not set the sides
    apart, two quotes are rivals only if they read as such.
    """
    found_ids = {item.id for item in found}
    differing = [item for item in conflicting if item.id not in found_ids]
    if found and differing:
        return list(found), differing
    quotes = [*found, *differing]
    doubted = {item.id for item in conflicting}
    for first in sorted(quotes, key=lambda item: item.id in doubted):
        rivals = [one for one in quotes if one.id in doubted and _read_as_rivals(first, one)]
        if rivals:
            return [one for one in quotes if one not in rivals], rivals
    return list(found), differing


def rival_of(quote: Evidence, others: Sequence[Evidence], answer: str | None) -> Evidence | None:
    """The one that gives the other answer, and not one that only leads to it."""
    own = set(terms(quote.quote))
    return max(
        (one for one in others if one.id != quote.id),
        key=lambda one: (holds_phrase(one.quote, answer or ""), len(own & set(terms(one.quote)))),
        default=None,
    )


def _read_as_rivals(one: Evidence, other: Evidence) -> bool:
    """On two pages, worded alike, and each with a figure or a name of its own."""
    ours, theirs = set(terms(one.quote)), set(terms(other.quote))
    enough = max(_FEWEST_SHARED_TERMS, min(len(ours), len(theirs)) / 2)
    if one.source_id == other.source_id or len(ours & theirs) < enough:
        return False
    stated = [
        {*name_words(item.quote), *(figure.value for figure in find_figures(item.quote))}
        for item in (one, other)
    ]
    return bool(stated[0] - stated[1] and stated[1] - stated[0])
