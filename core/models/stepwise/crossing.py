"""A second look: the whole question is put to two linked pages, and code decides what stands."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.evidence.language import guess_language
from core.evidence.names import find_names
from core.evidence.overlap import holds_phrase, wording_share
from core.evidence.passages import passages_of
from core.evidence.quoting import final_steps
from core.evidence.text import terms
from core.models.stepwise.asking import SmallModel, only_repeats
from core.models.stepwise.bridges import (
    Bridge,
    find_bridges,
    fits_a_description,
    is_asked_about,
    is_described,
    mentions,
)
from core.models.stepwise.candidates import ASKS_PLACE
from core.models.stepwise.choosing import is_choice
from core.models.stepwise.completing import as_written, completed
from core.models.stepwise.describing import is_asked_for
from core.models.stepwise.focus import asking_clause
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.kinds import asked_noun
from core.models.stepwise.matching import (
    FRAMING,
    Found,
    Match,
    held_terms,
    holds_term,
    match_sentences,
    sure_match,
)
from core.models.stepwise.places import AREAS, has_a_title, is_another_kind
from core.models.stepwise.pointing import Pointer
from core.models.stepwise.premises import sharing_premises, tells_of
from core.models.stepwise.spotting import fits_type
from core.models.stepwise.subjects import (
    PROPER_NAME,
    in_full,
    opening,
    opening_name,
    subject_of,
    whole_page,
)
from core.records.evidence import Passage
from core.records.plan import SubQuestion
from core.records.roles import ReadRequest

# Handed a page that was chosen for it, the reading model must prefer its answer to none.
_LEAST_LEAD = 0
_MOST_BRIDGES = 3


def can_cross(question: str) -> bool:
    is_english = guess_language(question) == "en"
    return is_english and answer_type(question) != "open" and not is_choice(question)


def is_one_chain(question: str, ends: Sequence[SubQuestion]) -> bool:
    """Whether a plan with these final steps leads to one answer, which is to be looked up."""
    return len(ends) == 1 and ends[0].action == "search" and can_cross(question)


def cross(request: ReadRequest, model: SmallModel | None, pointer: Pointer | None) -> Found | None:
    chosen = _next_to_try(request)
    return chosen and past_the_links(_ask(request.sub_question, *chosen, model, pointer), request)


def past_the_links(found: Found | None, request: ReadRequest) -> Found | None:
    """What the first plan found on the way is no answer to the whole question."""
    ends = final_steps(request.plan)
    links = [step.answer for step in request.plan if step.round == 1 and step not in ends]
    return None if found and found[0] and found[0] in links else found


def bridge_ends(request: ReadRequest) -> list[Match]:
    """Sentences to keep though they answer nothing: a page is remembered only by its quotes."""
    question = request.question
    if bridges := find_bridges(question, _pages(request)):
        pages = [one for one in (bridges[0].near, bridges[0].far) if one in request.passages]
    else:
        pages = [one for one in request.passages if is_asked_about(question, one)][:1]
    return match_sentences(question, pages)


def _pages(request: ReadRequest) -> list[Passage]:
    return list({one.id: one for one in (*passages_of(request.known), *request.passages)}.values())


def _next_to_try(request: ReadRequest) -> tuple[Bridge, list[Match]] | None:
    """With its sentences that could hold the answer."""
    question = request.sub_question
    likeliest = find_bridges(question, _pages(request))[:_MOST_BRIDGES]
    links = sum(step.round == 1 for step in request.plan) - 1
    tries = [one for one in request.plan if one.round > 1 and one.question == request.question]
    skips_one = any(one.progress != "waiting" for one in tries)
    known = {one.id for one in passages_of(request.known)}
    for bridge in likeliest:
        is_meant = links or is_described(question, bridge)
        if links > 1 and not bridge.is_on_link:  # It would skip a link, on a name met by chance.
            continue
        if not is_meant or not (holders := _could_answer(question, bridge)):
            continue
        if not (skips_one and {bridge.near.id, bridge.far.id} <= known):
            return bridge, holders
        skips_one = False  # The earlier try read the likeliest pair of the pages it had.
    return None


def _could_answer(question: str, bridge: Bridge) -> list[Match]:
    """What the question's own subject did or is, is only the way to what it asks."""
    sides = [(bridge.far, bridge.near)]
    if bridge.is_on_link and bridge.gain and not is_asked_about(question, bridge.near):
        sides.append((bridge.near, bridge.far))
    matches = [
        replace(match, surroundings=whole_page(page), link=other)
        for page, other in sides
        for match in match_sentences(question, [page])
    ]
    if len(sides) == 1 and fits_a_description(question, bridge):
        # "In which role did Ada Rook play in a 1999 fantasy?" is told beside the fantasy's name.
        told = replace(sure_match(bridge.near, bridge.tie), link=bridge.far)
        matches.append(replace(told, surroundings=whole_page(bridge.near)))
    asked = asking_clause(question)
    return [
        match
        for match in sharing_premises(question, matches)
        if answer_type(question) != "name" or tells_of(asked, match)
    ]


def _ask(
    question: str,
    bridge: Bridge,
    holders: list[Match],
    model: SmallModel | None,
    pointer: Pointer | None,
) -> Found | None:
    answer = model.cross(question, bridge.near, bridge.link, bridge.far) if model else None
    if found := _if_it_stands(question, answer, holders, bridge):
        return found
    if pointer is None or not bridge.is_on_link:
        return None
    span = pointer.find(question, bridge.far.text, f"{bridge.tie} {bridge.far.title}.")
    is_sure = span is not None and span.lead >= _LEAST_LEAD
    return _if_it_stands(question, span.text, holders, bridge) if span and is_sure else None


def _if_it_stands(
    question: str, answer: str | None, holders: list[Match], bridge: Bridge
) -> Found | None:
    if not answer or not fits_type(question, answer):
        return None
    if ASKS_PLACE.search(question) and not find_names(answer):
        return None
    if answer in (bridge.far.title, subject_of(bridge.far)):
        answer = subject_of(bridge.far)
        holder = next((one for one in holders if one.sentence == opening(bridge.far)), None)
    else:
        answer = as_written(answer, [one.sentence for one in holders])
        holder = next((one for one in holders if holds_phrase(one.sentence, answer)), None)
    if holder is None or only_repeats(question, answer, holder.passage):
        return None
    if _are_listed_together(answer, bridge.link, holder.sentence):
        return None
    if ASKS_PLACE.search(question) and has_a_title(in_full(answer, holder.sentence)):
        return None
    if (kind := asked_noun(question)) in AREAS and is_another_kind(answer, holder.sentence, kind):
        return None
    # A small model is apt to stop at the link.
    link_names = (
        [bridge.far.title, opening_name(bridge.far)] if bridge.is_on_link else [bridge.link]
    )
    is_the_link = any(wording_share(answer, name) == 1 for name in link_names)
    if is_the_link and not (bridge.is_on_link and is_asked_for(question, bridge.far)):
        return None
    quotes = [replace(holder, link=None), sure_match(bridge.near, bridge.tie)]
    if not bridge.is_on_link:
        quotes.append(sure_match(bridge.far, mentions(bridge.far)[bridge.link]))
    return completed(question, answer, holder), [*quotes, *_rest(question, quotes, bridge)]


def _are_listed_together(answer: str, link: str, sentence: str) -> bool:
    """Beside the link in a cast list, a name tells nothing about it."""
    either = f"(?:{re.escape(answer)}|{re.escape(link)})"
    between = rf"(?:, {PROPER_NAME})+(?:,|,? and) "
    return re.search(f"{either}{between}{either}", sentence) is not None


def _rest(question: str, quotes: Sequence[Match], bridge: Bridge) -> list[Match]:
    """The sentence that holds most of what the question says and these quotes do not."""
    quoted = held_terms(" ".join(f"{one.passage.title}. {one.sentence}" for one in quotes))
    left = [term for term in set(terms(question)) - FRAMING if not holds_term(quoted, term)]

    def adds(match: Match) -> int:
        return sum(holds_term(held_terms(match.sentence), term) for term in left)

    best = max(match_sentences(question, [bridge.near, bridge.far]), key=adds)
    return [best] if adds(best) > 1 else []
