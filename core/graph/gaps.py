"""What an answer owns up to in its limitations."""

import re

from core.evidence.figures import find_figures, with_ellipses
from core.evidence.label_units import has_figure_for
from core.evidence.overlap import holds_phrase
from core.evidence.presence import unsupported_figure
from core.evidence.several_questions import questions_in
from core.evidence.text import sentences
from core.evidence.total_rows import is_a_total
from core.graph.citations import cell_statement
from core.graph.editing import EMPTY_CELL, placed_sentences
from core.graph.joined_steps import unanswered_parts
from core.graph.notices import NOT_REVIEWED, PART_WAS_UNCHECKED, language_of, translated
from core.graph.scoring import missing_steps
from core.graph.state import CheckedDraft, State
from core.graph.steps import in_words
from core.graph.stock import question_and_passages
from core.records.answer import Labels
from core.records.plan import SubQuestion

_WHY_OPEN = {
    "waiting": "Not researched",
    "failed": "Could not be searched or read",
    "answered": "Not confirmed",
}
_A_CHANGE = re.compile(r"(?i)\b(?:change|growth|increase|difference)\b")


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
    steps = [*missing_steps(state, checked), *unresearched_steps(state, after_round=1)]
    language = language_of(state.question, labels)
    still_open = filter(None, (_still_open(one, state, checked) for one in steps))
    gaps = [as_gap(state, one, labels, language) for one in still_open]
    was_searched = all(step.progress not in ("waiting", "failed") for step in steps)
    caveats = (translated(one, language) for one in state.caveats)
    return [*gaps, *_open_cells(state, checked, gaps, was_searched), *caveats]


def _still_open(step: SubQuestion, state: State, checked: CheckedDraft) -> SubQuestion | None:
    """Of a step with several questions, those that the answer says nothing on.

    Where the sources disagree, both quotes are shown, and "not found" would be false.
    """
    disputes = (one for one in state.contradictions if one.description == step.question)
    shown = {quote for one in disputes for quote in one.evidence_ids}
    if len(questions := questions_in(step.question)) < 2:
        return None if shown else step
    disputed = [item for item in state.research_data if item.id in shown]
    claims = checked.claims if checked.answers_question else []
    left = unanswered_parts(step, state, claims, disputed)
    if not left:
        return None if disputed else step
    if left != questions:
        return step.model_copy(update={"question": " ".join(left)})
    # Code cannot tell which of them is disputed, so all are listed as not confirmed.
    return step.model_copy(update={"progress": "answered"}) if disputed else step


def as_gap(state: State, step: SubQuestion, labels: Labels, language: str = "en") -> str:
    is_translated = labels.not_covered != Labels().not_covered
    why = labels.not_covered if is_translated else _WHY_OPEN.get(step.progress)
    asked = translated(_less_own_amounts(in_words(step), state), language)
    return f"{labels.not_found if step.progress == 'not_found' else why}: {asked}"


def _less_own_amounts(asked: str, state: State) -> str:
    """A planner may ask about "the £999 price" from memory, and no check sees its question."""
    if not (amounts := [one for one in find_figures(asked) if one.measure]):
        return asked
    results = (one.result or "" for one in state.computations)
    found = "\n\n".join([question_and_passages(state), *results])
    return with_ellipses(asked, (one for one in amounts if unsupported_figure(one.text, found)))


def _open_cells(
    state: State, checked: CheckedDraft, listed: list[str], was_searched: bool
) -> list[str]:
    """Each column's name, with the rows that are blank in it."""
    labels = checked.draft.labels
    tables = (one.table for one in checked.draft.sections if one.table and one.table.rows)
    first_rows = {table.rows[0][0].text for table in tables}
    rows: dict[str, list[str]] = {}
    are_absent = was_searched
    for cell, row, column in placed_sentences(checked.draft):
        if cell != EMPTY_CELL or not (row and column):
            continue
        opening = cell_statement(row, column, "")
        removed = any(claim.text.startswith(opening) for claim in checked.removed_claims)
        # A column of names has no total, and a first year no growth.
        if not removed and (is_a_total(row) or (row in first_rows and _A_CHANGE.search(column))):
            continue
        if not any(holds_phrase(gap, row) and holds_phrase(gap, column) for gap in listed):
            # The sources may well hold what was never looked for, or was written wrongly.
            are_absent = are_absent and not (removed or _may_be_on_a_page(state, row, column))
            rows.setdefault(column, []).append(row)
    # Blanks look alike, so they get one label that is true of them all.
    why = labels.not_found if are_absent else labels.not_covered
    return [f"{why}: {name} ({'; '.join(dict.fromkeys(blank))})" for name, blank in rows.items()]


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
        may_be_reworded = any(held) and not was_asked
        if all(held) or (may_be_reworded and any(one not in quoted for one in sentences(passage))):
            return True
    return False


def unfinished_checks(checked: CheckedDraft, is_reviewed: bool) -> list[str]:
    """An answer that was cut short must not close with "No gaps were found"."""
    if checked.went_unchecked:
        return [PART_WAS_UNCHECKED]
    if checked.answers_question and not is_reviewed:
        return [NOT_REVIEWED]
    return []
