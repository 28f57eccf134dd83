"""A lenient checker approves a claim by saying it again. That is no verdict, so code gives one."""

from core.evidence.language import guess_language
from core.evidence.negation import may_deny
from core.evidence.overlap import missing_terms, wording_share
from core.evidence.text import terms
from core.models.stepwise import checking
from core.records.roles import ClaimToCheck, Verdict

# A sound checker also repeats a short paraphrase, which counting words would fail.
_MOST_WORDS_REWORDED = 4
_SHARE_OF_A_REPEAT = 0.7


def unless_echoed(verdict: Verdict, claim: ClaimToCheck) -> Verdict:
    if verdict.supported and claim.kind == "fact" and _only_echoes(verdict.reason, claim):
        return checking.check([claim])[0]
    repeats = wording_share(claim.text, verdict.reason) >= _SHARE_OF_A_REPEAT
    if not verdict.supported and repeats and not may_deny(verdict.reason):
        # Shown as why the claim was removed, its own words would read as praise.
        return Verdict(supported=False, reason="The checker did not find it in the quoted text.")
    return verdict


def _only_echoes(reason: str, claim: ClaimToCheck) -> bool:
    """It repeats the words that the quotes lack, and none that they have in their place."""
    # Code cannot judge a translation.
    if guess_language(claim.text) not in {guess_language(item.passage) for item in claim.evidence}:
        return False
    quoted = " ".join(f"{item.title} {item.quote}" for item in claim.evidence)
    unquoted, said = missing_terms(claim.text, quoted), set(terms(reason))
    repeats = 2 * len(unquoted & said) >= len(unquoted) > _MOST_WORDS_REWORDED
    return repeats and said.isdisjoint(missing_terms(quoted, claim.text))
