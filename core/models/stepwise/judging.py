"""The writer and the critic that need no model."""

import re

from core.evidence.overlap import holds_phrase
from core.evidence.passages import passages_of
from core.evidence.quoting import final_steps, quote_draft
from core.evidence.text import capitalised
from core.models.stepwise.backtracking import without_dead_ends
from core.models.stepwise.describing import described
from core.models.stepwise.grids import find_grid, grid_draft
from core.models.stepwise.lookups import look_up
from core.models.stepwise.matching import match_sentences
from core.records.answer import Draft, Sentence
from core.records.evidence import Evidence
from core.records.plan import SubQuestion
from core.records.roles import Critique, CritiqueRequest, WriteRequest

# What a rule reads off a page need not be worded like the question.
_FIT_BY_RULE = 0.95


def write(request: WriteRequest, states_answer: bool) -> Draft:
    """The quotes, in the plan's order. `states_answer` puts the short answer before them."""
    request = without_dead_ends(_with_best_attempts(request))
    if compared := grid_draft(request):
        return compared
    draft = quote_draft(request.steps, request.evidence, request.computations)
    if request.length == "brief":
        draft = draft.model_copy(update={"sections": [] if draft.summary else draft.sections})
    if not draft.short_answer:
        return draft
    step = final_steps(request.steps)[0]
    cited = [item for item in request.evidence if step.id in item.answers]
    copied = step.action == "search" and any(
        holds_phrase(e.quote, draft.short_answer) for e in cited
    )
    if copied and not states_answer:
        return draft
    phrase = capitalised(draft.short_answer)
    opening = Sentence(
        # A number and a full stop would read as the start of a list.
        text=phrase if phrase.isdecimal() else f"{phrase}.",
        kind="fact" if copied else "inference",
        evidence_ids=[item.id for item in cited],
    )
    return draft.model_copy(update={"summary": [opening, *draft.summary]})


def _with_best_attempts(request: WriteRequest) -> WriteRequest:
    """Where a re-plan answered a sub-question again, keep only the answer that fits it best."""
    steps, evidence = list(request.steps), request.evidence
    for step in final_steps(request.steps):
        retries = [one for one in steps if step.id in one.fills and one.progress == "answered"]
        if not retries:
            continue
        tries = {step.id, *(one.id for one in retries)}
        own = [e for e in evidence if next((i for i in e.answers if i in tries), "") == step.id]
        attempts = [(step, own)] if own else []
        attempts += [(one, [e for e in evidence if one.id in e.answers]) for one in retries]
        best, kept = max(attempts, key=lambda one: _fit(one[0], one[1], request.evidence))
        steps[steps.index(step)] = step.model_copy(update={"answer": best.answer})
        evidence = [item for item in evidence if item in kept or step.id not in item.answers]
    return request.model_copy(update={"steps": steps, "evidence": evidence})


def _fit(step: SubQuestion, answering: list[Evidence], everything: list[Evidence]) -> float:
    question, own, others = step.question, passages_of(answering), passages_of(everything)
    by_rule = look_up(question, own) or described(question, own, others)
    if by_rule and by_rule[0] == step.answer:
        return _FIT_BY_RULE
    quotes = {item.quote for item in answering}
    matches = match_sentences(question, own, others)
    return max((match.fit for match in matches if match.sentence in quotes), default=0)


def critique(request: CritiqueRequest) -> Critique:
    """Scores made of measurements: what is covered, and how squarely the quotes answer it."""
    fits = []
    for step in request.steps:
        evidence = [item for item in request.evidence if step.id in item.answers]
        if evidence and step.action == "search":
            # With its placeholder still open, it was answered by asking the question whole.
            asked = request.question if re.search(r"#\d", step.question) else step.question
            step = step.model_copy(update={"question": asked})
            fits.append(_fit(step, evidence, request.evidence))
    sources = {item.source_id for item in request.evidence if item.answers}
    grid = find_grid(request.question)
    asked_for = " ".join(step.question for step in request.steps)
    missing = [one for one in grid.left_out if not holds_phrase(asked_for, one)] if grid else []
    completeness = request.coverage
    weakest = min(fits, default=0)
    accuracy = request.supported_share * weakest
    source_quality = min(1.0, 0.6 + 0.2 * len(sources))
    return Critique(
        score=round(completeness * (0.85 * accuracy + 0.15 * source_quality), 2),
        completeness=completeness,
        accuracy=round(accuracy, 2),
        source_quality=source_quality,
        missing_aspects=missing,
        specific_feedback=" ".join(request.gaps)
        or f"Every part has a quote, and the weakest holds {weakest:.0%} of its words.",
    )
