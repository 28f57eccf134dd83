"""Whether a sentence ranks things as their own figures do: "cheaper than", "the lightest".

Only a plain ranking is judged. "Cheaper to run", "per litre" and "of those that fit" are not.
"""

import re
from collections.abc import Iterator, Sequence

from core.evidence.figures import Figure, find_figures
from core.evidence.qualities import Quality, ranking
from core.evidence.specs import Spec, Weighed, specs_for, the_only
from core.evidence.text import words
from core.evidence.things import (
    FIGURE,
    OF_ALL,
    THING,
    is_a_kind,
    name_of,
    pages_meant,
    subject_before,
)
from core.records.evidence import Evidence

_DEGREE = r"(?:(?:much|far|even|slightly|significantly|considerably|noticeably|notably|also) )*"
_VERB = (
    r"(?:is|are|was|were|has|have|had|offers|provides|gives|delivers|boasts|features|includes"
    r"|comes with|produces|uses|employs|holds|stands out (?:as|with))"
)
_WORDS = r"(?: (?!(?:than|compared|at|of|with|and|but|in|on|to|for|per|among)\b)[A-Za-z-]+){0,3}"
_ITS_FIGURE = rf"(?:,? (?:at|of|with) (?:just |only )?{FIGURE}| \([^()]*\d[^()]*\))?"
_ENDS = (
    r"(?=\.?$|; |,? (?:and|but|yet|while|whereas) |, (?:which|making|so) "
    r"|(?P<aside>(?::|, (?:at|with|costing)) .*\d.*))"
)
_COMPARATIVE = re.compile(
    rf"\b(?:(?P<verb>(?:costs?|weighs?) ){_DEGREE}(?P<count>more|less)|{_VERB} {_DEGREE}"
    rf"(?:an? |the )?{_DEGREE}(?P<phrase>(?:more|less|[a-z]+er){_WORDS})){_ITS_FIGURE}"
    rf",? (?:than|compared (?:to|with)) (?:(?:(?:the )?{FIGURE} (?:for|of) |that of )?"
    rf"(?P<rival>{THING})(?:['’]s(?: {FIGURE})?)?{_ITS_FIGURE}|(?P<figure>{FIGURE})){_ENDS}"
)
_SUPERLATIVE = re.compile(
    rf"\b(?:(?P<verb>(?:costs?|weighs?) )the (?P<count>most|least)|{_VERB} {_DEGREE}the "
    rf"(?P<phrase>(?:most|least|[a-z]+est){_WORDS})){_ITS_FIGURE}(?: {OF_ALL})?"
    rf"{_ITS_FIGURE}{_ENDS}"
)
# "Elm's warranty is longer than Oak's" is "Elm has a longer warranty than Oak".
_OF_ITS_NOUN = re.compile(
    rf"['’]s (?P<noun>[a-z]+(?: [a-z]+)?) (?:is|was) {_DEGREE}(?P<size>[a-z]+er)(?= than .*['’]s)"
)


def weigh_rankings(
    claim: str, specs: Sequence[Spec], cited: Sequence[Evidence], question: str
) -> Iterator[Weighed]:
    claim = _OF_ITS_NOUN.sub(r" has a \g<size> \g<noun>", claim)
    for found in (*_COMPARATIVE.finditer(claim), *_SUPERLATIVE.finditer(claim)):
        phrase = found["phrase"] or found["verb"] + found["count"]
        ranked = _ranking_of_a_kind(phrase, question)
        opening, subject = subject_before(claim, found.start())
        # A source that ranks them itself may know what its figures do not show.
        if not ranked or any(phrase in item.quote.lower() for item in cited):
            continue
        quality, says_more = ranked
        fitting = [spec for spec in specs if spec.may_be(quality)]
        said = f"{opening}; {subject}; {found[0]}; {found['aside'] or ''}"
        stated = find_figures(re.sub(OF_ALL, "", said, flags=re.IGNORECASE))
        name = name_of(subject, question)
        if not (own := _as_stated(specs_for(name, fitting), stated)):
            continue
        if found.re is _SUPERLATIVE:
            rivals = list(_rivals(name, fitting, claim, cited))
        elif found["rival"]:
            rivals = [_as_stated(specs_for(name_of(found["rival"], question), fitting), stated)]
        else:
            figure = find_figures(found["figure"])
            rivals = [the_only([one for one in fitting if one.is_among(figure)])]
        like = [one for one in rivals if one and own.is_like(one)]
        # In "At 35 seats, Elm is cheaper", a figure of neither thing is a condition.
        if all(any(one.accounts_for(figure) for one in (own, *like)) for figure in stated):
            yield from (_weighed(own, one, says_more, phrase) for one in like)


def _weighed(own: Spec, rival: Spec, says_more: bool, phrase: str) -> Weighed:
    is_close = own.size == rival.size or (own.figure.hedge and own.is_among([rival.figure]))
    if is_close or (own.size > rival.size) == says_more:
        return Weighed([own, rival])
    reason = f"“{phrase}” does not fit the sources, which give {own} against {rival}."
    return Weighed([own, rival], reason)


def _ranking_of_a_kind(phrase: str, question: str) -> tuple[Quality, bool] | None:
    """The "heat pump" of "cheapest heat pump" says nothing more."""
    shorter, _, last = phrase.rpartition(" ")
    is_kind = shorter and is_a_kind(last, question)
    found = _ranking_of_a_kind(shorter, question) if is_kind else None
    return found if found and found[0].measures else ranking(phrase)


def _as_stated(specs: Sequence[Spec], stated: Sequence[Figure]) -> Spec | None:
    """Of a list price and a sale price, the sentence may say which it means."""
    return the_only([one for one in specs if one.is_among(stated)] or specs)


def _rivals(
    name: str, specs: Sequence[Spec], claim: str, cited: Sequence[Evidence]
) -> Iterator[Spec | None]:
    """Only those that it has to mean: an earlier sentence may have ruled the others out."""
    own = specs_for(name, specs)
    pages = pages_meant(claim, specs, {item.source_id for item in cited})
    named = set(words(" ".join(re.findall(r"(?<= )[A-Z]\w*", claim)))) - own[0].owner
    for spec in specs:
        is_cited = any(spec.line.quote in item.quote for item in cited)
        is_meant = is_cited or spec.line.source_id in pages
        # What the sentence names besides, it may be setting apart.
        if is_meant and spec not in own and not named & spec.owner:
            yield the_only([s for s in specs if s.owner <= spec.owner or spec.owner <= s.owner])
