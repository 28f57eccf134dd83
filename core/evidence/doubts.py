"""Signs that a source says otherwise than a claim. None is definite, so none is a veto."""

import re
from collections.abc import Iterator

from core.evidence.figures import Figure, find_figures
from core.evidence.names import MONTHS
from core.evidence.negation import is_negated, is_only_reported, states_one_limit
from core.evidence.slots import replaces_first_or_last_word
from core.evidence.swaps import find_swap
from core.evidence.text import keywords, sentences, stem, terms, words
from core.evidence.vocabulary import FILLER, NOT, alike, opposites

_DENIAL = (
    rf"{NOT}\b|\b(?:no(?![.,-]| \w+ than)|neither|nor"
    r"|none|nothing|unable|incapable|yet to|ha(?:s|d|ve) little|(?:fail|refus|declin)\w+ to|missed"
    r"|except|without|excluding|other than|apart from|unrelated|zero|absent|avoided)\b"
)
_DENIED = re.compile(rf"(?:{_DENIAL})(?:(?! and | but | because )[^,;:.()])*", re.I)
_QUOTED_TITLE = re.compile(r'["“][A-Z][\w\'’]*(?: [A-Z][\w\'’]*){2,}["”]')
_ANY_NEGATIVE = re.compile(
    rf"{_DENIAL}|\b(?:lack\w*|fail\w*|refus\w*|den[iy]\w*|reject\w*|turned down"
    r"|little|few|rare\w*|hardly|seldom|avoid\w*|instead|rather than|impossible|non\w*"
    r"|bans?|bann\w+|prohibit\w*|forb[ai]d\w*|illegal|un(?!der|i[tvo]|til)\w{4,})\b",
    re.I,
)
_SOLE = re.compile(r"\b(?:(?<!not )only|solely|exclusively)\b", re.I)
_ANY_LIMIT = re.compile(
    r"\b(?:only|sole\w*|exclusive\w*|just|alone|single|entire\w*|other)\b", re.I
)
_RANKING = re.compile(
    r"\b(?:the|'s|its|his|her|their) (first(?! quarter| half)|best|most|[a-z]{3,}est)\b"
    r"|\b(always)\b"
)
_ANY_RANKING = re.compile(
    r"\b(?:first|1st|best|most|[a-z]{3,}est|always|ever\w*|all|top|leading|record|debut\w*|inaugural"
    r"|original\w*|pioneer\w*|number one|than any)\b|#1|No\. 1",
    re.I,
)
_NO_RANKING = words("forest interest contest request protest harvest conquest arrest manifest")
_PLAIN_BOUND = re.compile(r"\b(?:over|above|under|below|before|after|prior to) $", re.I)
_UP_TO_A_FIGURE = re.compile(r" (?:of )?(?:(?:\w+ than|over|under|above|below|at least|about) )?$")
# In a longer claim, a "not" or an "only" is as often about some aside.
_LONGEST_SIMPLE_CLAIM = 8


def find_doubt(claim: str, source: str) -> str | None:
    """Why the source probably does not bear the claim out, though it has the claim's words."""
    return next(_doubts(claim, source), None)


def _doubts(claim: str, source: str) -> Iterator[str]:
    near = _closest_sentences(claim, source)
    closest = near[0] if near else ""
    if is_only_reported(claim, source):
        yield "The quoted text only reports or supposes it."
    is_turned_round = any(
        is_negated(one) and not is_negated(other) and states_one_limit(one, other)
        for one, other in ((closest, claim), (claim, closest))
    )
    if len(set(terms(claim))) <= _LONGEST_SIMPLE_CLAIM and not is_turned_round:
        yield from _doubts_about_sense(claim, closest, " ".join(near))
    if replaces_first_or_last_word(claim, closest, source):
        yield "The quoted text is worded the same, but for one word."
    if ranking := _unfounded_ranking(claim, source):
        yield f"The quoted text does not say “{ranking}”."
    if swap := find_swap(claim, source):
        yield swap
    if _has_opposite_word(claim, closest, source):
        yield "The quoted text has a word of the opposite sense."
    for figure in find_figures(claim):
        if figure.is_one_sided and not _bound_holds(figure, source):
            yield f"The quoted figure is not {figure.hedge} {figure.text}."
        elif figure.is_year and _is_year_of_another(figure, closest):
            yield f"The quoted text gives {figure.text} for something else."


def _doubts_about_sense(claim: str, closest: str, nearby: str) -> Iterator[str]:
    # "It did not open until 1932" says when it opened.
    affirmed = re.sub(r"\bnot (?=[^,;]* until )", "", claim)
    denies = _DENIED.search(affirmed) or _denies_by_suffix(claim, nearby)
    if denies and not _ANY_NEGATIVE.search(nearby):
        yield "It denies something that the quoted text does not."
    if _SOLE.search(claim):
        if not _ANY_LIMIT.search(nearby):
            yield "The quoted text does not say “only”."
    elif not _ANY_NEGATIVE.search(claim) and _is_denied(claim, closest):
        yield "The quoted text denies part of it."


def _denies_by_suffix(claim: str, nearby: str) -> bool:
    """“Roofless”, where the source has a roof."""
    return any(
        re.search(rf"\b{lacking}(?!less)", nearby) and f"{lacking}less" not in nearby
        for lacking in re.findall(r"\b[a-z]{4,}(?=less\b)", claim)
    )


def _unfounded_ranking(claim: str, source: str) -> str | None:
    """One word turns "a mill" into "the oldest mill", and hardly changes the share of words."""
    claimed = (found[1] or found[2] for found in _RANKING.finditer(claim))
    lacking = (word for word in claimed if word not in _NO_RANKING and word not in source.lower())
    ranking = next(lacking, None)
    is_ranked = any(word.lower() not in _NO_RANKING for word in _ANY_RANKING.findall(source))
    return None if is_ranked else ranking


def _closest_sentences(claim: str, source: str) -> list[str]:
    """Those with at least half as many of the claim's terms as the best one, which comes first."""
    wanted = set(terms(claim))
    shared = {one: len(wanted & set(terms(one))) for one in sentences(source)}
    enough = max(shared.values(), default=0) / 2
    return sorted((one for one in shared if shared[one] >= enough), key=lambda one: -shared[one])


def _is_denied(claim: str, sentence: str) -> bool:
    """Whether most of what the sentence shares with the claim comes only after a denial."""
    wanted = set(terms(claim)) - FILLER
    # The "Never" of a song's title denies nothing that follows the title.
    affirmed = wanted & set(terms(_DENIED.sub(" ", _QUOTED_TITLE.sub(r"\g<0>,", sentence))))
    denied = (wanted & set(terms(sentence))) - affirmed
    return bool(denied) and 2 * len(denied) >= len(affirmed)


def _has_opposite_word(claim: str, closest: str, source: str) -> bool:
    claimed, held = set(terms(claim)), set(terms(source))
    nearby = set(terms(closest)) - claimed
    if bool(_DENIED.search(claim)) != bool(_DENIED.search(closest)):
        return False
    return any(opposites(term) & nearby and not alike(term) & held for term in claimed)


def _is_year_of_another(year: Figure, source: str) -> bool:
    """The source puts another year after the claim's "born", and this one nowhere near it."""
    event = set(_lead_up(year)[-1:])
    years = [(one.value, _lead_up(one)) for one in find_figures(source) if one.is_year]
    own = [set(before[-4:]) for value, before in years if value == year.value]
    rivals = [set(before[-1:]) for value, before in years if str(value) not in year.found_in]
    return bool(event and own) and event in rivals and not any(event <= one for one in own)


def _lead_up(year: Figure) -> list[str]:
    """The terms between the year and any year before it, less the rest of the date."""
    before = re.split(r"\d{4}", year.before[-80:])[-1]
    return [stem(word) for word in keywords(before) if word.isalpha() and word not in MONTHS]


def _bound_holds(bound: Figure, source: str) -> bool:
    """Of the source's figure that the bound is likeliest about, and not of just any."""
    around = _terms_around(bound)
    around = around.union(*map(alike, around))

    def likeness(figure: Figure) -> tuple[bool, int, float]:
        low, high = sorted([abs(figure.value), abs(bound.value)])
        repeats = figure.value == bound.value and figure.hedge == bound.hedge
        return repeats, len(around & _terms_around(figure)), float((low + 1) / (high + 1))

    meant = max(filter(bound.same_kind, find_figures(source)), key=likeness, default=None)
    if meant is None:
        return True
    if meant.value == bound.value and _PLAIN_BOUND.search(bound.before):
        return meant.hedge == bound.hedge
    return bound.follows_from(meant) or bound.is_true_bound_of(meant)


def _terms_around(figure: Figure) -> set[str]:
    """What it counts, or a year's lead-up, and the "score" of "a score of over 54"."""
    before = re.findall(r"\b[a-z]+$", _UP_TO_A_FIGURE.sub("", figure.before[-40:]))
    after = re.findall(r"^(?: [A-Za-z-]+){1,3}", figure.after)
    counted = _lead_up(figure)[-3:] if figure.is_year else terms("".join(after))
    return {*counted, *terms("".join(before))}
