"""Far into a file, a quote has neither its owner's name nor its year. Other lines of the file do.

Such a line is cited beside the quote, so that the checker and the reader see what code saw.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from core.evidence.figures import find_figures, years_in
from core.evidence.file_lines import FileLine
from core.evidence.grounds import surroundings
from core.evidence.name_presence import unsupported_name
from core.evidence.names import Mentions, find_names
from core.evidence.passing_mentions import is_set_apart
from core.evidence.shelf import Shelf, WholeFile, names_asked, title_with
from core.evidence.tables import less_bulk_rows
from core.evidence.text import keywords, words
from core.graph.findings import line_as_evidence
from core.graph.stock import Stock
from core.records.evidence import Evidence

_Said = Mapping[str, FileLine]
"""Names and years, each with the line that gives it."""


class Placed(NamedTuple):
    """A claim's quotes, as they would be if their titles said what their files do."""

    stock: Stock
    evidence: list[Evidence]
    lines: list[Evidence]
    """Those that say it."""


class CitedFiles:
    def __init__(self, stock: Stock, whole_file: WholeFile) -> None:
        self._stock = stock
        quotes = ((item, item.quote) for item in stock.evidence.values())
        self._shelf = Shelf(whole_file, quotes, stock.rivals)
        self._with_background = {e.source_id for e in stock.evidence.values() if not e.answers}

    def placed(self, claim: str, cited: Sequence[Evidence]) -> Placed | None:
        """None if the files add nothing that the claim lacks."""
        said = {}
        for item, quoted in self._in_files(cited):
            periods = self._period(item, quoted).items()
            claimed = {one: line for one, line in periods if years_in(one) & years_in(claim)}
            said[item.id] = dict(self._names(item, quoted, claim)) | claimed
        return self._retitled(cited, said) if any(said.values()) else None

    def lines_read_by(self, cited: Sequence[Evidence]) -> list[Evidence]:
        """The stored lines by which one file's quotes were taken to be on what was asked."""
        if len({item.source_id for item in cited}) > 1:
            return []
        stored = self._stock.evidence
        lines = (line for item in less_bulk_rows(cited) for line in self._as_read(item).values())
        return [stored[self._id_of(line)] for line in lines]

    def titled_as_read(self, item: Evidence) -> Evidence:
        """A writer does not link a figure to the signature that is quoted beside it."""
        return item.model_copy(update={"title": title_with(item, self._as_read(item))})

    def dated(self, cited: Sequence[Evidence]) -> Placed | None:
        """With each file's year, whether or not a claim gives it."""
        said = {item.id: self._period(item, quoted) for item, quoted in self._in_files(cited)}
        return self._retitled(cited, said) if any(said.values()) else None

    def of_another_file(self, claim: str, cited: Sequence[Evidence]) -> str | None:
        """Why not, if it gives a figure from one firm's file to a firm that has its own."""
        figure = next((one for one in find_figures(claim) if one.measure), None)
        names = self._names_in(claim)
        titles = Mentions("\n\n".join(item.title for item in cited))
        if not (figure and names) or any(map(titles.holds, names)):
            return None
        homes = [self._shelf.owners(quoted) for _, quoted in self._in_files(cited)]
        if len(homes) < len(cited) or any(
            one.line_naming(n, claim) for n in names for one in homes
        ):
            return None
        hosts = [host for one in homes for host in one.own_names()]
        for name in names:
            is_absent = all(one.only_sets_apart(name) for one in homes)
            is_its_subject = is_absent and not is_set_apart(name, claim)
            if is_its_subject and self._shelf.has_another_file(name, hosts, cited):
                return f"The figure {figure.text} is from another file than the one on {name}."
        return None

    def _as_read(self, item: Evidence) -> _Said:
        """The question's names and year that a stored line gives an answering quote."""
        stock, title = self._stock, Mentions(item.title)
        is_placed = item.answers and item.source_id in self._with_background
        if not (quoted := self._shelf.line_of(item, item.quote) if is_placed else None):
            return {}
        names = (one for one in names_asked(stock.question) if not title.holds(one))
        said = {one: self._shelf.line_naming(one, quoted, stock.question) for one in names}
        said |= self._period(item, quoted) if years_in(stock.question) else {}
        return {
            one: line for one, line in said.items() if line and self._id_of(line) in stock.evidence
        }

    def _id_of(self, line: FileLine) -> str:
        return line_as_evidence(line, self._stock.round).id

    def _in_files(self, cited: Sequence[Evidence]) -> Iterator[tuple[Evidence, FileLine]]:
        for item in less_bulk_rows(cited):
            if quoted := self._shelf.line_of(item, item.quote):
                yield item, quoted

    def _period(self, item: Evidence, quoted: FileLine) -> _Said:
        found = None if years_in(item.title) else self._shelf.period_of(quoted)
        return dict([found] if found else [])

    def _names(
        self, item: Evidence, quoted: FileLine, claim: str
    ) -> Iterator[tuple[str, FileLine]]:
        around = surroundings([item])
        for name in self._names_in(claim):
            is_lacking = unsupported_name(name, around, words(name))
            if is_lacking and (line := self._shelf.line_naming(name, quoted, claim)):
                yield name, line

    def _names_in(self, claim: str) -> list[str]:
        """With and without its first word, which any sentence capitalises."""
        names = [*find_names(claim), *find_names(claim, self._stock.names)]
        return [one for one in dict.fromkeys(names) if keywords(one)]

    def _retitled(self, cited: Sequence[Evidence], said: Mapping[str, _Said]) -> Placed:
        stock = self._stock
        by_passage = {item.passage: said[item.id] for item in cited if item.id in said}

        def titled(item: Evidence) -> Evidence:
            more = said.get(item.id, by_passage.get(item.passage))
            return item.model_copy(update={"title": title_with(item, more)}) if more else item

        names = (word for found in said.values() for one in found for word in keywords(one))
        lines = dict.fromkeys(line for found in said.values() for line in found.values())
        return Placed(
            replace(
                stock,
                evidence={one.id: titled(one) for one in stock.evidence.values()},
                names=stock.names.union(filter(str.isalpha, names)),
            ),
            [titled(item) for item in cited],
            [line_as_evidence(one, stock.round) for one in lines],
        )
