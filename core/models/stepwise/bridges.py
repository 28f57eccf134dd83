"""Two pages that a question runs across, tied by a name that the question leaves out.

The name is the subject of one of them, or both only mention it. This finds a chain in the sources,
so it needs no rule for how the question is worded.
"""

import itertools
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from core.evidence.names import MONTHS, find_names, name_words
from core.evidence.overlap import holds_phrase
from core.evidence.tables import table_header
from core.evidence.text import keywords, sentences, terms, words
from core.models.stepwise.candidates import is_nationality
from core.models.stepwise.geography import COUNTRIES
from core.models.stepwise.grammar import looked_up_name
from core.models.stepwise.matching import FRAMING, held_terms, holds_term
from core.models.stepwise.subjects import (
    PROPER_NAME,
    definition,
    own_passages,
    short_name,
    whole_names,
    whole_page,
)
from core.records.evidence import Passage

# Shares of the question. Below these, the pages are linked for some other reason than this one.
_LEAST_OF_BOTH, _LEAST_OF_NEAR = 0.4, 0.15
# Pages share names by chance, so then each has to hold a part of the question that the other lacks.
_LEAST_IF_SHARED, _LEAST_OF_EACH = 0.5, 0.15
_LEAD_IF_ASKED_ABOUT = 0.2
_WORDS_OF_A_DESCRIPTION = 3
_PAST_WHAT_IT_IS = re.compile(r" (?:of|in|with|from|at|by|that|which|who|whose|where) |\d,\d")
_WIDELY_NAMED = frozenset([*COUNTRIES, "United States of America", "America", "U.S.", "USA", "UK"])
_SPEAKS_OF_A_COUNTRY = re.compile(r"\b(?:country|nation\w*|homeland|kingdom|republic|island)\b")
_HELPER = "is|was|are|were|did|does|do|has|have|had"
_VERB = r"(?:[a-z]+(?:ed|s)|won|led|wrote|ran|grew)\b"
_LEADS_TO_A_NAME = r"\b(?:in|at|on|from|to|by|for|the) "
_DESCRIBES = re.compile(r"(?<=\w{3}) (?:that|who|whose|whom|which|where|an?) ")


class Bridge(NamedTuple):
    near: Passage
    far: Passage
    link: str
    tie: str
    """The sentence where the near page names the link."""
    share: float
    """How much of the question the two hold, with rare words counting for more."""
    gain: float
    """How much of that the near page lacks."""

    @property
    def is_on_link(self) -> bool:
        """Whether the far page is the link's own."""
        return self.link == _bare_name(self.far)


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
        if not is_on_topic or _bare_name(far) == _bare_name(near) or is_asked_about(question, far):
            continue
        gain, own = (share(held[a.id] - held[b.id]) for a, b in ((far, near), (near, far)))
        each_adds = both >= _LEAST_IF_SHARED and min(gain, own) >= _LEAST_OF_EACH
        if tie := _tie(question, near, far):
            bridges.append(Bridge(near, far, _bare_name(far), tie, both, gain))
        elif each_adds and (link := _shared_name(question, near, far)):
            bridges.append(Bridge(near, far, link, mentions(near)[link], both, gain))
    return sorted(
        bridges,
        key=lambda one: -one.share - _LEAD_IF_ASKED_ABOUT * is_asked_about(question, one.near),
    )


def is_described(question: str, bridge: Bridge) -> bool:
    """Whether the question speaks of the far page at all, and not just of the one that it names.

    Else "How many live in Elm?" would get the figure for the county that Elm lies in.
    """
    if fits_a_description(question, bridge):
        return True
    name = re.escape(_bare_name(bridge.near))
    as_subject = rf"^[^,.]*?\b(?:{_HELPER}) (?:the )?(?:[a-z]+ )?{name}(?!['’]s)"
    is_subject = re.search(as_subject, question) and not _DESCRIBES.search(question)
    if is_subject or looked_up_name(question):
        return False
    # In "the town of Elm", it is Elm that is a town.
    rest = re.sub(rf"(?:\b{_kinds(bridge.near)} (?:of )?)?{name}", "", question)
    # "The show Ada Rook competed on", where she is no show.
    if re.search(rf"\bthe (?!{_kinds(bridge.near)} )[a-z]+ {name}(?:['’]s \w+)? {_VERB}", question):
        return True
    link = held_terms(f"{bridge.tie} {definition(bridge.far) if bridge.is_on_link else ''}")
    return any(holds_term(link, term) for term in set(terms(rest)) - FRAMING)


def fits_a_description(question: str, bridge: Bridge) -> bool:
    """Whether the question says what the link is in the words of its page: "a 1999 TV fantasy"."""
    what_it_is = held_terms(_PAST_WHAT_IT_IS.split(definition(bridge.far))[0])
    near = held_terms(whole_page(bridge.near))
    asked = set(terms(question)) - FRAMING
    fitting = [
        term for term in asked if holds_term(what_it_is, term) and not holds_term(near, term)
    ]
    return bridge.is_on_link and len(fitting) >= _WORDS_OF_A_DESCRIPTION


def _kinds(page: Passage) -> str:
    return f"(?:{'|'.join(map(re.escape, keywords(definition(page))))})"


def is_asked_about(question: str, passage: Passage) -> bool:
    return holds_phrase(question, _bare_name(passage))


def _bare_name(passage: Passage) -> str:
    return short_name(passage).removeprefix("The ")


def _tie(question: str, near: Passage, far: Passage) -> str | None:
    if _is_too_common(_bare_name(far), question):
        return None
    ties = [one for one in sentences(near.text) if _names(one, far, question, near)]
    asked = set(terms(question))
    return max(ties, key=lambda one: len(asked & held_terms(one)), default=None)


def _shared_name(question: str, near: Passage, far: Passage) -> str | None:
    """Of the names on both pages, the one whose sentences hold most of the question."""
    asked, ours, theirs = set(terms(question)), mentions(near), mentions(far)
    shared = [
        name
        for name in ours
        if name in theirs and not set(terms(name)) <= asked and not _is_too_common(name, question)
    ]
    if not shared or not _is_start(question, near, far):
        return None
    return max(shared, key=lambda name: len(asked & held_terms(f"{ours[name]} {theirs[name]}")))


def _is_start(question: str, near: Passage, far: Passage) -> bool:
    """A chain starts from something that the question names, and the far page does not."""
    ours, theirs = whole_page(near), whole_page(far)
    names = find_names(question, known=())
    return any(holds_phrase(ours, name) and not holds_phrase(theirs, name) for name in names)


def _is_too_common(name: str, question: str) -> bool:
    return name in _WIDELY_NAMED and not _SPEAKS_OF_A_COUNTRY.search(question)


@lru_cache(maxsize=200)
def mentions(page: Passage) -> dict[str, str]:
    """The names that could be links, each with the first sentence that has it."""
    surely_names = name_words(page.text)
    return {
        name: sentence
        for sentence in reversed(sentences(page.text))
        for name in whole_names(sentence)
        if surely_names.intersection(words(name))
        and name.lower() not in MONTHS
        and not is_nationality(name.split()[-1], sentence)
        # A lone word may be anyone's first name.
        and (" " in name or re.search(_LEADS_TO_A_NAME + re.escape(name), sentence))
        # Half of all pages have a "Kent" in "Elm, Kent".
        and not re.search(rf"\bin {PROPER_NAME}, {re.escape(name)}", sentence)
    }


def _names(sentence: str, far: Passage, question: str, near: Passage) -> bool:
    name = _bare_name(far)
    if (
        " " in name
        and keywords(name)
        and holds_phrase(sentence.replace(" & ", " and "), name.replace(" & ", " and "))
    ):
        return True
    # One word has to stand alone: "Ada Rook" is no mention of the page on rooks.
    known = f"{question} {near.title}"
    return any(
        own_passages(one, [far]) and not holds_phrase(known, one) for one in whole_names(sentence)
    )
