"""Which of the things that a question weighs up a page is on. A letter's title seldom says."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from core.evidence.text import sentences
from core.graph.topics import Terms, numbered_names, term_set

# As in "the Tarn bike or the Orla" and "at Ashby than at Brook".
_SETS_BESIDE = re.compile(
    r"(?:['’]s)?(?: [a-z]+){0,3}(?:,|,? (?:and|or|than|versus|vs\.?|against|compared? (?:to|with)))"
    r" (?:(?:the [a-z]+ )?(?:at|in|on|for|from|with|of|by) )?(?:the |an? )?"
)
_WEIGHS_UP = re.compile(
    r"(?i)\b(?:or|than|versus|vs|against|compar\w+|differ\w*|which of|(?:choos|decid)\w+ between)\b"
)
_OPENING_NAME = re.compile(r"\W*(?:\w+, )?(?:[Tt]he )?[A-Z]\w*")
_OPENING_SENTENCES = 3


def rivals_in(question: str, known_names: Collection[str]) -> list[Terms]:
    """The names that it sets side by side."""
    names = sorted(numbered_names(question, known_names), key=question.index)
    rivals = {
        term_set(name)
        for one, other in pairwise(names)
        if _SETS_BESIDE.fullmatch(question, question.index(one) + len(one), question.index(other))
        for name in (one, other)
    }
    return told_apart(rivals)


def told_apart(names: set[Terms]) -> list[Terms]:
    """What tells each from the others: not the "Storage" of two firms."""
    return [one.difference(*names - {one}) or one for one in names]


def weighs_things_up(question: str) -> bool:
    """Otherwise "England and Wales" may well share a page and its figures."""
    return bool(_WEIGHS_UP.search(question))


def named_in(terms: Terms, rivals: Sequence[Terms]) -> list[Terms]:
    """Any word will do: "Marlow" is the Marlow Quay club."""
    return [one for one in rivals if one & terms]


def owner_of_page(title: str, passage: str, rivals: Sequence[Terms]) -> Terms:
    """The only one in its title, or else in the first of its opening sentences that has any."""
    if not rivals:
        return Terms()
    named = named_in(_capitalised(title), rivals)
    if not named and not _takes_turns(lines := sentences(passage), rivals):
        opening = (named_in(_capitalised(one), rivals) for one in lines[:_OPENING_SENTENCES])
        named = next(filter(None, opening), [])
    return named[0] if len(named) == 1 else Terms()


def _takes_turns(lines: Sequence[str], rivals: Sequence[Terms]) -> bool:
    """A review or a survey has sentences that open with each of them."""
    openers = (found[0] for line in lines if (found := _OPENING_NAME.match(line)))
    return len(named_in(term_set(" ".join(openers)), rivals)) > 1


def _capitalised(text: str) -> Terms:
    """The "Water" of Thornmere Water is an everyday word too."""
    return term_set(" ".join(re.findall(r"\b[A-Z\d]\w*", text)))
