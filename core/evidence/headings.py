"""Whether a figure of a title, heading or lead-in is passed off as that of a line under it."""

import re
from collections.abc import Sequence

from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.lists import introductions
from core.evidence.statements import meaning_words, stated_figures, words_beside_amounts
from core.evidence.text import keywords, sentences, stem
from core.records.evidence import Evidence

# What a sentence needs to say "Basic: 12 seats".
_LINKING_WORDS = frozenset(
    meaning_words("cost price include offer give get come take allow provide hold")
)
_KIND_OF_THING = re.compile(r"(\b[Tt]he(?: [A-Z]\w*)+) [a-z]+(?= (?:is|has|[a-z]+s) )")
_COUNTED = re.compile(r"(?:[ -][a-z]+){1,2}")


def wrong_heading_figure(claim: str, evidence: Sequence[Evidence]) -> str | None:
    """Catches "Basic has 50 seats", of "Basic: 12 seats" under "Plans for teams of 50:"."""
    headings = {text for item in evidence for text in (item.title, *introductions(item.passage))}
    above = [figure for text in sorted(headings) for figure in find_figures(text)]
    claimed = stated_figures(claim)
    borrowed = [one for one in claimed if not one.bound and any(map(one.follows_from, above))]
    if not borrowed:
        return None
    below = stated_figures(_without_headings(evidence, {one.found_in for one in above}))
    unstated = [one for one in below if not any(ours.follows_from(one) for ours in claimed)]
    for figure in borrowed:
        if any(map(figure.follows_from, below)):
            continue
        origins = list(filter(figure.follows_from, above))
        for own in filter(figure.same_kind, unstated):
            if _takes_its_place(figure, own, origins):
                return f"The quoted text has {figure.text} in a heading, and {own.text} for this."
    return None


def _without_headings(evidence: Sequence[Evidence], headings: set[str]) -> str:
    """A quote may hold its lead-in, alone or run into each of its items."""
    any_heading = "|".join(map(re.escape, sorted(headings, key=len, reverse=True)))
    opening = re.compile(rf"^[#*•\s-]*(?:(?:{any_heading})(?!\w|[.,]\d)[*\s]*)+")
    return "\n\n".join(opening.sub("", one) for item in evidence for one in sentences(item.quote))


def _takes_its_place(figure: Figure, own: Figure, origins: Sequence[Figure]) -> bool:
    """The claim has all that the line says of its own figure, and not what the heading says."""
    claimed = without_figures(figure.found_in, [figure])
    said = set(words_beside_amounts(_KIND_OF_THING.sub(r"\1", claimed)))
    line = set(words_beside_amounts(without_figures(own.found_in, [own])))
    labels = {word for one in origins for word in _label(one)}
    if not line or not line <= set(meaning_words(claimed)) or said & labels - line:
        return False
    counts_the_same = _counted(figure)[:1] == _counted(own)[:1] != [] and not said & labels
    return said <= line | _LINKING_WORDS or (counts_the_same and not figure.measure)


def _label(figure: Figure) -> list[str]:
    """What a heading gives it for. "Plans under $50" gives $50 for nothing."""
    if figure.is_one_sided:
        return []
    return [*map(stem, keywords(figure.before)[-1:]), *_counted(figure)]


def _counted(figure: Figure) -> list[str]:
    following = _COUNTED.match(figure.after)
    return meaning_words(following[0]) if following else []
