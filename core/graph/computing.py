"""Running a reading's calculations. Each input has to be traced to where it comes from."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from core.calculator import (
    MAX_EXPRESSION_CHARACTERS,
    CalculationError,
    Value,
    Worked,
    calculate,
    format_value,
)
from core.evidence.figures import find_figures
from core.evidence.presence import unsupported_figure
from core.evidence.result_scales import FROM_THE_QUESTION, labelled_with_scale
from core.evidence.sheets import sheets_in
from core.evidence.text import sentences
from core.evidence.units import Unit, units_named
from core.graph.assignment import Report
from core.graph.columns import fill_columns
from core.graph.context import Context
from core.graph.conversions import is_the_wrong_way
from core.graph.deadlines import check_deadline
from core.graph.findings import quote_as_evidence
from core.graph.inputs import implied_by_dates, taken_from_the_question, trace_inputs
from core.records.base import content_id
from core.records.evidence import Computation, Evidence, Passage
from core.records.roles import Calculation, ReadRequest

AFTER_A_FAILURE = "It builds on a calculation that failed"
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
_TODAY = re.compile(r"\btoday\(\s*\)")
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*\b(?!\s*\()")
_LONGEST_SPELLED_OUT = 300
_MOST_NAMED = 8


@dataclass(frozen=True)
class _Result:
    value: Value
    record: Computation
    askers_numbers: Sequence[Decimal] = ()
    """Of a step that has no other input, and is shown only within those that build on it."""


def work_out(
    calculations: Sequence[Calculation],
    request: ReadRequest,
    report: Report,
    context: Context,
    *,
    data: Sequence[Passage],
    answers: Sequence[str],
    round: int,
) -> dict[str, Computation]:
    """Add each calculation to the report, with the quotes it rests on. Gives them by name.

    The request's earlier computations go by the names C1, C2, … or by their results. A column
    is filled in from `data` too, which the reader need not have seen.
    """
    if not calculations:
        return {}
    findings = report.findings
    results = {
        f"C{number}": _Result(calculate(one.expression, {}).value, one)
        for number, one in enumerate(request.computations, 1)
    }
    rows = [
        quote_as_evidence(passage, passage.text, sentence, round)
        for passage in request.passages
        for sentence in sentences(passage.text)
    ]
    read = (f"{passage.title}\n\n{passage.text}" for passage in request.passages)
    earlier = (f"{one.label}: {one.result}" for one in request.computations)
    given = "\n\n".join([request.question, request.sub_question, *read, *earlier])
    sheets = sheets_in([*request.passages, *data])
    today = f"date({context.today.year}, {context.today.month}, {context.today.day})"
    todays_numbers = calculate(today, {}).numbers
    for at, calculation in enumerate(calculations):
        context.meter.count_computation()
        expression, times_today = _TODAY.subn(today, calculation.expression)
        working = _spelled_out(expression[:MAX_EXPRESSION_CHARACTERS], results)
        record = _record(calculation.label, working, given)
        try:
            _check_earlier_steps(expression, calculations[:at], results)
            filled = fill_columns(expression, sheets, round)
            values = {name: result.value for name, result in results.items()}
            worked = calculate(filled.expression, values)
            working = _spelled_out(filled.expression, results)
            record = _record(calculation.label, working, given)
            used = [results[name].record for name in worked.names]
            # What code put in, from a column or the calendar, needs no quote.
            put_in = [*filled.numbers, *todays_numbers * times_today]
            put_in += implied_by_dates(worked.dates, request.question, given, context.today)
            typed = list((Counter(worked.numbers) - Counter(put_in)).elements())
            done = [result.record for result in results.values()]
            quotes = [*findings.evidence, *rows]
            units = _units_in_play(request, findings.evidence, worked)
            cited, reused = trace_inputs(typed, quotes, done, request.question, units)
            inputs = "\n\n".join([request.question, *(item.quote for item in cited)])
            if is_the_wrong_way(expression, inputs, units):
                raise CalculationError("The calculation converts a unit the wrong way")
            check_deadline(worked, cited, request.question, context.today)
            findings.copied_from += cited
            cited = [*filled.quotes, *cited]
            ids = [*(e.id for e in cited), *(i for one in used + reused for i in one.evidence_ids)]
            typed += (number for name in worked.names for number in results[name].askers_numbers)
            if not ids and _is_built_on(calculation, calculations[at + 1 :]):
                results[calculation.name] = _Result(worked.value, record, typed)
                continue
            if not ids:
                raise CalculationError("The calculation uses no figure from the sources")
            calculate(working, {})  # What is shown must be able to stand alone.
        except CalculationError as error:
            findings.computations.append(record.model_copy(update={"error": str(error)}))
            continue
        if names := list(dict.fromkeys(filled.subtotals)):
            listed = ", ".join(names[:_MOST_NAMED]) + (", …" if names[_MOST_NAMED:] else "")
            report.caveats.append(f"Left out, as each is the sum of the rows beside it: {listed}")
        kept = {item.id for item in findings.evidence}
        findings.evidence += {item.id: item for item in cited if item.id not in kept}.values()
        asked = " and ".join(taken_from_the_question(typed, cited, request.question))
        built_on = [step_id for one in used + reused for step_id in one.answers]
        inherited = (text for one in used + reused for text in one.selections)
        record = record.model_copy(
            update={
                "label": record.label + (asked and FROM_THE_QUESTION + asked),
                "selections": list(dict.fromkeys([*filled.selections, *inherited])),
                "result": format_value(worked.value),
                "evidence_ids": list(dict.fromkeys(ids)),
                "answers": list(dict.fromkeys([*answers, *built_on])),
            }
        )
        record = labelled_with_scale(record, [*request.known, *findings.evidence])
        results[calculation.name] = _Result(worked.value, record)
        findings.computations.append(record)
    return {name: one.record for name, one in results.items() if one.record.evidence_ids}


def _is_built_on(calculation: Calculation, later: Sequence[Calculation]) -> bool:
    return any(calculation.name in _NAME.findall(one.expression) for one in later)


def _check_earlier_steps(
    expression: str, earlier: Sequence[Calculation], results: Mapping[str, _Result]
) -> None:
    failed = {one.name for one in earlier} - results.keys()
    if failed.intersection(_NAME.findall(_QUOTED.sub("", expression))):
        raise CalculationError(AFTER_A_FAILURE)


def _units_in_play(request: ReadRequest, found: Sequence[Evidence], worked: Worked) -> list[Unit]:
    """Those of the question and of the quotes. Dates are counted in days."""
    days = "days" if worked.dates else ""
    return units_named(" ".join([request.question, *(item.quote for item in found), days]))


def _record(label: str, working: str, given: str) -> Computation:
    return Computation(
        id=content_id("c", label, working),
        label=_without_own_figures(label, f"{given}\n\n{working}"),
        expression=working,
    )


def _without_own_figures(label: str, given: str) -> str:
    """A label can reach the answer unchecked, in place of a claim that was removed."""
    for figure in reversed(find_figures(label)):
        if label.startswith(figure.text, figure.start) and unsupported_figure(figure.text, given):
            label = f"{label[: figure.start]}…{label[figure.end :]}"
    return label


def _spelled_out(expression: str, results: Mapping[str, _Result]) -> str:
    """With its working in place of each name, so that it can be checked against the quotes."""

    def spelled(match: re.Match[str]) -> str:
        result = results.get(match[0])
        if result is None:
            return match[0]
        is_long = len(result.record.expression) > _LONGEST_SPELLED_OUT
        if is_long and isinstance(result.value, Decimal):
            return f"({result.value:f})"
        return f"({result.record.expression})"

    return _NAME.sub(spelled, expression.strip())
