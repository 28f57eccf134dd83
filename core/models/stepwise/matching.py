"""How well a sentence, read in its passage, speaks to a question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.evidence.instructions import OMISSION
from core.evidence.names import name_words
from core.evidence.text import sentences, stem, terms
from core.records.evidence import Passage

_SHARED_START_LETTERS = 5
# Words that frame a question, which its answer has no need to repeat.
_FRAMING = frozenset(
    terms(
        """name named called known year date day type kind sort place located location associated
        give tell explain describe list compare one example mean work happen occur take made"""
    )
)
_SAME_SENSE = [
    frozenset(terms(group))
    for group in (
        "born birth birthplace native",
        "die died death dead killed",
        "father mother parent son daughter child children",
        "wife husband spouse married marriage wed",
        "sibling brother sister",
        "author writer wrote written book novel",
        "performer singer sung sang recorded song album band artist",
        "film movie",
        "founded founder formed established created creator began started built opened",
        "released published premiered film album song novel",
        "high height tall elevation",
        "long length",
        "bought buy acquired purchased",
        "maker made manufacturer manufactured produced built",
        "advantage benefit strength",
        "educated studied attended graduated",
    )
]
_LIFE_DATES = re.compile(r"\([^()]*\d{3,4}[^()]*[–—-][^()]*\d{3,4}[^()]*\)")
# How much a word counts when it is only nearby, not in the sentence or the title.
_NEIGHBOUR_CREDIT, _PASSAGE_CREDIT = 0.7, 0.45


@dataclass(frozen=True)
class Match:
    passage: Passage
    sentence: str
    surroundings: str
    """The passage's opening sentence, and this one with its neighbours."""
    share: float
    """From 0 to 1: how much of the question the sentence and its surroundings hold."""


def match_sentences(question: str, passages: Sequence[Passage], known: str = "") -> list[Match]:
    """Every sentence, best first. `known` is earlier evidence that leads to these passages."""
    names = {stem(word) for word in name_words(question)}
    wanted = {term: 1.5 if term in names else 1.0 for term in terms(question)}
    wanted = {term: weight for term, weight in wanted.items() if term not in _FRAMING} or wanted
    total = sum(wanted.values()) or 1
    linked = held_terms(known)
    matches = []
    for passage in passages:
        parts = [part for part in sentences(passage.text) if part != OMISSION]
        held = [held_terms(part) for part in parts]
        title, anywhere = held_terms(passage.title), set().union(*held)
        for at, sentence in enumerate(parts):
            nearby = set().union(linked, *held[max(0, at - 1) : at + 2])
            credits = [
                (held[at], 1),
                (title, 0.95),
                (nearby, _NEIGHBOUR_CREDIT),
                (anywhere, _PASSAGE_CREDIT),
            ]
            earned = sum(
                weight * next((credit for place, credit in credits if holds_term(place, term)), 0)
                for term, weight in wanted.items()
            )
            # A heading or a scrap of a line is no answer, however well it matches.
            if len(terms(sentence)) > 1 and not sentence.startswith("#"):
                around = "\n\n".join([parts[0], *parts[max(0, at - 1) : at + 2]])
                matches.append(Match(passage, sentence, around, earned / total))
    return sorted(matches, key=lambda match: -round(match.share, 2))


def held_terms(text: str) -> set[str]:
    """The text's terms, with their starts and the terms that mean the same."""
    held = set(terms(text))
    if _LIFE_DATES.search(text):
        held |= {"born", "die"}
    related = {term for group in _SAME_SENSE if held & group for term in group}
    return held | related | {term[:_SHARED_START_LETTERS] for term in held}


def holds_term(held: set[str], term: str) -> bool:
    return term in held or (
        len(term) > _SHARED_START_LETTERS and term[:_SHARED_START_LETTERS] in held
    )
