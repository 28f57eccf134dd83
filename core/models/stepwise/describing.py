"""Questions that describe what they ask for: "Which suburb of Leeds lies on the Elm line?"."""

import re
from collections.abc import Sequence

from core.evidence.names import find_names
from core.evidence.overlap import holds_phrase, wording_share
from core.evidence.text import STOP_WORDS, keywords, terms, words
from core.models.stepwise.comparing import find_options
from core.models.stepwise.matching import Found, Match, share_held, sure_match
from core.models.stepwise.subjects import definition, opening, opening_name, subject_of
from core.records.evidence import Passage

_ASKED_FOR = re.compile(
    r"\b(?:what|which|^(?:who|what) (?:is|was) (?:the name of )?(?:the|this)) "
    r"(?!(?:is|was|are|were|did|does|do|has|had|kind|type|sort|year|name)\b)"
    r"(.+?)(?= (?:is|was|are|were|did|does|do|has|had|who|that|which)\b|[,?]|$)",
    re.IGNORECASE,
)
_SHARE_OF_DESCRIPTION = 0.75
_SHARE_OF_QUESTION = 0.75
_IN_COMMON = re.compile(r"\b(?:in common|both|share|shared)\b", re.IGNORECASE)


def described(
    question: str, passages: Sequence[Passage], earlier: Sequence[Passage]
) -> Found | None:
    """The subject of the one page that fits the description, and is tied to a page on the rest."""
    asked = _ASKED_FOR.search(question)
    if not asked or find_options(question):
        return None
    fitting: list[tuple[float, Passage, Passage]] = []
    for passage in passages:
        name = subject_of(passage)
        if not name or _is_named(name, question) or not _is_a(passage, asked[1]):
            continue
        for other in (*passages, *earlier):
            if _are_tied(passage, other):
                both = f"{passage.title}\n\n{passage.text}\n\n{other.title}\n\n{other.text}"
                if share_held(asked[1], both) >= _SHARE_OF_DESCRIPTION:
                    fitting.append((share_held(question, both), passage, other))
    fitting.sort(key=lambda one: -one[0])
    if not fitting or fitting[0][0] < _SHARE_OF_QUESTION:
        return None
    share, passage, other = fitting[0]
    if any(one.title != passage.title and rival >= share for rival, one, _ in fitting):
        return None
    name = opening_name(passage).strip('"“” ')
    answer = (
        name if holds_phrase(name, subject_of(passage)) and "," not in name else subject_of(passage)
    )
    return answer, [sure_match(passage, opening(passage), other)]


def in_common(question: str, sides: Sequence[Match]) -> str | None:
    """The longest run of words that the definitions of both named things share."""
    if len(sides) != 2 or not _IN_COMMON.search(question):
        return None
    ours, theirs = (re.split(r"\b(?:by|who|that)\b", definition(s.passage))[0] for s in sides)
    asks_origin = re.search(r"\b(?:nationality|country)\b", question)
    asked = set(terms(question))
    found = re.findall(r"[\w-]+", ours)
    runs = [
        " ".join(found[start:end])
        for start in range(len(found))
        for end in range(start + 1, len(found) + 1)
        if not any(word in STOP_WORDS for word in found[start:end])
        and all(word[0].isupper() == bool(asks_origin) for word in found[start:end])
    ]
    shared = [run for run in runs if holds_phrase(theirs, run) and not set(terms(run)) <= asked]
    return max(shared, key=lambda run: len(words(run)), default=None)


def _is_a(passage: Passage, description: str) -> bool:
    """Whether the page says that its subject is the kind of thing that is described."""
    noun_phrase = re.split(r" (?:of|in|with|from|for|on|at|by|\w+ed|held)\b", description)[0]
    common_nouns = " ".join(word for word in noun_phrase.split() if word.islower())
    kind = (keywords(common_nouns) or keywords(noun_phrase))[-1:]
    if not kind or not definition(passage):
        return False
    spelt_out = len(terms(description)) > 2 and share_held(description, passage.text) == 1
    return spelt_out or wording_share(kind[0], f"{passage.title} {opening(passage)}") == 1


def _is_named(name: str, question: str) -> bool:
    return any(wording_share(name, one) == 1 for one in find_names(question)) or holds_phrase(
        question, name
    )


def _are_tied(one: Passage, other: Passage) -> bool:
    return one.title != other.title and (
        holds_phrase(other.text, subject_of(one).split(",")[0])
        or holds_phrase(one.text, subject_of(other).split(",")[0])
    )
