"""What a writer is shown, and the way back from its reply to stored evidence."""

import re
from collections.abc import Sequence

from core.evidence.marks import LABELS_IN_BRACKETS, is_quoted
from core.models import replies
from core.models.prompting import bullets, quoted, quoted_evidence, with_name_quoted
from core.models.table_slips import lined_up, with_typed_table
from core.records.answer import Section, Sentence, Table
from core.records.retries import RewriteRequest
from core.records.roles import WriteRequest


def disagreement(sides: list[str]) -> str:
    return f"These disagree: {', '.join(sides)}"


class Material:
    """The request's evidence, under short labels."""

    def __init__(self, request: WriteRequest) -> None:
        self._request = request
        self._evidence = {f"E{n}": item for n, item in enumerate(request.evidence, 1)}
        self._computations = {f"C{n}": one for n, one in enumerate(request.computations, 1)}
        self.labels = {*self._evidence, *self._computations}

    def listing(self, only: Sequence[str] = (), *disputes: list[str]) -> str:
        blocks = {label: quoted_evidence(label, item) for label, item in self._evidence.items()}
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
                labels = ", ".join(found) or "not found"
                lines.append(f"{with_name_quoted(step.question)} ({labels})")
        return bullets([*lines, *map(disagreement, self.disputes())])

    def removals(self) -> str | None:
        request = self._request
        lines = bullets(request.removals) if isinstance(request, RewriteRequest) else None
        return lines and quoted("removed", "Removed from earlier drafts", lines)

    def sentence(self, written: replies.WrittenSentence) -> Sentence:
        given = written.cites or self._labels_in(written.text)
        cites = re.findall(r"\b[A-Z]?\d+\b", " ".join(given).upper())
        cites = [f"E{label}" if label.isdecimal() else label for label in cites]
        return Sentence(
            text=written.text,
            kind=written.kind,
            evidence_ids=[self._evidence[one].id for one in cites if one in self._evidence],
            computation_ids=[self._computations[c].id for c in cites if c in self._computations],
        )

    def section(self, written: replies.SectionReply) -> Section:
        section = Section(
            heading=written.heading,
            paragraphs=[[self.sentence(one) for one in part] for part in written.paragraphs],
            table=self._table(written.table) if written.table else None,
        )
        return with_typed_table(section)

    def _labels_in(self, text: str) -> list[str]:
        quotes = " ".join(item.quote for item in self._request.evidence)
        return [one for one in re.findall(LABELS_IN_BRACKETS, text) if not is_quoted(one, quotes)]

    def _table(self, written: replies.WrittenTable) -> Table | None:
        # With nothing to tabulate, a model may copy the names of a row's fields for its columns.
        is_a_copy = [one.lower() for one in written.columns] == [*replies.WrittenRow.model_fields]
        if not written.rows or (is_a_copy and any(one.cells[1:] for one in written.rows)):
            return None
        rows = [
            [Sentence(text=row.label, kind="connective"), *map(self.sentence, row.cells)]
            for row in written.rows
        ]
        return lined_up(written.columns, rows, self._request.evidence)
