"""The other side of an age limit: cover "up to age 74" leaves out those "aged 75 or over"."""

import re
from collections.abc import Sequence

from core.evidence.askers_figures import quotes_by_page
from core.evidence.clauses import clause_around
from core.evidence.negation import may_deny
from core.evidence.units import unit_at
from core.evidence.vocabulary import NOT
from core.records.evidence import Evidence

_AGE = r"(\d\d?)(?![\w%]|[.,]\d)"
_OLDER = rf"\baged? {_AGE}(?:\+| (?:or|and) (?:over|above))|\b{_AGE}(?: years)? (?:or|and) older"
_YOUNGER = rf"\baged? {_AGE} (?:or|and) (?:under|below)|\b{_AGE}(?: years)? (?:or|and) younger"
_OLDEST = rf"(?:up to (?:the )?age(?: of)?|aged up to|maximum age(?: is| of|:)) {_AGE}|{_YOUNGER}"
_YOUNGEST = rf"minimum age(?: is| of|:) {_AGE}|at least {_AGE} years (?:old|of age)|{_OLDER}"
# Those who are left out, the limit that does it, and the step from it to them.
_SIDES = [(_OLDER, _OLDEST, 1), (_YOUNGER, _YOUNGEST, -1)]
_WHO = r"(?: \w+){0,2} $"
_TURNS_AWAY = re.compile(
    rf"(?:{NOT} (?:cover|insure|accept|admit|allow|(?:available|open) to)|\bexcludes?){_WHO}"
)
_ARE_TURNED_AWAY = re.compile(
    r" (?:(?:cannot|can['’]t|may not) (?:use|join|apply|enter|ride|take part)"
    r"|(?:is|are) (?:not (?:covered|eligible|accepted|admitted)|excluded|too (?:old|young)))\b"
)
_TAKES_THEM = re.compile(rf"\bthe only (?:\w+ for|\w+ (?:that|to) (?:cover|accept)s?){_WHO}")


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


def _as_quoted(younger: re.Match[str], quotes: str) -> str:
    """Those "aged 17 or under" are a quote's "under 18". Its "over 18" may take in the 18."""
    same = re.search(rf"\bunder[ -](?:the age of )?{_age(younger) + 1}(?![.,]?\d)", quotes)
    return same[0] if same and not _is_measured(quotes, same.end()) else younger[0]


def _says_they_are_left_out(before: str, after: str) -> bool | None:
    """None if the clause says something else of them, or denies what it says."""
    if said := _TURNS_AWAY.search(before) or _TAKES_THEM.search(before):
        return None if may_deny(before[: said.start()]) else said.re is _TURNS_AWAY
    return True if _ARE_TURNED_AWAY.match(after) and not may_deny(before) else None


def _is_measured(text: str, end: int) -> bool:
    """Of the number that ends there, in anything but years."""
    is_counted = unit_at(text, end) or re.match(r" [a-z]+s\b", text[end:])
    return bool(is_counted) and not text.startswith(" years", end)


def _ages(pattern: str, text: str) -> list[int]:
    return list(map(_age, re.finditer(pattern, text, re.IGNORECASE)))


def _age(found: re.Match[str]) -> int:
    return int(next(filter(None, found.groups())))
