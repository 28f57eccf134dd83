"""Research: run every sub-question that is ready, in parallel, then those that waited for them."""

import threading
from concurrent.futures import Future, as_completed

from langchain_core.runnables.config import ContextThreadPoolExecutor
from langgraph.config import get_stream_writer
from pydantic_core import to_jsonable_python

from core.graph.assignment import Assignment, Report
from core.graph.context import Context
from core.graph.investigation import investigate
from core.graph.list_items import noting_open_items
from core.graph.notes import NOTE_FIELDS, file_report
from core.graph.queries import MOST_QUERIES_PER_STEP, new_queries
from core.graph.stand_ins import with_answers
from core.graph.state import State, Update
from core.graph.steps import ready_steps
from core.graph.tool_use import calls_for, passages_from
from core.graph.whole_files import source_to_read_whole
from core.graph.wording import asking, count
from core.records.evidence import Passage
from core.records.plan import SubQuestion
from core.records.tools import ToolCall

_MOST_CALLS_AT_ONCE = 8


def research(state: State, context: Context) -> Update:
    reports: list[Report] = []
    called_before = state.sent_calls
    done: set[str] = set()
    while not state.stop_reason and (ready := ready_steps(state.plan.steps, done)):
        done |= {step.id for step in ready}
        filled = {step.id: with_answers(step, state) for step in ready}
        assignments, short_of = _assign([one.step for one in filled.values()], state, context)
        answered_before = {item.id for item in state.research_data if item.answers}
        wave = _run_in_parallel(assignments, state, context)
        # Filed in priority order, so the result does not depend on which reply came first.
        for report in wave:
            state = file_report(state, report)
        items = (item for report in wave for item in filled[report.step.id].items)
        state = noting_open_items(state, items, wave, answered_before)
        state = _note_failed_sources(state, wave, context)
        if exhausted := next((r.exhausted for r in wave if r.exhausted), short_of):
            state = state.changed({"stop_reason": f"budget:{exhausted}"})
        reports += wave

    calls = [call for call in state.sent_calls if call not in called_before]
    trace = _trace(state, reports, calls)
    return {**_notes(state), "iteration_count": state.iteration_count + 1, **trace}


def _trace(state: State, reports: list[Report], calls: list[str]) -> Update:
    queries = [query for report in reports for query in report.queries]
    passages = {passage.id for report in reports for passage in report.passages}
    quotes = {item.id for report in reports for item in report.findings.evidence}
    sums = sum(bool(one.result) for report in reports for one in report.findings.computations)
    reasoning = (
        f"{asking(len(queries), len(calls)).capitalize()}, read {count(len(passages), 'passage')} "
        f"and kept {count(len(quotes), 'quote')}."
    )
    if reused := sum(report.reused for report in reports):
        reasoning += f" Answered {count(reused, 'part')} from what the earlier question found."
    return state.traced(
        "research",
        "tool" if calls else "compute" if sums and not queries else "search",
        f"{reasoning} Worked out {count(sums, 'figure')}." if sums else reasoning,
        queries=queries,
        tool_calls=calls,
        sub_questions=[report.step.question for report in reports],
    )


def _assign(
    steps: list[SubQuestion], state: State, context: Context
) -> tuple[list[Assignment], str | None]:
    """Share out the searches that are left: every sub-question's first query before any second."""
    sources = [name for name in context.sources if name not in state.failed_sources]
    ready = [Assignment(step) for step in steps]
    sent = list(state.sent_queries)
    wanted: list[tuple[int, int, str]] = []
    # A list takes a query for each item, as long as the reader has room for a passage on each.
    most = max(MOST_QUERIES_PER_STEP, context.roles.room("reader").passages)
    read_whole = {step.id for step in steps if source_to_read_whole(step, state, context)}
    for position, assignment in enumerate(ready):
        if assignment.step.id in read_whole:
            continue
        queries = assignment.queries = new_queries(assignment.step.queries, sent, most)
        sent += queries
        wanted += [(turn, position, query) for turn, query in enumerate(queries)]

    left, short_of = context.meter.searches_left, None
    for _, position, query in sorted(wanted):
        for source in sources:
            cost = 0 if context.already_searched(source, query) else 1
            if cost > left:
                short_of = "searches"
                continue
            left -= cost
            ready[position].searches.append((source, query))
    short_of = _assign_calls(ready, state, context) or short_of
    # With tools alone, a sub-question that none of them suits is reported as failed.
    has_nowhere_to_go = not sources and not short_of
    return [
        one
        for one in ready
        if one.searches
        or one.calls
        or one.step.action == "compute"
        or one.step.id in read_whole
        or has_nowhere_to_go
    ], short_of


def _assign_calls(ready: list[Assignment], state: State, context: Context) -> str | None:
    """Share out the tool calls that are left, in order of priority. A repeat costs nothing."""
    paid_for, left, short_of = set(state.sent_calls), context.meter.tool_calls_left, None
    for assignment in ready:
        for call in calls_for(assignment.step, assignment.queries, state, context):
            cost = 0 if call.text in paid_for or context.already_called(call) else 1
            if cost > left:
                short_of = "tool_calls"
                continue
            left -= cost
            paid_for.add(call.text)
            assignment.calls.append(call)
    return short_of


def _run_in_parallel(assignments: list[Assignment], state: State, context: Context) -> list[Report]:
    if not assignments:
        return []
    show_progress = get_stream_writer()
    started: dict[str, Future[list[Passage]]] = {}
    starting = threading.Lock()

    def start_call(call: ToolCall) -> Future[list[Passage]]:
        with starting:  # Sub-questions that want the same call share it.
            if call.text not in started:
                started[call.text] = callers.submit(passages_from, call, state, context)
            return started[call.text]

    with (
        ContextThreadPoolExecutor(_MOST_CALLS_AT_ONCE) as callers,
        ContextThreadPoolExecutor(len(assignments)) as pool,
    ):
        futures = [pool.submit(investigate, one, state, context, start_call) for one in assignments]
        so_far = state
        for future in as_completed(futures):
            if future.exception() is None:
                so_far = file_report(so_far, future.result())
                show_progress(to_jsonable_python(_notes(so_far)))
    return [future.result() for future in futures]


def _note_failed_sources(state: State, wave: list[Report], context: Context) -> State:
    """Stop using a source that is broken for good, and the run if it has nothing else."""
    failures = [failure for report in wave for failure in report.search_errors]
    working = {source for report in wave for source in report.working_sources}
    searched_before = any(step.progress in ("answered", "not_found") for step in state.plan.steps)
    if failures and not working and not searched_before and not state.tools:
        raise failures[0][1]
    broken = {source for source, error in failures if error.retry_after_seconds is None} - working
    state = state.changed({"failed_sources": sorted({*state.failed_sources, *broken})})
    if set(context.sources) <= set(state.failed_sources) and broken and not state.tools:
        return state.changed({"stop_reason": "error"})
    return state


def _notes(state: State) -> Update:
    return {name: getattr(state, name) for name in NOTE_FIELDS}
