"""Turning a reader's reply into evidence. Only what is really in a passage gets through."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from core.budget import Meter
from core.calculator import CalculationError, Value, calculate, format_value
from core.evidence.figures import find_figures
from core.evidence.instructions import OMISSION
from core.evidence.mismatch import find_mismatch
from core.evidence.passages import locate_quote
from core.evidence.text import sentences
from core.records.base import content_id
from core.records.evidence import Computation, Contradiction, Evidence, Passage, Source
from core.records.plan import SubQuestion
from core.records.roles import Calculation, Finding, Reading

# For percentages and unit conversions. Any other number must be in a passage.
_CONSTANTS = frozenset(map(Decimal, [0, 1, 2, 7, 12, 24, 60, 100, 365, 1000]))


@dataclass
class Findings:
    answered: bool = False
    answer: str | None = None
    evidence: list[Evidence] = field(default_factory=list)
    contradictions: list[Contradiction] = field(default_factory=list)
    computations: list[Computation] = field(default_factory=list)


def keep_findings(
    reading: Reading, step: SubQuestion, passages: Sequence[Passage], round: int
) -> Findings:
    answers = [step.id, *step.fills] if reading.answered else []
    agreeing = _ground(reading.findings, passages, answers, round)
    differing = _ground(reading.conflicting, passages, [], round)
    differing = [item for item in differing if item.id not in {kept.id for kept in agreeing}]
    findings = Findings(reading.answered and bool(agreeing), evidence=agreeing + differing)
    if findings.answered and reading.answer and not find_mismatch(reading.answer, agreeing):
        findings.answer = reading.answer
    if agreeing and differing:
        ids = [agreeing[0].id, *(item.id for item in differing)]
        findings.contradictions.append(Contradiction(description=step.question, evidence_ids=ids))
    return findings


def work_out(
    calculations: Sequence[Calculation],
    step: SubQuestion,
    passages: Sequence[Passage],
    findings: Findings,
    meter: Meter,
    round: int,
) -> None:
    """Run a reading's calculations, adding each to the findings with the quotes it rests on."""
    values: dict[str, Value] = {}
    inputs: dict[str, list[str]] = {}
    answers = [step.id, *step.fills]
    for calculation in calculations:
        meter.count_computation()
        record = Computation(
            id=content_id("c", calculation.label, calculation.expression),
            label=calculation.label,
            expression=calculation.expression[:500],
        )
        try:
            worked = calculate(calculation.expression, values)
            cited = _cite_inputs(worked.numbers, passages, findings.evidence, round)
        except CalculationError as error:
            findings.computations.append(record.model_copy(update={"error": str(error)}))
            continue
        findings.evidence += [item for item in cited if item not in findings.evidence]
        ids = [
            *(item.id for item in cited),
            *(one for name in worked.names for one in inputs[name]),
        ]
        values[calculation.name], inputs[calculation.name] = worked.value, list(dict.fromkeys(ids))
        outcome = {"result": format_value(worked.value), "evidence_ids": inputs[calculation.name]}
        if not ids:
            outcome = {"error": "The calculation uses no figure from the sources."}
        findings.computations.append(record.model_copy(update={**outcome, "answers": answers}))


def quote_as_evidence(
    source: Source, passage: str, quote: str, round: int, answers: Sequence[str] = ()
) -> Evidence:
    return Evidence(
        **source.model_dump(include=set(Source.model_fields)),
        id=content_id("e", source.source_id, quote),
        claim=quote,
        quote=quote,
        passage=passage,
        answers=list(answers),
        round=round,
    )


def _ground(
    findings: Sequence[Finding], passages: Sequence[Passage], answers: list[str], round: int
) -> list[Evidence]:
    kept: dict[str, Evidence] = {}
    for finding in findings:
        # A reader may give the right quote with the wrong passage.
        for passage in sorted(passages, key=lambda passage: passage.id != finding.passage_id):
            quote = locate_quote(finding.quote, passage.text)
            if quote and OMISSION not in quote:
                item = quote_as_evidence(passage, passage.text, quote, round, answers)
                if finding.claim and not find_mismatch(finding.claim, [item]):
                    item = item.model_copy(update={"claim": finding.claim})
                kept.setdefault(item.id, item)
                break
    return list(kept.values())


def _cite_inputs(
    numbers: Sequence[Decimal], passages: Sequence[Passage], quoted: list[Evidence], round: int
) -> list[Evidence]:
    unquoted = [
        quote_as_evidence(passage, passage.text, sentence, round)
        for passage in passages
        for sentence in sentences(passage.text)
    ]
    candidates = [(item, _numbers_in(item.quote) & set(numbers)) for item in quoted + unquoted]
    # The row that holds most of the inputs is likelier their source than a chance match.
    candidates.sort(key=lambda pair: -len(pair[1]))
    cited: dict[str, Evidence] = {}
    for number in numbers:
        holder = next((item for item, held in candidates if number in held), None)
        if holder:
            cited.setdefault(holder.id, holder)
        elif number not in _CONSTANTS:
            raise CalculationError("The calculation uses a figure that is not in the sources")
    return list(cited.values())


def _numbers_in(text: str) -> set[Decimal]:
    found = set()
    for figure in find_figures(text):
        for value, last_digit in figure.readings:
            # "2.5 million" may be entered as 2.5, and "15%" as 0.15.
            found |= {value, *(value / 10**power for power in (3, 6, 9) if last_digit > 1)}
            if figure.measure == "percent":
                found.add(value / 100)
    return found
