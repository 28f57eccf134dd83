"""Reflection: score the verified draft, and decide whether to plan again."""

from core.errors import BudgetExhaustedError, UnreadableReplyError
from core.evidence.language import guess_language
from core.evidence.overlap import holds_phrase, wording_share
from core.evidence.ranking import select_evidence
from core.graph.citations import Citer
from core.graph.context import Context
from core.graph.gaps import list_gaps, unfinished_checks
from core.graph.notices import FOUND_WEAK, PART_WAS_REMOVED, language_of, translated
from core.graph.outcome import closing_update
from core.graph.rendering import render_draft
from core.graph.scoring import (
    coverage,
    lost_sections,
    missing_steps,
    must_cap,
    quality_score,
    steps_needed,
    still_left_out,
)
from core.graph.state import JudgedDraft, State, Update
from core.graph.totals import total_owed
from core.graph.wording import count
from core.ports import Roles
from core.records.answer import Reflection
from core.records.roles import Critique, CritiqueRequest

_CRITERIA = {
    "completeness": "what it leaves out",
    "accuracy": "how well its quotes fit",
    "coherence": "how it reads",
    "source_quality": "its sources",
}


def reflection(state: State, context: Context) -> Update:
    checked = state.checked
    gaps = list_gaps(state, checked)
    critique, update = ask_critic(state, context, gaps)
    critique = _with_missing_total(critique, state, context, gaps)

    owed = [step.question for step in missing_steps(state, checked)]
    named = [
        *critique.missing_aspects,
        *lost_sections(state.draft),
        *still_left_out(state, checked),
    ]
    named = [aspect for aspect in dict.fromkeys(named) if aspect.strip() and aspect not in owed]
    unlisted = [one for one in named if all(wording_share(one, gap) < 1 for gap in owed)]
    # The critic's words go into the answer unverified, so they may bring no figure or address.
    shown = filter(None, map(Citer(state).label, unlisted)) if unlisted else []
    gaps += [f"{checked.draft.labels.not_covered}: {aspect}" for aspect in shown]
    capped = must_cap(state, owed + named)
    score = quality_score(critique, capped) if checked.answers_question else 0.0
    threshold = context.settings.quality_threshold
    approved = not capped and score is not None and score >= threshold
    doubts = unfinished_checks(checked, is_reviewed=score is not None)
    if checked.answers_question and not (approved or gaps or doubts or state.contradictions):
        doubts = [_why_rejected(state, critique, capped, threshold)]
    elif checked.answers_question and checked.lost_main_answer and not checked.went_unchecked:
        # No other gap explains why the summary does not open with the answer.
        doubts.append(PART_WAS_REMOVED)
    doubts = [translated(one, language_of(state.question, checked.draft.labels)) for one in doubts]
    markdown, evidence_ids = render_draft(state, checked.draft, [*gaps, *doubts])
    verdict = Reflection(
        **critique.model_dump(exclude={"score", "missing_aspects"}),
        round=state.round,
        draft=markdown,
        evidence_ids=evidence_ids,
        quality_score=score,
        model_score=critique.score,
        missing_aspects=owed + named,
        decision="approve" if approved else "reject",
        supported_share=checked.supported_share,
        coverage=coverage(state, checked),
    )
    context.meter.record_progress(reflection_rounds=state.round)
    update |= {
        "reflections": [*state.reflections, verdict],
        "judged": [*state.judged, JudgedDraft(checked=checked, reflection=verdict, gaps=gaps)],
        **state.traced(
            "reflection",
            verdict.decision,
            _describe(verdict, checked.answers_question),
            quality_score=score,
            missing_aspects=verdict.missing_aspects,
        ),
    }
    state = state.changed(update)
    return {**update, **closing_update(state, _stop_reason(state, verdict, context))}


def _with_missing_total(
    critique: Critique, state: State, context: Context, gaps: list[str]
) -> Critique:
    """A weak critic approves the price of one seat where that of 35 was asked for."""
    if not state.checked.answers_question:
        return critique
    quantity = total_owed(state.question, state.checked.claims, state.research_data)
    if not quantity or _works_by_rule(context.roles):
        return critique
    is_named = any(holds_phrase(one, quantity) for one in [*gaps, *critique.missing_aspects])
    # The aspect is shown in the answer, which is in the question's language.
    aspect = f"The total for {quantity}" if guess_language(state.question) == "en" else quantity
    advice = f"The draft gives only a rate. Work out the total for {quantity} with a calculation."
    return critique.model_copy(
        update={
            "missing_aspects": [*critique.missing_aspects, *([] if is_named else [aspect])],
            "specific_feedback": f"{advice} {critique.specific_feedback}".strip(),
        }
    )


def _works_by_rule(roles: Roles) -> bool:
    """Code that plans or reads in a model's place could not act on the advice."""
    return not roles.plans_calls() or roles.room("reader").whole_tables


def _why_rejected(state: State, critique: Critique, capped: bool, threshold: float) -> str:
    """A draft that was turned down must not close with "No gaps were found"."""
    if capped and state.checked.removed_claims:
        return PART_WAS_REMOVED
    # Its feedback is a model's unchecked words, so only its scores speak here.
    scores = {text: getattr(critique, name) for name, text in _CRITERIA.items()}
    low = [text for text, score in scores.items() if score is not None and score < threshold]
    where = f" because of {' and '.join(low)}" if 0 < len(low) < len(scores) else ""
    return FOUND_WEAK.format(where)


def ask_critic(state: State, context: Context, gaps: list[str]) -> tuple[Critique, Update]:
    checked = state.checked
    if not checked.answers_question:
        return Critique(score=None, specific_feedback="Nothing found so far answers it."), {}
    markdown, cited = render_draft(state, checked.draft, gaps)
    request = CritiqueRequest(
        question=state.question,
        draft=markdown,
        steps=steps_needed(state),
        evidence=select_evidence(state.research_data, state.question, context.roles.room("critic")),
        gaps=gaps,
        coverage=coverage(state, checked),
        supported_share=checked.supported_share or 0.0,
        short_answer=checked.draft.short_answer,
        evidence_ids=cited,
    )
    try:
        return context.ask(state, "critic", request, Critique), {}
    except (BudgetExhaustedError, UnreadableReplyError) as error:
        return Critique(score=None), state.setback(error)


def _stop_reason(state: State, verdict: Reflection, context: Context) -> str | None:
    approved = verdict.decision == "approve"
    may_replan = not state.stop_reason and state.plan_revisions < state.settings.max_plan_revisions
    # With no score and no gap there is nothing for a new plan to aim at.
    aimless = verdict.quality_score is None and not verdict.missing_aspects
    if may_replan and (context.route(state) == "replan" if context.route else not approved):
        return "error" if aimless and not context.route else None
    if approved:
        return "approved"
    return state.stop_reason or ("error" if aimless else "revisions_used")


def _describe(verdict: Reflection, answers_question: bool) -> str:
    if not answers_question:
        return "The evidence does not answer the question."
    if verdict.quality_score is None:
        return "The draft could not be scored."
    scored = f"Scored the draft {verdict.quality_score:.2f}"
    if verdict.decision == "approve":
        return f"{scored} and approved it."
    missing = len(verdict.missing_aspects)
    return (
        f"{scored}, with {count(missing, 'thing')} missing." if missing else f"{scored}, too low."
    )
