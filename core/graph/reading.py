"""Reading passages for one sub-question, and doing its sums over all the rows they need."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.errors import BudgetExhaustedError
from core.evidence.overlap import wording_share
from core.evidence.passages import passages_of, unique
from core.evidence.ranking import fit_passages
from core.evidence.tables import table_key
from core.graph.assignment import Report
from core.graph.columns import has_columns
from core.graph.computing import AFTER_A_FAILURE, work_out
from core.graph.context import Context
from core.graph.findings import keep_findings
from core.graph.rendering import not_worked_out
from core.graph.state import State
from core.graph.steps import with_all_they_need
from core.ports import Room
from core.records.evidence import Computation, Evidence, Passage
from core.records.no_figure import NoFigure
from core.records.plan import SubQuestion
from core.records.retries import RereadRequest
from core.records.roles import Reading, ReadRequest
from core.records.working import in_brief

_MOST_EARLIER_RESULTS = 30
_MOST_REFUSALS = 3
_SHARE_IF_DONE = 0.6
_READING: Any = Reading | NoFigure


def known_to(step: SubQuestion, state: State) -> list[Evidence]:
    """From earlier rounds, the sub-questions that it waited for, and its own earlier passes."""
    own = state.passages_by_step.get(step.id, [])
    return [
        item
        for item in state.research_data
        if item.round < step.round
        or {step.id, *step.depends_on} & set(item.answers)
        or passages_of([item])[0].id in own
    ]


def feeding(step: SubQuestion, state: State) -> list[str]:
    """The sub-questions whose figures this one may compute over."""
    needed = with_all_they_need(step.depends_on, state.plan.steps)
    return [one.id for one in state.plan.steps if one.id in needed or one.round < step.round]


def _shown_results_of(step: SubQuestion, state: State) -> set[str]:
    """The sub-questions whose sums its reader sees, lest it work them out a second way."""
    if step.action == "compute":
        return set(feeding(step, state))
    awaited = (one for one in state.plan.steps if one.id in step.depends_on)
    return {one.id for one in awaited if one.action == "compute"}


def ask_reader(
    candidates: Sequence[Passage],
    room: Room,
    step: SubQuestion,
    state: State,
    context: Context,
    *,
    can_compute: bool = True,
) -> tuple[ReadRequest, Reading]:
    passages = fit_passages(unique(candidates), room)
    if not passages:
        raise BudgetExhaustedError("tokens")
    sources = _shown_results_of(step, state)
    results = [one for one in state.computations if one.result and sources & set(one.answers)]
    request = ReadRequest(
        question=state.question,
        sub_question=step.question,
        passages=passages,
        can_compute=can_compute and context.settings.computation,
        earlier_steps=[one for one in state.plan.steps if one.id in step.depends_on],
        known=known_to(step, state),
        computations=results[-_MOST_EARLIER_RESULTS:],
        plan=state.plan.steps if step.round > 1 else [],
    )
    errors = (one for one in state.computations if one.error)
    if failed := [one for one in errors if AFTER_A_FAILURE not in str(one.error)][-_MOST_REFUSALS:]:
        refused = [f"Refused: {in_brief(one.expression)[:200]} ({one.error})" for one in failed]
        request = RereadRequest(**dict(request), refused=refused)
    return request, context.ask(state, "reader", request, _READING)


def keep_reading(
    request: ReadRequest,
    reading: Reading,
    state: State,
    context: Context,
    report: Report,
    data: Sequence[Passage] = (),
) -> None:
    """`data` is every piece of the tables at hand, whether or not the reader was shown it."""
    step = report.step
    report.passages = unique([*report.passages, *request.passages])
    report.follow_ups = reading.follow_up_queries
    # What was read for an earlier link may hold this one's answer too.
    cited = {finding.passage_id for finding in reading.findings}
    quotable = [*request.passages, *(one for one in passages_of(request.known) if one.id in cited)]
    findings = report.findings = keep_findings(reading, step, quotable, request.known, state.round)
    report.progress = "answered" if findings.answered else "not_found"
    if not request.can_compute:
        return
    if isinstance(reading, NoFigure):
        findings.computations.append(reading.wanted)
        report.caveats.append(not_worked_out(reading.wanted))
        report.errors.append(f"{reading.wanted.label}: {reading.wanted.error}")
        return
    answers = [step.id, *step.fills] if reading.answered else []
    if step.action == "compute" and not (reading.calculations or findings.answered):
        # An earlier reader may have done these sums unasked.
        labels = " ".join(one.label for one in request.computations)
        is_done = reading.answered and wording_share(step.question, labels) >= _SHARE_IF_DONE
        done = request.computations if is_done else []
        findings.computations += [one.model_copy(update={"answers": answers}) for one in done]
    results: dict[str, Computation] = {}
    try:
        results = work_out(
            reading.calculations,
            request,
            report,
            context,
            data=data,
            answers=answers,
            round=state.round,
        )
        if reading.answered and reading.answer in results:
            findings.answer = results[reading.answer].result
    finally:  # Running out part-way keeps the sums that were done.
        report.errors += [f"{one.label}: {one.error}" for one in findings.computations if one.error]
        ends_in_error = any(one.error for one in findings.computations[-1:])
        if (step.action == "compute" and ends_in_error) or _lacks_its_sum(reading, results):
            _leave_open(report)
            if ends_in_error and has_columns(reading.calculations[-1].expression):
                report.caveats.append(not_worked_out(findings.computations[-1]))
        elif reading.answered and any(one.result for one in findings.computations):
            report.progress = "answered"
            _credit_suppliers(state, report)
        _note_unread_rows(data, report)


def _note_unread_rows(data: Sequence[Passage], report: Report) -> None:
    """A sum over some rows must not pass for the sum over all of them."""
    read = {passage.id for passage in report.passages}
    used = {(item.source_id, item.passage) for item in report.findings.copied_from}
    tables = {table_key(one) for one in data if (one.source_id, one.text) in used}
    report.caveats += [
        f"Too long to read whole, so figures worked out from it may miss rows: {one.title}"
        for one in data
        if one.id not in read and table_key(one) in tables
    ]


def _lacks_its_sum(reading: Reading, results: Mapping[str, Computation]) -> bool:
    return any(
        one.name not in results and (one.name == reading.answer or has_columns(one.expression))
        for one in reading.calculations[-1:]
    )


def _leave_open(report: Report) -> None:
    """The last calculation was to be the answer, and its inputs must not pass for one."""
    findings, own = report.findings, {report.step.id, *report.step.fills}
    report.progress, findings.answered, findings.answer = "not_found", False, None
    findings.evidence = [one.model_copy(update={"answers": []}) for one in findings.evidence]
    findings.computations = [
        one.model_copy(update={"answers": [i for i in one.answers if i not in own]})
        for one in findings.computations
    ]


def _credit_suppliers(state: State, report: Report) -> None:
    """A calculation also answers the sub-questions whose data it was worked out from."""
    findings = report.findings
    origins = {item.id: (item.source_id, item.passage) for item in findings.evidence}
    supplied = {
        step_id: {(one.source_id, one.text) for one in state.data_by_step.get(step_id, [])}
        for step_id in with_all_they_need(report.step.depends_on, state.plan.steps)
    }
    for at, one in enumerate(findings.computations):
        inputs = {origins.get(evidence_id) for evidence_id in one.evidence_ids}
        suppliers = sorted(step_id for step_id, held in supplied.items() if held & inputs)
        answers = list(dict.fromkeys([*one.answers, *suppliers]))
        findings.computations[at] = one.model_copy(update={"answers": answers})
