"""Rebuilding a draft from the sentences that passed, so that it still reads well."""

from collections.abc import Iterator, Sequence

from core.evidence.quoting import final_steps, quote_draft
from core.graph.citations import Cited
from core.graph.labels import Labeller, safe_labels
from core.graph.links import mend_links, remove_broken_lists
from core.graph.open_cells import owns_up_to_a_gap
from core.graph.prose import Line
from core.graph.rivals import of_a_rival
from core.graph.short_answers import confirmed
from core.graph.state import UNCHECKED, CheckedDraft, State
from core.graph.stock import Stock
from core.graph.strays import remove_misread, remove_strays
from core.records.answer import Claim, Draft, Section, Sentence, Table
from core.records.roles import Verdict

EMPTY_CELL = Sentence(text="—", kind="connective")

Placed = tuple[Sentence, str, str]
"""A sentence to verify, with its row and column if it is a table cell."""


def placed_sentences(draft: Draft) -> Iterator[Placed]:
    return (one for _, blocks in placed_blocks(draft) for block in blocks for one in block)


def placed_blocks(draft: Draft) -> Iterator[tuple[str, list[list[Placed]]]]:
    """The summary and each section: its heading, then its paragraphs and its table's rows."""
    yield "", [[(one, "", "") for one in draft.summary]]
    for section in draft.sections:
        blocks = [[(one, "", "") for one in paragraph] for paragraph in section.paragraphs]
        if table := section.table:
            for row in table.rows:
                cells = zip(table.header[1:], row[1:], strict=False)
                blocks.append([(cell, row[0].text, column) for column, cell in cells])
        yield section.heading, blocks


def edit_draft(state: State, stock: Stock, judged: Sequence[tuple[Cited, Verdict]]) -> CheckedDraft:
    """`judged` is in the order of `placed_sentences`."""
    draft = state.draft
    lines = [Line(*pair) for pair in judged]
    remaining = iter(lines)
    summary = [one for part in _edit_prose([draft.summary], remaining, "", stock) for one in part]
    labeller = Labeller(state, stock, [item for one, _ in judged for item in one.evidence])
    sections = list(_edit_sections(draft.sections, remaining, labeller, stock))
    claims = [
        Claim(**(dict(one.cited.sentence) | {"text": one.cited.statement} | dict(one.verdict)))
        for one in lines
        if one.text and not one.is_link and not _is_open_cell(one)
    ]
    kept = [claim for claim in claims if claim.supported]
    opening = [one for one in lines[: len(draft.summary)] if not one.is_link]
    lost_main_answer = bool(draft.summary) and not (opening and opening[0].stays)

    # A sentence that needed mending was written as an aside to the answer, and is not one.
    rest = [one.cited for one in opening if one.stays and not one.is_mended]
    if lost_main_answer and not _answers_a_final_part(rest, state):
        # The writer got it wrong, but the reader's quote may still say what is true.
        quotes = quote_draft(state.plan.steps, state.research_data, state.computations)
        cited = {one for sentence in summary for one in sentence.evidence_ids}
        quoted = [
            one
            for one in quotes.summary
            if one.computation_ids or not cited.issuperset(one.evidence_ids)
        ]
        summary = quoted + summary
        # With no answer, or with no checker for the rest, it still says what it did find.
        is_unchecked = any(one.verdict.reason == UNCHECKED for one in lines)
        if not sections and (not summary or (is_unchecked and state.settings.length != "brief")):
            sections = [Section(paragraphs=one.paragraphs) for one in quotes.sections]
            quoted += [one for section in sections for part in section.paragraphs for one in part]
        reason = "It is taken from the evidence in place of a claim that was removed."
        kept = [Claim(**dict(one), supported=True, reason=reason) for one in quoted] + kept
    edited = Draft(
        summary=summary,
        sections=sections,
        short_answer=None if lost_main_answer else confirmed(draft.short_answer, summary),
        labels=safe_labels(draft.labels),
    )
    return CheckedDraft(
        draft=edited,
        claims=kept,
        removed_claims=[claim for claim in claims if not claim.supported],
        lost_main_answer=lost_main_answer,
    )


def _answers_a_final_part(sentences: Sequence[Cited], state: State) -> bool:
    ends = {step.id for step in final_steps(state.plan.steps)}
    answers = [item.answers for one in sentences for item in one.evidence]
    answers += [item.answers for one in sentences for item in one.computations]
    return any(map(ends.intersection, answers))


def _is_open_cell(line: Line) -> bool:
    """A "not stated" may cite the quote that does not state it, and so fail, but claims nothing."""
    return bool(line.cited.row) and not line.stays and owns_up_to_a_gap(line.text)


def _edit_prose(
    written: list[list[Sentence]], remaining: Iterator[Line], heading: str, stock: Stock
) -> list[list[Sentence]]:
    paragraphs = [[next(remaining) for _ in one] for one in written]
    remove_misread(paragraphs, heading, stock)
    remove_broken_lists(paragraphs)
    remove_strays(paragraphs)
    mend_links(paragraphs)
    kept = ([line.cited.sentence for line in one if line.stays] for one in paragraphs)
    return [paragraph for paragraph in kept if paragraph]


def _edit_sections(
    written: Sequence[Section], remaining: Iterator[Line], labeller: Labeller, stock: Stock
) -> Iterator[Section]:
    above = ""
    for section in written:
        paragraphs = _edit_prose(section.paragraphs, remaining, section.heading, stock)
        cells_left = (_under(section.heading, cell, stock) for cell in remaining)
        table = _edit_table(section.table, cells_left, labeller) if section.table else None
        if not (paragraphs or table):
            continue
        below = [one for part in [*paragraphs, *(table.rows if table else [])] for one in part]
        heading = labeller.heading(section.heading, below)
        if section.heading and not heading and above:
            # With none, it would be read as more on the subject of the section before.
            stand_in = labeller.stand_in(below)
            heading = "" if stand_in == above else stand_in
        above = heading or above
        yield Section(heading=heading, paragraphs=paragraphs, table=table)


def _under(heading: str, cell: Line, stock: Stock) -> Line:
    """A table of one thing's features names that thing only in its heading."""
    one = cell.cited
    about = [one.statement.removesuffix(cell.text), heading]
    if cell.stays and (veto := of_a_rival(stock, cell.text, about, one.evidence, one.computations)):
        cell.remove(veto)
    return cell


def _edit_table(table: Table, remaining: Iterator[Line], labeller: Labeller) -> Table | None:
    rows = []
    for row in table.rows:
        lines = [next(remaining) for _ in row[1 : len(table.header)]]
        cells = [line.cited.sentence if line.stays else EMPTY_CELL for line in lines]
        if _says_something(cells) or labeller.is_asked_and_unlisted(row[0].text):
            padding = [EMPTY_CELL] * (len(table.header) - 1 - len(cells))
            name = Sentence(text=labeller.label(row[0].text, cells), kind="connective")
            rows.append([name, *cells, *padding])
    cells = [cell for row in rows for cell in row]
    header = [labeller.label(text, cells) for text in table.header]
    return Table(header=header, rows=rows) if _says_something(cells) else None


def _says_something(cells: Sequence[Sentence]) -> bool:
    return any(cell.kind != "connective" for cell in cells)
