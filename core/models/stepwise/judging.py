"""The writer, checker and critic that need no model."""

from core.evidence.overlap import holds_phrase, missing_terms, wording_share
from core.evidence.passages import passages_of
from core.evidence.quoting import final_steps, quote_draft
from core.evidence.text import keywords
from core.models.stepwise.matching import match_sentences
from core.records.answer import Draft, Sentence
from core.records.evidence import Evidence
from core.records.roles import ClaimToCheck, Critique, CritiqueRequest, Verdict, WriteRequest

# A paraphrase changes many of a short claim's words, and an addition adds many to a long one's.
SHARE_FOR_SUPPORT = 0.4
MOST_UNMATCHED_WORDS = 6
_LONGEST_PHRASE_WORDS = 25
_LONGEST_LINKING_WORDS = 3


def write(request: WriteRequest, states_answer: bool) -> Draft:
    """The quotes, in the plan's order. `states_answer` puts the short answer before them."""
    request = _with_best_attempts(request)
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
    phrase = f"{draft.short_answer[0].upper()}{draft.short_answer[1:]}"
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
        own = [e for e in evidence if step.id in e.answers and e.round == 1]
        attempts = [(step, own)] if own else []
        attempts += [(one, [e for e in evidence if one.id in e.answers]) for one in retries]
        best, kept = max(attempts, key=lambda one: _fit(one[0].question, one[1], request.evidence))
        steps[steps.index(step)] = step.model_copy(update={"answer": best.answer})
        evidence = [item for item in evidence if item in kept or step.id not in item.answers]
    return request.model_copy(update={"steps": steps, "evidence": evidence})


def _fit(question: str, answering: list[Evidence], everything: list[Evidence]) -> float:
    quotes = {item.quote for item in answering}
    matches = match_sentences(question, passages_of(answering), passages_of(everything))
    return max((match.fit for match in matches if match.sentence in quotes), default=0)


def check(claims: list[ClaimToCheck]) -> list[Verdict]:
    return [_verdict(claim) for claim in claims]


def is_settled_by_code(claim: ClaimToCheck) -> bool:
    """A phrase copied from its quote, or a bare result, leaves a model nothing to judge."""
    if len(claim.text.split()) > _LONGEST_PHRASE_WORDS:
        return False
    copied = any(holds_phrase(item.quote, claim.text) for item in claim.evidence)
    return copied or claim.kind != "fact"


def _verdict(claim: ClaimToCheck) -> Verdict:
    if claim.kind == "connective":
        return Verdict(supported=len(keywords(claim.text)) <= _LONGEST_LINKING_WORDS)
    if claim.kind == "inference" and claim.text.lower().rstrip(".") in ("yes", "no"):
        return Verdict(supported=True, reason="It is a reading of the quotes, and adds no fact.")
    quotes = [f"{item.title} {item.quote}" for item in claim.evidence]
    if claim.kind == "inference":
        quotes += [item.passage for item in claim.evidence]
    quotes += [f"{one.label} {one.result}" for one in claim.computations]
    source = "\n\n".join(quotes)
    share = 1.0 if holds_phrase(source, claim.text) else wording_share(claim.text, source)
    unmatched = len(missing_terms(claim.text, source))
    return Verdict(
        supported=share >= SHARE_FOR_SUPPORT and unmatched <= MOST_UNMATCHED_WORDS,
        reason=f"The quoted text holds {share:.0%} of its key words.",
    )


def critique(request: CritiqueRequest) -> Critique:
    """Scores made of measurements: what is covered, and how squarely the quotes answer it."""
    fits = []
    for step in request.steps:
        evidence = [item for item in request.evidence if step.id in item.answers]
        if evidence and step.action == "search":
            fits.append(_fit(step.question, evidence, request.evidence))
    sources = {item.source_id for item in request.evidence if item.answers}
    completeness = request.coverage
    weakest = min(fits, default=0)
    accuracy = request.supported_share * weakest
    source_quality = min(1.0, 0.6 + 0.2 * len(sources))
    return Critique(
        score=round(completeness * (0.85 * accuracy + 0.15 * source_quality), 2),
        completeness=completeness,
        accuracy=round(accuracy, 2),
        source_quality=source_quality,
        specific_feedback=" ".join(request.gaps)
        or f"Every part has a quote, and the weakest holds {weakest:.0%} of its words.",
    )
