"""A lenient checker approves a claim by saying it again. That is no verdict, so code gives one."""

import re
from collections.abc import Mapping, Sequence

from core.evidence.language import guess_language
from core.evidence.lists import titled_quote
from core.evidence.negation import may_deny
from core.evidence.overlap import holds_phrase, missing_terms, wording_share
from core.evidence.text import capitalised, terms
from core.models.stepwise import checking
from core.records.roles import ClaimToCheck, Verdict

NOT_IN_THE_QUOTES = Verdict(
    supported=False, reason="The checker did not find it in the quoted text."
)
# A sound checker also repeats a short paraphrase, which counting words would fail.
_MOST_WORDS_REWORDED = 4
_SHARE_OF_A_REPEAT = 0.7
_LABELS = re.compile(r"\b(?:(?i:(?:the )?quotes? ))?(E\d+(?:(?:,|,? and|,? or) E\d+)*)\b")


def unless_echoed(verdict: Verdict, claim: ClaimToCheck) -> Verdict:
    reason = verdict.reason
    if verdict.supported:
        is_echo = claim.kind == "fact" and _only_echoes(reason, claim)
        return checking.check([claim])[0] if is_echo else verdict
    # Shown as why the claim was removed, its own words would read as praise.
    repeats = wording_share(claim.text, reason) >= _SHARE_OF_A_REPEAT and not may_deny(reason)
    if repeats or reason.startswith("Supported"):
        return NOT_IN_THE_QUOTES
    return Verdict(supported=False, reason=_without_labels(reason, claim))


def less_misnumbered(
    verdicts: Mapping[int, Verdict], claims: Sequence[ClaimToCheck], labels: Mapping[str, str]
) -> dict[int, Verdict]:
    """Having passed over a claim, a checker may give later verdicts the numbers before theirs.

    Such a reason names none of its claim's quotes, and one of the next claim's. Those after
    it are as far out, whether or not their reasons show it.
    """
    cites = [{labels[item.id] for item in claim.evidence} for claim in claims]

    def is_for_the_next(at: int) -> bool:
        named = {one for one in labels.values() if holds_phrase(verdicts[at].reason, one)}
        return named.isdisjoint(cites[at]) and any(named & one for one in cites[at + 1 : at + 2])

    first_slip = min(filter(is_for_the_next, verdicts), default=len(claims))
    return {at: verdict for at, verdict in verdicts.items() if at < first_slip}


def is_translated(claim: ClaimToCheck) -> bool:
    """Then every word is unquoted, and code cannot judge it."""
    languages = {guess_language(item.passage) for item in claim.evidence}
    return guess_language(claim.text) not in languages


def _without_labels(reason: str, claim: ClaimToCheck) -> str:
    """Only the prompt calls a quote "E3". A page may have its own "E10"."""
    material = " ".join([claim.text, *map(titled_quote, claim.evidence)])
    labels = [one for one in _LABELS.findall(reason) if not holds_phrase(material, one)]
    if len(set(labels)) > 1:  # It sets quotes against each other, and each would read alike.
        return NOT_IN_THE_QUOTES.reason
    plain = _LABELS.sub(lambda one: "the quoted text" if one[1] in labels else one[0], reason)
    return capitalised(plain) if plain != reason else reason


def _only_echoes(reason: str, claim: ClaimToCheck) -> bool:
    """It repeats the words that the quotes lack, and none that they have in their place."""
    if is_translated(claim):
        return False
    quoted = " ".join(map(titled_quote, claim.evidence))
    unquoted, said = missing_terms(claim.text, quoted), set(terms(reason))
    repeats = 2 * len(unquoted & said) >= len(unquoted) > _MOST_WORDS_REWORDED
    return repeats and said.isdisjoint(missing_terms(quoted, claim.text))
