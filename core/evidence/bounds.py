"""The words before a figure that make it a bound or an estimate: "over", "at most", "about"."""

import re
from dataclasses import dataclass
from typing import Literal

Side = Literal["above", "below", "near"]

_MORE = r"(?:more|greater|higher|larger|bigger|longer|taller|older|later) than"
_LESS = r"(?:less|fewer|lower|smaller|shorter|younger|earlier) than"
_ABOVE = rf"(?<!no ){_MORE}|no {_LESS}|over|above|at least|exceed\w*|after|upwards of|a minimum of"
_BELOW = rf"(?<!no ){_LESS}|no {_MORE}|under|below|at most|up to|before|prior to|a maximum of"
_NEAR = r"about|around|roughly|approximately|nearly|almost|some|close to|~"
_HEDGE = re.compile(
    rf"(?:\b(?P<above>{_ABOVE})|\b(?P<below>{_BELOW})|(?<!\w)(?P<near>{_NEAR}))"
    r"\s*(?:US|the year |an? |(?:the )?age (?:of )?|s?he (?:was|turned) )?$",
    re.I,
)
_REACH, _SENTENCE_REACH = 24, 200
_NOT = r"(?:\b(?:not(?! only| just)|never|cannot)|n['’]t)"
# In "not seen for over 20 years", the time is still more than that.
_DENIAL_BEFORE = re.compile(
    rf"{_NOT}(?: (?!(?:until|till|but|and|that|with|despite|because|for|in|by)\b)[a-z]+){{0,4}} $"
)
_ANY_DENIAL = re.compile(rf"{_NOT}|\b(?:[Nn]ever|[Nn]o(?! \w+ than)|ineligible|avoid\w*)\b")
_RULE = re.compile(
    r"\b(?:must|shall|should|(?:requir|allow|permitt|prohibit|qualif)\w+|(?:in)?eligible"
    r"|(?:limit|maximum|minimum) (?:\w+ )?(?:is|of))\b|^(?:do not|don['’]t|never)\b",
    re.I,
)
# "Orders over $50 ship free" and "children under 12" say whom a rule is for.
_PICKS_OUT = re.compile(
    r"(?:^(?:all |only )?\w+(?<!ed)|\b(?:children|people|adults|patients|anyone|those|aged)) $",
    re.I,
)
_SENTENCE_BREAK = re.compile(r"[.!?;] |\n")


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
    before, after = _sentence_around(text, hedge.start())
    words = hedge[0].lower()
    side: Side = "above" if hedge["above"] else "below" if hedge["below"] else "near"
    is_turned = side != "near" and _DENIAL_BEFORE.search(before) is not None
    return Bound(
        side=("below" if side == "above" else "above") if is_turned else side,
        written_side=side,
        strict=not is_turned and re.match(r"\w+ than", words) is not None,
        is_reached=words.startswith(("up to", "a maximum", "a minimum")),
        is_in_a_denial=_ANY_DENIAL.search(before + after) is not None,
        picks_out=words.startswith(("over", "under", "above", "below"))
        and _PICKS_OUT.search(before) is not None,
    )


def is_in_a_rule(text: str, at: int) -> bool:
    """Whether the sentence there says what must or may be."""
    return _RULE.search("".join(_sentence_around(text, at))) is not None


def _sentence_around(text: str, at: int) -> tuple[str, str]:
    before = _SENTENCE_BREAK.split(text[max(0, at - _SENTENCE_REACH) : at])[-1]
    return before.lstrip("-*• "), _SENTENCE_BREAK.split(text[at : at + _SENTENCE_REACH])[0]
