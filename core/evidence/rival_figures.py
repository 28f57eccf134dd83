"""Whether a figure of the question stands where the source has one of its own."""

import re
from decimal import Decimal

from core.evidence.clauses import PHRASE_BREAK
from core.evidence.dates import is_in_a_date
from core.evidence.figures import Figure, find_figures
from core.evidence.negation import is_negated
from core.evidence.text import terms, words

_TELLS_THEM = re.compile(r"(?i)\byour? (?:\w+ )?(?:is|are|can|may|get)(?: (?!your? )[\w-]+){0,4} $")
_LIMIT = r"(?:limit(?:ed)?|cap(?:ped)?|maximum|minimum|threshold|allowance|deadline)"
_SETS_A_LIMIT = re.compile(rf"(?i)(?<!your )\b{_LIMIT}(?: [a-z]+){{0,2}} (?:of|at|to) (?:the )?$")
_IS_A_LIMIT = re.compile(rf"(?: [a-z]+)? {_LIMIT}\b")
_SUPPOSED = re.compile(r"(?i)\b(?:for|with|given|within|under) (?:an?|the) |\b(?:budget|if|when)\b")
_HAS_A_LIMIT = re.compile(r"(?i)\b(?:budget|afford|to spend|at most|up to|max\w*|need \w+ by)\b")
_OF_WORK = re.compile(r" (?:working|business) days?\b")
[_A_WEEK] = find_figures("1 week")
_WORDS_OF_A_COPY = 3


def rivals_of(figure: Figure, quotes: str) -> list[Figure]:
    """The quoted figures of its kind. A day vies only with days."""
    is_a_day = is_in_a_date(figure.found_in, figure.start)
    return [
        one
        for one in find_figures(quotes)
        if one.same_kind(figure) or (figure.measure == "time" and _OF_WORK.match(one.after))
        if is_in_a_date(quotes, one.start) == is_a_day
    ]


def size_beside(rival: Figure, figure: Figure) -> Decimal:
    """Five working days are a week."""
    return rival.size if rival.same_kind(figure) else rival.value * _A_WEEK.size / 5


def leaves_out_its_rivals(figure: Figure, quotes: str) -> bool:
    rivals, given = rivals_of(figure, quotes), find_figures(figure.found_in)
    return bool(rivals) and not any(one.follows_from(rival) for one in given for rival in rivals)


def takes_a_quoted_ones_place(figure: Figure, quotes: str) -> bool:
    """As in "You can claim up to £135" where the page says £120, or in the page's very words."""
    lead = PHRASE_BREAK.split(figure.before)[-1]
    if _SETS_A_LIMIT.search(lead) and not (is_negated(lead) or _SUPPOSED.search(lead)):
        return True
    # What costs under €8,000 also costs under €9,000, but a rule has one limit.
    sets_a_rule = re.search(r"\b(?:if|when|unless|once)\b", figure.before)
    is_copied = sets_a_rule and _lead_up(figure) in map(_lead_up, rivals_of(figure, quotes))
    is_told = is_copied or _TELLS_THEM.search(figure.before)
    return bool(is_told) and leaves_out_its_rivals(figure, quotes)


def names_a_limit(figure: Figure, said: str) -> bool:
    """As "the £135 cap" does, unless the asker has set a limit."""
    named = _IS_A_LIMIT.match(figure.after)
    return bool(named and terms(named[0])[-1] not in terms(said) and not _HAS_A_LIMIT.search(said))


def _lead_up(figure: Figure) -> list[str]:
    return words(figure.before)[-_WORDS_OF_A_COPY:]
