"""Reading in small steps: code answers what it can be sure of, and a model is asked the rest."""

from core.evidence.main_points import is_about_their_file
from core.evidence.names import find_names
from core.evidence.overlap import holds_phrase
from core.evidence.passages import passages_of
from core.models.stepwise.asking import SmallModel, ask
from core.models.stepwise.backtracking import is_second_try, pages_that_bear_out, without_ruled_out
from core.models.stepwise.choosing import choose, is_choice
from core.models.stepwise.comparing import Comparison, find_comparison
from core.models.stepwise.crossing import bridge_ends, can_cross, cross, past_the_links
from core.models.stepwise.describing import described
from core.models.stepwise.disputes import find_rival, find_twins
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.leads import is_well_split
from core.models.stepwise.lookups import look_up
from core.models.stepwise.matching import Found, Match, best_sentence, match_sentences
from core.models.stepwise.openings import read_openings
from core.models.stepwise.pointing import Pointer, can_point, point
from core.models.stepwise.premises import about_subject, naming_links, sharing_premises
from core.models.stepwise.rewording import with_capitals
from core.models.stepwise.sharing import is_one_sided, shared_by_both
from core.models.stepwise.single_rows import is_one_row_of_several, less_further_rows
from core.models.stepwise.spotting import SHARE_FOR_CODE_ANSWER, only_date, spot_answer
from core.models.stepwise.table_answers import read_table
from core.models.stepwise.table_words import SETS_A_LIMIT
from core.records.roles import Finding, Reading, ReadRequest

# The share of a question's words that must surround a quote.
SHARE_FOR_BARE_QUOTE = 0.88
SHARE_FOR_OPEN_ANSWER = 0.6
SHARE_WORTH_KEEPING = 0.3
_MOST_QUOTES = 5
_MOST_RELATED = 3


def read(request: ReadRequest, model: SmallModel | None, pointer: Pointer | None = None) -> Reading:
    if is_about_their_file(request.sub_question, request.passages):
        return read_openings(request.passages)
    crosses = bool(model or pointer) and can_cross(request.question)
    is_second_look = bool(request.plan) and request.sub_question == request.question
    question = with_capitals(request.sub_question, request.passages)
    request = request.model_copy(update={"sub_question": question})
    if request.earlier_steps and (comparison := find_comparison(question)):
        return _compare(comparison, request)
    if from_table := read_table(request):
        return from_table
    everything = request.passages
    request = request.model_copy(update={"passages": less_further_rows(everything)})
    earlier = passages_of(request.known)
    asked = without_ruled_out(question) if is_second_try(request) else question
    matches = match_sentences(asked, request.passages, earlier)
    links = [step.answer for step in request.earlier_steps if step.answer]
    pages = pages_that_bear_out(request)
    relevant = naming_links(links, sharing_premises(asked, matches, earlier))
    relevant = [match for match in relevant if match.passage in pages]
    if answer_type(question) != "open" or SETS_A_LIMIT.search(question):
        relevant = [one for one in relevant if not is_one_row_of_several(question, one, everything)]
    found = cross(request, model, pointer) if crosses and is_second_look else None
    if not found and not (is_second_look and is_well_split(request.plan)):
        found = (
            look_up(question, pages)
            or (None if is_choice(question) else shared_by_both(question, matches, model))
            or described(question, pages, earlier)
            or _search_sentences(request, matches, about_subject(asked, relevant), model, pointer)
        )
        found = past_the_links(found, request) if is_second_look else found
        if found and found[0] and links and _goes_back(found[0], request):
            found = None
    # A piece of a page with no title may not repeat the name of what the page is about.
    unnamed = [one for one in matches if not one.passage.title and one.asks_share == 1]
    twins = find_twins(question, relevant) or find_twins(question, unnamed)
    if not found:
        related = _best_per_passage([one for one in matches if one.share >= SHARE_WORTH_KEEPING])
        unseen = [
            name
            for name in find_names(question, known=())
            if not any(holds_phrase(passage.title, name) for passage in request.passages)
        ]
        ends = bridge_ends(request) if crosses else []
        return Reading(
            findings=_quotes(twins[:1] or _best_per_passage([*related[:_MOST_RELATED], *ends])),
            conflicting=_quotes(twins[1:]),
            follow_up_queries=unseen,
        )

    answer, support = found
    if len(support) == 1 and answer:
        twins = twins or find_rival(question, answer, support[0], relevant)
    supporting = {one.sentence for one in support}
    if twins and twins[1].sentence in supporting:
        twins.reverse()
    disputed = {one.sentence for one in twins}
    quoted = [*twins[:1], *(one for one in support if one.sentence not in disputed)]
    if linking := best_sentence(question, support[0]):
        quoted.append(linking)
    return Reading(
        answered=True, answer=answer, findings=_quotes(quoted), conflicting=_quotes(twins[1:])
    )


def _goes_back(answer: str, request: ReadRequest) -> bool:
    """Asked what else the author of X wrote, the second link is apt to find X."""
    return not is_choice(request.question) and answer in find_names(request.question, known=())


def _search_sentences(
    request: ReadRequest,
    matches: list[Match],
    usable: list[Match],
    model: SmallModel | None,
    pointer: Pointer | None,
) -> Found | None:
    question = request.sub_question
    if answer_type(question) == "open":
        return _overview(usable)
    if is_choice(question):
        return choose(question, matches, model)
    found = _short_answer(request, usable, model, pointer)
    return None if found and is_one_sided(question, found, matches) else found


def _short_answer(
    request: ReadRequest, usable: list[Match], model: SmallModel | None, pointer: Pointer | None
) -> Found | None:
    question = request.sub_question
    found = (only_date(question, usable) or ask(model, request, usable)) if model else None
    if not found and pointer and can_point(question, usable):
        return point(pointer, request, usable)
    if model:
        return found
    for match in usable:
        if min(match.share, match.asks_share) >= SHARE_FOR_CODE_ANSWER:
            answer = spot_answer(question, match)
            # With nothing to point at, only a sentence that has nearly every word will do.
            if answer or (
                answer_type(question) == "phrase" and match.share >= SHARE_FOR_BARE_QUOTE
            ):
                return answer, [match]
    return None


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
