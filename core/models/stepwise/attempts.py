"""Where a re-plan answered a sub-question again, choosing the answer to keep."""

from typing import NamedTuple

from core.evidence.quoting import final_steps
from core.models.stepwise.fitting import FIT_BY_RULE, fit, reach
from core.records.evidence import Evidence
from core.records.plan import SubQuestion
from core.records.roles import WriteRequest


class _Attempt(NamedTuple):
    step: SubQuestion
    quotes: list[Evidence]


def with_best_attempts(request: WriteRequest) -> WriteRequest:
    steps, evidence = list(request.steps), request.evidence
    for step in final_steps(request.steps):
        retries = [one for one in steps if step.id in one.fills and one.progress == "answered"]
        if not retries:
            continue
        tries = {step.id, *(one.id for one in retries)}
        own = [e for e in evidence if next((i for i in e.answers if i in tries), "") == step.id]
        attempts = [_Attempt(step, own)] if own else []
        attempts += [_Attempt(one, [e for e in evidence if one.id in e.answers]) for one in retries]
        best, kept = max(attempts, key=lambda one: _standing(one, request))
        update = {"answer": best.answer}
        evidence = [item for item in evidence if item in kept or step.id not in item.answers]
        if best.question == request.question:
            # It did without the links, so one that led elsewhere is no part of this answer.
            update["question"] = request.question
            unused = [item for item in evidence if not item.answers]
            evidence = [item.model_copy(update={"answers": [step.id]}) for item in kept] + unused
        steps[steps.index(step)] = step.model_copy(update=update)
    return request.model_copy(update={"steps": steps, "evidence": evidence})


def _standing(attempt: _Attempt, request: WriteRequest) -> float:
    step, quotes = attempt
    own_fit, ends = fit(step, quotes, request.evidence), final_steps(request.steps)
    if len(ends) > 1 or own_fit == FIT_BY_RULE:
        return own_fit
    links = [item for item in request.evidence if item.answers and ends[0].id not in item.answers]
    chain = quotes if step.question == request.question else [*links, *quotes]
    return (own_fit + reach(request.question, chain)) / 2
