"""How much of a claim's wording its quotes hold. A judgement that needs no model."""

from collections.abc import Sequence

from core.evidence.marks import without_closing_marks
from core.evidence.text import sentences, terms, words
from core.records.evidence import Evidence

SHARED_START_LETTERS = 5


def missing_terms(claim: str, source: str) -> set[str]:
    """The claim's keywords that are not in the source."""
    held = set(terms(source))
    starts = {term[:SHARED_START_LETTERS] for term in held if len(term) >= SHARED_START_LETTERS}
    return {t for t in terms(claim) if t not in held and t[:SHARED_START_LETTERS] not in starts}


def wording_share(claim: str, source: str) -> float:
    """The share of the claim's keywords that are in the source."""
    wanted = set(terms(claim))
    return 1 - len(missing_terms(claim, source)) / len(wanted) if wanted else 0.0


def is_whole_quote(claim: str, evidence: Sequence[Evidence]) -> bool:
    """Whether the claim only repeats whole quoted sentences, and so needs no judging."""
    claim, quotes = without_closing_marks(claim), [without_closing_marks(e.quote) for e in evidence]
    quoted = {tuple(text.split()) for quote in quotes for text in (quote, *sentences(quote))}
    if tuple(claim.split()) in quoted:
        return bool(claim.split())
    # Sentences from different quotes, run together, can lend one's "it" to another's subject.
    return any(
        all(part in sentences(quote) for part in sentences(claim)) and claim in quote
        for quote in quotes
        if claim.strip()
    )


def holds_phrase(text: str, phrase: str) -> bool:
    wanted = " ".join(words(phrase))
    return bool(wanted) and f" {wanted} " in f" {' '.join(words(text))} "
