"""A checker approves a sentence that is mostly true, so its unquoted words are put to it alone."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from core.errors import BudgetExhaustedError, UnreadableReplyError
from core.evidence.language import guess_language
from core.evidence.tables import quote_under_header
from core.models.chat import Chat
from core.models.prompting import quoted
from core.models.replies import Reply
from core.models.stepwise import checking
from core.models.stepwise.wording import lacking_key_words
from core.models.verdict_slips import unless_echoed
from core.records.roles import ClaimToCheck, Verdict

# Each takes a call of its own: asked about several at once, a weak checker is lenient again.
_MOST_RECHECKS = 12
_CLAUSE_BREAK = re.compile(
    r"[,;:] |[()—]| (?=(?:while|which|because|where|who|that|but|although|though|so|as well as) )"
)


class Recheck(Reply):
    verdict: Literal["rewords", "adds"]


class _Clause(NamedTuple):
    unquoted_words: int
    text: str


def rechecked(
    chat: Chat, claims: Sequence[ClaimToCheck], verdicts: Sequence[Verdict]
) -> list[Verdict]:
    doubted = {
        at: clause
        for at, (claim, verdict) in enumerate(zip(claims, verdicts, strict=True))
        if verdict.supported and (clause := _doubted_clause(claim))
    }
    final = list(map(unless_echoed, verdicts, claims))
    for at in sorted(doubted, key=lambda at: -doubted[at].unquoted_words)[:_MOST_RECHECKS]:
        words = doubted[at].text
        try:
            adds = _adds(chat, words, claims[at])
        except (BudgetExhaustedError, UnreadableReplyError):
            break
        reason = f"The checker did not find “{words}” in the quoted text."
        final[at] = Verdict(supported=False, reason=reason) if adds else verdicts[at]
    return final


def _doubted_clause(claim: ClaimToCheck) -> _Clause | None:
    """Only where code would fail the claim by its wording, so that a removal takes both."""
    languages = {guess_language(item.passage) for item in claim.evidence}
    # Every word of a translation is unquoted.
    if claim.kind != "fact" or guess_language(claim.text) not in languages:
        return None
    source = "\n\n".join(f"{item.title} {quote_under_header(item)}" for item in claim.evidence)
    worst = _least_quoted(claim, source)
    return worst if worst.unquoted_words and not checking.check([claim])[0].supported else None


def _least_quoted(claim: ClaimToCheck, source: str) -> _Clause:
    if claim.row:  # A column's name is no addition, but the cell means little without it.
        cell = claim.text.removeprefix(f"{claim.row}, ")
        return _Clause(len(lacking_key_words(claim.value, source)), cell)
    parts = _CLAUSE_BREAK.split(claim.text)
    clauses = (_Clause(len(lacking_key_words(part, source)), part.strip(" .")) for part in parts)
    return max(clauses, key=lambda one: one.unquoted_words)


def _adds(chat: Chat, words: str, claim: ClaimToCheck) -> bool:
    quotes = "\n".join(quoted("P", item.title, quote_under_header(item)) for item in claim.evidence)
    # On research's share of the budget, so that other claims and the critic keep their calls.
    reply = chat.ask("recheck", Recheck, "researching", 24, quotes=quotes, words=words)
    return reply.verdict == "adds"
