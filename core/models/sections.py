"""Writing a report's sections, each in a call of its own."""

from concurrent.futures import Future
from dataclasses import dataclass
from itertools import zip_longest

from langchain_core.runnables.config import ContextThreadPoolExecutor

from core.errors import BudgetExhaustedError, UnreadableReplyError
from core.evidence.language import foreign_language
from core.models import replies
from core.models.chat import Chat
from core.models.material import Material, disagreement
from core.models.owed_sections import TABLE, chooses, has_a_table, owed_sections
from core.models.prompting import bullets
from core.models.replies import OutlinedSection, SectionReply
from core.models.spare_sections import spare_sections
from core.records.roles import WriteRequest
from core.replay import once

# The answer comes first, and a long summary must not crowd a section's evidence out of the context.
_MOST_SUMMARY_SENTENCES = 5
# Two to check a report's claims, and one to judge it.
_CALLS_AFTER_WRITING = 3
_SETBACKS = (BudgetExhaustedError, UnreadableReplyError)

_Attempt = tuple[OutlinedSection, SectionReply | None]


@dataclass(frozen=True)
class SectionWriter:
    chat: Chat
    request: WriteRequest
    material: Material
    summary: list[replies.WrittenSentence]

    def write(
        self, outline: list[OutlinedSection], most: int
    ) -> tuple[list[SectionReply], list[str]]:
        """The sections, and the headings of those that were needed and lost."""
        outline = [one for at, one in enumerate(outline) if one not in outline[:at]]
        summary = " ".join(one.text for one in self.summary)
        spare = spare_sections(outline, self.material, self.request.question, summary)
        # With no evidence left over for them, they could only be written from memory.
        if self.material.labels <= {label for one in outline for label in one.uses}:
            outline = [one for one in outline if one not in spare]
        futures = self._send(outline[:most], outline[:most])
        # One lost section leaves a gap; losing them all is a failed draft.
        if futures and all(isinstance(one.exception(), _SETBACKS) for one in futures):
            futures[0].result()
        attempts = _paired(outline, futures)
        written = [section for _, section in attempts if section]
        if written and (owed := owed_sections(self.request.question, outline, written)):
            # Counted afresh, since a section may have taken a second attempt.
            affordable = owed[: calls_to_spare(self.chat, "calls left for added sections")]
            added = _paired(owed, self._send(affordable, [*outline[:most], *affordable]))
            attempts = _with_added(attempts, added)
        lost = [
            planned.heading or planned.purpose
            for planned, section in attempts
            if not (section or planned in spare or self.material.is_background(planned.uses))
        ]
        return [section for _, section in attempts if section], lost

    def _send(
        self, sections: list[OutlinedSection], outline: list[OutlinedSection]
    ) -> list[Future[SectionReply | None]]:
        with ContextThreadPoolExecutor(len(sections) or 1) as pool:
            return [pool.submit(self._write_one, planned, outline) for planned in sections]

    def _write_one(
        self, planned: OutlinedSection, outline: list[OutlinedSection]
    ) -> SectionReply | None:
        disputes = self.material.disputes(planned.uses)
        reply = self.chat.ask(
            "section",
            replies.TableSectionReply if planned is TABLE else replies.ReportSectionReply,
            "answering",
            1800,
            question=self.request.question,
            outline=bullets(f"{one.heading}: {one.purpose}" for one in outline),
            summary=" ".join(one.text for one in self.summary[:_MOST_SUMMARY_SENTENCES]) or None,
            feedback=self.request.feedback or None,
            removals=self.material.removals(),
            disputes=bullets(map(disagreement, disputes)),
            heading=planned.heading,
            language=foreign_language(self.request.question),
            evidence=self.material.listing(planned.uses, *disputes),
        )
        has_content = any(reply.paragraphs) or has_a_table(reply)
        return reply.model_copy(update={"heading": planned.heading}) if has_content else None


def calls_to_spare(chat: Chat, moment: str) -> int:
    """The same for each `moment` when a step is gone over again after a crash."""
    calls_left: int = once(moment, lambda: chat.meter.model_calls_left("answering"), int)
    return max(calls_left - _CALLS_AFTER_WRITING, 0)


def _paired(
    sections: list[OutlinedSection], futures: list[Future[SectionReply | None]]
) -> list[_Attempt]:
    """With None for each that was lost, or never sent."""
    sent = (None if isinstance(one.exception(), _SETBACKS) else one.result() for one in futures)
    return list(zip_longest(sections, sent))


def _with_added(attempts: list[_Attempt], added: list[_Attempt]) -> list[_Attempt]:
    """The choice comes last. Prose has compared them already, so a lost table is no gap."""
    tables = [(planned, section) for planned, section in added if planned is TABLE and section]
    rest = [*attempts, *(one for one in added if one[0] is not TABLE)]
    at = len(rest) - chooses(rest[-1][0])
    return [*rest[:at], *tables, *rest[at:]]
