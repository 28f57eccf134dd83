"""Reading in small steps: get a candidate answer, then let code decide whether it stands."""

import re
from collections.abc import Callable

from core.evidence.names import Mentions, find_names
from core.evidence.overlap import holds_phrase, wording_share
from core.evidence.text import keywords
from core.models.stepwise.comparing import find_comparison, find_options
from core.models.stepwise.disputes import find_rival, find_twins
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.matching import Match, match_sentences
from core.models.stepwise.premises import shares_premises
from core.models.stepwise.spotting import fits_type, spot_answer
from core.records.evidence import Evidence, Passage
from core.records.roles import Finding, Reading, ReadRequest

Extract = Callable[[str, list[Passage], list[Evidence]], str | None]
"""(question, passages, quotes that lead to them) to a few words from a passage, if any answer it."""

# The share of a question's words that must surround an answer, as a model or only code chose it.
SHARE_FOR_MODEL_ANSWER = 0.55
SHARE_FOR_CODE_ANSWER = 0.8
SHARE_FOR_OPEN_ANSWER = 0.6
SHARE_WORTH_KEEPING = 0.3
_MOST_QUOTES = 5
_MOST_RELATED = 3


def read(request: ReadRequest, extract: Extract | None) -> Reading:
    question = request.sub_question
    if request.earlier_steps and find_comparison(question):
        return _compare(request)
    links = _links(request)
    matches = match_sentences(question, request.passages, " ".join(_cited(item) for item in links))
    kind = answer_type(question)
    if kind == "open":
        good = [match for match in matches if match.share >= SHARE_FOR_OPEN_ANSWER]
        if good and _is_about(question, good[0], links):
            return Reading(answered=True, findings=_quotes(_overview(good, matches)))
    elif found := (
        _ask_model(question, request, matches, links, extract)
        if extract
        else _ask_code(question, matches, links)
    ):
        answer, support = found
        about = [match for match in matches if _is_about(question, match, links)]
        rival = find_rival(question, answer, support[0], about) if len(support) == 1 else None
        dispute = (support[0], rival) if rival else find_twins(about) or ()
        return Reading(
            answered=True,
            answer=answer,
            findings=_quotes([*dispute[:1], *(one for one in support if one not in dispute)]),
            conflicting=_quotes(list(dispute[1:])),
        )
    related = _best_per_passage([match for match in matches if match.share >= SHARE_WORTH_KEEPING])
    unseen = [n for n in find_names(question, known=()) if not _has_passage(n, request.passages)]
    return Reading(findings=_quotes(related[:_MOST_RELATED]), follow_up_queries=unseen)


def _ask_model(
    question: str,
    request: ReadRequest,
    matches: list[Match],
    links: list[Evidence],
    extract: Extract,
) -> tuple[str | None, list[Match]] | None:
    usable = [match for match in matches if match.share >= SHARE_FOR_MODEL_ANSWER]
    if answer_type(question) == "yes_no" or find_options(question):
        sides = _sides(question, matches)
        answer = extract(question, request.passages, links) if sides else None
        allowed = find_options(question) or ("yes", "no")
        chosen = [
            one
            for one in allowed
            if answer and wording_share(answer, one) + (answer.lower() == one) >= 1
        ]
        return (chosen[0], sides) if chosen else None
    usable = [match for match in usable if _is_about(question, match, links)]
    if not usable:  # No answer could stand, so asking would only cost time.
        return None
    promising = {match.passage.id for match in usable}
    answer = extract(question, [p for p in request.passages if p.id in promising], links)
    if not answer or set(keywords(answer)) <= set(keywords(question)):
        return None
    holders = [match for match in usable if holds_phrase(match.sentence, answer)] or [
        match for match in usable if wording_share(answer, match.sentence) == 1
    ]
    return (answer, holders[:1]) if holders and fits_type(question, answer) else None


def _ask_code(
    question: str, matches: list[Match], links: list[Evidence]
) -> tuple[str | None, list[Match]] | None:
    kind = answer_type(question)
    for match in matches:
        if match.share >= SHARE_FOR_CODE_ANSWER and _is_about(question, match, links):
            answer = spot_answer(question, match)
            if answer or kind not in ("date", "number", "name"):
                return answer, [match]
    return None


def _is_about(question: str, match: Match, links: list[Evidence]) -> bool:
    return shares_premises(question, match, "\n\n".join(map(_cited, links)))


def _sides(question: str, matches: list[Match]) -> list[Match]:
    """The best sentence on each thing that the question names, or none if one is missing."""
    names = find_options(question) or find_names(question, known=())
    sides = []
    for name in names:
        about = [m for m in matches if Mentions(f"{m.passage.title}\n\n{m.sentence}").holds(name)]
        if not about:
            return []
        sides.append(about[0])
    return sides or [match for match in matches[:1] if match.share >= SHARE_FOR_CODE_ANSWER]


def _compare(request: ReadRequest) -> Reading:
    comparison = find_comparison(request.sub_question)
    values = [step.answer or "" for step in request.earlier_steps[-2:]]
    settled = comparison.settle(*values) if comparison and len(values) == 2 else None
    if not settled:
        return Reading()
    winner, working = settled
    findings = [Finding(passage_id="", quote=item.quote) for item in request.known if item.answers]
    return Reading(answered=True, answer=winner, findings=findings, calculations=[working])


def _links(request: ReadRequest) -> list[Evidence]:
    """Earlier quotes that are about the question and name the subject of one of these passages."""
    subjects = [re.sub(r"\s*\(.*", "", passage.title) for passage in request.passages]
    subjects = [
        title for title in subjects if title and not holds_phrase(request.sub_question, title)
    ]
    leading = [
        item
        for item in request.known
        if any(
            holds_phrase(item.passage, title) and not holds_phrase(item.title, title)
            for title in subjects
        )
    ]
    return sorted(leading, key=lambda item: -wording_share(request.sub_question, _cited(item)))[:1]


def _cited(item: Evidence) -> str:
    return f"{item.title}\n\n{item.quote}"


def _has_passage(name: str, passages: list[Passage]) -> bool:
    return any(holds_phrase(passage.title, name) for passage in passages)


def _overview(good: list[Match], matches: list[Match]) -> list[Match]:
    """The best sentence, then others from the passages that matched well."""
    passages = {match.passage.id for match in good}
    return [match for match in matches if match.passage.id in passages][:_MOST_QUOTES]


def _best_per_passage(matches: list[Match]) -> list[Match]:
    best: dict[str, Match] = {}
    for match in matches:
        best.setdefault(match.passage.id, match)
    return list(best.values())


def _quotes(matches: list[Match]) -> list[Finding]:
    return [Finding(passage_id=match.passage.id, quote=match.sentence) for match in matches]
