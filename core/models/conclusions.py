"""Checking a conclusion: the checker says what it implies of the figures, and code compares them.

A weak checker approves "the cheapest" beside a lower price, even after writing both prices down.
With the figures hidden it can only translate the claim, which it does well.
"""

import re

from pydantic import Field

from core.evidence.figures import find_figures
from core.evidence.inequalities import has_a_pair, refutation
from core.evidence.lettering import Lettered, with_letters
from core.models.chat import Chat
from core.models.prompting import quoted
from core.models.replies import Reply, Texts
from core.records.roles import ClaimToCheck

# Shown the question at other times, a model tests every claim against it.
_SPEAKS_OF_A_NEED = re.compile(
    r"\b(?:your|you (?:need|want|asked)|budget|require\w+|qualif\w+|enough|limit)\b", re.IGNORECASE
)
_COMPARES = re.compile(
    r"\b(?:than|\w{3}est|the \w{3,}er|more|less|most|least|best|only|your)\b|\d", re.IGNORECASE
)


class Implications(Reply):
    meaning: str = Field("", json_schema_extra={"maxLength": 240})
    implies: Texts = Field(json_schema_extra={"maxItems": 6})


def to_compare(claim: ClaimToCheck) -> Lettered | None:
    """None unless it is a conclusion with figures to set side by side."""
    # With a working behind it, it may be the results that it compares.
    if claim.kind != "inference" or claim.computations:
        return None
    has_a_need = _SPEAKS_OF_A_NEED.search(claim.text) and find_figures(claim.question)
    lettered = with_letters(claim.text, claim.evidence, claim.question if has_a_need else "")
    return lettered if has_a_pair(lettered.amounts) else None


def plainly_compares(claim: ClaimToCheck) -> bool:
    return _COMPARES.search(claim.text) is not None


def against_the_figures(chat: Chat, lettered: Lettered) -> str | None:
    """Why the conclusion cannot be true, if it cannot."""
    pages = (quoted("P", title, "\n".join(lines)) for title, lines in lettered.pages.items())
    reply = chat.ask(
        "compare",
        Implications,
        "researching",
        160,
        quotes="\n".join(pages),
        need=lettered.need or None,
        claim=lettered.claim,
    )
    reasons = (refutation(one, lettered.amounts) for one in reply.implies)
    reason = next(filter(None, reasons), None)
    return reason and f"It does not fit the figures: {reason}."
