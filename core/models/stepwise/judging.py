"""The writer, checker and critic that need no model."""

from core.evidence.overlap import holds_phrase, missing_terms, wording_share
from core.evidence.quoting import final_steps, quote_draft
from core.evidence.text import keywords
from core.models.stepwise.matching import match_sentences
from core.records.answer import Draft, Sentence
from core.records.evidence import Passage
from core.records.roles import ClaimToCheck, Critique, CritiqueRequest, Verdict, WriteRequest

# A paraphrase changes many of a short claim's words, and an addition adds many to a long one's.
SHARE_FOR_SUPPORT = 0.4
MOST_UNMATCHED_WORDS = 6
_LONGEST_PHRASE_WORDS = 25
_LONGEST_LINKING_WORDS = 3


def write(request: WriteRequest, states_answer: bool) -> Draft:
    """The quotes, in the plan's order. `states_answer` puts the short answer before them."""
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
    opening = Sentence(
        text=f"{draft.short_answer[0].upper()}{draft.short_answer[1:]}.",
        kind="fact" if copied else "inference",
        evidence_ids=[item.id for item in cited],
    )
    return draft.model_copy(update={"summary": [opening, *draft.summary]})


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
        passages = [
            Passage(id=item.id, source_id=item.source_id, title=item.title, text=item.quote)
            for item in request.evidence
            if step.id in item.answers
        ]
        if passages and step.action == "search":
            fits.append(max((m.share for m in match_sentences(step.question, passages)), default=0))
    sources = {item.source_id for item in request.evidence if item.answers}
    completeness = request.coverage
    accuracy = request.supported_share * (0.5 + min(fits, default=0) / 2)
    source_quality = min(1.0, 0.6 + 0.2 * len(sources))
    return Critique(
        score=round(completeness * (0.7 * accuracy + 0.3 * source_quality), 2),
        completeness=completeness,
        accuracy=round(accuracy, 2),
        source_quality=source_quality,
        specific_feedback=" ".join(request.gaps) or "Every part of the question has a quote.",
    )
