"""A draft with blanks for its figures, and the passages to fill them from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from core.evidence.figures import find_figures, with_ellipses
from core.evidence.text import estimate_tokens
from core.graph.blanks import Blank, with_blanks
from core.graph.citations import Cited
from core.graph.editing import placed_blocks
from core.graph.hidden_figures import blanks_in
from core.graph.stock import Stock
from core.graph.strays import subjects_of
from core.records.answer import Draft
from core.records.blanks import FillRequest
from core.records.evidence import Hit
from core.records.roles import Verdict

_MOST_BLANKS_PER_CALL = 24
# The rest is for the draft, and for passages that it does not cite.
_SHARE_FOR_CITED = 0.7


@dataclass(frozen=True)
class Gapped:
    """A sentence or a cell."""

    at: int
    """Its place among those that were judged."""
    cited: Cited
    heading: str
    about: Sequence[str]
    blanks: Sequence[Blank]


@dataclass(frozen=True)
class _Block:
    """A paragraph, or a table's row."""

    heading: str
    lead_in: str
    """The paragraph before, if this one opens with no subject of its own."""
    sentences: Sequence[Gapped]


@dataclass(frozen=True)
class Batch:
    """As much of the draft as one call is shown."""

    blocks: list[_Block]

    @property
    def blanks(self) -> list[tuple[Gapped, Blank]]:
        """In the order of their numbers."""
        sentences = (one for block in self.blocks for one in block.sentences)
        return [(one, blank) for one in sentences for blank in one.blanks]

    @property
    def _cited(self) -> set[tuple[str, str]]:
        return {(item.title, item.passage) for one, _ in self.blanks for item in one.cited.evidence}

    def fits(self, room: int) -> bool:
        size = sum(estimate_tokens(" ".join(key)) for key in self._cited)
        return len(self.blanks) <= _MOST_BLANKS_PER_CALL and size <= room * _SHARE_FOR_CITED

    def request(self, stock: Stock, room: int) -> FillRequest | None:
        """None if the cited passages do not fit."""
        text, question = self._text(), self._hiding(stock.question)
        if not (passages := self._passages(stock, room - estimate_tokens(text + question))):
            return None
        return FillRequest(passages=passages, question=question, text=text, blanks=len(self.blanks))

    def _hiding(self, text: str) -> str:
        """Less any figure that belongs in a blank."""
        hidden = {figure.value for _, blank in self.blanks for figure in blank.figures}
        return with_ellipses(text, (one for one in find_figures(text) if one.value in hidden))

    def _text(self) -> str:
        parts, number, heading, last = [], 1, "", ""
        for block in self.blocks:
            if block.heading != heading:
                parts.append(f"## {self._hiding(block.heading) or 'More'}")
            if block.lead_in not in ("", last):
                parts.append(self._hiding(block.lead_in))
            last = " ".join(one.cited.sentence.text for one in block.sentences)
            heading, lines = block.heading, []
            for one in block.sentences:
                text = one.cited.sentence.text
                labels = one.cited.statement.removesuffix(text)
                lines.append(labels + with_blanks(text, one.blanks, number))
                number += len(one.blanks)
            parts.append(("\n" if block.sentences[0].cited.row else " ").join(lines))
        return "\n\n".join(parts)

    def _passages(self, stock: Stock, room: int) -> list[Hit]:
        """The cited ones and others with such figures, in an order that does not tell which."""
        figures = [figure for _, blank in self.blanks for figure in blank.figures]
        shown = self._cited & stock.lines.keys()
        room -= sum(estimate_tokens(" ".join(key)) for key in shown)
        if room < 0:
            return []
        for key, lines in stock.lines.items():
            size = estimate_tokens(" ".join(key))
            theirs = (one for line in lines for one in line.readings)
            is_alike = any(one.same_kind(figure) for one in theirs for figure in figures)
            if is_alike and key not in shown and size <= room:
                shown.add(key)
                room -= size
        pages = {(item.title, item.passage): item for item in stock.evidence.values()}
        return [
            Hit(source_id=one.source_id, title=one.title, published=one.published, text=one.passage)
            for key, one in pages.items()
            if key in shown
        ]


def gapped_batches(
    draft: Draft, judged: Sequence[tuple[Cited, Verdict]], stock: Stock, room: int
) -> list[Batch]:
    """Of what was approved. `judged` is in the order of `placed_sentences`."""
    batches: list[Batch] = []
    for block in _blocks(draft, judged, stock):
        if not any(one.blanks for one in block.sentences):
            continue
        if not batches or not Batch([*batches[-1].blocks, block]).fits(room):
            batches.append(Batch([]))
        batches[-1].blocks.append(block)
    return batches


def _blocks(
    draft: Draft, judged: Sequence[tuple[Cited, Verdict]], stock: Stock
) -> Iterator[_Block]:
    remaining = enumerate(judged)
    for heading, placed in placed_blocks(draft):
        kept = [
            {at: one for at, (one, verdict) in islice(remaining, len(block)) if verdict.supported}
            for block in placed
        ]
        subjects = subjects_of((one for block in kept for one in block.values()), heading, stock)
        lead_in = ""
        for block in filter(None, kept):
            sentences = []
            for at, one in block.items():
                about = next(subjects)
                sentences.append(Gapped(at, one, heading, about, blanks_in(one, about, stock)))
            goes_on = sentences[0].about and not sentences[0].cited.row
            yield _Block(heading, lead_in if goes_on else "", sentences)
            lead_in = " ".join(one.sentence.text for one in block.values())
