"""Synthesis: write the draft from the evidence that fits the writer."""

from dataclasses import replace

from core.errors import BudgetExhaustedError, UnreadableReplyError
from core.evidence.language import guess_language
from core.evidence.quoting import quote_draft
from core.evidence.ranking import select_evidence
from core.evidence.text import estimate_tokens
from core.graph.cited_files import CitedFiles
from core.graph.context import Context
from core.graph.differences import with_differences
from core.graph.removals import earlier_removals
from core.graph.state import State, Update
from core.graph.stock import Stock
from core.graph.whole_files import whole_file
from core.graph.wording import count
from core.records.answer import Draft, Section
from core.records.options import Length
from core.records.retries import RewriteRequest
from core.records.roles import WriteRequest

_MOST_SHARE_FOR_REMOVALS = 0.2


def synthesis(state: State, context: Context) -> Update:
    # With no evidence, a writer is needed only to say so in the question's language, and once.
    if not state.research_data and (state.round > 1 or guess_language(state.question) == "en"):
        return state.traced("synthesis", "synthesize", "There was no evidence to write from.")

    room = context.roles.room("writer")
    removals = earlier_removals(state.judged, int(room.tokens * _MOST_SHARE_FOR_REMOVALS))
    room = replace(room, tokens=room.tokens - sum(map(estimate_tokens, removals)))
    evidence = select_evidence(state.research_data, state.question, room)
    if not room.whole_tables:  # Unless it writes by rule.
        files = CitedFiles(Stock.of(state), lambda name: whole_file(name, context))
        evidence = [files.titled_as_read(item) for item in evidence]
    request = WriteRequest(
        question=state.question,
        today=context.today,
        length=context.settings.length,
        steps=state.plan.steps,
        evidence=evidence,
        computations=[one for one in state.computations if one.result is not None],
        contradictions=state.contradictions,
        feedback=state.reflections[-1].specific_feedback if state.reflections else "",
    )
    if removals:
        request = RewriteRequest(**dict(request), removals=removals)
    update: Update = {}
    try:
        if state.research_data and not evidence:
            raise BudgetExhaustedError("tokens")
        draft = context.ask(state, "writer", request, Draft)
        reasoning = f"Wrote a draft from {count(len(evidence), 'quote')}."
    except (BudgetExhaustedError, UnreadableReplyError) as error:
        update = state.setback(error)
        draft = _quotes_instead(state, request.length)
        reasoning = f"{error} So the draft is made of the quotes themselves."
    if context.settings.computation:
        draft, differences = with_differences(draft, Stock.of(state), context.meter)
        update["computations"] = [*state.computations, *differences]
    trace = state.traced(
        "synthesis", "synthesize", reasoning, evidence_ids=[e.id for e in evidence]
    )
    return {**update, "draft": draft, **trace}


def _quotes_instead(state: State, length: Length) -> Draft:
    draft = quote_draft(state.plan.steps, state.research_data, state.computations)
    if length != "report" or not draft.summary:
        return draft
    # Losing every section of a report must count no less than losing one.
    lost = Section(heading="A written report, beyond these quotes")
    return draft.model_copy(update={"sections": [*draft.sections, lost]})
