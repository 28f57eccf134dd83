"""The writer and the critic that need no model."""

import re

from core.evidence.overlap import holds_phrase
from core.evidence.passages import passages_of
from core.evidence.quoting import final_steps, quote_draft
from core.evidence.sheets import sheets_in
from core.evidence.tables import header_of
from core.evidence.text import capitalised
from core.models.stepwise.attempts import with_best_attempts
from core.models.stepwise.backtracking import without_dead_ends
from core.models.stepwise.crossing import is_one_chain
from core.models.stepwise.fitting import FIT_BY_RULE, fit, reach, titled_by_their_files
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.grids import find_grid, grid_draft
from core.models.stepwise.naming import with_subjects
from core.models.stepwise.openings import are_openings, openings_draft
from core.models.stepwise.table_answers import is_table_question
from core.records.answer import Draft, Labels, Sentence
from core.records.roles import Critique, CritiqueRequest, WriteRequest

# Quotes that fit well are still approved, but rank below an answer.
_WORTH_OF_BARE_QUOTES = 0.75
# The rows may well hold the answer, in other words than the question's.
_NO_RULE_FOR_THE_TABLE = "No answer was found. Try the table's own words, or a larger model."


def write(request: WriteRequest, states_answer: bool) -> Draft:
    """The quotes, in the plan's order. `states_answer` puts the short answer before them."""
    request = without_dead_ends(with_best_attempts(request))
    if laid_out := openings_draft(request) or grid_draft(request):
        return laid_out
    draft = quote_draft(request.steps, request.evidence, request.computations)
    if request.length == "brief":
        draft = draft.model_copy(update={"sections": [] if draft.summary else draft.sections})
    draft = with_subjects(draft, request.evidence)
    if not draft.summary and request.evidence and all(map(header_of, request.evidence)):
        return draft.model_copy(update={"labels": Labels(no_answer=_NO_RULE_FOR_THE_TABLE)})
    if not draft.short_answer:
        return draft
    step = final_steps(request.steps)[0]
    opens_with_sum = step.action == "search" and draft.summary[0].kind == "computed"
    if opens_with_sum and holds_phrase(draft.summary[0].text, draft.short_answer):
        return draft
    cited = [item for item in request.evidence if step.id in item.answers]
    copied = step.action == "search" and any(
        holds_phrase(e.quote, draft.short_answer) for e in cited
    )
    is_in_a_row = any(item.quote.startswith("|") for item in cited)
    if copied and not (states_answer or is_in_a_row):
        return draft
    phrase = capitalised(draft.short_answer)
    opening = Sentence(
        # A number and a full stop would read as the start of a list.
        text=phrase if phrase.isdecimal() else f"{phrase}.",
        kind="fact" if copied else "inference",
        evidence_ids=[item.id for item in cited],
    )
    return draft.model_copy(update={"summary": [opening, *draft.summary]})


def critique(request: CritiqueRequest) -> Critique:
    """Scores made of measurements: what is covered, and how squarely the quotes answer it."""
    if are_openings(request.steps, request.evidence):  # No other plan would do better.
        return Critique(score=_WORTH_OF_BARE_QUOTES, completeness=request.coverage)
    sources = {item.source_id for item in request.evidence if item.answers}
    grid = find_grid(request.question)
    asked_for = " ".join(step.question for step in request.steps)
    missing = [one for one in grid.left_out if not holds_phrase(asked_for, one)] if grid else []
    completeness = request.coverage
    squareness, remark = _squareness(request)
    if _leaves_it_to_the_reader(request):
        squareness *= _WORTH_OF_BARE_QUOTES
        remark = "The quotes speak to the question, but no direct answer was picked out of them."
    accuracy = request.supported_share * squareness
    source_quality = min(1.0, 0.6 + 0.2 * len(sources))
    return Critique(
        score=round(completeness * (0.85 * accuracy + 0.15 * source_quality), 2),
        completeness=completeness,
        accuracy=round(accuracy, 2),
        source_quality=source_quality,
        missing_aspects=missing,
        specific_feedback=" ".join(request.gaps) or remark,
    )


def _leaves_it_to_the_reader(request: CritiqueRequest) -> bool:
    ends = final_steps(request.steps)
    asks_one_thing = len(ends) == 1 and answer_type(request.question) != "open"
    return asks_one_thing and ends[0].action == "search" and not request.short_answer


def _squareness(request: CritiqueRequest) -> tuple[float, str]:
    """From 0 to 1, with what holds it down."""
    ends = final_steps(request.steps)
    fits, chain = [], []
    passages, quotes = passages_of(request.evidence), titled_by_their_files(request.evidence)
    for step in request.steps:
        evidence = [item for item in quotes if step.id in item.answers]
        if [step] == ends:  # Of several tries, only the one that the draft gives counts.
            evidence = [item for item in evidence if item.id in request.evidence_ids] or evidence
            step = step.model_copy(update={"answer": request.short_answer})
        is_from_a_table = is_table_question(step.question, passages) or (
            # A sum over many rows has no quote of its own.
            not evidence and step.action == "search" and bool(sheets_in(passages))
        )
        if step.progress == "answered" and is_from_a_table:
            fits.append(FIT_BY_RULE)
        elif evidence and step.action == "search":
            # With its placeholder still open, it was answered by asking the question whole.
            asked = request.question if re.search(r"#\d", step.question) else step.question
            fits.append(
                fit(step.model_copy(update={"question": asked}), evidence, request.evidence)
            )
            chain += evidence
    weakest = min(fits, default=0)
    remark = f"Every part has a quote, and the weakest holds {weakest:.0%} of its words."
    if not is_one_chain(request.question, ends) or fits[-1:] in ([], [FIT_BY_RULE]):
        return weakest, remark
    if (whole := reach(request.question, chain)) < weakest:
        return whole, f"The quotes hold only {whole:.0%} of the question's words."
    return weakest, remark
