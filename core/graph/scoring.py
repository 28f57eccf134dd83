"""What code measures about a draft, and what it makes of the critic's opinion."""

from core.evidence.circumstances import circumstances
from core.evidence.lists import LIST_NUMBER
from core.evidence.marks import without_references
from core.evidence.overlap import missing_terms
from core.evidence.quoting import final_steps
from core.graph.joined_steps import lost_a_part
from core.graph.left_out import asked_and_left_out
from core.graph.state import CheckedDraft, JudgedDraft, State
from core.graph.steps import with_all_they_need
from core.records.answer import Draft
from core.records.evidence import Evidence
from core.records.plan import SubQuestion
from core.records.roles import Critique

CAPPED_SCORE = 0.6


def covered_steps(state: State, checked: CheckedDraft) -> set[str]:
    """The sub-questions that a supported claim answers."""
    cited = {i for claim in checked.claims for i in (*claim.evidence_ids, *claim.computation_ids)}
    evidence = state.research_data
    answers = [_answered_by(item, evidence) for item in evidence if item.id in cited]
    answers += [one.answers for one in state.computations if one.id in cited]
    in_part = {step.id for step in state.plan.steps if lost_a_part(step, state, checked)}
    return {step_id for step_ids in answers for step_id in step_ids} - in_part


def _answered_by(item: Evidence, evidence: list[Evidence]) -> list[str]:
    """A quoted list also answers whatever one of its items was quoted for."""
    within = (
        one for one in evidence if one.source_id == item.source_id and one.quote in item.quote
    )
    return [step_id for one in within for step_id in one.answers]


def steps_needed(state: State) -> list[SubQuestion]:
    """The first plan, less any stepping stones that a re-plan did without by asking it whole."""
    first = state.plan.first_steps
    whole = [one for one in state.plan.steps if one.question == state.question and one.fills]
    reached = [step_id for one in whole if one.progress == "answered" for step_id in one.fills]
    passed_by = with_all_they_need(reached, first) - set(reached)
    return [step for step in first if step.id not in passed_by]


def coverage(state: State, checked: CheckedDraft) -> float:
    """A part that was asked for counts even if the plan had no room for it."""
    first = {step.id for step in steps_needed(state)}
    parts = len(first) + len(asked_and_left_out(state))
    still_open = len(first - covered_steps(state, checked)) + len(still_left_out(state, checked))
    return round(1 - still_open / parts, 3) if first else 0.0


def still_left_out(state: State, checked: CheckedDraft) -> list[str]:
    """What the first plan had no room for, and this draft has not made up for."""
    covered = covered_steps(state, checked)
    steps = (step.question for step in state.plan.steps if step.id in covered)
    return asked_and_left_out(state, [*steps, *(claim.text for claim in checked.claims)])


def missing_steps(state: State, checked: CheckedDraft) -> list[SubQuestion]:
    """The first plan's sub-questions that the answer still owes.

    A stepping stone that was found need not be repeated in the answer.
    """
    covered = covered_steps(state, checked)
    ends = final_steps(state.plan.steps)
    return [
        step
        for step in steps_needed(state)
        if step.id not in covered and (step in ends or step.progress != "answered")
    ]


def lost_sections(draft: Draft) -> list[str]:
    """The headings that the writer meant to fill, and could not."""
    return [one.heading for one in draft.sections if not (one.paragraphs or one.table)]


def must_cap(state: State, missing_aspects: list[str]) -> bool:
    checked = state.checked
    removed = len(checked.removed_claims) - checked.cut_comments
    return (
        bool(missing_aspects)
        or not checked.answers_question
        or checked.lost_main_answer
        or _lost_an_asked_conclusion(state)
        # Steps with one taken out would read as the whole procedure.
        or any(LIST_NUMBER.match(one.text) for one in checked.removed_claims)
        or removed * 3 > removed + len(checked.claims)
    )


def _lost_an_asked_conclusion(state: State) -> bool:
    """Asked which is cheaper and which lighter, it may be left with only the first."""
    summary = {
        without_references(one.text)
        for one in state.draft.summary
        # A writer may call its comparison of two quotes a fact.
        if one.kind == "inference" or len(one.evidence_ids) > 1
    }
    removed = (without_references(one.text) for one in state.checked.removed_claims)
    lost = " ".join(text for text in removed if text in summary)
    # A rewrite must not pass by leaving it out.
    if state.judged and not state.has_steps_this_round:
        earlier = state.judged[-1].checked.removed_claims
        lost += "".join(f" {one.text}" for one in earlier if one.kind == "inference")
    said = " ".join([circumstances(state.question), *(one.text for one in state.checked.claims)])
    unsaid = missing_terms(state.question, said)
    return bool(unsaid - missing_terms(state.question, lost))


def quality_score(critique: Critique, capped: bool) -> float | None:
    if critique.score is None:
        return None
    return min(critique.score, CAPPED_SCORE) if capped else critique.score


def best_draft(judged: list[JudgedDraft]) -> JudgedDraft:
    """A re-plan can make the answer worse, so the last draft is not always the best."""

    def standing(one: JudgedDraft) -> tuple[float, ...]:
        reflection = one.reflection
        return (
            one.checked.answers_question,
            reflection.decision == "approve",
            -1 if reflection.quality_score is None else reflection.quality_score,
            reflection.coverage,
            -1 if reflection.model_score is None else reflection.model_score,
            reflection.round,
        )

    return max(judged, key=standing)
