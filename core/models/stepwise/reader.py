"""Reading in small steps: get a candidate answer, then let code decide whether it stands."""

from collections.abc import Callable

from core.evidence.names import Mentions, find_names
from core.evidence.overlap import holds_phrase, wording_share
from core.evidence.passages import passages_of
from core.evidence.text import keywords, words
from core.models.stepwise.comparing import Comparison, find_comparison, find_options
from core.models.stepwise.disputes import find_rival, find_twins
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.matching import Match, match_sentences
from core.models.stepwise.premises import is_titled, on_point
from core.models.stepwise.spotting import fits_type, spot_answer, with_examples
from core.records.evidence import Passage
from core.records.roles import Finding, Reading, ReadRequest

Extract = Callable[[str, list[Passage]], str | None]
"""Given a question and passages, best first: a few words that answer it, if any do."""
Found = tuple[str | None, list[Match]]
"""The short answer, and the sentences that it rests on."""

# The share of a question's words that must surround an answer, as a model or only code chose it.
SHARE_FOR_MODEL_ANSWER = 0.55
SHARE_FOR_CODE_ANSWER = 0.8
SHARE_FOR_BARE_QUOTE = 0.88
SHARE_FOR_OPEN_ANSWER = 0.6
SHARE_WORTH_KEEPING = 0.3
_CLOSE_TO_BEST = 0.2
_MOST_QUOTES = 5
_MOST_RELATED = 3


def read(request: ReadRequest, extract: Extract | None) -> Reading:
    question = request.sub_question
    if request.earlier_steps and (comparison := find_comparison(question)):
        return _compare(comparison, request)
    matches = match_sentences(question, request.passages, passages_of(request.known))
    usable = on_point(question, matches)
    found: Found | None
    if answer_type(question) == "open":
        found = _overview(usable)
    elif answer_type(question) == "yes_no" or find_options(question):
        found = _choose(question, matches, extract)
    else:
        found = _ask_model(question, usable, extract) if extract else _ask_code(question, usable)
    twins = find_twins(question, usable)
    if not found:
        related = _best_per_passage([one for one in matches if one.share >= SHARE_WORTH_KEEPING])
        unseen = [
            name
            for name in find_names(question, known=())
            if not any(holds_phrase(passage.title, name) for passage in request.passages)
        ]
        return Reading(
            findings=_quotes(twins[:1] or related[:_MOST_RELATED]),
            conflicting=_quotes(twins[1:]),
            follow_up_queries=unseen,
        )

    answer, support = found
    if len(support) == 1 and answer:
        twins = twins or find_rival(question, answer, support[0], usable)
    if twins and twins[1] in support:
        twins.reverse()
    findings = _quotes([*twins[:1], *(one for one in support if one not in twins)])
    if link := support[0].link:
        findings += _quotes(match_sentences(f"{question} {support[0].passage.title}", [link])[:1])
    return Reading(answered=True, answer=answer, findings=findings, conflicting=_quotes(twins[1:]))


def _ask_model(question: str, usable: list[Match], extract: Extract) -> Found | None:
    usable = [one for one in usable if one.share >= SHARE_FOR_MODEL_ANSWER]
    if not usable:  # No answer could stand, so asking would only cost time.
        return None
    close = [match for match in usable if match.share >= usable[0].share - _CLOSE_TO_BEST]
    answer = extract(question, _passages(close))
    if not answer or set(keywords(answer)) <= set(keywords(question)):
        return None
    holders = [match for match in usable if holds_phrase(match.sentence, answer)] or [
        match for match in usable if wording_share(answer, match.sentence) == 1
    ]
    if not holders or not fits_type(question, answer):
        return None
    return with_examples(answer, holders[0].sentence), holders[:1]


def _ask_code(question: str, usable: list[Match]) -> Found | None:
    for match in usable:
        if min(match.share, match.asks_share) >= SHARE_FOR_CODE_ANSWER:
            answer = spot_answer(question, match)
            # With nothing to point at, only a sentence that has nearly every word will do.
            if answer or (
                answer_type(question) == "phrase" and match.share >= SHARE_FOR_BARE_QUOTE
            ):
                return answer, [match]
    return None


def _choose(question: str, matches: list[Match], extract: Extract | None) -> Found | None:
    """For yes or no, and for "A or B". With no model, the quotes are left to speak."""
    sides = _sides(question, matches)
    if not sides:
        return None
    if extract is None:
        return (None, sides) if min(side.share for side in sides) >= SHARE_FOR_CODE_ANSWER else None
    said = extract(question, _passages(sides)) or ""
    options = find_options(question)
    if options:
        chosen = [option for option in options if wording_share(said, option) == 1]
    else:
        chosen = [word for word in ("yes", "no") if words(said)[:1] == [word]]
    return (chosen[0], sides) if len(chosen) == 1 else None


def _passages(matches: list[Match]) -> list[Passage]:
    found = [one for match in matches for one in (match.passage, match.link) if one]
    return list({passage.id: passage for passage in found}.values())


def _sides(question: str, matches: list[Match]) -> list[Match]:
    """The best sentence on each thing that the question names, or none if one is missing."""
    names = find_options(question) or find_names(question, known=())
    mentions = [(one, Mentions(f"{one.passage.title}\n\n{one.sentence}")) for one in matches]
    sides = []
    for name in names:
        about = [match for match, mentioned in mentions if mentioned.holds(name)]
        if not about:
            return []
        sides.append(max(about, key=lambda match: is_titled(match.passage, name)))
    return sides or [match for match in matches[:1] if match.share >= SHARE_FOR_CODE_ANSWER]


def _compare(comparison: Comparison, request: ReadRequest) -> Reading:
    values = [step.answer or "" for step in request.earlier_steps[-2:]]
    settled = comparison.settle(*values) if len(values) == 2 else None
    if not settled:
        return Reading()
    winner, working = settled
    findings = [Finding(passage_id="", quote=item.quote) for item in request.known if item.answers]
    return Reading(answered=True, answer=winner, findings=findings, calculations=working)


def _overview(usable: list[Match]) -> Found | None:
    """For an open question: the best sentences of the passages that match it well."""
    good = {match.passage.id for match in usable if match.share >= SHARE_FOR_OPEN_ANSWER}
    quotes = [match for match in usable if match.passage.id in good][:_MOST_QUOTES]
    return (None, quotes) if quotes else None


def _best_per_passage(matches: list[Match]) -> list[Match]:
    best: dict[str, Match] = {}
    for match in matches:
        best.setdefault(match.passage.id, match)
    return list(best.values())


def _quotes(matches: list[Match]) -> list[Finding]:
    return [Finding(passage_id=match.passage.id, quote=match.sentence) for match in matches]
