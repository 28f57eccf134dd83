"""What an answer still owes of a step that asks several questions."""

from collections.abc import Sequence

from core.evidence.names import name_words
from core.evidence.several_questions import left_open, questions_in
from core.graph.state import CheckedDraft, State
from core.records.answer import Claim
from core.records.evidence import Evidence
from core.records.plan import SubQuestion


def unanswered_parts(
    step: SubQuestion, state: State, claims: Sequence[Claim], quotes: Sequence[Evidence]
) -> list[str]:
    """Its questions that none of these claims and quotes plainly answers."""
    titles = {item.id: item.title for item in state.research_data}
    said = [
        (" ".join(titles.get(one, "") for one in claim.evidence_ids), claim.text)
        for claim in claims
        if claim.kind != "inference"
    ]
    said += [(item.title, text) for item in quotes for text in (item.quote, item.claim)]
    names = {word for one in state.plan.first_steps for word in name_words(one.question)}
    return left_open(questions_in(step.question), said, names - name_words(step.question))


def lost_a_part(step: SubQuestion, state: State, checked: CheckedDraft) -> bool:
    """One of its questions had a plain answer, which was removed or never written."""
    if (asked := len(questions_in(step.question))) < 2:
        return False
    found = [item for item in state.research_data if step.id in item.answers]
    used = _cited(found, checked.claims, state)
    # With a quote for each question, one that the writer passed over may only be a spare.
    lost = found if len(used) < asked else _cited(found, checked.removed_claims, state)
    unsaid = unanswered_parts(step, state, checked.claims, used)
    return not set(unsaid) <= set(unanswered_parts(step, state, [], lost))


def _cited(quotes: Sequence[Evidence], claims: Sequence[Claim], state: State) -> list[Evidence]:
    """By the claims themselves, or by their calculations."""
    ids = {one for claim in claims for one in (*claim.evidence_ids, *claim.computation_ids)}
    ids |= {quote for one in state.computations if one.id in ids for quote in one.evidence_ids}
    return [item for item in quotes if item.id in ids]
