"""What stands in for a summary with no model: how a file and its sections open."""

import re
from collections.abc import Sequence

from core.evidence.cutting import is_heading
from core.evidence.main_points import file_asked_for, is_about_their_file, spread
from core.evidence.markdown_headings import without_repeated_headings
from core.evidence.sheets import sheets_in
from core.evidence.tables import table_header
from core.evidence.text import sentence_spans, words
from core.records.answer import Draft, Section, Sentence
from core.records.evidence import Evidence, Passage
from core.records.plan import SubQuestion
from core.records.roles import Finding, Reading, WriteRequest

_MOST_QUOTES = 8
_FEWEST_QUOTES = 3
_SHORTEST_SENTENCE = 5
_SENTENCE = re.compile(r"(?![a-z*•^(-]).*[.!?。][\"'”’)]*(?:\[\w+\])*", re.DOTALL)


def read_openings(passages: Sequence[Passage]) -> Reading:
    """The passages are in the file's order."""
    prose = [one for one in passages if not table_header(one.text)]
    lines, whole, of_paragraphs, of_sections = [], [], [], []
    opens_section = True
    for passage in prose:
        text, done = without_repeated_headings(passage.text), 0
        for start, end in sentence_spans(text):
            line = Finding(passage_id=passage.id, quote=text[start:end])
            opens_paragraph, done = "\n" in text[done:start], end
            lines.append(line)
            if is_heading(line.quote):
                opens_section = True
            elif _is_whole_sentence(line.quote):
                whole.append(line)
                of_paragraphs += [line] if opens_paragraph or opens_section else []
                of_sections += [line] if opens_section else []
                opens_section = False
    enough = (one for one in (of_sections, of_paragraphs) if len(one) >= _FEWEST_QUOTES)
    quotes = spread(next(enough, whole or lines), _MOST_QUOTES)
    if len(prose) * 2 < len(passages) or not quotes:
        quotes += _first_rows(passages)
    return Reading(answered=True, findings=quotes)


def _is_whole_sentence(line: str) -> bool:
    return bool(_SENTENCE.fullmatch(line)) and len(words(line)) >= _SHORTEST_SENTENCE


def _first_rows(passages: Sequence[Passage]) -> list[Finding]:
    sheets = sheets_in(passages)[:_FEWEST_QUOTES]
    rows = (row for sheet in sheets for row in sheet.rows[:_FEWEST_QUOTES])
    return [Finding(passage_id=row.passage.id, quote=row.line) for row in rows]


def are_openings(steps: Sequence[SubQuestion], evidence: Sequence[Evidence]) -> bool:
    return bool(steps) and all(is_about_their_file(s.question, _found(s, evidence)) for s in steps)


def openings_draft(request: WriteRequest) -> Draft | None:
    """Each file's first quote, and then its others in their order."""
    if not are_openings(request.steps, request.evidence):
        return None
    summary, sections = [], []
    for step in request.steps:
        found = _found(step, request.evidence)
        first, *rest = (Sentence(text=one.quote, evidence_ids=[one.id]) for one in found)
        summary.append(first)
        if rest and request.length != "brief":
            heading = f"From {file_asked_for(step.question)}"
            sections.append(Section(heading=heading, paragraphs=[[one] for one in rest]))
    return Draft(summary=summary, sections=sections)


def _found(step: SubQuestion, evidence: Sequence[Evidence]) -> list[Evidence]:
    return [one for one in evidence if step.id in one.answers]
