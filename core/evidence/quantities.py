"""Whether a figure is given for what the source gives it for: the length, and not the width."""

import re
from dataclasses import dataclass

from core.evidence.clauses import PHRASE_BREAK
from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.rates import period_after
from core.evidence.text import sentences, terms

# In "joined Crewe in 2012", the name is not what the year is given for.
_WORD_BEFORE = re.compile(r"(\b[a-z]{3,}|^\W*[A-Za-z]{3,}) (in|on|at|of|is|was|were|are) $")
_WORD_AFTER = re.compile(r" ([a-z]{3,})\b")
_LIFE_EVENT = re.compile(r"(?<!who )\b(born|died) [io]n (?:[\w,]+ ){0,3}?(\d{4})\b")
# A bracket that opens with a small letter is "(reigned 1871-1940)" or the like.
_LIFE_SPAN = re.compile(r"\((?! ?[a-z])[^()]*?\b(\d{4})[^()\d]*[-–—] ?(?:[\w,]+ ){0,2}(\d{4}) ?\)")
_SAME_SENSE = re.compile(r"\b(?:tall|high)\b")


@dataclass(frozen=True)
class _Use:
    figure: Figure
    clause: set[str]
    roles: dict[str, str]
    """The keyword beside it, by how it is tied on: "opened" by "in", or "arches" by nothing."""


def wrong_role(claim: str, quotes: str) -> str | None:
    """Catches "opened in 1950", of a source that says "opened in 1932 and closed in 1950"."""
    claimed = _uses(claim)
    quoted = _uses(quotes) if claimed else []
    for use in claimed:
        owners = [one for one in quoted if use.figure.follows_from(one.figure)]
        for rival in quoted:
            if (
                owners
                and rival not in owners
                and rival.figure.same_kind(use.figure)
                and all(_is_rivals_role(use, rival, owner) for owner in owners)
            ):
                return given_for_another(use.figure.text, rival.figure.text)
    return None


def given_for_another(claimed: str, quoted: str) -> str:
    return f"The quoted text gives {claimed} for something else, and {quoted} for this."


def wrong_rate(claim: str, quotes: str) -> str | None:
    """Catches "$12 a year", of a source that says "$12 per user per month"."""
    for figure in find_figures(claim):
        if rate := period_after(figure):
            quoted = set(map(period_after, filter(figure.follows_from, find_figures(quotes))))
            if quoted and quoted.isdisjoint([rate, None]):
                return f"The quoted text gives {figure.text} per {min(filter(None, quoted))}."
    return None


def wrong_end_of_life(claim: str, quotes: str) -> str | None:
    """Catches "died in 1871", of a source that has that year only in "(1871-1940)"."""
    for event, year in _LIFE_EVENT.findall(claim):
        for first, last in _LIFE_SPAN.findall(quotes):
            if year == (last if event == "born" else first) and quotes.count(year) == 1:
                return f"The quoted text gives {year} as the other end of {first}–{last}."
    return None


def _is_rivals_role(use: _Use, rival: _Use, owner: _Use) -> bool:
    """Only where the source words both figures alike, and nothing in the claim is the owner's."""
    # "… and closed in 1950" leaves its subject to the clause before.
    shares_subject = rival.clause <= set(rival.roles.values())
    owners_own = set(owner.roles.values()) if shares_subject else owner.clause
    if use.clause & (owners_own - rival.clause):
        return False
    return any(
        rival.roles.get(tie) == role and role not in owner.roles.get(tie, role)
        for tie, role in use.roles.items()
    )


def _uses(text: str) -> list[_Use]:
    uses = []
    for sentence in sentences(_SAME_SENSE.sub("high", text)):
        for clause in PHRASE_BREAK.split(sentence):
            figures = [one for one in find_figures(clause) if not one.spelled or one.value > 2]
            for figure in figures:
                held = set(terms(without_figures(clause, [figure])))
                uses.append(_Use(figure, held, _roles(figure)))
    return uses


def _roles(figure: Figure) -> dict[str, str]:
    beside = {}
    if before := _WORD_BEFORE.search(figure.found_in, max(0, figure.start - 30), figure.start):
        beside[before[2]] = before[1]
    if not figure.is_year and (after := _WORD_AFTER.match(figure.after)):
        beside[""] = after[1]
    return {tie: term for tie, word in beside.items() for term in terms(word)}
