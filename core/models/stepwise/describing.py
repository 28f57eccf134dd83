"""Questions that describe what they ask for: "Which suburb of Leeds lies on the Elm line?"."""

import re
from collections.abc import Sequence

from core.evidence.names import find_names
from core.evidence.overlap import holds_phrase, wording_share
from core.evidence.text import keywords, sentences
from core.models.stepwise.grammar import has_denial
from core.models.stepwise.kinds import is_of_another_year
from core.models.stepwise.links import split_link
from core.models.stepwise.matching import Found, share_held, sure_match
from core.models.stepwise.pairs import find_options
from core.models.stepwise.subjects import (
    definition,
    is_on_a_person,
    opening,
    opening_name,
    short_name,
    subject_of,
    whole_page,
)
from core.records.evidence import Passage

_ASKED_FOR = re.compile(
    r"\b(?:(?-i:what|which)|^what|^which|^(?:who|what) (?:is|was) (?:the name of )?(?:the|this)) "
    r"(?!(?:is|was|are|were|did|does|do|has|had|kind|type|sort|part|year|name)\b)"
    r"(.+?)(?= (?:is|was|are|were|did|does|do|has|had|who|that|which)\b|[,?]|$)",
    re.IGNORECASE,
)
_PAST_THE_NOUN = re.compile(
    r" (?:of|in|with|from|for|on|at|by|to|about|but|who|whose|where|that|which|held|set|starring"
    r"|\w+ed(?= (?:in|by|on|at|for|to|as|from|with|the|[A-Z])))\b"
)
_ASKS_PAST_IT = re.compile(
    r"Who (?:is|was) the (?!name)(?!.* (?:that|who|whom) ).+ed (?:to|by|after)\W*$"
)
_SHARE_OF_DESCRIPTION = 0.75
_SHARE_OF_QUESTION = 0.8
# Many pages may point to a well-known one, but it points back to few.
_LEAD_IF_NAMED = 0.05
# Two films may fit a question together, and only one of them be "directed by Ada Rook".
_LEAD_IF_ITS_OWN = 0.2


def described(
    question: str, passages: Sequence[Passage], earlier: Sequence[Passage]
) -> Found | None:
    """The subject of the one page that fits the description, and is tied to a page on the rest."""
    asked = _ASKED_FOR.search(question)
    if not asked or find_options(question) or has_denial(question):
        return None
    # Its description may be of a stepping stone.
    if split_link(question) or _ASKS_PAST_IT.match(question):
        return None
    fitting = [
        (share + _LEAD_IF_ITS_OWN * share_held(asked[1], whole_page(passage)), passage, other)
        for passage in (*passages, *earlier)
        if _is_a(passage, asked[1]) and not _is_named(subject_of(passage), question)
        if not is_of_another_year(question, passage)
        for other in (*passages, *earlier)
        if (share := _fit_of_pair(question, asked[1], passage, other)) >= _SHARE_OF_QUESTION
    ]
    if not fitting:
        return None
    fitting.sort(key=lambda one: -one[0])
    share, passage, other = fitting[0]
    if any(one.title != passage.title and rival >= share for rival, one, _ in fitting):
        return None
    if passage in passages:
        name = opening_name(passage).strip('"“” ')
        is_fuller = holds_phrase(name, subject_of(passage)) and "," not in name
        answer = name if is_fuller else subject_of(passage)
        return answer, [sure_match(passage, opening(passage), other)]
    # Only what is being read can be quoted, so the page that points to it has to serve.
    answer = short_name(passage)
    naming = [one for one in sentences(other.text) if holds_phrase(one, answer)]
    return (answer, [sure_match(other, naming[0])]) if naming and other in passages else None


def is_asked_for(question: str, passage: Passage) -> bool:
    """Whether the page is on the kind of thing that a question with no other link asks for."""
    asked = _ASKED_FOR.search(question)
    return asked is not None and not split_link(question) and _is_a(passage, asked[1])


def _fit_of_pair(question: str, description: str, passage: Passage, other: Passage) -> float:
    if not _names(passage, other) and not _names(other, passage):
        return 0
    beside = _on_the_tie(question, passage, other)
    both = f"{whole_page(passage)}\n\n{other.title}\n\n{beside}"
    if share_held(description, both) < _SHARE_OF_DESCRIPTION:
        return 0
    return share_held(question, both) + _LEAD_IF_NAMED * _names(other, passage)


def _on_the_tie(question: str, passage: Passage, other: Passage) -> str:
    """Of a page whose subject the question names, the rest is about other things."""
    if not holds_phrase(question, short_name(other)):
        return other.text
    naming = [one for one in sentences(other.text) if holds_phrase(one, short_name(passage))]
    return "\n\n".join([opening(other), *naming])


def _is_a(passage: Passage, description: str) -> bool:
    """Whether the page says that its subject is the kind of thing that is described."""
    noun_phrase = re.split(_PAST_THE_NOUN, description)[0]
    # In "Which award Ada Rook won", the name starts the rest of the question.
    noun_phrase = re.sub(r"^([a-z]+) [A-Z]\w+ [A-Z].*", r"\1", noun_phrase)
    common_nouns = " ".join(word for word in noun_phrase.split() if word.islower())
    kind = (keywords(common_nouns) or keywords(noun_phrase))[-1:]
    if not kind or not passage.title or not definition(passage):
        return False
    # A page on a film "set in the war" is not a page on a war.
    said_to_be = re.split(_PAST_THE_NOUN, definition(passage).removeprefix("one of "))[0]
    if is_on_a_person(passage) and re.search(rf"\b{re.escape(kind[0])}(?:er|ist)\b", said_to_be):
        return False  # A podcaster is no podcast.
    spelt_out = " of " in description and holds_phrase(passage.text, description)
    return spelt_out or wording_share(kind[0], f"{passage.title} {said_to_be}") == 1


def _is_named(name: str, question: str) -> bool:
    return holds_phrase(question, name) or any(
        wording_share(name, one) == 1 or (" " in one and name.startswith(one))
        for one in find_names(question)
    )


def _names(one: Passage, other: Passage) -> bool:
    return one.title != other.title and holds_phrase(one.text, short_name(other))
