"""The stored quotes and results that a writer drew on, and did not cite."""

import re
from collections.abc import Sequence

from core.evidence.dates import days_in
from core.evidence.figures import find_figures
from core.evidence.lists import titled_quote
from core.evidence.name_presence import unsupported_name
from core.evidence.names import find_names
from core.evidence.overlap import holds_phrase, missing_terms, wording_share
from core.evidence.presence import unsupported_figure
from core.evidence.result_scales import as_they_read
from core.evidence.results import without_results
from core.evidence.text import terms
from core.graph.stock import Stock
from core.records.evidence import Computation, Evidence

LOWEST_SHARE_TO_REATTACH = 0.6
_MOST_LINES_FOR_A_SIDE = 3
_PERIOD_ADDED = re.compile(r"\badd_(days|months)\(date\([^()]*\), ?-?(\d+)\)")


def sums_used(stock: Stock, text: str, statement: str, row: str) -> list[str]:
    """Their ids. Empty if it names something that they were not worked out for."""
    sums = [one for one in stock.computations.values() if _is_stated(stock, one, text, statement)]
    if not sums:
        return []
    workings = "\n\n".join(_working_and_quotes(stock, one) for one in sums)
    named = f"{row}: {text}" if row else text
    return [] if unsupported_name(named, workings, stock.names) else [one.id for one in sums]


def other_lines_used(
    stock: Stock, text: str, statement: str, cited: Sequence[Evidence]
) -> list[str]:
    """The ids of quotes with a figure that a claim's own lack. Only from pages that it cites."""
    shown = "\n\n".join(map(titled_quote, cited))
    lacking = [one.text for one in find_figures(text) if unsupported_figure(one.text, shown)]
    pages = {item.source_id for item in cited}
    return [
        item.id
        for item in stock.evidence.values()
        if item.source_id in pages
        and not all(unsupported_figure(one, item.quote) for one in lacking)
        and _shares_a_subject(stock, statement, item)
    ]


def lines_behind_a_sum(
    stock: Stock, text: str, cited: Sequence[Evidence], sums: Sequence[Computation]
) -> list[str]:
    """The ids of quotes from the sum's own reading, with the period that it adds to a day.

    A sum that adds 24 months does not cite the "two years" that they stand for.
    """
    # With no day in it, the quote's period could pass for the result.
    if not days_in(text):
        return []
    shown = "\n\n".join(map(titled_quote, cited))
    added = (found for one in sums for found in _PERIOD_ADDED.findall(one.expression))
    periods = "\n\n".join(f"{count} {unit}" for unit, count in added)
    lacking = [
        one.text
        for one in find_figures(text)
        if unsupported_figure(one.text, shown) and not unsupported_figure(one.text, periods)
    ]
    parts = {part for one in sums for part in one.answers}
    return [
        item.id
        for item in stock.evidence.values()
        if parts.intersection(item.answers)
        and not all(unsupported_figure(one, item.quote) for one in lacking)
    ]


def other_side(stock: Stock, text: str, cited: Sequence[Evidence]) -> list[str]:
    """The ids of quotes on a thing that a conclusion names, where it cites only the other's."""
    shown = "\n\n".join(map(titled_quote, cited))
    # With both sides cited, one's figure could pass for the other's.
    if any(one.measure or one.text not in stock.question for one in find_figures(text)):
        return []
    name = unsupported_name(text, "\n\n".join([shown, *(e.passage for e in cited)]), stock.names)
    measures = {one.measure for one in find_figures(shown) if one.measure}
    return [
        item.id
        for item in stock.evidence.values()
        if name
        and holds_phrase(f"{item.title}\n\n{item.quote}", name)
        and any(one.measure in measures for one in find_figures(item.quote))
    ][:_MOST_LINES_FOR_A_SIDE]


def _working_and_quotes(stock: Stock, computation: Computation) -> str:
    quotes = (item for item in stock.evidence.values() if item.id in computation.evidence_ids)
    return "\n\n".join([str(computation), *map(titled_quote, quotes)])


def _is_stated(stock: Stock, computation: Computation, text: str, statement: str) -> bool:
    """A figure that a passage has too may be that passage's, and is checked as such."""
    sums = as_they_read([computation], list(stock.evidence.values()), statement)
    gives_result = any(
        without_results(figure.text, sums) != figure.text
        and unsupported_figure(figure.text, stock.everything)
        for figure in find_figures(text)
    )
    about = f"{stock.question} {_working_and_quotes(stock, computation)}"
    return gives_result and wording_share(statement, about) >= LOWEST_SHARE_TO_REATTACH


def _shares_a_subject(stock: Stock, statement: str, item: Evidence) -> bool:
    """A page may be on several things. A line that names none is on that of the title."""
    subjects = find_names(item.quote, stock.names) or terms(item.title)
    return any(not missing_terms(subject, statement) for subject in subjects)
