"""What code measures about a draft, and what it makes of the critic's opinion."""

from core.evidence.circumstances import circumstances
from core.evidence.label_units import has_figure_for
from core.evidence.marks import without_references
from core.evidence.overlap import holds_phrase, missing_terms
from core.evidence.quoting import final_steps
from core.evidence.text import sentences
from core.evidence.total_rows import is_a_total
from core.graph.citations import cell_statement
from core.graph.editing import EMPTY_CELL, placed_sentences
from core.graph.state import CheckedDraft, JudgedDraft, State
from core.graph.steps import in_words, with_all_they_need
from core.records.answer import Draft, Labels
from core.records.evidence import Evidence
from core.records.plan import SubQuestion
from core.records.roles import Critique

CAPPED_SCORE = 0.6
_WHY_OPEN = {
    "waiting": "Not researched",
    "failed": "Could not be searched or read",
    "answered": "Not confirmed",
}


def covered_steps(state: State, checked: CheckedDraft) -> set[str]:
    """The sub-questions that a supported claim answers."""
    answers = {item.id: _answered_by(item, state.research_data) for item in state.research_data}
    answers |= {one.id: one.answers for one in state.computations}
    cited = (i for claim in checked.claims for i in (*claim.evidence_ids, *claim.computation_ids))
    return {step_id for cited_id in cited for step_id in answers.get(cited_id, [])}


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
    first = {step.id for step in steps_needed(state)}
    return round(len(first & covered_steps(state, checked)) / len(first), 3) if first else 0.0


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


def unresearched_steps(state: State, after_round: int) -> list[SubQuestion]:
    """Less a second way to a gap that came to nothing: that gap is listed already."""
    dead_ends = {step.id for step in state.plan.steps if step.progress == "not_found"}
    return [
        step
        for step in state.plan.steps
        if step.round > after_round
        and step.progress == "waiting"
        and not (step.fills and dead_ends & set(step.depends_on))
    ]


def list_gaps(state: State, checked: CheckedDraft) -> list[str]:
    labels = checked.draft.labels
    disputed = {one.description for one in state.contradictions}
    steps = [*missing_steps(state, checked), *unresearched_steps(state, after_round=1)]
    # Where the sources disagree, both quotes are shown, and "not found" would be false.
    gaps = [as_gap(step, labels) for step in steps if step.question not in disputed]
    was_searched = all(step.progress not in ("waiting", "failed") for step in steps)
    return [*gaps, *_open_cells(state, checked, gaps, was_searched), *state.caveats]


def as_gap(step: SubQuestion, labels: Labels) -> str:
    is_translated = labels.not_covered != Labels().not_covered
    why = labels.not_covered if is_translated else _WHY_OPEN.get(step.progress)
    return f"{labels.not_found if step.progress == 'not_found' else why}: {in_words(step)}"


def _open_cells(
    state: State, checked: CheckedDraft, listed: list[str], was_searched: bool
) -> list[str]:
    """Each column's name, with the rows that are blank in it."""
    labels = checked.draft.labels
    rows: dict[str, list[str]] = {}
    for cell, row, column in placed_sentences(checked.draft):
        if cell != EMPTY_CELL or not (row and column):
            continue
        opening = cell_statement(row, column, "")
        removed = any(claim.text.startswith(opening) for claim in checked.removed_claims)
        if is_a_total(row) and not removed:  # A column of names has no total.
            continue
        if not any(holds_phrase(gap, row) and holds_phrase(gap, column) for gap in listed):
            # The sources may well hold what was never looked for, or was written wrongly.
            is_absent = was_searched and not (removed or _may_be_on_a_page(state, row, column))
            why = labels.not_found if is_absent else labels.not_covered
            rows.setdefault(f"{why}: {column}", []).append(row)
    return [f"{gap} ({'; '.join(dict.fromkeys(names))})" for gap, names in rows.items()]


def _may_be_on_a_page(state: State, row: str, column: str) -> bool:
    """The writer sees only quotes, and the reader may have passed over the line.

    Where it was not asked for both, the line may have other words: "Score" for "Rating".
    """
    asked = " ".join([state.question, *(step.question for step in state.plan.steps)])
    was_asked = holds_phrase(asked, row) and holds_phrase(asked, column)
    quoted = "\n".join(item.quote for item in state.research_data)
    for title, passage in {(item.title, item.passage) for item in state.research_data}:
        page = f"{title}\n\n{passage}"
        held = [holds_phrase(page, one) or has_figure_for(one, page) for one in (row, column)]
        has_more = any(line not in quoted for line in sentences(passage))
        if all(held) or (any(held) and has_more and not was_asked):
            return True
    return False


def unfinished_checks(checked: CheckedDraft, is_reviewed: bool) -> list[str]:
    """An answer that was cut short must not close with "No gaps were found"."""
    if checked.went_unchecked:
        return ["Part of the draft was left out, as it could not be checked."]
    if checked.answers_question and not is_reviewed:
        return ["This answer was not reviewed, so it may leave something out."]
    return []


def must_cap(state: State, missing_aspects: list[str]) -> bool:
    checked = state.checked
    removed = len(checked.removed_claims) - checked.cut_comments
    return (
        bool(missing_aspects)
        or not checked.answers_question
        or checked.lost_main_answer
        or _lost_an_asked_conclusion(state)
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
