"""The checker that needs no model. Code has already compared the figures and names."""

import re

from core.evidence.doubts import find_doubt
from core.evidence.equivalents import other_names
from core.evidence.figures import find_figures, without_figures
from core.evidence.names import Mentions, find_names
from core.evidence.negation import is_only_reported
from core.evidence.overlap import holds_phrase, missing_terms
from core.evidence.subjects import without_unnamed_subject
from core.evidence.text import keywords, sentences, terms
from core.evidence.vocabulary import FILLER, alike
from core.models.stepwise.grammar import NAME
from core.records.roles import ClaimToCheck, Verdict

# A paraphrase changes many of a short claim's words, and an addition adds many to a long one's.
_LOWEST_SHARE = 0.4
_MOST_UNMATCHED_WORDS = 5
_SHORTEST_LONG_CLAIM = 6
_LONGEST_PHRASE_WORDS = 25
_LONGEST_LINKING_WORDS = 3
_VERB = re.compile(r"\b(?:is|are|was|were|has|have|had)\b")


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
    return _verdict_on_wording(text, source, most_sentences=max(2, len(claim.evidence)))


def _verdict_on_wording(text: str, source: str, most_sentences: int) -> Verdict:
    matched, unmatched = _count_key_words(text, source)
    share = matched / (matched + unmatched) if matched else 0.0
    reason = f"The quoted text holds {share:.0%} of its key words"
    if unmatched > _MOST_UNMATCHED_WORDS:
        return Verdict(supported=False, reason=f"{reason}, and lacks {unmatched}.")
    if share < _LOWEST_SHARE:
        return Verdict(supported=False, reason=f"{reason}.")
    if _is_scattered(text, source, most_sentences):
        return Verdict(supported=False, reason=f"{reason}, but not half of them in one place.")
    if _shares_only_its_subject(text, source):
        return Verdict(supported=False, reason="The quoted text has its subject, and nothing more.")
    return Verdict(supported=True, reason=f"{reason}.")


def _source(claim: ClaimToCheck) -> str:
    quotes = [f"{item.title} {item.quote}" for item in claim.evidence]
    if claim.kind == "inference":
        quotes += [item.passage for item in claim.evidence]
    return "\n\n".join([*quotes, *(f"{one.label} {one.result}" for one in claim.computations)])


def _is_copied(text: str, source: str) -> bool:
    return holds_phrase(source, text) and not is_only_reported(text, source)


def _count_key_words(text: str, source: str) -> tuple[int, int]:
    """How many of them the source has, in some form, and how many it lacks."""
    figures = [figure for figure in find_figures(text) if not figure.may_count_a_list]
    text = without_figures(text, figures)
    wanted = (set(terms(text)) - FILLER) or set(terms(text))
    unmatched = _lacking(wanted, text, source)
    unmatched -= _names_in_another_form(unmatched, text, source)
    # In "take notes", words that are often mere filler are the point, and the source has them too.
    shared = set(terms(text)) & FILLER & set(terms(source))
    return len((wanted - unmatched) | shared) + len(figures), len(unmatched)


def _names_in_another_form(lacking: set[str], text: str, source: str) -> set[str]:
    """The claim's “Ireland” or “ESA”, where the source says “Irish” or spells the name out."""
    names = [name for name in find_names(text, known=()) if lacking.intersection(terms(name))]
    mentions = Mentions(f"{source}\n\n{other_names(source)}" if names else "")
    return {term for name in names if mentions.holds(name) for term in terms(name)}


def _is_scattered(text: str, source: str, most_sentences: int) -> bool:
    """A long source has many words by chance, but only one that says it has them together."""
    wanted = set(terms(without_figures(text, find_figures(text)))) - FILLER
    if len(wanted) < _SHORTEST_LONG_CLAIM:
        return False
    left = wanted
    lacking = [_lacking(wanted, text, sentence) for sentence in sentences(source)]
    for _ in range(most_sentences):
        left = min((left & one for one in lacking), key=len, default=left)
    return 2 * len(left) > len(wanted)


def _lacking(wanted: set[str], text: str, source: str) -> set[str]:
    held = set(terms(source))
    return {term for term in missing_terms(text, source) & wanted if not alike(term) & held}


def _shares_only_its_subject(text: str, source: str) -> bool:
    matched, unmatched = _count_key_words(_VERB.split(text, maxsplit=1)[-1], source)
    return unmatched > 0 and not matched
