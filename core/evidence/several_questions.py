"""A step that asks several questions, of which only some may have been answered."""

import re
from collections.abc import Sequence, Set

from core.evidence.clauses import CONTRAST
from core.evidence.names import name_words
from core.evidence.overlap import wording_share
from core.evidence.text import is_a_question, sentences, terms, words

# One shared word is not enough: a rival's name may end in it too.
_HALF = 0.5
_NOT_STATED = re.compile(r"(?:\bnot|n't) (?:be )?(?:found|say|state|specif|mention|given|listed)")


def questions_in(text: str) -> list[str]:
    return [one for one in sentences(text) if is_a_question(one)]


def takes_up_only_some(questions: Sequence[str], found: str) -> bool:
    """Where it has the words of none, it is only worded otherwise."""
    said = set(terms(found))
    return {own.isdisjoint(said) for own in _own_terms(questions) if own} == {True, False}


def left_open(
    questions: Sequence[str], claims: Sequence[tuple[str, str]], rivals: Set[str] = frozenset()
) -> list[str]:
    """Those that no claim plainly answers. Each claim comes after the titles of its pages.

    `rivals` are the words that name the other things which were asked about.
    """
    clauses = [
        (titles, clause)
        for titles, text in claims
        for clause in CONTRAST.split(text)
        if rivals.isdisjoint(words(clause)) and not _NOT_STATED.search(clause)
    ]

    def is_answered(question: str, own: set[str]) -> bool:
        subject = " ".join(name_words(question))
        return any(
            len(own.intersection(terms(text))) > len(own) * _HALF
            and (not subject or wording_share(subject, f"{titles} {text}") > _HALF)
            for titles, text in clauses
        )

    asked = zip(questions, _own_terms(questions), strict=True)
    return [question for question, own in asked if not is_answered(question, own)]


def _own_terms(questions: Sequence[str]) -> list[set[str]]:
    """For each, the words that the others lack."""
    return [
        set(terms(question)).difference(*(terms(one) for one in questions if one != question))
        for question in questions
    ]
