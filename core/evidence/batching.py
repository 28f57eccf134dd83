"""Grouping claims so that each call to the checker fits its context."""

from collections.abc import Mapping

from core.evidence.text import estimate_tokens
from core.ports import Room
from core.records.roles import ClaimToCheck

_MOST_CLAIMS_PER_CALL = 30
_TOKENS_PER_LABEL = 20


def in_batches(claims: Mapping[int, ClaimToCheck], room: Room) -> list[dict[int, ClaimToCheck]]:
    """The claims keep their keys and their order."""
    batches: list[dict[int, ClaimToCheck]] = []
    used = 0
    for key, claim in claims.items():
        size = _size(claim)
        if not batches or used + size > room.tokens or len(batches[-1]) == _MOST_CLAIMS_PER_CALL:
            batches.append({})
            used = 0
        batches[-1][key] = claim
        used += size
    return batches


def _size(claim: ClaimToCheck) -> int:
    working = map(str, claim.computations)
    quotes = (item.title + item.quote for item in claim.evidence)
    return estimate_tokens(" ".join([claim.text, *quotes, *working])) + _TOKENS_PER_LABEL
