"""Which of a sentence's figures the passages leave room to mix up with another."""

import re
from collections.abc import Sequence

from core.evidence.askers_figures import without_askers_figures
from core.evidence.dates import DATE, date_around, date_parts
from core.evidence.figures import Figure, find_figures
from core.evidence.lists import LIST_NUMBER
from core.evidence.numerals import ORDINAL_ENDINGS
from core.evidence.overlap import is_whole_quote
from core.evidence.results import without_results
from core.evidence.times_of_day import sure_times, time_at
from core.graph.blanks import Blank
from core.graph.citations import Cited
from core.graph.stock import Stock
from core.graph.suspects import Claimed, is_likely_anothers, may_be_anothers
from core.graph.topics import Terms, numbered_names, term_set

_NEW_CLAUSE = re.compile(r";|, (?:and|but|while|whereas) ")
_NEXT_WORD = re.compile(r"[ -](\w+)")


def blanks_in(one: Cited, about: Sequence[str], stock: Stock) -> list[Blank]:
    """For all of its figures or none, since one that is shown would hint at the others."""
    if is_whole_quote(one.statement, one.evidence):
        return []
    figures = _worth_hiding(one, stock)
    if not any(_may_be_mixed_up(Claimed(figure, about, one.evidence), stock) for figure in figures):
        return []
    blanks: dict[tuple[int, int], list[Figure]] = {}
    for figure in figures:
        blanks.setdefault(_span(figure), []).append(figure)
    passages = [item.passage for item in one.evidence]
    return [Blank(*span, parts, passages) for span, parts in blanks.items()]


def _worth_hiding(one: Cited, stock: Stock) -> list[Figure]:
    """Beside an amount, a date or a small count may say which amount is meant, and is shown."""
    quoted = _from_quotes(one, stock)
    figures = [figure for figure in quoted if not figure.may_count_a_list]
    if not figures:
        return [figure for figure in quoted if _is_a_quoted_count(figure, one, stock)]
    amounts = [figure for figure in figures if not _is_of_time(figure)]
    return [
        figure
        for figure in quoted
        if figure in amounts or _is_hidden_beside(amounts, figure, one, stock)
    ]


def _is_hidden_beside(amounts: list[Figure], figure: Figure, one: Cited, stock: Stock) -> bool:
    if not figure.may_count_a_list:
        return all(_are_apart(figure, other, one, stock) for other in amounts)
    is_quoted = _is_a_quoted_count(figure, one, stock) or not _counted(figure)
    return is_quoted and is_likely_anothers(stock, Claimed(figure, (), one.evidence))


def _are_apart(date: Figure, amount: Figure, one: Cited, stock: Stock) -> bool:
    """Each has a source of its own, and a clause too unless the date may be another thing's."""
    ours, theirs = (
        {item.source_id for item in one.evidence if stock.lines_giving(figure, [item])}
        for figure in (date, amount)
    )
    between = sorted([date.start, amount.start])
    return ours.isdisjoint(theirs) and bool(
        _NEW_CLAUSE.search(date.found_in, *between)
        or may_be_anothers(stock, Claimed(date, (), one.evidence))
    )


def _span(figure: Figure) -> tuple[int, int]:
    """Of the time of day or the date that it is in, or its own."""
    for start, end in sure_times(figure.found_in):
        if start <= figure.start < end:
            return start, end
    date = date_around(figure.found_in, figure.start)
    return date.span() if date else (figure.start, figure.end)


def _is_a_quoted_count(figure: Figure, one: Cited, stock: Stock) -> bool:
    """Unlike the writer's own "two reasons", or "the first woman", which reads as no figure."""
    if figure.text.lower().endswith(ORDINAL_ENDINGS):
        return False
    sources = Claimed(figure, (), one.evidence).sources(stock)
    return any(_count_the_same(figure, source) for source in sources)


def _count_the_same(one: Figure, other: Figure) -> bool:
    """As "two bedrooms" and "3-bedroom" do."""
    return bool(counted := _counted(one)) and counted == _counted(other)


def _counted(figure: Figure) -> Terms:
    word = _NEXT_WORD.match(figure.found_in, figure.end)
    return term_set(word[1] if word else "")


def _from_quotes(one: Cited, stock: Stock) -> list[Figure]:
    """Less the asker's own, results, and numbers that open a list's item or name a model."""
    text = one.sentence.text
    rest = without_results(text, one.computations)
    rest = without_askers_figures(rest, stock.question, one.evidence, bool(one.computations))
    first = number.end() if (number := LIST_NUMBER.match(text)) else 0
    names = numbered_names(text, stock.names)
    return [
        figure
        for figure in find_figures(text)
        if figure.start >= first
        and rest.startswith(figure.text, figure.start)
        and not _is_in_a_name(figure, names)
        and stock.lines_giving(figure, one.evidence)
    ]


def _is_in_a_name(figure: Figure, names: Sequence[str]) -> bool:
    """As in "Volta 300"."""
    longer = (one for one in names if len(one) > len(figure.text) and not DATE.match(one))
    return any(figure.found_in.endswith(one, 0, figure.end) for one in longer)


def _may_be_mixed_up(claimed: Claimed, stock: Stock) -> bool:
    ours = claimed.figure
    if time := time_at(ours.found_in, ours.start):
        times = (one for line in stock.every_line for one in sure_times(line.text).values())
        if not all(map(time.may_be, times)):
            return True
    if date := date_around(ours.found_in, ours.start):
        dates = (one for line in stock.every_line for one in DATE.finditer(line.text))
        if any(date_parts(one) != date_parts(date) for one in dates):
            return True
    # A bare cell takes its kind from its quote.
    kinds = [ours, *claimed.sources(stock)]
    has_a_rival = any(
        any(map(one.same_kind, kinds))
        and not ours.follows_from(one)
        and (not (ours.may_count_a_list or one.may_count_a_list) or _count_the_same(ours, one))
        for line in stock.every_line
        for one in line.readings
    )
    return has_a_rival or may_be_anothers(stock, claimed)


def _is_of_time(figure: Figure) -> bool:
    is_a_year = figure.is_year or figure.ends_a_split_year
    return is_a_year or date_around(figure.found_in, figure.start) is not None
