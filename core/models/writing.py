"""The writer, for a model that can write prose: one call, or a report section by section."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from langchain_core.runnables.config import ContextThreadPoolExecutor

from core.errors import BudgetExhaustedError, UnreadableReplyError
from core.evidence.language import foreign_language
from core.evidence.page_dates import dated_title
from core.evidence.tables import quote_under_header
from core.models import replies
from core.models.chat import Chat
from core.models.draft_slips import tidied
from core.models.prompting import bullets, quoted
from core.records.answer import Draft, Labels, Section, Sentence, Table
from core.records.roles import WriteRequest
from core.replay import once

_MOST_SECTIONS = 7
# Room for two things, their comparison and a recommendation, however few the quotes.
_FEWEST_IN_A_REPORT = 4
# The answer comes first, and a long summary must not crowd a section's evidence out of the context.
_MOST_SUMMARY_SENTENCES = 5
# Two to check a report's claims, and one to judge it.
_CALLS_AFTER_WRITING = 3
_LENGTHS = {
    "brief": "One paragraph: everything goes in the summary, and there are no sections.",
    "auto": "Fit the question: a fact needs only the summary, a broad question several sections.",
    "report": "A full report, using all the relevant evidence.",
}


def write(chat: Chat, request: WriteRequest) -> Draft:
    material = _Material(request)
    language = foreign_language(request.question)
    translate = language is not None
    values = {
        "question": request.question,
        "today": request.today.isoformat(),
        "parts": material.parts(),
        "feedback": request.feedback or None,
        "labels": Labels().model_dump_json() if translate else None,
        "language": language,
        "evidence": material.listing(),
    }
    calls_left = once("calls left", lambda: chat.meter.model_calls_left("answering"), int)
    spare_calls = calls_left - _CALLS_AFTER_WRITING - 1
    has_answers = any(one.answers for one in request.evidence) or request.computations
    # Asked for section after section on what was not found, a model fills them from memory.
    length = "auto" if request.length == "report" and not has_answers else request.length
    reply: replies.Opening
    unwritten: list[Section] = []
    # A further section could only say the same things again.
    most = min(_MOST_SECTIONS, len(request.evidence) + len(request.computations))
    if length == "report" and spare_calls >= 2:
        most = min(max(most, _FEWEST_IN_A_REPORT), spare_calls)
        outline_shape = replies.TranslatedOutlineReply if translate else replies.OutlineReply
        outline_shape = replies.with_most_sections(outline_shape, most)
        reply = chat.ask("outline", outline_shape, "answering", 1500, most=str(most), **values)
        outline = [one for at, one in enumerate(reply.outline) if one not in reply.outline[:at]]
        sent = _write_sections(chat, request, material, outline[:most], reply.summary)
        written = [one for one in sent if one]
        unwritten = [
            Section(heading=planned.heading or planned.purpose)
            for planned, section in zip_longest(outline, sent)
            if not section and not material.is_background(planned.uses)
        ]
    else:
        shape = replies.TranslatedWriteReply if translate else replies.WriteReply
        shape = replies.with_most_sections(shape, max(most, 1))
        size = 1000 if length == "brief" else 3500
        reply = chat.ask("write", shape, "answering", size, length=_LENGTHS[length], **values)
        written = reply.sections

    summary = [material.sentence(one) for one in reply.summary]
    sections = [material.section(one) for one in written]
    if not reply.answered:  # What it did find must not pass for an answer.
        summary, sections = [], [Section(paragraphs=[summary]), *sections]
    draft = Draft(
        summary=summary,
        sections=sections,
        short_answer=reply.short_answer,
        labels=reply.labels if isinstance(reply, replies.Translated) else Labels(),
    )
    draft = tidied(draft, request.evidence)
    # A heading with nothing under it is how a draft says that it lacks something that was asked.
    return draft.model_copy(update={"sections": [*draft.sections, *unwritten]})


def _write_sections(
    chat: Chat,
    request: WriteRequest,
    material: "_Material",
    outline: list[replies.OutlinedSection],
    summary: list[replies.WrittenSentence],
) -> list[replies.SectionReply | None]:
    """In the outline's order, with None for each that was lost."""

    def write_one(planned: replies.OutlinedSection) -> replies.SectionReply | None:
        disputes = material.disputes(planned.uses)
        reply = chat.ask(
            "section",
            replies.ReportSectionReply,
            "answering",
            1800,
            question=request.question,
            outline=bullets(f"{one.heading}: {one.purpose}" for one in outline),
            summary=" ".join(one.text for one in summary[:_MOST_SUMMARY_SENTENCES]) or None,
            feedback=request.feedback or None,
            disputes=bullets(map(_disagreement, disputes)),
            heading=planned.heading,
            language=foreign_language(request.question),
            evidence=material.listing(planned.uses, *disputes),
        )
        return (
            reply.model_copy(update={"heading": planned.heading}) if _has_content(reply) else None
        )

    with ContextThreadPoolExecutor(_MOST_SECTIONS) as pool:
        futures = [pool.submit(write_one, planned) for planned in outline]
    # One lost section leaves a gap; losing them all is a failed draft.
    lost = [isinstance(f.exception(), BudgetExhaustedError | UnreadableReplyError) for f in futures]
    kept = [all(lost) or not gone for gone in lost]
    return [f.result() if stays else None for f, stays in zip(futures, kept, strict=True)]


def _has_content(section: replies.SectionReply) -> bool:
    return any(section.paragraphs) or bool(section.table and section.table.rows)


def _disagreement(sides: list[str]) -> str:
    return f"These disagree: {', '.join(sides)}"


class _Material:
    """The request's evidence under short labels, and the way back from labels to stored ids."""

    def __init__(self, request: WriteRequest) -> None:
        self._request = request
        self._evidence = {f"E{n}": item for n, item in enumerate(request.evidence, 1)}
        self._computations = {f"C{n}": one for n, one in enumerate(request.computations, 1)}

    def listing(self, only: Sequence[str] = (), *disputes: list[str]) -> str:
        blocks = {
            label: quoted(
                label,
                dated_title(item),
                quote_under_header(item),
            )
            for label, item in self._evidence.items()
        }
        for label, one in self._computations.items():
            blocks[label] = quoted(label, "Computed", str(one))
        wanted = set(only).union(*disputes) if blocks.keys() & only else blocks.keys()
        return "\n".join(block for label, block in blocks.items() if label in wanted)

    def disputes(self, among: Sequence[str] = ()) -> list[list[str]]:
        """The sides of each disagreement. Given known labels, only those that they are in."""
        found = (
            [label for label, item in self._evidence.items() if item.id in one.evidence_ids]
            for one in self._request.contradictions
        )
        used = self._evidence.keys() & among or self._evidence.keys()
        return [sides for sides in found if used & set(sides)]

    def is_background(self, labels: Sequence[str]) -> bool:
        """Whether these are all quotes that answer no part of the question."""
        quotes = [self._evidence.get(label) for label in labels]
        return bool(quotes) and all(item and not item.answers for item in quotes)

    def parts(self) -> str | None:
        lines = []
        for step in self._request.steps:
            found = [label for label, item in self._evidence.items() if step.id in item.answers]
            found += [label for label, one in self._computations.items() if step.id in one.answers]
            if found or step.round == 1:
                lines.append(f"{step.question} ({', '.join(found) or 'not found'})")
        return bullets([*lines, *map(_disagreement, self.disputes())])

    def sentence(self, written: replies.WrittenSentence) -> Sentence:
        cites = re.findall(r"\b[A-Z]?\d+\b", " ".join(written.cites).upper())
        cites = [f"E{label}" if label.isdecimal() else label for label in cites]
        return Sentence(
            text=written.text,
            kind=written.kind,
            evidence_ids=[self._evidence[one].id for one in cites if one in self._evidence],
            computation_ids=[self._computations[c].id for c in cites if c in self._computations],
        )

    def section(self, written: replies.SectionReply) -> Section:
        return Section(
            heading=written.heading,
            paragraphs=[[self.sentence(one) for one in part] for part in written.paragraphs],
            table=self._table(written.table) if written.table and written.table.rows else None,
        )

    def _table(self, written: replies.WrittenTable) -> Table:
        rows = [
            [Sentence(text=row.label, kind="connective"), *map(self.sentence, row.cells)]
            for row in written.rows
        ]
        # Models differ on whether the column of row labels has a name.
        unnamed = len(written.columns) < max(len(row) for row in rows)
        return Table(header=["", *written.columns] if unnamed else written.columns, rows=rows)
