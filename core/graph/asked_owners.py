"""Telling a reader which passages of the user's files are of the firm or the year asked about.

It is told in a passage's title. What is stored is the old title, and the line that code went by.
"""

from collections.abc import Iterator, Sequence

from core.evidence.figures import find_figures, years_in
from core.evidence.file_lines import FileLine
from core.evidence.names import Mentions
from core.evidence.shelf import Shelf, WholeFile, names_asked, title_with
from core.evidence.tables import table_header
from core.graph.assignment import Report
from core.graph.findings import line_as_evidence
from core.graph.notes import merge_evidence
from core.graph.page_owners import rivals_in
from core.records.evidence import Passage


class AskedOwners:
    def __init__(self, question: str, passages: Sequence[Passage], whole_file: WholeFile) -> None:
        self._question = question
        self._passages = passages
        self._names = names_asked(question)
        at_hand = ((one, one.text) for one in passages)
        self._shelf = Shelf(whole_file, at_hand, rivals_in(question, ()))
        self._said = {one.id: dict(self._said_of(one)) for one in passages}

    def titled(self, passages: Sequence[Passage]) -> list[Passage]:
        return [
            one.model_copy(update={"title": title_with(one, self._said[one.id])})
            for one in passages
        ]

    def belonging_to(self, sub_question: str, passages: Sequence[Passage]) -> list[Passage]:
        """Those of a firm that it names. A search for the name finds only the letterhead."""
        asked = Mentions(sub_question)
        names = [one for one in self._names if asked.holds(one)]
        return [
            one
            for one in self.titled(passages)
            if not table_header(one.text) and any(map(Mentions(one.title).holds, names))
        ]

    def untitle(self, report: Report, round: int) -> None:
        """Gives what was read its own titles back, and what was found the lines it rests on."""
        own = {one.id: one for one in self._passages if self._said[one.id]}
        report.passages = [own.get(one.id, one) for one in report.passages]
        by_text = {(one.source_id, one.text): one for one in own.values()}
        quotes, lines = [], list[FileLine]()
        for item in report.findings.evidence:
            passage = by_text.get((item.source_id, item.passage))
            quotes.append(item.model_copy(update={"title": passage.title}) if passage else item)
            if passage and item.answers:
                lines += self._said[passage.id].values()
        background = (line_as_evidence(one, round) for one in lines)
        report.findings.evidence = merge_evidence(quotes, background)

    def _said_of(self, passage: Passage) -> Iterator[tuple[str, FileLine]]:
        """Nothing of a table, whose pieces are known by their title."""
        asks_a_year = bool(years_in(self._question))
        if not (self._names or asks_a_year) or table_header(passage.text):
            return
        quotable, title = self._telling_lines(passage), Mentions(passage.title)
        for name in (one for one in self._names if quotable and not title.holds(one)):
            lines = (self._shelf.line_naming(name, one, self._question) for one in quotable)
            if (first := next(lines)) and all(lines):
                yield name, first
        if asks_a_year and not years_in(passage.title):
            found = list(filter(None, map(self._shelf.period_of, quotable)))
            if len(dict(found)) == 1 and 2 * len(found) > len(quotable):
                yield found[0]

    def _telling_lines(self, passage: Passage) -> list[FileLine]:
        """Those with an amount, or else its last."""
        lines = self._shelf.lines_in(passage, passage.text)
        prose = [one for one in lines if not one.stands_alone]
        with_amounts = (
            line
            for line in prose
            if any(not (one.is_year or one.spelled) for one in find_figures(line.text))
        )
        return list(with_amounts) or prose[-1:]
