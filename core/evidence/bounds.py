"""The words before a figure that make it a bound or an estimate: "over", "at most", "about"."""

import re
from dataclasses import dataclass
from typing import Literal

from core.evidence.clauses import clause_around
from core.evidence.text import STOP_WORDS
from core.evidence.vocabulary import NOT

Side = Literal["above", "below", "near"]

_MORE = r"(?:more|greater|higher|larger|bigger|longer|taller|older|later) than"
_LESS = r"(?:less|fewer|lower|smaller|shorter|younger|earlier) than"
# To "roll over 5 days" of leave sets no bound.
_OVER = r"(?<!\broll )(?<!\brolls )over"
_ABOVE = (
    rf"(?<!no ){_MORE}|no {_LESS}|{_OVER}|above|at least|exceed\w*|after|upwards of|a minimum of"
)
_BELOW = rf"(?<!no ){_LESS}|no {_MORE}|under|below|at most|up to|before|prior to|a maximum of"
_NEAR = r"about|around|roughly|approximately|nearly|almost|some|close to|~"
_HEDGE = re.compile(
    rf"(?:\b(?P<above>{_ABOVE})|\b(?P<below>{_BELOW})|(?<!\w)(?P<near>{_NEAR}))"
    r"\s*(?:the year |an? |(?:the )?age (?:of )?|s?he (?:was|turned) )?$",
    re.I,
)
_REACH = 24
# Past one of these, the denial is of something else: "not seen for over 20 years".
_TURNS_AWAY = "until|till|but|and|that|with|despite|because|for|in|by|of|the|much|far"
_DENIAL_BEFORE = re.compile(rf"{NOT}(?: (?!(?:{_TURNS_AWAY})\b)[a-z]+){{0,4}} $")
_DENIAL_IN_AN_ASIDE = re.compile(rf"\b(?:who|that|which) \w+ ?{NOT}")
_ANY_DENIAL = re.compile(rf"{NOT}|\b(?:[Nn]o(?! \w+ than)|ineligible|avoid\w*)\b")
_RULE = re.compile(
    r"\b(?:must|shall|should|requires|(?:is|are) (?:required|allowed|permitted|prohibited|eligible)"
    r")\b|^(?:do not|don['’]t|never)\b",
    re.I,
)
_NAMES_A_LIMIT = re.compile(r"\b(?:limit|maximum|minimum) (?:\w+ )?(?:is|of) $", re.I)
# "Orders over $50 ship free" and "children under 12" say whom a rule is for.
_PICKS_OUT = re.compile(
    rf"(?:^(?:all |only )?(?!(?:{'|'.join(sorted(STOP_WORDS))}|well|\w+(?:ly|ed|ing)) )\w+"
    r"|\b(?:children|people|adults|patients|anyone|those|aged|orders|purchases)) $",
    re.I,
)


@dataclass(frozen=True)
class Bound:
    side: Side
    """As it is meant: "does not exceed 6" is below."""
    written_side: Side
    strict: bool
    """“More than 410” is false of 410, where “at least 410” is true."""
    is_reached: bool
    """“Up to 18 hours” says that 18 is had, and so is no loose way to say 12."""
    is_in_a_denial: bool
    """“Those under 18 cannot apply” agrees with “at least 18”."""
    picks_out: bool


def bound_before(text: str, start: int) -> Bound | None:
    """Of the figure that starts there."""
    hedge = _HEDGE.search(text, max(0, start - _REACH), start)
    if hedge is None:
        return None
    before, after = clause_around(text, hedge.start(), hedge.start())
    words = hedge[0].lower()
    side: Side = "above" if hedge["above"] else "below" if hedge["below"] else "near"
    is_denied = _DENIAL_BEFORE.search(before) and not _DENIAL_IN_AN_ASIDE.search(before)
    is_turned = side != "near" and bool(is_denied)
    return Bound(
        side=("below" if side == "above" else "above") if is_turned else side,
        written_side=side,
        strict=not is_turned and re.match(r"\w+ than", words) is not None,
        is_reached=words.startswith(("up to", "a maximum", "a minimum")),
        is_in_a_denial=_ANY_DENIAL.search(before + after) is not None,
        picks_out=words.startswith(("over", "under", "above", "below"))
        and _PICKS_OUT.search(before) is not None,
    )


def is_a_limit(text: str, start: int, bound: Bound | None) -> bool:
    """Whether the figure that starts there says what must or may be, and not what is."""
    before, after = clause_around(text, start, start)
    if bound is None:
        return _NAMES_A_LIMIT.search(before) is not None
    return bound.picks_out or _RULE.search(before + after) is not None
