"""Going back a link. Where a chain breaks off, the name before the break may be the wrong one."""

import re
from collections.abc import Sequence

from core.evidence.names import find_names
from core.evidence.overlap import holds_phrase
from core.evidence.passages import passages_of
from core.evidence.text import keywords
from core.models.stepwise.kinds import PLACES, asked_noun
from core.models.stepwise.lookups import look_up
from core.models.stepwise.subjects import own_passages, subject_of
from core.records.evidence import Passage
from core.records.plan import SubQuestion
from core.records.roles import PlanRequest, ProposedStep, ReadRequest, WriteRequest

_RULED_OUT = re.compile(r", other than [A-Z][^?]*(?=\?$)")
_HAS_ONLY_ONE = re.compile(r"\b(?:father|mother|capital|birthplace|place of)\b")


def without_ruled_out(question: str) -> str:
    """No source need name whoever the question says that it does not mean."""
    return _RULED_OUT.sub("", question)


def asks_for_another(question: str) -> bool:
    return _RULED_OUT.search(question) is not None


def is_second_try(request: ReadRequest) -> bool:
    """A user's own "other than" is a part of the question like any other."""
    return asks_for_another(request.sub_question) and not asks_for_another(request.question)


def ask_for_another(gap: SubQuestion, request: PlanRequest) -> list[ProposedStep]:
    """The link before the gap, asked again for another name, and the gap, asked of that name."""
    steps = request.earlier_steps
    links = [step for step in steps if step.id in gap.depends_on]
    if len(links) != 1 or not links[0].answer or links[0].answer not in gap.question:
        return []
    link, rest = links[0], gap.question.replace(links[0].answer, "#1")
    again = f"{link.question.rstrip('?')}, other than {link.answer}?"
    if not asks_for_another(again) or any(asks_for_another(step.question) for step in steps):
        return []
    if not _is_in_doubt(link, rest, request):
        return []
    return [
        ProposedStep(question=again, queries=[again, " ".join(keywords(rest.replace("#1", "")))]),
        ProposedStep(question=rest, queries=[rest], fills=[gap.id]),
    ]


def _is_in_doubt(link: SubQuestion, rest: str, request: PlanRequest) -> bool:
    if _HAS_ONLY_ONE.search(link.question) or asked_noun(link.question) in PLACES:
        return False
    # Anyone has a birthday, so only a second name in the question can show up a rule's choice.
    pages = passages_of([item for item in request.evidence if link.id in item.answers])
    return bool(find_names(rest, known=())) or not look_up(link.question, pages)


def pages_ahead(request: ReadRequest) -> list[Passage]:
    """Those on what the rest of the question names. The right link is named there too."""
    return [
        page
        for page in request.passages
        if holds_phrase(request.question, name := subject_of(page).removeprefix("The "))
        and not holds_phrase(request.sub_question, name)
    ]


def pages_that_bear_out(request: ReadRequest) -> list[Passage]:
    """A second choice has to be borne out by its own page, or by a page that is asked about."""
    seconds = [one.answer or "" for one in request.earlier_steps if asks_for_another(one.question)]
    if not seconds or asks_for_another(request.question):
        return request.passages
    own = own_passages(seconds[0], request.passages)
    return [
        page
        for page in request.passages
        if page in own or holds_phrase(request.sub_question, subject_of(page).removeprefix("The "))
    ]


def without_dead_ends(request: WriteRequest) -> WriteRequest:
    """A second choice is shown only if it led somewhere, and the gap is then asked of it."""
    steps, evidence = list(request.steps), request.evidence
    for second in _second_choices(steps):
        onward = [one for one in steps if second.id in one.depends_on and one.answer]
        if not onward:
            evidence = [item for item in evidence if item.answers != [second.id]]
            continue
        reworded = {"question": onward[0].question}
        steps = [
            step.model_copy(update=reworded)
            if step.id in onward[0].fills and step.answer == onward[0].answer
            else step
            for step in steps
        ]
    return request.model_copy(update={"steps": steps, "evidence": evidence})


def _second_choices(steps: Sequence[SubQuestion]) -> list[SubQuestion]:
    return [step for step in steps if step.round > 1 and asks_for_another(step.question)]
