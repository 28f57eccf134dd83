"""What the checking model is asked: whether a text bears out a claim."""

from collections.abc import Sequence
from typing import Protocol

from core.evidence.language import guess_language
from core.evidence.tables import table_header
from core.evidence.text import sentences, terms
from core.records.evidence import Evidence
from core.records.roles import Verdict

# It doubts many a true claim a little, so it overturns the count of words only when it is sure.
_SURELY_NOT, _SURELY = 0.02, 0.8
_FEWEST_SENTENCES = 3


class Judge(Protocol):
    def chance(self, statement: str, text: str) -> float:
        """From 0 to 1: that the statement follows from the text."""


def can_judge(statement: str, evidence: Sequence[Evidence]) -> bool:
    """It knows only English prose."""
    texts = (statement, *(item.quote for item in evidence))
    has_rows = any(table_header(item.passage) for item in evidence)
    return bool(evidence) and not has_rows and all(guess_language(one) == "en" for one in texts)


def second_opinion(
    judge: Judge, claim: str, evidence: Sequence[Evidence], by_words: Verdict
) -> Verdict:
    chance = judge.chance(claim, _most_telling(claim, evidence))
    if chance >= _SURELY:
        return Verdict(supported=True, reason="The checking model found it in the quoted text.")
    if chance < _SURELY_NOT and by_words.supported:
        reason = "The quoted text has many of its words, but the checking model did not find it."
        return Verdict(supported=False, reason=reason)
    return by_words


def _most_telling(claim: str, evidence: Sequence[Evidence]) -> str:
    """The few sentences that together hold most of the claim's words, under their titles."""
    held = {one: set(terms(one)) for item in evidence for one in sentences(item.quote)}
    wanted = set(terms(claim))
    left, chosen = set(wanted), set[str]()
    for _ in range(min(len(held), max(_FEWEST_SENTENCES, len(evidence)))):
        best = max(
            (one for one in held if one not in chosen),
            key=lambda one: (len(left & held[one]), len(wanted & held[one])),
        )
        # Short quotes are read whole: one that shares no word may be the paraphrase.
        if chosen and not left & held[best] and len(held) > _FEWEST_SENTENCES:
            break
        chosen.add(best)
        left -= held[best]
    parts = []
    for item in evidence:
        if kept := [one for one in sentences(item.quote) if one in chosen]:
            parts += [f"{item.title}.", *kept] if item.title else kept
    return " ".join(parts)
