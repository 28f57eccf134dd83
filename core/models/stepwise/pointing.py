"""Putting a question to the reading model, which points at words. Code decides what stands."""

from typing import NamedTuple, Protocol

from core.evidence.language import guess_language
from core.evidence.overlap import holds_phrase
from core.evidence.tables import table_header
from core.models.stepwise.asking import if_it_stands
from core.models.stepwise.matching import Found, Match, best_sentence
from core.records.roles import ReadRequest

# It judges meaning itself, so fewer of the question's words will do than for a small model.
_LEAST_SHARE = 0.3
# It was taught on questions that one passage answers whole, and doubts all others a little.
_LEAST_LEAD = -2.5
_MOST_PASSAGES = 4
# Between passages, what having every word of the question is worth, as a lead.
_SHARE_WEIGHT = 15


class Span(NamedTuple):
    text: str
    start: int
    lead: float
    """How much likelier it is than no answer, as a logit."""


class Pointer(Protocol):
    def find(self, question: str, text: str, lead_in: str = "") -> Span | None:
        """The likeliest answer in the text. The lead-in is read first, but never pointed at."""


def can_point(question: str, matches: list[Match]) -> bool:
    """It knows only English prose."""
    is_table = bool(matches and table_header(matches[0].passage.text))
    return guess_language(question) == "en" and not is_table


def point(pointer: Pointer, request: ReadRequest, matches: list[Match]) -> Found | None:
    best: dict[str, Match] = {}
    for match in matches:
        if match.share >= _LEAST_SHARE:
            best.setdefault(match.passage.id, match)
    answers = (
        _answer_near(match, pointer, request, matches)
        for match in [*best.values()][:_MOST_PASSAGES]
    )
    standing = [answer for answer in answers if answer]
    return max(standing, key=lambda answer: answer[0])[1] if standing else None


def _answer_near(
    match: Match, pointer: Pointer, request: ReadRequest, matches: list[Match]
) -> tuple[float, Found] | None:
    question, passage = request.sub_question, match.passage
    linking = best_sentence(question, match)
    lead_in = f"{linking.sentence} " if linking else ""
    span = pointer.find(question, passage.text, f"{lead_in}{passage.title}.")
    if span is None or span.lead < _LEAST_LEAD:
        return None
    if request.earlier_steps and holds_phrase(request.question, span.text):
        return None
    holders = [one for one in matches if one.passage == passage and _holds(one, span)]
    found = if_it_stands(question, span.text, holders)
    return (span.lead + _SHARE_WEIGHT * holders[0].share, found) if found else None


def _holds(match: Match, span: Span) -> bool:
    start = match.passage.text.find(match.sentence)
    return 0 <= start <= span.start < start + len(match.sentence)
