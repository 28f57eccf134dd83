"""A figure of the question may be advised on or compared with, but not given as a finding.

These are the freedoms of a conclusion, and of a need. `own_figures` has what any claim may do.
"""

import re
from collections.abc import Sequence

from core.evidence.circumstances import premises
from core.evidence.currencies import MONEY_MEASURES
from core.evidence.equivalents import other_figures
from core.evidence.figure import MINUS
from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.lists import titled_quote
from core.evidence.name_presence import unsupported_name
from core.evidence.named_pages import quotes_by_page
from core.evidence.names import name_words
from core.evidence.own_figures import is_a_circumstance, is_given_in
from core.evidence.rival_figures import takes_a_quoted_ones_place
from core.evidence.text import terms
from core.records.evidence import Evidence

_SET_BESIDE = re.compile(
    r"(?:\b(?:than|not|never|within|under|below|above|over|before|after|short of|exceeds?|fits?"
    r"|meets?|your|if|in time for)|n['’]t)"
    r"\b(?: [\w-]+){0,4} $",
    re.I,
)
_APPLIED = re.compile(r"(?i)^(?:For|With|Given|On|At)\b[^,]*$|\byou(?: [\w-]+){0,4} $")
_COPE = (
    r"(?:work|operat|function|run|handl|cop|withstand|cover|reach|manag|allow|support|accommodat)"
    r"(?:e?s|e|ed|n?ing)?"
)
_WITH = r"(?: (?:at|in|for|with|all|the|your|temperatures of))* $"
_FALLS_SHORT = re.compile(
    rf"(?:(?:\bnot|cannot|n['’]t|unable to|fails? to) (?:{_COPE}|meet|suit(?:able)?)|\bshort of"
    rf"|^(?:Neither|None)\b[^,;]* (?:{_COPE}|meets?|can [a-z]+)){_WITH}"
)
_COPES_WITH = re.compile(
    rf"\b(?:(?:can|could|able to) (?!be |only )(?:[a-z]+ly )?[a-z]+|meets?|{_COPE}){_WITH}"
)
_ADVICE = re.compile(
    r"\b(?:recommend\w*|choose|choice|pick|best|better|suit\w*|should|enough|budget)\b"
    r"|\b(?:over|above|exceed|past|beyond|break|within|inside|under|below|meet|keeps? to"
    r"|too \w+ for)s? (?:\S+ ){0,4}limit\b",
    re.I,
)
_STATED = re.compile(r"\b(?:is|was|are|were|has) $")
_ITS_HOUR = re.compile(r"\d\d?:$")
# Beside a capitalised word, a figure is part of a name.
_NAMING = re.compile(r"\w [A-Z][\w.]*[ -]$|^(?!The |In |On |At |By )[A-Z][\w.]*[ -]$")
_NAME_AFTER = re.compile(r":? [A-Z]")
_IS_A_REQUIREMENT = re.compile(
    r"(?: [a-z]+)? (?:mark|requirement|target|threshold|(?:that )?you (?:need|want|asked))\b"
)
_WORKED_OUT_FOR = re.compile(r"\b(?:for|at|with) (?:(?:an?|our) [a-z]+ (?:of|with) )?(?:all )?$")
_OF_THEM_ALL = re.compile(
    r"(?:\w+, )?(?:all|both|each|every)\b(?!.*\b(?:but|except|apart|only|that|which)\b)", re.I
)
_SETS_APART = re.compile(r"\b(?:unlike|but(?! also)|while|whereas)\b")
_AS_ITS_LIMIT = re.compile(r"(?: [a-z]+)? (?:at (?:the )?(?:most|best|lowest)|max\w*|only)\b")
_PEOPLE = re.compile(r"[ -](?:people|person|guest|delegate|attendee)s?\b")
_COUNTS_NOTHING_ELSE = re.compile(r"[.,;]\s|\.?$|\n| \|")
_HAS_ROOM_FOR = re.compile(
    r"(?i)\b(?:holds|takes|seats|sleeps|accommodates|capacity(?::| of| is))(?: up to)? $"
)


def without_askers_figures(
    claim: str, question: str, evidence: Sequence[Evidence], is_worked_out: bool = False
) -> str:
    """For a conclusion."""
    asked = f"{question}\n\n{other_figures(question)}"
    repeated = (figure for figure in find_figures(claim) if is_given_in(asked, figure))
    askers = (one for one in repeated if _is_no_finding(one, question, evidence, is_worked_out))
    return without_figures(claim, askers)


def _is_no_finding(
    figure: Figure, question: str, evidence: Sequence[Evidence], is_worked_out: bool
) -> bool:
    if is_a_yardstick(figure, question, evidence):
        return True
    # Real models say that all three suit -20 °C, where one stops at -15 °C.
    is_cold_for_all = figure.value < 0 and _OF_THEM_ALL.match(figure.found_in)
    if is_cold_for_all and _one_shows_less(figure, evidence):
        return False
    quotes = "\n\n".join(item.quote for item in evidence)
    before = _ITS_HOUR.sub("", figure.before)
    is_beside = _SET_BESIDE.search(before) or _is_advised_on(figure, before, question)
    return bool(
        is_a_circumstance(figure, question, quotes)
        or (is_beside and not takes_a_quoted_ones_place(figure, quotes))
        or _NAMING.search(before)
        or _NAME_AFTER.match(figure.after)
        or (is_worked_out and (figure.is_year or _WORKED_OUT_FOR.search(before)))
    )


def _is_advised_on(figure: Figure, before: str, question: str) -> bool:
    """As in "For 12 staff, choose Basic". Not a figure that the question doubts."""
    if not figure.is_year and is_given_in(premises(question), figure):
        return False
    is_advice = _ADVICE.search(figure.found_in) and not _STATED.search(before)
    return bool(_APPLIED.search(before) or is_advice)


def is_a_yardstick(figure: Figure, question: str, evidence: Sequence[Evidence]) -> bool:
    """Whether it is the asker's own figure, which something is said to reach or to miss."""
    if figure.is_year or figure.value not in {one.value for one in find_figures(question)}:
        return False
    before = MINUS.sub("", figure.before)
    if _FALLS_SHORT.search(before):
        return True
    is_met = _COPES_WITH.search(before) or _IS_A_REQUIREMENT.match(figure.after)
    return bool(is_met) and _is_within_reach(figure, question, evidence)


def _is_within_reach(asked: Figure, question: str, evidence: Sequence[Evidence]) -> bool:
    """What goes 110 km can go 80. Each page that the sentence is about has to show as much."""
    clause, quotes = _clause_of(asked), "\n\n".join(map(titled_quote, evidence))
    is_about_another = unsupported_name(clause, quotes, name_words(question))
    if is_about_another or _AS_ITS_LIMIT.match(asked.after):
        return False
    reaches = [_reaches(asked, quotes) for quotes in quotes_by_page(clause, evidence)]
    return bool(reaches) and all(one and all(one) for one in reaches)


def _one_shows_less(cold: Figure, evidence: Sequence[Evidence]) -> bool:
    """Whether a page's quotes stop short of that temperature, or give none."""
    return any(
        "°" not in quotes or set(_reaches(cold, quotes)) == {False}
        for quotes in quotes_by_page(_clause_of(cold), evidence)
    )


def _clause_of(figure: Figure) -> str:
    """The sentence, up to any turn to another thing."""
    turn = _SETS_APART.search(figure.found_in, figure.end)
    return without_figures(figure.found_in, [figure])[: turn.start() if turn else None]


def _reaches(asked: Figure, quotes: str) -> list[bool]:
    """For each figure of its kind. Not for money, where more is not further."""
    return [
        abs(one.size) >= abs(asked.size)
        for one in find_figures(quotes)
        if one.same_kind(asked)
        and one.measure not in MONEY_MEASURES
        and (one.size < 0) == (asked.size < 0)
        and (one.measure or _counts_the_same(one, asked))
    ]


def _counts_the_same(quoted: Figure, asked: Figure) -> bool:
    """A hall that "takes 120" takes people."""
    if _PEOPLE.match(asked.after) and _HAS_ROOM_FOR.search(quoted.before):
        return bool(_PEOPLE.match(quoted.after) or _COUNTS_NOTHING_ELSE.match(quoted.after))
    return terms(quoted.after)[:1] == terms(asked.after)[:1] != []
