"""The writer, for a model that can write prose: one call, or a report section by section."""

from core.evidence.language import foreign_language
from core.models import replies
from core.models.admissions import admits_a_gap, answers_after_all
from core.models.chat import Chat
from core.models.draft_slips import tidied
from core.models.material import Material
from core.models.sections import SectionWriter, calls_to_spare
from core.records.answer import Draft, Labels, Section
from core.records.roles import WriteRequest

_MOST_SECTIONS = 7
# Room for two things, their comparison and a recommendation, however few the quotes.
_FEWEST_IN_A_REPORT = 4
_LENGTHS = {
    "brief": "One paragraph: everything goes in the summary, and there are no sections.",
    "auto": "Fit the question: a fact needs only the summary, a broad question several sections.",
    "report": "A full report, using all the relevant evidence.",
}


def write(chat: Chat, request: WriteRequest) -> Draft:
    material = Material(request)
    language = foreign_language(request.question)
    translate = language is not None
    values = {
        "question": request.question,
        "today": request.today.isoformat(),
        "parts": material.parts(),
        "feedback": request.feedback or None,
        "removals": material.removals(),
        "labels": Labels().model_dump_json() if translate else None,
        "language": language,
        "evidence": material.listing(),
    }
    spare_calls = calls_to_spare(chat, "calls left") - 1
    has_answers = any(one.answers for one in request.evidence) or request.computations
    # Asked for section after section on what was not found, a model fills them from memory.
    length = "auto" if request.length == "report" and not has_answers else request.length
    reply: replies.Opening
    lost: list[str] = []
    # A further section could only say the same things again.
    most = min(_MOST_SECTIONS, len(request.evidence) + len(request.computations))
    if length == "report" and spare_calls >= 2:
        most = min(max(most, _FEWEST_IN_A_REPORT), spare_calls)
        outline_shape = replies.TranslatedOutlineReply if translate else replies.OutlineReply
        outline_shape = replies.with_most_sections(outline_shape, most)
        reply = chat.ask("outline", outline_shape, "answering", 1500, most=str(most), **values)
        writer = SectionWriter(chat, request, material, reply.summary)
        written, lost = writer.write(reply.outline, most)
    else:
        shape = replies.TranslatedWriteReply if translate else replies.WriteReply
        shape = replies.with_most_sections(shape, max(most, 1))
        size = 1000 if length == "brief" else 3500
        reply = chat.ask("write", shape, "answering", size, length=_LENGTHS[length], **values)
        written = reply.sections

    summary = [material.sentence(one) for one in reply.summary]
    sections = [material.section(one) for one in written]
    declines = reply.evidence_answers == "none"
    is_answered = not declines or answers_after_all(summary, reply.short_answer, request)
    if not is_answered or all(admits_a_gap(one, request.evidence) for one in summary):
        # What it did find must not pass for an answer.
        summary, sections = [], [Section(paragraphs=[summary]), *sections]
    draft = Draft(
        summary=summary,
        sections=sections,
        short_answer=reply.short_answer,
        labels=reply.labels if isinstance(reply, replies.Translated) else Labels(),
    )
    draft = tidied(draft, request.evidence)
    # A heading with nothing under it is how a draft says that it lacks something that was asked.
    unwritten = [Section(heading=heading) for heading in lost]
    return draft.model_copy(update={"sections": [*draft.sections, *unwritten]})
