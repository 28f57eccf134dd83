"""The stored quotes and results that a writer drew on, and did not cite."""

import re
from collections import defaultdict
from collections.abc import Sequence

from core.evidence.dates import days_in
from core.evidence.figures import find_figures
from core.evidence.instructions import OMISSION
from core.evidence.lists import titled_quote
from core.evidence.name_presence import unsupported_name
from core.evidence.names import Mentions, find_names
from core.evidence.overlap import holds_phrase, missing_terms, wording_share
from core.evidence.presence import unsupported_figure
from core.evidence.result_scales import as_they_read
from core.evidence.results import without_results
from core.evidence.tables import less_bulk_rows
from core.evidence.text import sentences, terms
from core.graph.findings import quote_as_evidence
from core.graph.stock import Stock
from core.graph.suspects import lends_a_figure
from core.graph.topics import Terms, term_set
from core.graph.vetoes import find_veto
from core.records.evidence import Computation, Evidence

_LOWEST_SHARE_TO_REATTACH = 0.6
_MOST_LINES_FOR_A_SIDE = 3
_PERIOD_ADDED = re.compile(r"\badd_(days|months)\(date\([^()]*\), ?-?(\d+)\)")


def supporting_quotes(
    stock: Stock, text: str, statement: str, cited: Sequence[Evidence] = ()
) -> list[Evidence]:
    """Quotes from stored passages that do support a fact, if there are any."""
    labels = statement.removesuffix(text)
    pages = _pages_on_its_subject(stock, labels) - _pages_on_a_rival(stock, statement)
    pages |= {item.source_id for item in cited}
    stored = [item for item in stock.evidence.values() if item.source_id in pages]
    candidates = {item.id: item for item in stored}
    for item in stored:
        for quote in sentences(item.passage):
            if quote != OMISSION:
                other = quote_as_evidence(item, item.passage, quote, stock.round)
                candidates.setdefault(other.id, other)

    def share(items: list[Evidence]) -> float:
        return wording_share(statement, " ".join(map(titled_quote, items)))

    likeliest = sorted(candidates.values(), key=lambda item: -share([item]))[:4]
    options = [[item] for item in likeliest]
    options += [[*cited, item] for item in likeliest if cited and item not in cited]
    # A sentence that sums up a page may draw on several lines of it.
    more = [stock.evidence[one] for one in other_lines_used(stock, text, statement, cited)]
    if more[1:] and not any(_is_under_another_name(stock, statement, one) for one in more):
        options.append([*cited, *more])
    # If the line that it most resembles rules it out, a lesser likeness must not let it in.
    least = max(_LOWEST_SHARE_TO_REATTACH, share(likeliest[:1]))
    for option in options:
        is_sound = share(option) >= least and not find_veto(stock, "fact", text, statement, option)
        if is_sound and not lends_a_figure(stock, text, labels, option):
            return option
    return []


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


def _pages_on_its_subject(stock: Stock, labels: str) -> set[str]:
    """Those that name what a cell's row or column does. A rival's page must not lend its figure.

    A column's "Price" may pass for a name, but more pages have that than have the subject's.
    """
    passages = {(one.source_id, f"{one.title}\n\n{one.passage}") for one in stock.evidence.values()}
    naming = [
        {page for page, text in passages if Mentions(text).holds(name)}
        for label in labels.split(", ")
        for name in find_names(label, stock.names)
    ]
    return min(filter(None, naming), key=len, default={page for page, _ in passages})


def _pages_on_a_rival(stock: Stock, statement: str) -> set[str]:
    """Those titled for another thing that the question names, and silent on this one."""
    things, said = _things_asked_about(stock), term_set(statement)
    named = [one for one in things if one & said]
    if not named:
        return set()
    others = Terms().union(*(one for one in things if one not in named))
    pages: defaultdict[str, set[str]] = defaultdict(set)
    for one in less_bulk_rows(list(stock.evidence.values())):
        if others & term_set(one.title):
            pages[one.source_id].add(f"{one.title} {one.passage}")
    # One name is not enough, as both rivals may be "in Leeds".
    held = {page: set(terms(" ".join(texts))) for page, texts in pages.items()}
    return {page for page in held if not all(one & held[page] for one in named)}


def _things_asked_about(stock: Stock) -> list[Terms]:
    """What tells each name from the others: not the "Storage" of two firms."""
    names = set(map(term_set, find_names(stock.question, stock.names)))
    return [one.difference(*names - {one}) or one for one in names]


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
    return gives_result and wording_share(statement, about) >= _LOWEST_SHARE_TO_REATTACH


def _shares_a_subject(stock: Stock, statement: str, item: Evidence) -> bool:
    """A page may be on several things. A line that names none is on that of the title."""
    subjects = find_names(item.quote, stock.names) or terms(item.title)
    return any(not missing_terms(subject, statement) for subject in subjects)


def _is_under_another_name(stock: Stock, statement: str, item: Evidence) -> bool:
    """A page may give a section to "Our sister nursery, Tiny Oaks"."""
    others = stock.name_terms - term_set(f"{statement} {item.title}")
    return any((one.above | one.in_mind) & others for one in stock.lines_of(item))
