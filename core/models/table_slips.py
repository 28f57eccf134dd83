"""Mending the form of a written table. Off by one column, every cell is a false claim."""

from collections.abc import Sequence

from core.evidence.figures import find_figures
from core.evidence.label_units import with_unit
from core.evidence.tables import cells_of, table_header
from core.evidence.text import terms, words
from core.records.answer import Section, Sentence, Table
from core.records.evidence import Evidence


def lined_up(columns: list[str], rows: list[list[Sentence]], evidence: Sequence[Evidence]) -> Table:
    """Each row starts with its label. Models differ on whether that column has a name."""
    width = max(map(len, rows))
    if width <= len(columns):
        return Table(header=columns, rows=rows)
    if all(len(row) > 1 and words(row[0].text) == words(row[1].text) for row in rows):
        return Table(header=columns, rows=[[row[0], *row[2:]] for row in rows])
    unnamed = Table(header=["", *columns], rows=rows)
    # The last cell may be there only to make up the number.
    padded = Table(header=columns, rows=[row[: len(columns)] for row in rows])
    if any(words(cell.text) for row in rows for cell in row[len(columns) :]):
        return max(unnamed, padded, key=lambda table: _cells_in_their_unit(table, evidence))
    return max(padded, unnamed, key=lambda table: _fit(table, evidence))


def _cells_in_their_unit(table: Table, evidence: Sequence[Evidence]) -> int:
    """How many bare numbers their quotes give in the unit of the column that they are under."""
    quotes = {item.id: item.quote for item in evidence}
    return sum(
        (figure.measure, figure.value) == (quoted.measure, quoted.value)
        for row in table.rows
        for column, cell in zip(table.header, row, strict=False)
        if (amount := with_unit(cell.text, column)) != cell.text
        for figure in find_figures(amount)
        for cited in cell.evidence_ids
        for quoted in find_figures(quotes[cited])
    )


def _fit(table: Table, evidence: Sequence[Evidence]) -> int:
    """How many words of the columns' names are in the quotes that their cells cite."""
    quotes = {item.id: set(terms(item.quote)) for item in evidence}
    return sum(
        len(set(terms(column)) & quotes[cited])
        for row in table.rows
        for column, cell in zip(table.header, row, strict=False)
        for cited in cell.evidence_ids
    )


def with_typed_table(section: Section) -> Section:
    """A table typed as Markdown in place of a sentence would be shown as a line of bars."""
    items = (one for paragraph in section.paragraphs for one in paragraph)
    typed = next((one for one in items if _is_a_table(one.text)), None)
    if typed is None:
        return section
    header, _, *lines = map(cells_of, typed.text.strip().splitlines())
    rows = [
        [
            Sentence(text=label, kind="connective"),
            *(typed.model_copy(update={"text": cell}) for cell in cells),
        ]
        for label, *cells in lines
    ]
    paragraphs = ([one for one in part if one is not typed] for part in section.paragraphs)
    return Section(
        heading=section.heading,
        paragraphs=list(filter(None, paragraphs)),
        table=section.table or Table(header=header, rows=rows),
    )


def _is_a_table(text: str) -> bool:
    lines = text.strip().splitlines()
    is_all_rows = all(line.lstrip().startswith("|") for line in lines)
    return is_all_rows and len(lines) > 2 and bool(table_header("\n".join(lines[:2])))
