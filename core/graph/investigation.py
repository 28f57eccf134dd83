"""Researching one sub-question: search, choose passages, read them, do the sums."""

from dataclasses import dataclass, field

from langchain_core.runnables.config import ContextThreadPoolExecutor

from core.errors import BudgetExhaustedError, SearchError, UnreadableReplyError
from core.evidence.instructions import without_instructions
from core.evidence.ranking import fit_passages, rank_passages
from core.graph.context import Context
from core.graph.findings import Findings, keep_findings, work_out
from core.graph.state import State
from core.records.base import content_id
from core.records.evidence import Evidence, Hit, Passage, Source
from core.records.plan import Progress, SubQuestion
from core.records.roles import Reading, ReadRequest

# Enough to fill any reader's room, without screening every passage of every page.
_MOST_CANDIDATES = 40


@dataclass(frozen=True)
class Assignment:
    step: SubQuestion
    searches: list[tuple[str, str]]
    """(source, query)"""


@dataclass
class Report:
    step: SubQuestion
    progress: Progress = "waiting"
    queries: list[str] = field(default_factory=list)
    working_sources: set[str] = field(default_factory=set)
    search_errors: list[tuple[str, SearchError]] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    findings: Findings = field(default_factory=Findings)
    follow_ups: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    exhausted: str | None = None
    """The limit that cut the work short."""


def investigate(assignment: Assignment, state: State, context: Context) -> Report:
    step = assignment.step
    report = Report(step)
    known = [
        item
        for item in state.research_data
        if item.round < step.round or {step.id, *step.depends_on} & set(item.answers)
    ]
    if step.action == "compute":
        candidates = _stored_passages(known or state.research_data)
    else:
        candidates = _search(assignment, state, context, report)
        if not report.working_sources:
            report.progress = "failed" if report.search_errors else "waiting"
            return report
    if not candidates:
        report.progress = "not_found"
        return report
    try:
        _read(candidates, known, state, context, report)
    except BudgetExhaustedError as error:
        report.exhausted = error.name
    except UnreadableReplyError as error:
        report.progress = "failed"
        report.errors.append(str(error))
    return report


def _search(
    assignment: Assignment, state: State, context: Context, report: Report
) -> list[Passage]:
    with ContextThreadPoolExecutor(len(assignment.searches)) as pool:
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
    already_read = {
        passage_id
        for step in state.plan.steps
        if step.question == assignment.step.question
        for passage_id in state.passages_by_step.get(step.id, [])
    }
    unread = [passage for passage in rank_passages(results) if passage.id not in already_read]
    return [
        passage.model_copy(update={"text": without_instructions(passage.text)})
        for passage in unread[:_MOST_CANDIDATES]
    ]


def _read(
    candidates: list[Passage], known: list[Evidence], state: State, context: Context, report: Report
) -> None:
    passages = fit_passages(candidates, context.roles.room("reader"))
    if not passages:
        raise BudgetExhaustedError("tokens")
    request = ReadRequest(
        question=state.question,
        sub_question=report.step.question,
        passages=passages,
        can_compute=context.settings.computation,
        earlier_steps=[step for step in state.plan.steps if step.id in report.step.depends_on],
        known=known,
    )
    reading = context.ask(state, "reader", request, Reading)
    report.passages, report.follow_ups = passages, reading.follow_up_queries
    findings = report.findings = keep_findings(reading, report.step, passages, state.round)
    report.progress = "answered" if findings.answered else "not_found"
    if context.settings.computation:
        work_out(reading.calculations, report.step, passages, findings, context.meter, state.round)
        report.errors += [f"{one.label}: {one.error}" for one in findings.computations if one.error]
        if reading.answered and any(one.result for one in findings.computations):
            report.progress = "answered"


def _stored_passages(evidence: list[Evidence]) -> list[Passage]:
    passages = (
        Passage(
            **item.model_dump(include=set(Source.model_fields)),
            text=item.passage,
            id=content_id("p", item.source_id, item.passage),
        )
        for item in evidence
    )
    return list({passage.id: passage for passage in passages}.values())
