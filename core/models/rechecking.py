"""A checker approves a sentence that is mostly true, so the doubtful part is put to it alone."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from typing import Literal, NamedTuple

from core.budget import MOST_RECHECK_CALLS
from core.errors import BudgetExhaustedError, UnreadableReplyError
from core.evidence.negation import may_deny
from core.evidence.tables import quote_under_header
from core.models.chat import Chat
from core.models.conclusions import against_the_figures, plainly_compares, to_compare
from core.models.prompting import quoted_evidence
from core.models.replies import Reply
from core.models.stepwise import checking
from core.models.stepwise.wording import is_wholly_unquoted, lacking_key_words
from core.models.verdict_slips import is_translated, unless_echoed
from core.records.roles import ClaimToCheck, Verdict
from core.replay import once

_CLAUSE_BREAK = re.compile(
    r"[,;:] (?!\d)|[()—]| (?=(?:while|which|because|where|who|that|but|although|though|so"
    r"|as well as) )"
)
# Cut at ", however,", a subject would stand alone, and reword nothing.
_INTERJECTED = re.compile(
    r"^((?:[^\s\d]+ ){0,4}[^\s\d]+)"
    r", (?:however|though|meanwhile|therefore|too|for (?:example|instance)|(?:by|in) contrast),"
)
# Cut from "no sign", "that it rusts" would say the opposite.
_BREAK_BESIDE_A_DENIAL = re.compile(r"; |, (?=(?:while|which|but|although|though|so) )")


class Recheck(Reply):
    verdict: Literal["rewords", "adds"]


class _Clause(NamedTuple):
    unquoted_words: int
    text: str


class _Doubt(NamedTuple):
    at: int
    tests: Sequence[Callable[[], str | None]]
    """Each takes a call, and gives the reason if the claim fails it."""


def rechecked(
    chat: Chat, claims: Sequence[ClaimToCheck], verdicts: Sequence[Verdict]
) -> list[Verdict]:
    final = list(map(unless_echoed, verdicts, claims))
    doubts = _doubts(chat, {at: one for at, one in enumerate(claims) if verdicts[at].supported})
    calls = once("calls for rechecks", lambda: _calls_to_spare(chat), int) if doubts else 0
    for at, tests in doubts:
        try:
            for find_fault in tests:
                if calls <= 0:
                    return final
                calls -= 1
                if reason := find_fault():
                    final[at] = Verdict(supported=False, reason=reason)
                    break
            else:
                final[at] = verdicts[at]
        except UnreadableReplyError:
            calls -= 1  # It was tried twice.
        except BudgetExhaustedError:
            break
    return final


def _doubts(chat: Chat, approved: Mapping[int, ClaimToCheck]) -> list[_Doubt]:
    """In the order to look into them. Conclusions and facts take turns, as calls may run out."""
    plainest_first = sorted(approved, key=lambda at: not plainly_compares(approved[at]))
    conclusions = [
        _Doubt(at, [partial(against_the_figures, chat, lettered)])
        for at in ([] if chat.small else plainest_first)
        if (lettered := to_compare(approved[at]))
    ]
    clauses = {at: own for at, claim in approved.items() if (own := _doubted_clauses(claim))}
    facts = [
        _Doubt(at, [partial(_addition, chat, one.text, approved[at]) for one in clauses[at]])
        for at in sorted(clauses, key=lambda at: -max(clauses[at]).unquoted_words)
    ]
    return [one for turn in zip_longest(conclusions, facts) for one in turn if one]


def _calls_to_spare(chat: Chat) -> int:
    """Half of what research has left, so that a re-plan has the rest."""
    return min(MOST_RECHECK_CALLS, (chat.meter.model_calls_left("researching") + 1) // 2)


def _doubted_clauses(claim: ClaimToCheck) -> list[_Clause]:
    """Only where code would fail the claim by its wording, so that a removal takes both."""
    if claim.kind != "fact" or is_translated(claim):
        return []
    source = "\n\n".join(f"{item.title} {quote_under_header(item)}" for item in claim.evidence)
    clauses = [one for one in _clauses(claim, source) if one.unquoted_words]
    if not clauses or checking.check([claim])[0].supported:
        return []
    # The one with the most may be a paraphrase, and a shorter one the addition.
    most = max(clauses, key=lambda one: one.unquoted_words)
    return [most, *(one for one in clauses if one != most and is_wholly_unquoted(one.text, source))]


def _clauses(claim: ClaimToCheck, source: str) -> list[_Clause]:
    if claim.row:  # A column's name is no addition, but the cell means little without it.
        cell = claim.text.removeprefix(f"{claim.row}, ")
        return [_Clause(len(lacking_key_words(claim.value, source)), cell)]
    text = _INTERJECTED.sub(r"\1", claim.text)
    parts = (_BREAK_BESIDE_A_DENIAL if may_deny(text) else _CLAUSE_BREAK).split(text)
    return [_Clause(len(lacking_key_words(part, source)), part.strip(" .")) for part in parts]


def _addition(chat: Chat, words: str, claim: ClaimToCheck) -> str | None:
    """One clause to a call: asked about several at once, a weak checker is lenient again."""
    quotes = "\n".join(quoted_evidence("P", item) for item in claim.evidence)
    # As research, it leaves the tokens, dollars and seconds that are kept for the answer.
    reply = chat.ask("recheck", Recheck, "researching", 24, quotes=quotes, words=words)
    adds = reply.verdict == "adds"
    return f"The checker did not find “{words}” in the quoted text." if adds else None
