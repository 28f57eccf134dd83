"""Whether a text has the words of one row or list item, and the figure of another.

Not for sentences: a free paraphrase of one too often shares a word with the next.
"""

import re

from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.lists import is_item
from core.evidence.overlap import SHARED_START_LETTERS
from core.graph.stock import Stock
from core.graph.topics import Terms, TopicLine, term_set

_RATES = term_set("per hour day daily night week month year annual")
_LEAVES_OUT = re.compile(r"(?i)\b(?:without|no[nt]?|(?:in|ex)clud\w+|except|before|after)\b")
_SHORTEST_ROOT = 4


def reads_as_a_neighbour(stock: Stock, figure: Figure, clause: str, line: TopicLine) -> bool:
    """As "the garage roof is £900" does, of "Main roof: £900" beside "Garage roof: £200"."""
    if not _is_listed(line) or _LEAVES_OUT.search(clause):
        return False
    said, own = _words(clause) - line.page_owner, _words(line.text)
    return any(
        # "Sales" is not yet the "Cost of sales", nor "profit" the "Gross profit".
        (theirs := _words(other.text) - own - line.above - line.wording - _RATES)
        and _held(theirs, said) == theirs
        and not _held(said, own - _words(other.text) - other.above)
        for other in _neighbours(stock, figure, line)
    )


def _neighbours(stock: Stock, figure: Figure, line: TopicLine) -> list[TopicLine]:
    """Those of its passage with a figure in the same unit, and none that the text gives."""
    passage = next(lines for lines in stock.lines.values() if any(one is line for one in lines))
    stated = find_figures(figure.found_in)
    units = {_unit(one) for one in line.readings if figure.follows_from(one)}
    return [
        other
        for other in filter(_is_listed, passage)
        if units.intersection(map(_unit, other.readings)) and not any(map(other.gives, stated))
    ]


def _unit(figure: Figure) -> tuple[object, ...]:
    return figure.measure, figure.unit_size, figure.is_year


def _is_listed(line: TopicLine) -> bool:
    return "\n" not in line.text and (line.text.startswith("|") or is_item(line.text))


def _words(text: str) -> Terms:
    """A year may be what tells two lines apart."""
    return term_set(without_figures(text, (one for one in find_figures(text) if not one.is_year)))


def _held(said: Terms, quoted: Terms) -> Terms:
    """ "Children" is in "Child", and "repointing" in "repoint"."""
    return Terms(one for one in said if any(_share_a_root(one, other) for other in quoted))


def _share_a_root(one: str, other: str) -> bool:
    short, long = sorted([one, other], key=len)
    is_a_root = len(short) >= _SHORTEST_ROOT and short.isalpha()
    return one == other or (is_a_root and long.startswith(short[:SHARED_START_LETTERS]))
