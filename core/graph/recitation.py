"""Other stored quotes for a claim that its own do not bear out.

A quote that code adds must not be what lets a false sentence past the vetoes.
"""

from collections import defaultdict
from collections.abc import Sequence

from core.evidence.clauses import OWNER_BREAK
from core.evidence.figures import find_figures, without_figures, years_in
from core.evidence.instructions import OMISSION
from core.evidence.lists import titled_quote
from core.evidence.markdown_headings import may_be_a_heading
from core.evidence.names import Mentions, find_names
from core.evidence.overlap import wording_share
from core.evidence.passing_mentions import is_set_apart
from core.evidence.presence import unsupported_figure
from core.evidence.subjects import POINTS_BACK
from core.evidence.tables import less_bulk_rows
from core.evidence.text import sentences, terms
from core.graph.findings import quote_as_evidence
from core.graph.page_owners import told_apart
from core.graph.stock import Stock
from core.graph.suspects import lends_a_figure
from core.graph.topics import Terms, term_set
from core.graph.uncited import LOWEST_SHARE_TO_REATTACH, other_lines_used
from core.graph.vetoes import find_veto
from core.graph.year_headings import amounts_in, headings_that_date, misdates_an_amount
from core.records.evidence import Computation, Evidence

_MOST_LINES_TRIED = 4


def better_quotes(
    stock: Stock,
    kind: str,
    text: str,
    statement: str,
    cited: Sequence[Evidence],
    sums: Sequence[Computation],
) -> list[Evidence]:
    """For a vetoed sentence or cell. Only a fact may leave the quotes that it cites."""
    headings = headings_that_date(stock, statement, cited)
    if headings and not find_veto(stock, kind, text, statement, [*cited, *headings], sums):
        return [*cited, *headings]
    return supporting_quotes(stock, text, statement, cited) if kind == "fact" else []


def supporting_quotes(
    stock: Stock, text: str, statement: str, cited: Sequence[Evidence] = ()
) -> list[Evidence]:
    """Quotes from stored passages that do support a fact, if there are any."""
    labels = statement.removesuffix(text)
    for option in _options(stock, text, statement, cited):
        is_vetoed = find_veto(stock, "fact", text, statement, option)
        if not (
            is_vetoed
            or lends_a_figure(stock, text, labels, option)
            or misdates_an_amount(stock, statement, option)
            or _drops_a_figure(stock, text, cited, option)
        ):
            return option
    return []


def _options(
    stock: Stock, text: str, statement: str, cited: Sequence[Evidence]
) -> list[list[Evidence]]:
    def share(items: list[Evidence]) -> float:
        return wording_share(statement, " ".join(map(titled_quote, items)))

    lines = _lines_to_try(stock, statement.removesuffix(text), statement, cited)
    likeliest = sorted(lines, key=lambda item: -share([item]))[:_MOST_LINES_TRIED]
    options = [[item] for item in likeliest]
    options += [
        [*cited, item]
        for item in likeliest
        if cited and item not in cited and _may_be_added(stock, text, statement, cited, item)
    ]
    # A sentence that sums up a page may draw on several lines of it.
    more = [stock.evidence[one] for one in other_lines_used(stock, text, statement, cited)]
    if more[1:] and not any(_is_under_another_name(stock, statement, one) for one in more):
        options.append([*cited, *more])
    # If the line that it most resembles rules it out, a lesser likeness must not let it in.
    least = max(LOWEST_SHARE_TO_REATTACH, share(likeliest[:1]))
    return [option for option in options if share(option) >= least]


def _lines_to_try(
    stock: Stock, labels: str, statement: str, cited: Sequence[Evidence]
) -> list[Evidence]:
    pages = _pages_on_its_subject(stock, labels) - _pages_on_a_rival(stock, statement)
    pages |= {item.source_id for item in cited}
    stored = [item for item in stock.evidence.values() if item.source_id in pages]
    lines = {item.id: item for item in stored}
    for item in stored:
        for quote in sentences(item.passage):
            if quote != OMISSION:
                other = quote_as_evidence(item, item.passage, quote, stock.round)
                lines.setdefault(other.id, other)
    return list(lines.values())


def _may_be_added(
    stock: Stock, text: str, statement: str, cited: Sequence[Evidence], item: Evidence
) -> bool:
    """Another page has to bear out a part of its own, and not only lend the name or the year."""
    if may_be_a_heading(item.quote) and years_in(item.quote):
        return False  # Whether it dates these quotes has been tried.
    shown = "\n\n".join(map(titled_quote, cited))
    amounts = (one.text for one in amounts_in(text) if not one.may_count_a_list)
    given = [one for one in amounts if not unsupported_figure(one, item.quote)]
    if given:  # One that is quoted already would only seem to have a second owner.
        return any(unsupported_figure(one, shown) for one in given)
    if any(_goes_with(text, one, item) or _are_on_its_subject(text, one, item) for one in cited):
        return True
    labels = statement.removesuffix(text)
    clauses = OWNER_BREAK.split(text)
    return len(clauses) > 1 and all(
        any(not find_veto(stock, "fact", part, labels + part, own) for own in (cited, [item]))
        for part in clauses
    )


def _goes_with(text: str, cited: Evidence, item: Evidence) -> bool:
    """A far line of a file that only has a name or a year may not be about this claim."""
    if cited.source_id != item.source_id:
        return False
    if cited.location == item.location:
        return True
    if any(is_set_apart(name, item.quote) for name in find_names(text)):
        return False
    has_an_amount = any(one.measure for one in find_figures(text))
    if not has_an_amount or (POINTS_BACK.match(cited.quote) and not find_figures(item.quote)):
        return True
    names = term_set(" ".join(find_names(text, ())))
    ours, theirs = (
        term_set(without_figures(q, find_figures(q))) for q in (cited.quote, item.quote)
    )
    return bool(ours & theirs & term_set(text) - names)


def _are_on_its_subject(text: str, cited: Evidence, item: Evidence) -> bool:
    """The cited page is titled for something that the text and the other line both name."""
    title, other = Mentions(cited.title), Mentions(titled_quote(item))
    names = find_names(without_figures(text, find_figures(text)), ())
    return any(title.holds(name) and other.holds(name) for name in names)


def _drops_a_figure(
    stock: Stock, text: str, cited: Sequence[Evidence], option: Sequence[Evidence]
) -> bool:
    """ "Room for six" needs no quote with a six, unless that is where the writer had it from."""
    return bool(cited) and any(
        stock.lines_giving(one, cited) and not stock.lines_giving(one, option)
        for one in find_figures(text)
        if one.may_count_a_list
    )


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
    things = told_apart(set(map(term_set, find_names(stock.question, stock.names))))
    said = term_set(statement)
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


def _is_under_another_name(stock: Stock, statement: str, item: Evidence) -> bool:
    """A page may give a section to "Our sister nursery, Tiny Oaks"."""
    others = stock.name_terms - term_set(f"{statement} {item.title}")
    return any((one.above | one.in_mind) & others for one in stock.lines_of(item))
