"""Researching one sub-question: search, call its tools, and choose what is to be read."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace

from langchain_core.runnables.config import ContextThreadPoolExecutor

from core.errors import BudgetExhaustedError, SearchError, ToolError, UnreadableReplyError
from core.evidence.passages import passages_of, split_into_passages, unique
from core.evidence.ranking import fit_passages, interleave, rank_passages
from core.evidence.sheets import MOST_PIECES
from core.evidence.shelf import names_asked
from core.evidence.tables import table_header, table_key
from core.graph.asked_owners import AskedOwners
from core.graph.assignment import Assignment, Report
from core.graph.columns import has_columns
from core.graph.context import Context
from core.graph.follow_up import asks_for_one_fact, worth_rereading
from core.graph.reading import ask_reader, feeding, keep_reading, known_to
from core.graph.screening import screened
from core.graph.state import State
from core.graph.steps import with_all_they_need
from core.graph.whole_files import (
    read_through,
    room_for_a_file,
    short_files,
    source_to_read_whole,
    whole_file,
)
from core.ports import KeepsTables, Room
from core.records.evidence import Hit, Passage
from core.records.plan import SubQuestion
from core.records.roles import Reading, ReadRequest
from core.records.tools import ToolCall
from core.replay import place_in_run

StartCall = Callable[[ToolCall], Future[list[Passage]]]

# Enough to fill any reader's room, without screening every passage of every page.
_MOST_CANDIDATES = 12
_MOST_HITS_BESIDE_DATA = 4
# One more than is ever used, so that a table that is too long shows as such.
_MOST_TABLE_PASSAGES = MOST_PIECES + 1


def investigate(
    assignment: Assignment, state: State, context: Context, start_call: StartCall
) -> Report:
    report = Report(assignment.step)
    try:
        with place_in_run(context.journal, assignment.step.id):
            if assignment.step.action == "compute":
                _compute(assignment, state, context, report)
            elif source := source_to_read_whole(assignment.step, state, context):
                _read_whole(source, state, context, report)
            elif not _reuse(state, context, report):
                _look_up(assignment, state, context, start_call, report)
    except BudgetExhaustedError as error:
        report.exhausted = error.name
    except UnreadableReplyError as error:
        report.progress = "failed"
        report.errors.append(str(error))
    return report


def _compute(assignment: Assignment, state: State, context: Context, report: Report) -> None:
    step = report.step
    # It has searches only if its last reading lacked an input, and said where to look.
    hits = _search(assignment, context, report)
    found = screened(hits[:_MOST_HITS_BESIDE_DATA])
    report.data = _whole_tables(found, hits, context, report)
    supplied = (state.data_by_step.get(one, []) for one in [*feeding(step, state), step.id])
    data = interleave([report.data, *supplied])
    quoted = passages_of(known_to(step, state) or state.research_data)
    if not quoted and not data and not found:
        report.progress = "not_found"
        return
    room = context.roles.data_room()
    asked = ask_reader([*quoted, *found, *data], room, step, state, context)
    keep_reading(*asked, state, context, report, data)


def _read_whole(source: str, state: State, context: Context, report: Report) -> None:
    room = room_for_a_file(state, context)
    passages, caveats = read_through(report.step, source, room, context)
    report.working_sources.add(source)
    if not passages:  # The file was removed since the run began.
        report.progress = "not_found"
        return
    request, reading = _read(screened(passages), room, passages, state, context, report)
    report.caveats += caveats
    keep_reading(request, reading, state, context, report, report.data)


def _reuse(state: State, context: Context, report: Report) -> bool:
    """In a follow-up, read what the thread already found before looking for more."""
    step = report.step
    passages = _from_the_thread(step, context) if asks_for_one_fact(step.question) else []
    # Only the quoted pieces of a table were stored, and a sum needs all of it.
    has_rows = any(table_header(passage.text) for passage in passages)
    sums = [one.id for one in state.plan.steps if one.action == "compute"]
    if not passages or (has_rows and step.id in with_all_they_need(sums, state.plan.steps)):
        return False
    room = context.roles.room("reader")
    try:
        request, reading = ask_reader(
            passages, room, step, state, context, can_compute=not has_rows
        )
    except UnreadableReplyError as error:
        report.errors.append(str(error))
        return False
    if has_rows and reading.calculations:
        return False
    keep_reading(request, reading, state, context, report)
    report.reused = report.progress == "answered"
    if not report.reused:
        report.progress = "waiting"
    return report.reused


def _from_the_thread(step: SubQuestion, context: Context) -> list[Passage]:
    is_first_try = step.progress == "waiting" and step.round == 1
    return worth_rereading(step.question, context.earlier_passages) if is_first_try else []


def _look_up(
    assignment: Assignment, state: State, context: Context, start_call: StartCall, report: Report
) -> None:
    calls = [(call, start_call(call)) for call in assignment.calls]
    found = _search(assignment, context, report)
    results = report.data = _results(calls, report)
    if not context.sources:
        report.tool_queries = assignment.queries
    if not report.working_sources and all(report.calls.values()):
        report.progress = "waiting" if report.exhausted and not report.search_errors else "failed"
        return
    report.caveats += [
        f"Could not be read: {call}" for call, error in report.calls.items() if error
    ]

    step = assignment.step
    already_read = {
        passage_id
        for one in state.plan.steps
        if one.question == step.question
        for passage_id in state.passages_by_step.get(one.id, [])
    }
    report.found_again = [one.id for one in [*found, *results] if one.id in already_read]
    hits = screened([one for one in found if one.id not in already_read][:_MOST_CANDIDATES])
    seen = already_read | {one.id for one in found}
    short = short_files(found, context) if names_asked(state.question) else []
    unfound = [one for one in short if one.id not in seen]
    owners = AskedOwners(state.question, [*hits, *unfound], lambda name: whole_file(name, context))
    hits = [*owners.titled(hits), *owners.belonging_to(step.question, unfound)]
    if step.calls and results:  # Planned calls are read whole: each was asked for.
        room, candidates = context.roles.data_room(), [*results, *hits[:_MOST_HITS_BESIDE_DATA]]
    else:
        ranked = rank_passages([(step.question, results)])
        unread = [one for one in ranked if one.id not in already_read]
        # A stored piece of a table must not pass for all of it.
        old = [one for one in _from_the_thread(step, context) if not table_header(one.text)]
        old = [one for one in old if one not in report.passages]
        room, candidates = context.roles.room("reader"), interleave([hits, unread, old])
        if len(state.plan.steps) == 1 and not already_read:
            room = room.for_whole_question()
        if room.rereads and step.round > 1 and step.question == state.question:
            old = [one for one in found if one.id in already_read]
            candidates, room = _with_old_pages(candidates, old, room, state)
    if not candidates:
        report.progress = "not_found"
        return
    try:
        request, reading = _read(candidates, room, found, state, context, report)
        keep_reading(request, reading, state, context, report, report.data)
    finally:  # Running out part-way keeps what was found.
        owners.untitle(report, state.round)


def _with_old_pages(
    new: list[Passage], old: list[Passage], room: Room, state: State
) -> tuple[list[Passage], Room]:
    """A page that was passed over on its own may be the far end of a link, so it is read again."""
    if not new:
        return screened(old[:_MOST_CANDIDATES]), room
    quoted = {one.id for one in passages_of(state.research_data)}
    again = screened([one for one in old if one.id not in quoted][: room.passages])
    chosen = [*fit_passages(unique(new), room), *again]
    return chosen, replace(room, passages=len(chosen))


def _read(
    candidates: Sequence[Passage],
    room: Room,
    found: Sequence[Passage],
    state: State,
    context: Context,
    report: Report,
) -> tuple[ReadRequest, Reading]:
    """A model is given the rest of a table only if it did sums by copying some of the rows."""
    shown = fit_passages(unique(candidates), room)
    if context.settings.computation:
        report.data = unique([*report.data, *_whole_tables(shown, found, context, report)])
    unread = (
        [one for one in report.data if one not in shown] if context.settings.computation else []
    )
    if not (room.whole_tables and any(table_header(one.text) for one in unread)):
        request, reading = ask_reader(candidates, room, report.step, state, context)
        names_columns = any(has_columns(one.expression) for one in reading.calculations)
        if not (reading.calculations and unread) or names_columns:
            return request, reading
        report.passages += request.passages
    everything = [*shown, *report.data]
    return ask_reader(everything, context.roles.data_room(), report.step, state, context)


def _search(assignment: Assignment, context: Context, report: Report) -> list[Passage]:
    with ContextThreadPoolExecutor(len(assignment.searches) or 1) as pool:
        futures = [pool.submit(context.search, *search) for search in assignment.searches]
    results: list[tuple[str, list[Hit]]] = []
    for (source, query), future in zip(assignment.searches, futures, strict=True):
        try:
            results.append((query, future.result()))
            report.working_sources.add(source)
        except SearchError as error:
            report.search_errors.append((source, error))
        except BudgetExhaustedError as error:
            report.exhausted = error.name
        if query not in report.queries:
            report.queries.append(query)
    return rank_passages(results)


def _results(
    calls: Sequence[tuple[ToolCall, Future[list[Passage]]]], report: Report
) -> list[Passage]:
    results = []
    for call, future in calls:
        try:
            results.append(future.result())
            report.calls[call.text] = ""
        except ToolError as error:
            report.calls[call.text] = str(error)
            report.errors.append(str(error))
        except BudgetExhaustedError as error:
            report.exhausted = error.name
    return unique(interleave(results))


def _whole_tables(
    read: Sequence[Passage], found: Sequence[Passage], context: Context, report: Report
) -> list[Passage]:
    """Every piece of the tables that were read from, whether or not the search turned it up."""
    # A source knows a table by its title as it was before screening.
    as_found = {one.id: one for one in found}
    read = [as_found.get(one.id, one) for one in read]
    tables = {table_key(one): one for one in read if table_header(one.text)}
    sources = (context.sources[name] for name in sorted(report.working_sources))
    keepers = [source for source in sources if isinstance(source, KeepsTables)]
    whole = []
    for key, piece in tables.items():
        hits = (h for one in keepers for h in one.table_of(piece, limit=_MOST_TABLE_PASSAGES))
        pieces = [part for hit in hits for part in split_into_passages(hit)]
        pieces += [one for one in found if table_key(one) == key]
        whole += unique(pieces)[:_MOST_TABLE_PASSAGES]
    return screened(whole)
