"""The checker that needs no model."""

from core.evidence.overlap import holds_phrase, missing_terms, wording_share
from core.evidence.text import keywords
from core.records.roles import ClaimToCheck, Verdict

# A paraphrase changes many of a short claim's words, and an addition adds many to a long one's.
SHARE_FOR_SUPPORT = 0.4
MOST_UNMATCHED_WORDS = 6
_LONGEST_PHRASE_WORDS = 25
_LONGEST_LINKING_WORDS = 3


def check(claims: list[ClaimToCheck]) -> list[Verdict]:
    return [_verdict(claim) for claim in claims]


def is_settled_by_code(claim: ClaimToCheck) -> bool:
    """A phrase copied from its quote, or a bare result, leaves a model nothing to judge."""
    if len(claim.text.split()) > _LONGEST_PHRASE_WORDS:
        return False
    copied = any(holds_phrase(item.quote, claim.text) for item in claim.evidence)
    return copied or claim.kind != "fact"


def _verdict(claim: ClaimToCheck) -> Verdict:
    if claim.kind == "connective":
        return Verdict(supported=len(keywords(claim.text)) <= _LONGEST_LINKING_WORDS)
    if claim.kind == "inference" and claim.text.lower().rstrip(".") in ("yes", "no"):
        return Verdict(supported=True, reason="It is a reading of the quotes, and adds no fact.")
    quotes = [f"{item.title} {item.quote}" for item in claim.evidence]
    if claim.kind == "inference":
        quotes += [item.passage for item in claim.evidence]
    quotes += [f"{one.label} {one.result}" for one in claim.computations]
    source = "\n\n".join(quotes)
    share = 1.0 if holds_phrase(source, claim.text) else wording_share(claim.text, source)
    unmatched = len(missing_terms(claim.text, source))
    return Verdict(
        supported=share >= SHARE_FOR_SUPPORT and unmatched <= MOST_UNMATCHED_WORDS,
        reason=f"The quoted text holds {share:.0%} of its key words.",
    )
