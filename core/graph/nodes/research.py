"""Research: run every sub-question that is ready, in parallel, then those that waited for them."""

from concurrent.futures import as_completed

from langchain_core.runnables.config import ContextThreadPoolExecutor
from langgraph.config import get_stream_writer
from pydantic_core import to_jsonable_python

from core.graph.context import Context
from core.graph.investigation import Assignment, Report, investigate
from core.graph.notes import NOTE_FIELDS, file_report
from core.graph.queries import new_queries
from core.graph.state import State, Update
from core.graph.steps import ready_steps, with_answers
from core.graph.wording import count
from core.records.plan import SubQuestion


def research(state: State, context: Context) -> Update:
    reports: list[Report] = []
    done: set[str] = set()
    while not state.stop_reason and (ready := ready_steps(state.plan.steps, done)):
        done |= {step.id for step in ready}
        ready = [with_answers(step, state.plan.steps, state.research_data) for step in ready]
        assignments, short_of = _assign(ready, state, context)
        wave = _run_in_parallel(assignments, state, context)
        # Filed in priority order, so the result does not depend on which reply came first.
        for report in wave:
            state = file_report(state, report)
        state = _note_failed_sources(state, wave, context)
        if exhausted := next((r.exhausted for r in wave if r.exhausted), short_of):
            state = state.changed({"stop_reason": f"budget:{exhausted}"})
        reports += wave

    queries = [query for report in reports for query in report.queries]
    passages = {passage.id for report in reports for passage in report.passages}
    quotes = {item.id for report in reports for item in report.findings.evidence}
    sums = sum(len(report.findings.computations) for report in reports)
    reasoning = (
        f"Searched for {count(len(queries), 'thing')}, read {count(len(passages), 'passage')} "
        f"and kept {count(len(quotes), 'quote')}."
    )
    trace = state.traced(
        "research",
        "compute" if sums and not queries else "search",
        f"{reasoning} Worked out {count(sums, 'figure')}." if sums else reasoning,
        queries=queries,
        sub_questions=[report.step.question for report in reports],
    )
    return {**_notes(state), "iteration_count": state.iteration_count + 1, **trace}


def _assign(
    steps: list[SubQuestion], state: State, context: Context
) -> tuple[list[Assignment], str | None]:
    """Share out the searches that are left: every sub-question's first query before any second."""
    sources = [name for name in context.sources if name not in state.failed_sources]
    ready = [Assignment(step, []) for step in steps]
    sent = list(state.sent_queries)
    wanted: list[tuple[int, int, str]] = []
    for position, assignment in enumerate(ready):
        queries = new_queries(assignment.step.queries, sent)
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
    return [one for one in ready if one.searches or one.step.action == "compute"], short_of


def _run_in_parallel(assignments: list[Assignment], state: State, context: Context) -> list[Report]:
    if not assignments:
        return []
    show_progress = get_stream_writer()
    with ContextThreadPoolExecutor(len(assignments)) as pool:
        futures = [pool.submit(investigate, one, state, context) for one in assignments]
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
    if failures and not working and not searched_before:
        raise failures[0][1]
    broken = {source for source, error in failures if error.retry_after_seconds is None} - working
    state = state.changed({"failed_sources": sorted({*state.failed_sources, *broken})})
    if set(context.sources) <= set(state.failed_sources):
        return state.changed({"stop_reason": "error"})
    return state


def _notes(state: State) -> Update:
    return {name: getattr(state, name) for name in NOTE_FIELDS}
