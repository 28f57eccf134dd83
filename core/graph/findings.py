"""Turning a reader's reply into evidence. Only what is really in a passage gets through."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.evidence.file_lines import FileLine
from core.evidence.instructions import OMISSION
from core.evidence.mismatch import find_mismatch
from core.evidence.overlap import holds_phrase
from core.evidence.passages import locate_quote
from core.evidence.strangers import from_strangers
from core.graph.disputes import give_other_figures, paired, sorted_into_sides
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
    reading: Reading,
    step: SubQuestion,
    passages: Sequence[Passage],
    known: Sequence[Evidence],
    round: int,
) -> Findings:
    answers = [step.id, *step.fills] if reading.answered else []
    agreeing, differing = sorted_into_sides(
        _ground(reading.findings, passages, round), _ground(reading.conflicting, passages, round)
    )
    aside = from_strangers(agreeing, step.question, known)
    agreeing = [one.model_copy(update={"answers": answers}) for one in agreeing if one not in aside]
    findings = Findings(reading.answered and bool(agreeing), evidence=agreeing + differing + aside)
    if findings.answered and reading.answer and not find_mismatch(reading.answer, agreeing):
        findings.answer = reading.answer
    # With no finding of its own, a conflict is with what was found earlier.
    earlier = (item for item in known for one in differing[:1] if give_other_figures(item, one))
    others = agreeing or [item for item in earlier if item.answers]
    findings.contradictions = [
        Contradiction(description=step.question, evidence_ids=ids)
        for ids in paired(differing, others, findings.answer)
    ]
    return findings


def quote_as_evidence(source: Source, passage: str, quote: str, round: int) -> Evidence:
    return Evidence(
        **source.model_dump(include=set(Source.model_fields)),
        id=content_id("e", source.source_id, quote),
        claim=quote,
        quote=quote,
        passage=passage,
        round=round,
    )


def line_as_evidence(line: FileLine, round: int) -> Evidence:
    return quote_as_evidence(line.passage, line.passage.text, line.text, round)


def _ground(findings: Sequence[Finding], passages: Sequence[Passage], round: int) -> list[Evidence]:
    kept: dict[str, Evidence] = {}
    for finding in findings:
        # A reader may give the right quote with the wrong passage, which may have one much like it.
        exact = [one for one in passages if holds_phrase(one.text, finding.quote)]
        for passage in sorted(exact or passages, key=lambda one: one.id != finding.passage_id):
            if quote := locate_quote(finding.quote, passage.text):
                # What stands on either side of a withheld sentence is still the page's own.
                for part in filter(None, map(str.strip, quote.split(OMISSION))):
                    item = _with_claim(
                        quote_as_evidence(passage, passage.text, part, round), finding
                    )
                    kept.setdefault(item.id, item)
                break
    return list(kept.values())


def _with_claim(item: Evidence, finding: Finding) -> Evidence:
    is_plain = finding.claim and "://" not in finding.claim
    is_sound = is_plain and not find_mismatch(finding.claim, [item])
    return item.model_copy(update={"claim": finding.claim}) if is_sound else item
