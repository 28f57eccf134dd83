"""Choosing the few sentences that a small model is shown."""

import re
from collections.abc import Callable, Sequence

from core.evidence.figures import find_figures
from core.evidence.names import MONTH_NAME
from core.evidence.text import estimate_tokens, terms
from core.models.stepwise.candidates import ORDINAL, candidates
from core.models.stepwise.focus import asking_clause
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.matching import FRAMING, Match, best_sentence, held_terms, holds_term

_CLOSE_TO_BEST = 0.2
# Each further sentence is more likely to mislead the model than to hold the answer.
_MOST_SENTENCES, _MOST_TOKENS = 3, 210


def shortlist(question: str, good: Sequence[Match], read: Sequence[Match]) -> list[Match]:
    """The likeliest of the good sentences, best first. `read` tells which words are rare."""
    if answer_type(question) in ("date", "number"):
        good = [match for match in good if _has_an_amount(question, match.sentence)]
    elif wants_a_name(question):
        good = [match for match in good if candidates(question, match)]
    promise = _promise(question, read)
    ranked = sorted(good, key=promise, reverse=True)
    ranked = [match for match in ranked if promise(match) >= promise(ranked[0]) - _CLOSE_TO_BEST]
    if ranked and (linking := best_sentence(question, ranked[0])):
        ranked.insert(1, linking)
    shown: dict[str, Match] = {}
    for match in ranked:
        size = estimate_tokens(" ".join([*shown, match.sentence]))
        if len(shown) < _MOST_SENTENCES and (not shown or size <= _MOST_TOKENS):
            shown.setdefault(match.sentence, match)
    return list(shown.values())


def _has_an_amount(question: str, sentence: str) -> bool:
    names_a_month = "month" in question and re.search(rf"\b(?:{MONTH_NAME})\b", sentence)
    return bool(names_a_month or find_figures(ORDINAL.sub("", sentence)))


def wants_a_name(question: str) -> bool:
    """ "Who built it?" may be answered by "the miners", but "Who is the ...?" may not."""
    return answer_type(question) == "name" and not re.match(r"Whom? (?!is|was)", question)


def _promise(question: str, read: Sequence[Match]) -> Callable[[Match], float]:
    """The words beside "what" or "who" count twice, and the more so the rarer they are."""
    holders = {
        term: sum(holds_term(held_terms(match.sentence), term) for match in read)
        for term in terms(asking_clause(question))
        if term not in FRAMING
    }
    rarity = {term: count**-0.5 for term, count in holders.items() if count}

    def promise(match: Match) -> float:
        title, own = held_terms(match.passage.title), held_terms(match.sentence)
        asked = {term: weight for term, weight in rarity.items() if not holds_term(title, term)}
        held = sum(weight for term, weight in asked.items() if holds_term(own, term))
        return float(2 * match.share + match.asks_share + held / (sum(asked.values()) or 1)) / 4

    return promise
