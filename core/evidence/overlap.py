"""How much of a claim's wording its quotes hold. A judgement that needs no model."""

from collections.abc import Sequence

from core.evidence.text import sentences, terms, words
from core.records.evidence import Evidence

_SHARED_START_LETTERS = 5


def wording_share(claim: str, source: str) -> float:
    """The share of the claim's keywords that are in the source."""
    wanted = set(terms(claim))
    held = set(terms(source))
    starts = {term[:_SHARED_START_LETTERS] for term in held if len(term) >= _SHARED_START_LETTERS}
    found = [term for term in wanted if term in held or term[:_SHARED_START_LETTERS] in starts]
    return len(found) / len(wanted) if wanted else 0.0


def is_whole_quote(claim: str, evidence: Sequence[Evidence]) -> bool:
    """Whether the claim only repeats whole quoted sentences, and so needs no judging."""
    quoted = {tuple(words(text)) for e in evidence for text in (e.quote, *sentences(e.quote))}
    parts = [claim] if tuple(words(claim)) in quoted else sentences(claim)
    return bool(parts) and all(tuple(words(part)) in quoted for part in parts)


def holds_phrase(text: str, phrase: str) -> bool:
    wanted = " ".join(words(phrase))
    return bool(wanted) and f" {wanted} " in f" {' '.join(words(text))} "
