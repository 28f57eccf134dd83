"""Telling a reader which passages of the user's files are of the firm or the year asked about."""

from collections import Counter
from collections.abc import Iterator, Sequence

from core.evidence.figures import find_figures, years_in
from core.evidence.file_lines import FileLine
from core.evidence.names import MONTHS, Mentions, find_names
from core.evidence.shelf import Shelf, WholeFile, title_with
from core.evidence.tables import table_header
from core.evidence.text import keywords
from core.graph.page_owners import rivals_in
from core.records.evidence import Passage


def titled_for(question: str, passages: Sequence[Passage], whole_file: WholeFile) -> list[Passage]:
    """A table keeps its title, by which its pieces are known."""
    names = find_names(question, known=())
    names = [one for one in names if keywords(one) and one.lower() not in MONTHS]
    if not (names or years_in(question)):
        return list(passages)
    shelf = Shelf(whole_file, ((one, one.text) for one in passages), rivals_in(question, ()))

    def said_of(passage: Passage) -> Iterator[str]:
        if table_header(passage.text) or not (lines := _telling_lines(passage, shelf)):
            return
        title = Mentions(passage.title)
        for name in names:
            if not title.holds(name) and all(shelf.line_naming(name, x, question) for x in lines):
                yield name
        if years_in(question) and not years_in(passage.title):
            yield from _period(lines, shelf)

    return [one.model_copy(update={"title": title_with(one, said_of(one))}) for one in passages]


def _telling_lines(passage: Passage, shelf: Shelf) -> list[FileLine]:
    """Those with an amount, or else its last."""
    prose = [one for one in shelf.lines_in(passage, passage.text) if not one.stands_alone]
    with_amounts = (
        line
        for line in prose
        if any(not (one.is_year or one.may_count_a_list) for one in find_figures(line.text))
    )
    return list(with_amounts) or prose[-1:]


def _period(lines: Sequence[FileLine], shelf: Shelf) -> list[str]:
    """The one of most lines, if no line is of another."""
    periods = Counter(found[0] for found in map(shelf.period_of, lines) if found)
    return list(periods) if len(periods) == 1 and 2 * periods.total() > len(lines) else []
