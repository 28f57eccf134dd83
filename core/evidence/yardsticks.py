"""Figures that a claim sets beside a thing, and does not claim for it: a budget, a shop's terms."""

import re
from collections.abc import Sequence

from core.evidence.clauses import clause_around
from core.evidence.currencies import MONEY_MEASURES
from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.named_pages import pages_named
from core.evidence.own_figures import YOUR
from core.evidence.owners import Clause, clauses_with_figures, owner_words
from core.evidence.text import words
from core.records.evidence import Evidence

_COMPARES = "than|against|within|under|below|above|over|short of"
_MEETS_OR_MISSES = "(?:fit|suit|meet|clear|cover|exceed)s?|(?:reach|pass|miss)(?:es)?"
_HELD_TO = rf"\b(?:{_COMPARES}|{_MEETS_OR_MISSES}) "
_CALLED_THEIRS = re.compile(rf"{YOUR}$", re.I)
_HELD_TO_THEIRS = re.compile(rf"{_HELD_TO}{YOUR}$", re.I)
_THEIR_NUMBER = re.compile(r"For \d+ [a-z]+s\b")
_A_THRESHOLD = re.compile(rf"{_HELD_TO}(?:the|[A-Z]\w+['’]s) $")
_OR_MORE = re.compile(r"\+| (?:or|and) (?:more|over|above|up)\b| minimum")
_SHOPS_TERMS = re.compile(r"(?i)\b(?:ship|deliver|postage|order|spend|purchase)")
_FOR_DELIVERY = re.compile(r"(?: to| for| in)? (?:ship|shipping|deliver|delivery|postage)\b")


def without_yardsticks(claim: str, evidence: Sequence[Evidence], question: str) -> str:
    beside = (
        one
        for one in find_figures(claim)
        if _is_the_askers(one, evidence, question) or _is_a_shops_term(one, evidence)
    )
    return without_figures(claim, beside)


def _is_the_askers(figure: Figure, evidence: Sequence[Evidence], question: str) -> bool:
    """It may be from their notes. But "your price of $1,600" may as well be another thing's."""
    claim = figure.found_in
    is_their_number = figure.before == "For " and _THEIR_NUMBER.match(claim)
    if not (is_their_number or _CALLED_THEIRS.search(figure.before)):
        return False
    is_compared = _HELD_TO_THEIRS.search(figure.before) or any(
        one.same_kind(figure) and one != figure for one in find_figures(claim)
    )
    if is_compared or not figure.measure or "budget" in claim:
        return True
    is_asked = any(map(figure.follows_from, find_figures(question)))
    return is_asked or not _is_a_things(figure, evidence, question)


def _is_a_things(figure: Figure, evidence: Sequence[Evidence], question: str = "") -> bool:
    """Whether it is quoted for its page's subject, or in the same words as a figure of its kind."""
    clauses = [(item, clause) for item in evidence for clause in clauses_with_figures(item)]

    def has_a_twin(own: Clause) -> bool:
        alike = (one for _, one in clauses if one is not own and one.wording == own.wording)
        return any(other.same_kind(figure) for one in alike for other in one.figures)

    return all(
        clause.subject & owner_words(item.title) & {*words(f"{item.quote} {question}")}
        or has_a_twin(clause)
        for item, clause in clauses
        if any(map(figure.follows_from, clause.figures))
    )


def _is_a_shops_term(figure: Figure, evidence: Sequence[Evidence]) -> bool:
    """As in "it misses the $300 threshold, and costs $15 to ship"."""
    is_threshold = _A_THRESHOLD.search(figure.before)
    if not (is_threshold or _FOR_DELIVERY.match(figure.after)):
        return False
    clause = "".join(clause_around(figure.found_in, figure.start, figure.end))
    # Another shop's page has terms of its own.
    pages = pages_named(clause, evidence, lambda item: item.passage)
    holders = [
        one
        for item in evidence
        if item.source_id in pages and _SHOPS_TERMS.search(item.quote)
        for one in find_figures(item.quote)
        if one.measure in MONEY_MEASURES and figure.follows_from(one)
    ]
    bounds = [one for one in holders if one.is_one_sided or _OR_MORE.match(one.after)]
    return bool(bounds if is_threshold else holders) and not _is_a_things(figure, evidence)
