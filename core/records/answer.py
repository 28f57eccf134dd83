"""Drafts, their claims, and the reflections that score them."""

from typing import Literal

from core.records.base import Record

Kind = Literal["fact", "computed", "inference", "connective"]


class Sentence(Record):
    """One sentence or table cell, as plain text."""

    text: str
    kind: Kind = "fact"
    evidence_ids: list[str] = []
    computation_ids: list[str] = []


class Claim(Sentence):
    """A sentence that states something, with the verifier's verdict."""

    supported: bool
    reason: str


class Table(Record):
    header: list[str]
    rows: list[list[Sentence]]
    """The first cell of a row is its label."""


class Section(Record):
    heading: str = ""
    paragraphs: list[list[Sentence]] = []
    table: Table | None = None


class Labels(Record):
    """The answer's fixed words, which a writer translates into the question's language."""

    summary: str = "Summary"
    findings: str = "Detailed Findings"
    limitations: str = "Limitations"
    own_reading: str = "the agent's own reading"
    not_found: str = "Not found in the sources"
    not_covered: str = "Not covered"
    disagreement: str = "Sources disagree"
    one_source: str = "This rests on a single source."
    newest_source: str = "The newest source dates from"
    no_gaps: str = "No gaps or disagreements were found in the sources that were read."
    no_answer: str = "The sources do not answer this question."


class Draft(Record):
    summary: list[Sentence] = []
    """The direct answer comes first. Empty when the evidence does not answer the question."""
    sections: list[Section] = []
    short_answer: str | None = None
    labels: Labels = Labels()


class Reflection(Record):
    """One round's draft and how it was judged. A score that is None was never given."""

    round: int
    draft: str
    """Markdown. Its citation [n] is the n-th of `evidence_ids`."""
    evidence_ids: list[str] = []
    quality_score: float | None = None
    model_score: float | None = None
    completeness: float | None = None
    accuracy: float | None = None
    coherence: float | None = None
    source_quality: float | None = None
    missing_aspects: list[str] = []
    specific_feedback: str = ""
    decision: Literal["approve", "reject"]
    supported_share: float | None = None
    coverage: float = 0.0
