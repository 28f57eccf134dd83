"""Turning a reader's reply into evidence. Only what is really in a passage gets through."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.evidence.instructions import OMISSION
from core.evidence.mismatch import find_mismatch
from core.evidence.passages import locate_quote
from core.records.base import content_id
from core.records.evidence import Computation, Contradiction, Evidence, Passage, Source
from core.records.plan import SubQuestion
from core.records.roles import Finding, Reading


@dataclass
class Findings:
    answered: bool = False
    answer: str | None = None
    evidence: list[Evidence] = field(default_factory=list)
    contradictions: list[Contradiction] = field(default_factory=list)
    computations: list[Computation] = field(default_factory=list)
    copied_from: list[Evidence] = field(default_factory=list)
    """The quotes whose figures the reader typed into a calculation itself."""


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
                plain = finding.claim and "://" not in finding.claim
                if plain and not find_mismatch(finding.claim, [item]):
                    item = item.model_copy(update={"claim": finding.claim})
                kept.setdefault(item.id, item)
                break
    return list(kept.values())
