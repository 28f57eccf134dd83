"""Running a reading's calculations. Each input has to be traced to where it comes from."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from core.calculator import (
    MAX_EXPRESSION_CHARACTERS,
    CalculationError,
    Value,
    Worked,
    calculate,
    format_value,
)
from core.evidence.figures import find_figures, with_ellipses
from core.evidence.presence import unsupported_figure
from core.evidence.result_scales import FROM_THE_QUESTION, labelled_with_scale
from core.evidence.sheets import sheets_in
from core.evidence.text import sentences
from core.evidence.units import Unit, units_named
from core.graph.assignment import Report
from core.graph.columns import Filled, fill_columns
from core.graph.context import Context
from core.graph.deadlines import check_deadline
from core.graph.findings import quote_as_evidence
from core.graph.inputs import (
    check_conversions,
    implied_by_dates,
    taken_from_the_question,
    trace_inputs,
)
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
    desk = _Desk(request, report, context.today, data, answers, round)
    for at, calculation in enumerate(calculations):
        context.meter.count_computation()
        desk.work(calculation, calculations[:at], calculations[at + 1 :])
    return {name: one.record for name, one in desk.results.items() if one.record.evidence_ids}


@dataclass(frozen=True)
class _Inputs:
    typed: list[Decimal]
    """The numbers that the reader put in, with the asker's of any step that it builds on."""
    quotes: list[Evidence]
    earlier: list[Computation]

    @property
    def evidence_ids(self) -> list[str]:
        inherited = (one for step in self.earlier for one in step.evidence_ids)
        return list(dict.fromkeys([*(item.id for item in self.quotes), *inherited]))


class _Desk:
    """What one reading's calculations draw on, and their results so far."""

    def __init__(
        self,
        request: ReadRequest,
        report: Report,
        today: date,
        data: Sequence[Passage],
        answers: Sequence[str],
        round: int,
    ) -> None:
        self._request, self._report, self._findings = request, report, report.findings
        self._today, self._answers, self._round = today, answers, round
        self._today_as_a_call = f"date({today.year}, {today.month}, {today.day})"
        self._todays_numbers = calculate(self._today_as_a_call, {}).numbers
        self._sheets = sheets_in([*request.passages, *data])
        self._lines = [
            quote_as_evidence(passage, passage.text, sentence, round)
            for passage in request.passages
            for sentence in sentences(passage.text)
        ]
        read = (f"{passage.title}\n\n{passage.text}" for passage in request.passages)
        earlier = (f"{one.label}: {one.result}" for one in request.computations)
        self._given = "\n\n".join([request.question, request.sub_question, *read, *earlier])
        self.results = {
            f"C{number}": _Result(calculate(one.expression, {}).value, one)
            for number, one in enumerate(request.computations, 1)
        }

    def work(
        self, calculation: Calculation, before: Sequence[Calculation], later: Sequence[Calculation]
    ) -> None:
        expression, times_today = _TODAY.subn(self._today_as_a_call, calculation.expression)
        record = self._record(calculation.label, expression[:MAX_EXPRESSION_CHARACTERS])
        try:
            _check_earlier_steps(expression, before, self.results)
            filled = fill_columns(expression, self._sheets, self._round)
            values = {name: result.value for name, result in self.results.items()}
            worked = calculate(filled.expression, values)
            record = self._record(calculation.label, filled.expression)
            calculate(record.expression, {})  # What is shown must be able to stand alone.
            # What code put in, from a column or the calendar, needs no quote.
            put_in = [*filled.numbers, *self._todays_numbers * times_today]
            inputs = self._traced(worked, record.expression, put_in, filled.quotes)
            if not (inputs.evidence_ids or _is_built_on(calculation, later)):
                raise CalculationError("The calculation uses no figure from the sources")
        except CalculationError as error:
            self._findings.computations.append(record.model_copy(update={"error": str(error)}))
            return
        if inputs.evidence_ids:
            record = self._reported(record, worked.value, inputs, filled)
        askers_numbers = () if inputs.evidence_ids else inputs.typed
        self.results[calculation.name] = _Result(worked.value, record, askers_numbers)

    def _record(self, label: str, expression: str) -> Computation:
        working = _spelled_out(expression, self.results)
        return Computation(
            id=content_id("c", label, working),
            label=_without_own_figures(label, f"{self._given}\n\n{working}"),
            expression=working,
        )

    def _traced(
        self, worked: Worked, working: str, put_in: Sequence[Decimal], rows: Sequence[Evidence]
    ) -> _Inputs:
        """Raises CalculationError for an input that has no source, or is used the wrong way."""
        question, found = self._request.question, self._findings.evidence
        implied = implied_by_dates(worked.dates, question, self._given, self._today)
        typed = list((Counter(worked.numbers) - Counter([*put_in, *implied])).elements())
        done = [result.record for result in self.results.values()]
        units = _units_in_play(self._request, found, worked)
        cited, reused = trace_inputs(typed, [*found, *self._lines], done, question, units)
        check_conversions(working, typed, cited, question, units)
        check_deadline(worked, cited, question, self._today)
        self._findings.copied_from += cited
        used = [self.results[name] for name in worked.names]
        typed += (number for one in used for number in one.askers_numbers)
        return _Inputs(typed, [*rows, *cited], [*(one.record for one in used), *reused])

    def _reported(
        self, record: Computation, value: Value, inputs: _Inputs, filled: Filled
    ) -> Computation:
        """With its result, once it and its quotes are in the report."""
        if names := list(dict.fromkeys(filled.subtotals)):
            listed = ", ".join(names[:_MOST_NAMED]) + (", …" if names[_MOST_NAMED:] else "")
            caveat = f"Left out, as each is the sum of the rows beside it: {listed}"
            self._report.caveats.append(caveat)
        findings, question = self._findings, self._request.question
        kept = {item.id for item in findings.evidence}
        findings.evidence += {one.id: one for one in inputs.quotes if one.id not in kept}.values()
        asked = " and ".join(taken_from_the_question(inputs.typed, inputs.quotes, question))
        built_on = (step_id for one in inputs.earlier for step_id in one.answers)
        inherited = (text for one in inputs.earlier for text in one.selections)
        record = record.model_copy(
            update={
                "label": record.label + (asked and FROM_THE_QUESTION + asked),
                "selections": list(dict.fromkeys([*filled.selections, *inherited])),
                "result": format_value(value),
                "evidence_ids": inputs.evidence_ids,
                "answers": list(dict.fromkeys([*self._answers, *built_on])),
            }
        )
        record = labelled_with_scale(record, [*self._request.known, *findings.evidence])
        findings.computations.append(record)
        return record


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


def _without_own_figures(label: str, given: str) -> str:
    """A label can reach the answer unchecked, in place of a claim that was removed."""
    own = (one for one in find_figures(label) if unsupported_figure(one.text, given))
    return with_ellipses(label, own)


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
