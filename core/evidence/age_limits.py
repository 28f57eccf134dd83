"""The other side of an age limit: cover "up to age 74" leaves out those "aged 75 or over"."""

import re
from collections.abc import Sequence

from core.evidence.clauses import clause_around
from core.evidence.figure import Figure
from core.evidence.named_pages import quotes_by_page
from core.evidence.negation import may_deny
from core.evidence.units import unit_at
from core.evidence.vocabulary import NOT
from core.records.evidence import Evidence

_AGE = r"(\d\d?)(?![\w%]|[.,]\d)"
_OLDER = rf"\baged? {_AGE}(?:\+| (?:or|and) (?:over|above))|\b{_AGE}(?: years)? (?:or|and) older"
_YOUNGER = rf"\baged? {_AGE} (?:or|and) (?:under|below)|\b{_AGE}(?: years)? (?:or|and) younger"
_AT_MOST = r"(?:up to (?:the )?age(?: of)?|aged up to|maximum age(?: is| of|:))"
_UPPER_LIMIT = rf"{_AT_MOST} {_AGE}|{_YOUNGER}"
_LOWER_LIMIT = rf"minimum age(?: is| of|:) {_AGE}|at least {_AGE} years (?:old|of age)|{_OLDER}"
# Those who are left out, the limit that does it, and the step from it to them.
_SIDES = [(_OLDER, _UPPER_LIMIT, 1), (_YOUNGER, _LOWER_LIMIT, -1)]

_LET_IN = r"(?:cover|insure|accept|admit|allow|(?:available|open) to)"
_CANNOT_GET_IN = r"(?:cannot|can['’]t|may not) (?:use|join|apply|enter|ride|take part)"
_LEFT_OUT = r"(?:not (?:covered|eligible|accepted|admitted)|excluded|too (?:old|young))"
_ANYONE = r"(?: \w+){0,2} $"
_TURNS_AWAY = re.compile(rf"(?:{NOT} {_LET_IN}|\bexcludes?){_ANYONE}")
_ARE_TURNED_AWAY = re.compile(rf" (?:{_CANNOT_GET_IN}|(?:is|are) {_LEFT_OUT})\b")
_TAKES_THEM = re.compile(rf"\bthe only \w+ (?:for|(?:that|to) (?:cover|accept)s?){_ANYONE}")


def without_ages_past_a_limit(claim: str, evidence: Sequence[Evidence]) -> str:
    """A limit says who is let in, and nothing else of those beyond it, such as what they pay."""
    quotes = "\n\n".join(item.quote for item in evidence)
    claim = re.sub(_YOUNGER, lambda found: _as_quoted(found, quotes), claim)
    for people, limit, step in _SIDES:
        for found in reversed(list(re.finditer(people, claim))):
            age = _age(found)
            if age - step not in _ages(limit, quotes):
                continue
            before, after = clause_around(claim, *found.span())
            are_left_out = {
                any((age - one) * step > 0 for one in _ages(limit, page))
                for page in quotes_by_page(before + after, evidence)
            }
            if are_left_out == {_says_they_are_left_out(before, after)}:
                claim = claim[: found.start()] + claim[found.end() :]
    return claim


def takes_in_the_limit(claimed: Figure, quoted: Figure) -> bool:
    """As "aged 12 or under" does, where the quote says "under 12"."""
    if not re.search(r"(?i)\b(?:under|below|younger than)[ -](?:the age of )?$", quoted.before):
        return False
    ages = re.finditer(_YOUNGER, claimed.found_in)
    is_an_age = any(one.start() <= claimed.start < one.end() for one in ages)
    return is_an_age and claimed.value == quoted.value


def _as_quoted(younger: re.Match[str], quotes: str) -> str:
    """Those "aged 17 or under" are a quote's "under 18". Its "over 18" may take in the 18."""
    same = re.search(rf"\bunder[ -](?:the age of )?{_age(younger) + 1}(?![.,]?\d)", quotes)
    after = quotes[same.end() :] if same else ""
    is_counted = unit_at(after, 0) or re.match(r" [a-z]+s\b", after)
    return same[0] if same and (after.startswith(" years") or not is_counted) else younger[0]


def _says_they_are_left_out(before: str, after: str) -> bool | None:
    """None if the clause says something else of them, or denies what it says."""
    for wording, are_left_out in ((_TURNS_AWAY, True), (_TAKES_THEM, False)):
        if said := wording.search(before):
            return None if may_deny(before[: said.start()]) else are_left_out
    return True if _ARE_TURNED_AWAY.match(after) and not may_deny(before) else None


def _ages(pattern: str, text: str) -> list[int]:
    return list(map(_age, re.finditer(pattern, text, re.IGNORECASE)))


def _age(found: re.Match[str]) -> int:
    return int(next(filter(None, found.groups())))
