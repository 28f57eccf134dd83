"""Code's half of verification: each sentence is tied to stored quotes that do not contradict it."""

from dataclasses import dataclass, replace
from itertools import permutations

from core.evidence.grounds import surroundings
from core.evidence.language import guess_language
from core.evidence.marks import without_references
from core.evidence.overlap import holds_phrase
from core.evidence.presence import unsupported_figure
from core.evidence.result_scales import as_they_read
from core.evidence.shelf import WholeFile
from core.graph.cited_files import CitedFiles, Placed
from core.graph.open_cells import owns_up_to_a_gap
from core.graph.recitation import better_quotes, supporting_quotes
from core.graph.rivals import of_a_rival
from core.graph.state import State
from core.graph.stock import Stock
from core.graph.uncited import (
    lines_behind_a_sum,
    other_lines_used,
    other_side,
    sums_used,
)
from core.graph.vetoes import (
    UNCITED,
    find_veto,
    holds_a_fact_to_the_question,
    states_a_fact,
    too_wordy,
)
from core.graph.year_headings import misdates_an_amount
from core.records.answer import Kind, Sentence
from core.records.evidence import Computation, Evidence


@dataclass(frozen=True)
class Cited:
    sentence: Sentence
    statement: str
    """The sentence, or a table cell together with its row and column."""
    evidence: list[Evidence]
    computations: list[Computation]
    veto: str | None = None
    reattached: bool = False
    row: str = ""
    placed: Placed | None = None
    """If it needed its files' own lines: how the checks on whose a figure is are to see it."""


def cell_statement(row: str, column: str, cell: str) -> str:
    return f"{row}, {column}: {cell}"


def _less_repeats(evidence: list[Evidence]) -> list[Evidence]:
    """Two readings may quote a paragraph and one of its sentences, which is one citation."""
    prose = [item for item in evidence if not item.quote.startswith("|")]  # Rows come in thousands.
    within = {
        one.id
        for one, other in permutations(prose, 2)
        if (one.source_id, one.passage) == (other.source_id, other.passage)
        and one.quote in other.quote
    }
    return [item for item in evidence if item.id not in within]


class Citer:
    def __init__(self, state: State, whole_file: WholeFile = lambda name: []) -> None:
        self.stock = Stock.of(state)
        self._files = CitedFiles(self.stock, whole_file)

    def cite(self, sentence: Sentence, row: str = "", column: str = "") -> Cited:
        cited = self._as_written(sentence, row, column)
        sums, quotes = self._forgotten(cited, sentence.kind) if cited.veto else ([], [])
        if not (sums or quotes):
            return cited
        meant = {
            "computation_ids": [*sentence.computation_ids, *sums],
            "evidence_ids": [*sentence.evidence_ids, *quotes],
        }
        mended = self._as_written(sentence.model_copy(update=meant), row, column)
        return cited if mended.veto else replace(mended, reattached=True)

    def _forgotten(self, cited: Cited, kind: Kind) -> tuple[list[str], list[str]]:
        """The ids of the sums and the quotes that its writer drew on and did not cite."""
        stock, text, evidence = self.stock, cited.sentence.text, cited.evidence
        if cited.computations:
            return [], lines_behind_a_sum(stock, text, evidence, cited.computations)
        quotes = []
        if kind == "inference":
            quotes = other_lines_used(stock, text, cited.statement, evidence)
            quotes += other_side(stock, cited.statement, evidence)
        return sums_used(stock, text, cited.statement, cited.row), quotes

    def label(self, text: str) -> str:
        """Words that cite nothing, or nothing if they bring in a figure of their own."""
        text = without_references(text, self.stock.question)
        is_wrong = unsupported_figure(text, self.stock.everything) or of_a_rival(self.stock, text)
        return "" if is_wrong else text

    def _as_written(self, sentence: Sentence, row: str, column: str) -> Cited:
        stock = self.stock
        sums = [stock.computations[i] for i in sentence.computation_ids if i in stock.computations]
        ids = [*sentence.evidence_ids, *(i for one in sums for i in one.evidence_ids)]
        evidence = [stock.evidence[i] for i in dict.fromkeys(ids) if i in stock.evidence]
        quotes = " ".join(item.quote for item in evidence)
        text = without_references(sentence.text, quotes, surroundings(evidence))
        statement = cell_statement(row, column, text) if row or column else text
        kind = "computed" if sums and sentence.kind != "inference" else sentence.kind
        if row or column:
            if not text.strip("-–— ") or (not evidence and self._has_no_quote(text, statement)):
                return self._blanked(text, statement, row)
            kind = "fact" if kind == "connective" else kind
        if kind == "connective" and not states_a_fact(stock, text):
            return Cited(Sentence(text=text, kind=kind), statement, [], [], too_wordy(stock, text))
        if kind == "connective" or (kind == "computed" and not sums):
            kind = "fact"

        if kind == "fact" and holds_a_fact_to_the_question(stock, text, statement, evidence):
            kind = "inference"

        sums = as_they_read(sums, evidence, statement)
        written = Sentence(text=text, kind=kind, computation_ids=[one.id for one in sums])
        cited = self._checked(Cited(written, statement, evidence, sums, row=row))
        shown = [*cited.evidence, *self._files.lines_read_by(cited.evidence)]
        ids = [item.id for item in _less_repeats(list({one.id: one for one in shown}.values()))]
        return replace(cited, sentence=written.model_copy(update={"evidence_ids": ids}))

    def _checked(self, cited: Cited) -> Cited:
        """With a veto, or with other quotes if those lift it."""
        kind, text, statement = cited.sentence.kind, cited.sentence.text, cited.statement
        stock, sums, labels = self.stock, cited.computations, statement.removesuffix(text)
        if veto := find_veto(stock, kind, text, statement, cited.evidence, sums):
            better = better_quotes(stock, kind, text, statement, cited.evidence, sums)
            dated = self._files.dated(better)
            if not better or (dated and misdates_an_amount(dated.stock, statement, dated.evidence)):
                return self._with_its_files(cited) or replace(cited, veto=veto)
            cited = replace(cited, evidence=better, reattached=True)
        veto = of_a_rival(stock, text, [labels], cited.evidence, sums)
        if not (veto or sums):
            veto = self._files.of_another_file(statement, cited.evidence)
        return replace(cited, veto=veto)

    def _with_its_files(self, cited: Cited) -> Cited | None:
        """With the lines of its files that have its name or year, if that is all it lacks."""
        kind, text, statement = cited.sentence.kind, cited.sentence.text, cited.statement
        if not (placed := self._files.placed(statement, cited.evidence)):
            return None
        stock, evidence, sums = placed.stock, placed.evidence, cited.computations
        if (
            find_veto(stock, kind, text, statement, evidence, sums)
            or of_a_rival(stock, text, [statement.removesuffix(text)], evidence, sums)
            or misdates_an_amount(stock, statement, evidence)
        ):
            return None
        quotes = {one.id: one for one in [*placed.lines, *cited.evidence]}
        ids = dict.fromkeys(one.id for one in [*cited.evidence, *placed.lines])
        return replace(cited, evidence=[quotes[i] for i in ids], reattached=True, placed=placed)

    def _blanked(self, cell: str, statement: str, row: str) -> Cited:
        """Owning up to a gap is no false claim. A language that code cannot read may do so."""
        if owns_up_to_a_gap(cell) or guess_language(cell, self.stock.question) == "other":
            return Cited(Sentence(text="", kind="connective"), statement, [], [])
        return Cited(Sentence(text=cell), statement, [], [], UNCITED, row=row)

    def _has_no_quote(self, cell: str, statement: str) -> bool:
        """Of an uncited cell. One with a figure of its own is left to the checks on figures."""
        if unsupported_figure(cell, f"{statement.removesuffix(cell)}\n\n{self.stock.question}"):
            return False
        # Unless the writer only forgot the citation.
        found = supporting_quotes(self.stock, cell, statement)
        return not any(holds_phrase(item.quote, cell) for item in found)
