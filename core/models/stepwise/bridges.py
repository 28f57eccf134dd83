"""Two pages that a question runs across: one names the other's subject, and the question does not.

This finds a chain in the sources, so it needs no rule for how the question is worded.
"""

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from core.evidence.overlap import holds_phrase
from core.evidence.tables import table_header
from core.evidence.text import keywords, sentences, terms
from core.models.stepwise.grammar import looked_up_name
from core.models.stepwise.matching import FRAMING, held_terms, holds_term
from core.models.stepwise.subjects import (
    definition,
    own_passages,
    short_name,
    whole_names,
    whole_page,
)
from core.records.evidence import Passage

# Shares of the question. Below these, the pages are linked for some other reason than this one.
_LEAST_OF_BOTH, _LEAST_OF_NEAR = 0.4, 0.15
_LEAD_IF_ASKED_ABOUT = 0.2
_HELPER = "is|was|are|were|did|does|do|has|have|had"
_DESCRIBES = re.compile(r"(?<=\w{3}) (?:that|who|whose|whom|which|where|an?) ")


class Bridge(NamedTuple):
    near: Passage
    far: Passage
    tie: str
    """The sentence where the near page names the far one's subject."""
    share: float
    """How much of the question the two hold, with rare words counting for more."""
    needs_far: bool
    """Whether the far page holds some of the question that the near one lacks."""


def find_bridges(question: str, passages: Sequence[Passage]) -> list[Bridge]:
    """The likeliest first."""
    pages = [one for one in passages if one.title and not table_header(one.text)]
    wanted = set(terms(question)) - FRAMING
    said = {one.id: held_terms(whole_page(one)) for one in pages}
    held = {page: {term for term in wanted if holds_term(said[page], term)} for page in said}
    weights = {term: (1 + sum(term in one for one in held.values())) ** -0.5 for term in wanted}

    def share(found: set[str]) -> float:
        return round(sum(weights[term] for term in found) / (sum(weights.values()) or 1), 3)

    bridges = []
    for near, far in itertools.permutations(pages, 2):
        both = share(held[near.id] | held[far.id])
        is_on_topic = both >= _LEAST_OF_BOTH and share(held[near.id]) >= _LEAST_OF_NEAR
        if is_on_topic and (tie := _tie(question, near, far)):
            bridges.append(Bridge(near, far, tie, both, bool(held[far.id] - held[near.id])))
    return sorted(
        bridges,
        key=lambda one: -one.share - _LEAD_IF_ASKED_ABOUT * is_asked_about(question, one.near),
    )


def is_described(question: str, bridge: Bridge) -> bool:
    """Whether the question speaks of the far page at all, and not just of the one that it names.

    Else "How many live in Elm?" would get the figure for the county that Elm lies in.
    """
    name = re.escape(_bare_name(bridge.near))
    as_subject = rf"^[^,.]*?\b(?:{_HELPER}) (?:the )?(?:[a-z]+ )?{name}(?!['’]s)"
    is_subject = re.search(as_subject, question) and not _DESCRIBES.search(question)
    if is_subject or looked_up_name(question):
        return False
    # In "the town of Elm", it is Elm that is a town.
    rest = re.sub(rf"(?:\b(?:{_kinds(bridge.near)}) (?:of )?)?{name}", "", question)
    link = held_terms(f"{bridge.tie} {definition(bridge.far)}")
    return any(holds_term(link, term) for term in set(terms(rest)) - FRAMING)


def _kinds(page: Passage) -> str:
    return "|".join(map(re.escape, keywords(definition(page))))


def is_asked_about(question: str, passage: Passage) -> bool:
    return holds_phrase(question, _bare_name(passage))


def _bare_name(passage: Passage) -> str:
    return short_name(passage).removeprefix("The ")


def _tie(question: str, near: Passage, far: Passage) -> str | None:
    if _bare_name(far) == _bare_name(near) or is_asked_about(question, far):
        return None
    ties = [one for one in sentences(near.text) if _names(one, far, question, near)]
    asked = set(terms(question))
    return max(ties, key=lambda one: len(asked & held_terms(one)), default=None)


def _names(sentence: str, far: Passage, question: str, near: Passage) -> bool:
    name = _bare_name(far)
    if " " in name and keywords(name) and holds_phrase(sentence, name):
        return True
    # One word has to stand alone: "Ada Rook" is no mention of the page on rooks.
    known = f"{question} {near.title}"
    return any(
        own_passages(one, [far]) and not holds_phrase(known, one) for one in whole_names(sentence)
    )
