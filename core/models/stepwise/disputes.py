"""Finding a second source that speaks of the same subject and gives another answer."""

import re

from core.evidence.figures import find_figures
from core.evidence.names import MONTHS, find_names
from core.evidence.overlap import wording_share
from core.evidence.text import keywords, words
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.matching import Match
from core.models.stepwise.spotting import spot_answer

_LEAD_IN_WORDS = 3
# Anything longer is a menu or a list that lost its line breaks.
_LONGEST_SENTENCE = 400
_SHARE_FOR_TWINS = 0.45
_SHARE_FOR_SAME_TITLE = 0.6


def find_dispute(
    question: str, answer: str | None, chosen: Match, matches: list[Match]
) -> list[Match]:
    """Two sentences that disagree, or none."""
    rival = _find_rival(question, answer, chosen, matches)
    return [chosen, rival] if rival else _find_twins(question, matches)


def _find_rival(
    question: str, answer: str | None, chosen: Match, matches: list[Match]
) -> Match | None:
    """Another source's sentence, as good a match as the chosen one, with a different answer."""
    answer = answer or spot_answer(question, chosen)
    for match in matches:
        if not answer or match.share < chosen.share - 0.15 or not _same_subject(chosen, match):
            continue
        other = spot_answer(question, match)
        typed = answer_type(question) in ("date", "number", "name")
        if other and typed and _differ(answer, match) and _differ(other, chosen):
            return match
    return None


def _find_twins(question: str, matches: list[Match]) -> list[Match]:
    """Two sources' sentences that run word for word alike up to a name or figure, then part."""
    relevant = [match for match in matches if match.share >= _SHARE_FOR_TWINS]
    slots = [_slots(question, match.sentence) for match in relevant]
    for at, first in enumerate(relevant):
        for second, theirs in zip(relevant[at + 1 :], slots[at + 1 :], strict=True):
            shared = [lead_in for lead_in in slots[at] if lead_in in theirs]
            if _same_subject(first, second) and any(
                _differ(slots[at][lead_in], second) and _differ(theirs[lead_in], first)
                for lead_in in shared
            ):
                return [first, second]
    return []


def _same_subject(one: Match, other: Match) -> bool:
    """Namesakes and siblings have titles of their own, and their answers may rightly differ."""
    if one.passage.source_id == other.passage.source_id:
        return False
    titles = one.passage.title, other.passage.title
    if not all(titles):
        return True
    return min(wording_share(*titles), wording_share(*titles[::-1])) >= 1 or (
        min(one.share, other.share) >= 0.99
        and wording_share(one.sentence, other.sentence) >= _SHARE_FOR_SAME_TITLE
    )


def _differ(answer: str, match: Match) -> bool:
    return wording_share(answer, match.sentence) < 1 and not all(
        word in words(match.sentence) for word in keywords(answer)
    )


def _slots(question: str, sentence: str) -> dict[tuple[str, ...], str]:
    """Each name and figure that could be the answer, under the words that lead up to it."""
    kind = answer_type(question)
    if len(sentence) > _LONGEST_SENTENCE:
        return {}
    if kind in ("date", "number"):
        fillers = [one.text for one in find_figures(sentence) if one.is_year == (kind == "date")]
    else:
        fillers = [name for name in find_names(sentence, known=()) if name.lower() not in MONTHS]
    slots = {}
    for filler in fillers:
        before = re.sub(r"\b[Tt]he\b", "", sentence[: sentence.find(filler)])
        if len(lead_in := tuple(words(before)[-_LEAD_IN_WORDS:])) == _LEAD_IN_WORDS:
            slots[lead_in] = filler
    return slots
