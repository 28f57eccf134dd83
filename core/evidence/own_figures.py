"""A claim may refer to a figure that askers gave of themselves, but may not assert it.

Told "We pay $900", it may speak of "your $900", but not find that "the rent is $900".
"""

import re
from dataclasses import replace

from core.evidence.circumstances import circumstances
from core.evidence.currencies import MONEY_MEASURES
from core.evidence.dates import date_around, date_parts, has_day
from core.evidence.figures import Figure, find_figures
from core.evidence.negation import is_negated
from core.evidence.rival_figures import (
    leaves_out_its_rivals,
    names_a_limit,
    rivals_of,
    size_beside,
    takes_a_quoted_ones_place,
)
from core.evidence.text import terms

YOUR = r"\b(?:your|ihre[nm]?|deine[nm]?|vos|votre|tus|sus) (?:(?:[a-z-]+ ){1,2}of |\w+['’]s )?"
_DID = r"(?!(?:can|may|must|you) )[a-z]+"
# "Your £62", "since you joined 4".
_THEIRS_BEFORE = re.compile(
    rf"(?i){YOUR}$|\b(?:if|since|as|because|given) you(?:['’]ve)? (?:{_DID} ){{1,5}}$"
)
# "The £62 that you spent".
_WHAT_THEY_DID = re.compile(rf"(?: [a-z]+){{0,2}} you ({_DID})")
_DEFINITE = re.compile(r"(?i)(?<!\bis )\bthe $")
# "At 4 months, you…".
_SETS_THE_SCENE = re.compile(
    r"(?i)(?:^|\b(?:because|since|so|but|weil|da) )(?:by \w+ )?"
    r"(?:at|on|with|mit|bei|con|avec|com)(?: \S+ \w+ (?:and|und|y|et|e))? $"
    r"|^(?:al|even )?though [^,]*$"
)
_DESCRIBED = re.compile(r"(?i)\b(?:your?|an?) ((?:[\w-]+,? ){1,4})$")
_LEADS_TO_A_FINDING = re.compile(r"\b(?:can|may|must)\b|\b(?:is|are) $")
_SPEAKS_TO_THEM = re.compile(r"(?i)\byour?\b")
_ROUGHLY = re.compile(r"(?:(?:only|just|about|around|roughly) )+$")
_OPENS_A_CLAUSE = re.compile(r"(?:^|[,:;] |\b(?:because|since|as|so) )$")
_COMPARED = re.compile(
    r"(?P<of>(?: \w+){0,5}?) (?:(?:is|falls|would be) (?:well |far )?"
    r"(?:(?P<less>below|under|within|less than)|above|over|(?:more|longer) than)|exceeds) (?:the )?"
)
_ONE_NOUN = re.compile(r"(?: an?)?(?: [a-z]+)?")
_WAS_PAID = re.compile(r"\b(?:paid|spent|cost|charged|bought)\b")
_PAYING_BACK = re.compile(r"(?i)\b(?:(?:re)?claim|refund|reimburs|recover|repa[iy]|back\b)")
_GIVES_AN_AMOUNT = re.compile(r"\b(?:was|be|are|to|at|of|within) the $")


def is_a_circumstance(figure: Figure, question: str, quotes: str) -> bool:
    """Whether the claim calls it the asker's, compares it rightly, or only mentions it."""
    said = circumstances(question)
    if not is_given_in(said, figure) or names_a_limit(with_its_date(figure), said):
        return False
    if _is_called_theirs(figure, said):
        return True
    if _OPENS_A_CLAUSE.search(_before(figure)) and (compared := _COMPARED.match(_after(figure))):
        return _is_rightly_compared(figure, compared, said, quotes)
    return _is_only_mentioned(figure, said, quotes)


def with_its_date(figure: Figure) -> Figure:
    """All of "28 February" for its 28, so that the month goes where the day does."""
    date = date_around(figure.found_in, figure.start)
    if not date or figure.is_year:
        return figure
    return replace(figure, text=re.sub(r",? \d{4}$", "", date[0]), start=date.start())


def is_given_in(text: str, figure: Figure) -> bool:
    """Unrounded, and a day only as that same day."""
    date = date_around(figure.found_in, figure.start)
    if date and not figure.is_year:
        return has_day(text, {date_parts(date)})
    return any(
        figure.value == one.value and replace(figure, bound=None).follows_from(one)
        for one in find_figures(text)
        if one.is_year or not (figure.measure and date_around(text, one.start))
    )


def _before(figure: Figure) -> str:
    """Up to the date that it is part of, and less any "about"."""
    date = date_around(figure.found_in, figure.start)
    return _ROUGHLY.sub("", figure.before[: date.start() if date else None])


def _after(figure: Figure) -> str:
    return with_its_date(figure).after


def _is_called_theirs(figure: Figure, said: str) -> bool:
    if _THEIRS_BEFORE.search(_before(figure)) or figure.after.startswith(" ago"):
        return True
    did = _WHAT_THEY_DID.match(_after(figure))
    return bool(did and _DEFINITE.search(_before(figure)) and _repeats(did[1], said))


def _is_only_mentioned(figure: Figure, said: str, quotes: str) -> bool:
    """In passing, and without putting the source's own figure out of sight."""
    if leaves_out_its_rivals(figure, quotes) or takes_a_quoted_ones_place(figure, quotes):
        return False
    is_definite = bool(_DEFINITE.search(_before(figure)))
    sets_the_scene = bool(_SETS_THE_SCENE.search(_before(figure)))
    is_retold = _is_in_their_words(figure, said)
    if rivals_of(figure, quotes):
        return is_definite or sets_the_scene or is_retold
    # With no quoted figure beside it, only the wording shows whose it is.
    if is_definite:
        return _is_their_outlay(figure, said)
    stands_apart = sets_the_scene and _after(figure).startswith((",", " you"))
    return (is_retold or stands_apart) and bool(_SPEAKS_TO_THEM.search(figure.found_in))


def _is_their_outlay(figure: Figure, said: str) -> bool:
    """As in "claim back the £62", but not "the £62 voucher" or "refunds of up to the £62"."""
    if figure.measure not in MONEY_MEASURES or _GIVES_AN_AMOUNT.search(figure.before):
        return False
    called = terms(figure.after.removeprefix(" ").partition(" ")[0])
    is_paid_back = _WAS_PAID.search(said) and _PAYING_BACK.search(figure.found_in)
    return bool(is_paid_back) and set(called) <= set(terms(said))


def _is_in_their_words(figure: Figure, said: str) -> bool:
    """As "your battery holds" is. "Your rent is" and "you may stay" lead to a finding."""
    described = _DESCRIBED.search(_before(figure))
    if not described or _LEADS_TO_A_FINDING.search(described[1]):
        return False
    return _repeats(described[1], said) and not is_negated(figure.found_in)


def _is_rightly_compared(figure: Figure, compared: re.Match[str], said: str, quotes: str) -> bool:
    """As in "60% is below the 70% threshold", or "below what the terms ask for"."""
    if not (_ONE_NOUN.fullmatch(compared["of"]) or _repeats(compared["of"], said)):
        return False
    at = figure.end + compared.end()
    named = [one for one in rivals_of(figure, figure.found_in) if one.start == at]
    sizes = [size_beside(one, figure) for one in named or rivals_of(figure, quotes)]
    # Code cannot tell which of several is meant, so it has to hold for each.
    return {figure.size < size for size in sizes} == {bool(compared["less"])}


def _repeats(wording: str, said: str) -> bool:
    return set() < set(terms(wording)) <= set(terms(said))
