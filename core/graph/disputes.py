"""Which of a reading's quotes disagree, however the reader sorted them into its two lists."""

from collections.abc import Sequence

from core.evidence.figures import find_figures
from core.evidence.overlap import holds_phrase
from core.evidence.owners import owner_words
from core.evidence.text import terms
from core.records.evidence import Evidence

_FEWEST_SHARED_TERMS = 2


def sorted_into_sides(
    found: Sequence[Evidence], conflicting: Sequence[Evidence]
) -> tuple[list[Evidence], list[Evidence]]:
    """The quotes that help, and those that differ from them.

    A weak reader copies its findings into `conflicting`. So two quotes that are both findings
    are rivals only if they read as such.
    """
    found_ids = {item.id for item in found}
    differing = [item for item in conflicting if item.id not in found_ids]
    if found and differing:
        return list(found), differing
    if len(differing) > 1:
        return differing[:1], differing[1:]
    doubted = {item.id for item in conflicting}
    for first in sorted(found, key=lambda item: item.id in doubted):
        rivals = [one for one in found if one.id in doubted and _read_as_rivals(first, one)]
        if rivals:
            return [one for one in found if one not in rivals], rivals
    return list(found), differing


def paired(
    differing: Sequence[Evidence], others: Sequence[Evidence], answer: str | None
) -> list[list[str]]:
    """The ids of each dispute's sides. One reading may find sources at odds on several points."""
    disputes: dict[str, list[str]] = {}
    for quote in differing:
        if rival := _rival_of(quote, others, answer):
            disputes.setdefault(rival.id, [rival.id]).append(quote.id)
    return list(disputes.values())


def _rival_of(quote: Evidence, others: Sequence[Evidence], answer: str | None) -> Evidence | None:
    """The one on the same point, and not one that only leads to it."""
    own = set(terms(quote.quote))

    def likeness(one: Evidence) -> tuple[int, ...]:
        shared = len(own & set(terms(one.quote)))
        gives_the_answer = holds_phrase(one.quote, answer or "")
        if _kinds_of_figure(one) & _kinds_of_figure(quote) and give_other_figures(one, quote):
            return True, shared, gives_the_answer
        # A link on the way may be worded more like it than the answer is.
        answers_in_words = gives_the_answer and not find_figures(answer or "")
        return False, answers_in_words, _are_worded_alike(one, quote), gives_the_answer, shared

    return max((one for one in others if one.id != quote.id), key=likeness, default=None)


def give_other_figures(one: Evidence, other: Evidence) -> bool:
    """Of one kind, and not for different years."""
    ours, theirs = (find_figures(item.quote) for item in (one, other))
    years = [{figure.value for figure in side if figure.is_year} for side in (ours, theirs)]
    pairs = [(a, b) for a in ours for b in theirs if a.same_kind(b)]
    if amounts := [(a, b) for a, b in pairs if not a.is_year]:
        if all(years) and years[0] != years[1]:
            return False
        pairs = amounts
    return bool(pairs) and not any(a.follows_from(b) or b.follows_from(a) for a, b in pairs)


def _read_as_rivals(one: Evidence, other: Evidence) -> bool:
    """On two pages, and worded alike about the same named things."""
    fewer, more = sorted((owner_words(item.quote) for item in (one, other)), key=len)
    are_alike = _are_worded_alike(one, other) and fewer <= more
    return one.source_id != other.source_id and are_alike and give_other_figures(one, other)


def _are_worded_alike(one: Evidence, other: Evidence) -> bool:
    ours, theirs = set(terms(one.quote)), set(terms(other.quote))
    return len(ours & theirs) >= max(_FEWEST_SHARED_TERMS, min(len(ours), len(theirs)) / 2)


def _kinds_of_figure(item: Evidence) -> set[str]:
    """Bare numbers have none: a section's number is no rival to a day of the month."""
    return {one.measure or "year" for one in find_figures(item.quote) if one.measure or one.is_year}
