"""The other side of an age limit: cover "up to age 74" leaves out those "aged 75 or over"."""

import re
from collections.abc import Sequence

from core.evidence.askers_figures import quotes_by_page
from core.evidence.clauses import clause_around
from core.evidence.negation import is_negated
from core.evidence.units import unit_at
from core.evidence.vocabulary import NOT
from core.records.evidence import Evidence

_AGE = r"(\d\d?)(?![\w%]|[.,]\d)"
_OLDER = rf"\baged? {_AGE}(?:\+| (?:or|and) (?:over|above))|\b{_AGE}(?: years)? (?:or|and) older"
_YOUNGER = rf"\baged? {_AGE} (?:or|and) (?:under|below)|\b{_AGE}(?: years)? (?:or|and) younger"
_OLDEST = rf"(?:up to (?:the )?age(?: of)?|aged up to|maximum age(?: is| of|:)) {_AGE}|{_YOUNGER}"
_YOUNGEST = rf"minimum age(?: is| of|:) {_AGE}|at least {_AGE} years (?:old|of age)|{_OLDER}"
# Those who are left out, the limit that does it, the step from it to them, and a word for them.
_SIDES = [(_OLDER, _OLDEST, 1, "over"), (_YOUNGER, _YOUNGEST, -1, "under")]
_LEAVES_OUT = re.compile(
    rf"{NOT}|\b(?:exclud|rules? out|ruled out|too (?:old|young)|ineligible|elsewhere)"
)
_SETS_A_RULE = re.compile(r"\b(?:requir|must|only (?:for|to|cover|accept))")


def without_ages_past_a_limit(claim: str, evidence: Sequence[Evidence]) -> str:
    """Only where those things are said to leave them out that do, or others to take them."""
    quotes = "\n\n".join(item.quote for item in evidence)
    for people, limit, step, past in _SIDES:
        for found in reversed(list(re.finditer(people, claim))):
            before, after = clause_around(claim, *found.span())
            age, clause = _age(found), before + after
            # Those "aged 17 or under" are the quote's own "under 18".
            same = re.search(rf"\b{past}[ -](?:the age of )?{age - step}(?![.,]?\d)", quotes)
            if same and not _is_measured(quotes, same.end()):
                claim = claim[: found.start()] + same[0] + claim[found.end() :]
                continue
            if age - step not in _ages(limit, quotes) or _SETS_A_RULE.search(clause):
                continue
            are_left_out = {
                any((age - one) * step > 0 for one in _ages(limit, page))
                for page in quotes_by_page(clause, evidence)
            }
            if are_left_out == {is_negated(before) or bool(_LEAVES_OUT.search(clause))}:
                claim = claim[: found.start()] + claim[found.end() :]
    return claim


def _is_measured(text: str, end: int) -> bool:
    """Of the number that ends there, in anything but years."""
    is_counted = unit_at(text, end) or re.match(r" [a-z]+s\b", text[end:])
    return bool(is_counted) and not text.startswith(" years", end)


def _ages(pattern: str, text: str) -> list[int]:
    return list(map(_age, re.finditer(pattern, text, re.IGNORECASE)))


def _age(found: re.Match[str]) -> int:
    return int(next(filter(None, found.groups())))
