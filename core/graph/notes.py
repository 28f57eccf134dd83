"""Filing what one sub-question's research found into the run's state."""

from collections.abc import Iterable
from typing import TypeVar

from core.graph.assignment import Report
from core.graph.rendering import not_worked_out
from core.graph.screening import noting_withheld_text
from core.graph.state import State, Update
from core.records.evidence import Computation, Evidence, PassageRead
from core.records.plan import SubQuestion

Found = TypeVar("Found", Evidence, Computation)

NOTE_FIELDS = (
    "plan",
    "sent_queries",
    "sent_calls",
    "data_by_step",
    "caveats",
    "failed_sources",
    "passages_read",
    "passages_by_step",
    "research_data",
    "contradictions",
    "computations",
    "errors",
    "stop_reason",
)


def file_report(state: State, report: Report) -> State:
    findings = report.findings
    read = [PassageRead(id=p.id, source_id=p.source_id, title=p.title) for p in report.passages]
    found_before = [*state.passages_by_step.get(report.step.id, []), *report.found_again]
    disputed = {one.description for one in state.contradictions}
    disputes = [one for one in findings.contradictions if one.description not in disputed]
    data = {one.id: one for one in [*state.data_by_step.get(report.step.id, []), *report.data]}
    # A calculation that failed for want of a figure may work now.
    again = {one.id for one in findings.computations}
    worked = [one for one in state.computations if not (one.error and one.id in again)]
    steps = [_updated(step, report) for step in state.plan.steps]
    caveats = list(dict.fromkeys([*state.caveats, *report.caveats]))
    if all(step.progress == "answered" for step in steps if step.round == 1):
        # It was found another way, so a sum that failed earlier leaves nothing open.
        settled = {not_worked_out(one) for one in state.computations if one.error}
        caveats = [one for one in caveats if one not in settled or one in report.caveats]
    filed = state.with_error(*(error for _, error in report.search_errors), *report.errors).changed(
        {
            "plan": state.plan.model_copy(update={"steps": steps}),
            "sent_queries": [*state.sent_queries, *report.queries, *report.tool_queries],
            "sent_calls": {**state.sent_calls, **report.calls},
            "data_by_step": {**state.data_by_step, report.step.id: list(data.values())},
            "caveats": caveats,
            "passages_read": list({one.id: one for one in [*state.passages_read, *read]}.values()),
            "passages_by_step": {
                **state.passages_by_step,
                report.step.id: list(dict.fromkeys([*found_before, *(one.id for one in read)])),
            },
            "research_data": merge_evidence(state.research_data, findings.evidence),
            "contradictions": [*state.contradictions, *disputes],
            "computations": _merged(worked, findings.computations),
        }
    )
    return noting_withheld_text(filed, report)


def merge_evidence(stored: Iterable[Evidence], found: Iterable[Evidence]) -> list[Evidence]:
    return _merged(stored, found)


def _merged(stored: Iterable[Found], found: Iterable[Found]) -> list[Found]:
    """What is found again is kept once, answering everything it was found for."""
    merged = {one.id: one for one in stored}
    for item in found:
        first = merged.setdefault(item.id, item)
        answers = list(dict.fromkeys(first.answers + item.answers))
        merged[item.id] = first.model_copy(update={"answers": answers})
    return list(merged.values())


def _updated(step: SubQuestion, report: Report) -> SubQuestion:
    answered: Update = {"progress": "answered", "answer": report.findings.answer, "queries": []}
    if step.id == report.step.id:
        if step.progress == "answered":
            return step.model_copy(update={"queries": []})
        if report.progress == "answered":
            return report.step.model_copy(update=answered)
        # A search that found nothing is not undone by a later one that could not be run.
        progress = "not_found" if step.progress == "not_found" else report.progress
        return report.step.model_copy(update={"progress": progress, "queries": report.follow_ups})
    if step.id in report.step.fills and report.progress == "answered" != step.progress:
        return step.model_copy(update=answered)
    got_an_input = report.progress == "answered" and set(report.step.fills) & set(step.depends_on)
    if got_an_input and step.action == "compute" and step.progress == "not_found":
        return step.model_copy(update={"progress": "waiting"})
    return step
