"""What a run has to show at any moment: the best verified draft, and how the run ended."""

from langchain_core.messages import AIMessage

from core.evidence.quoting import quote_draft
from core.graph.differences import less_idle_differences
from core.graph.gaps import as_gap, list_gaps, unfinished_checks, unresearched_steps
from core.graph.list_items import lists_unresearched_items
from core.graph.rendering import render_draft
from core.graph.scoring import best_draft, coverage
from core.graph.state import CheckedDraft, JudgedDraft, State, Update
from core.graph.summary import summarise
from core.records.answer import Claim, Reflection
from core.records.evidence import Computation
from core.records.run import Outcome, Status

_NO_ANSWER_BECAUSE: dict[Status | None, str] = {
    "tool_error": "No answer could be given, because a model or a source failed.",
    None: "The run ended before anything was read.",
}


def outcome_so_far(state: State) -> Outcome:
    """For showing progress."""
    cited = {item.id for item in state.supporting_evidence}
    fields = {name: getattr(state, name) for name in Outcome.model_fields}
    fields["other_evidence"] = [item for item in state.research_data if item.id not in cited]
    return Outcome(**(fields | {"status": None, "stop_reason": None}))


def conclude(state: State, stop_reason: str | None = None, error: str | None = None) -> Outcome:
    """The run's result if it ends here, whether or not the graph reached its end."""
    stop_reason = stop_reason or state.stop_reason
    state = state.with_error(error) if error else state
    candidates = list(state.judged)
    if (
        not any(one.checked.answers_question for one in candidates)
        and len(candidates) < state.round
    ):
        candidates.append(_unjudged(state))
    best = best_draft(candidates)
    status = _status(state, best, stop_reason)

    answer, cited = best.reflection.draft, best.reflection.evidence_ids
    if status in _NO_ANSWER_BECAUSE:
        reason = _NO_ANSWER_BECAUSE[status]
        answer, cited = render_draft(state, best.checked.draft, best.gaps, reason)
    elif status == "insufficient_evidence" and _was_cut_short(stop_reason):
        reason = "What was read before the run ended does not answer this question."
        answer, cited = render_draft(state, best.checked.draft, best.gaps, reason)
    evidence = {item.id: item for item in state.research_data}
    late_gaps = [
        as_gap(state, step, best.checked.draft.labels)
        for step in unresearched_steps(state, best.reflection.round)
    ]
    computations = less_idle_differences(state.computations, best.checked.claims)
    outcome = outcome_so_far(state).model_copy(
        update={
            "status": status,
            "stop_reason": stop_reason,
            "answer": answer,
            "answer_round": best.reflection.round,
            "short_answer": best.checked.draft.short_answer,
            "claims": best.checked.claims,
            "removed_claims": [_citing_only(computations, c) for c in best.checked.removed_claims],
            "computations": computations,
            "supporting_evidence": [evidence[evidence_id] for evidence_id in cited],
            "other_evidence": [item for item in state.research_data if item.id not in cited],
            "knowledge_gaps": [*best.gaps, *late_gaps],
            "quality_score": best.reflection.quality_score,
            "coverage": best.reflection.coverage,
        }
    )
    return outcome.model_copy(update={"reasoning_summary": summarise(outcome)})


def conclude_first_round(state: State) -> Outcome:
    """Given the state after the first reflection: what a run with no revisions would give."""
    return conclude(state, state.stop_reason or "revisions_used")


def closing_update(state: State, stop_reason: str | None) -> Update:
    """Put the best answer so far into the state, for callers who run the graph themselves."""
    outcome = conclude(state.changed({"stop_reason": stop_reason}))
    update: Update = {**dict(outcome), "final_answer": outcome.answer}
    if stop_reason is None:
        return {**update, "status": None, "computations": state.computations}
    return {**update, "messages": [AIMessage(outcome.answer)]}


def _citing_only(computations: list[Computation], claim: Claim) -> Claim:
    shown = {one.id for one in computations}
    ids = [one for one in claim.computation_ids if one in shown]
    return claim.model_copy(update={"computation_ids": ids})


def _unjudged(state: State) -> JudgedDraft:
    """A round that was cut short still has its quotes, which need no verifying."""
    draft = quote_draft(state.plan.steps, state.research_data, state.computations)
    sentences = [*draft.summary, *(one for s in draft.sections for p in s.paragraphs for one in p)]
    reason = "It is taken straight from the evidence."
    claims = [Claim(**dict(one), supported=True, reason=reason) for one in sentences]
    checked = CheckedDraft(draft=draft, claims=claims)
    gaps, doubts = list_gaps(state, checked), unfinished_checks(checked, is_reviewed=False)
    markdown, cited = render_draft(state, draft, [*gaps, *doubts])
    reflection = Reflection(
        round=state.round,
        draft=markdown,
        evidence_ids=cited,
        decision="reject",
        coverage=coverage(state, checked),
    )
    return JudgedDraft(checked=checked, reflection=reflection, gaps=gaps)


def _status(state: State, best: JudgedDraft, stop_reason: str | None) -> Status | None:
    if best.checked.answers_question:
        approved = best.reflection.decision == "approve"
        # What a later round researched is still missing from an earlier round's draft.
        is_behind = best.reflection.round < state.round and lists_unresearched_items(best.gaps)
        is_in_doubt = state.contradictions or state.caveats or is_behind
        return "ok" if approved and not is_in_doubt else "partial"
    if stop_reason == "error" or any(step.progress == "failed" for step in state.plan.first_steps):
        return "tool_error"
    if _was_cut_short(stop_reason) and not state.passages_read:
        return None
    return "insufficient_evidence"


def _was_cut_short(stop_reason: str | None) -> bool:
    return stop_reason == "cancelled" or (stop_reason or "").startswith("budget:")
