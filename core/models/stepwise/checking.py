"""The checker that needs no model. Code has already compared the figures and names."""

import re

from core.evidence.doubts import find_doubt
from core.evidence.lists import titled_quote
from core.evidence.negation import is_only_reported
from core.evidence.overlap import holds_phrase
from core.evidence.subjects import without_unnamed_subject
from core.evidence.text import keywords
from core.models.stepwise.grammar import NAME
from core.models.stepwise.wording import verdict_on_wording
from core.records.roles import ClaimToCheck, Verdict

_LONGEST_PHRASE_WORDS = 25
_LONGEST_LINKING_WORDS = 3


def check(claims: list[ClaimToCheck]) -> list[Verdict]:
    return [_verdict(claim) for claim in claims]


def is_settled_by_code(claim: ClaimToCheck) -> bool:
    """A phrase copied from its quote, or a bare result, leaves a model nothing to judge."""
    if _is_copied_cell(claim):
        return True
    if len(claim.text.split()) > _LONGEST_PHRASE_WORDS:
        return False
    quotes = [item.quote for item in claim.evidence]
    return claim.kind != "fact" or any(_is_copied(claim.text, quote) for quote in quotes)


def _is_copied_cell(claim: ClaimToCheck) -> bool:
    """A small model says no to a true cell, as "Row, Column: value" is not a sentence."""
    return any(
        holds_phrase(f"{item.title}\n\n{item.passage}", claim.row.removeprefix("The "))
        and _is_copied(claim.value, item.quote)
        for item in claim.evidence
    )


def _verdict(claim: ClaimToCheck) -> Verdict:
    if claim.kind == "connective":
        is_label = re.fullmatch(rf"{NAME}(?<=:)", claim.text) is not None
        return Verdict(supported=is_label or len(keywords(claim.text)) <= _LONGEST_LINKING_WORDS)
    if claim.kind == "inference" and claim.text.lower().rstrip(".") in ("yes", "no"):
        return Verdict(supported=True, reason="It is a reading of the quotes, and adds no fact.")
    text, source = without_unnamed_subject(claim.text, claim.evidence), _source(claim)
    if _is_copied(claim.text, source):
        return Verdict(supported=True, reason="The quoted text has it word for word.")
    if claim.kind == "fact" and (doubt := find_doubt(text, source)):
        return Verdict(supported=False, reason=doubt)
    return verdict_on_wording(text, source, most_sentences=max(2, len(claim.evidence)))


def _source(claim: ClaimToCheck) -> str:
    quotes = [titled_quote(item) for item in claim.evidence]
    if claim.kind == "inference":
        quotes += [item.passage for item in claim.evidence]
    return "\n\n".join([*quotes, *(f"{one.label} {one.result}" for one in claim.computations)])


def _is_copied(text: str, source: str) -> bool:
    return holds_phrase(source, text) and not is_only_reported(text, source)
