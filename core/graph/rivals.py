"""Whether a figure is quoted for one thing and claimed for another.

The checks on a claim see only the quotes that it cites. These see the lines that it does not.
"""

import re
from collections.abc import Iterator, Sequence

from core.evidence.askers_figures import without_askers_figures
from core.evidence.clauses import CONTRAST
from core.evidence.figures import Figure, find_figures, years_among, years_in
from core.evidence.inferences import own_side
from core.evidence.quantities import given_for_another
from core.evidence.results import without_results
from core.evidence.tables import cells_of
from core.evidence.text import words
from core.graph.plain_claims import is_plain
from core.graph.stock import Stock
from core.graph.topics import Terms, TopicLine, numbered_names, term_set
from core.records.evidence import Computation, Evidence

_BETWEEN_LABELS = re.compile(r", |: | \(")


def of_a_rival(
    stock: Stock,
    text: str,
    about: Sequence[str] = (),
    evidence: Sequence[Evidence] = (),
    sums: Sequence[Computation] = (),
) -> str | None:
    """Why not, if it plainly gives a figure to a thing that has another, in a like line.

    `about` says what a text that names nothing is on, nearest first: a cell's labels, a heading.
    With no evidence, as for a heading, its figures may be from any passage.
    """
    repeated = stock.name_terms.union(
        *(term_set(f"{one.title} {one.quote}") for one in evidence),
        term_set(stock.question if sums else ""),  # It says what a sum counts.
    )
    for part in CONTRAST.split(text):
        own = own_side(part)
        scopes = [own, own_side(text), *about]
        stated = without_results(own, sums)
        if evidence:
            stated = without_askers_figures(stated, stock.question, evidence)
        for figure in alone_of_their_kind([stated, *_inputs(stock, sums)]):
            others = (
                _in_its_place(stock, figure, line, scopes, evidence, repeated)
                for line in stock.lines_giving(figure, evidence)
            )
            if (other := next(others, "")) and all(others):
                return given_for_another(figure.text, other)
    return None


def lines_named_instead(
    stock: Stock, line: TopicLine, scopes: Sequence[str]
) -> Iterator[TopicLine]:
    """Those on something that these texts name in place of what this line is on."""
    return (one for one in _lines_on(stock, scopes, line) if _naming(stock, one, line, scopes))


def _lines_on(stock: Stock, scopes: Sequence[str], line: TopicLine) -> Iterator[TopicLine]:
    """A quick sifting: those on something that these texts mention, and this line may not be on."""
    said = term_set(" ".join(scopes))
    return (
        other
        for other in stock.every_line
        if said & other.topic and any(said & label for label in other.labels - line.labels)
    )


def _inputs(stock: Stock, sums: Sequence[Computation]) -> list[str]:
    """A sum on one thing's figure is that thing's, whatever its label says."""
    quoted = {one for working in sums for one in working.evidence_ids}
    if len(quoted) != 1 or not (item := stock.evidence.get(quoted.pop())):
        return []
    used = {one.value for working in sums for one in find_figures(working.expression)}
    return [one.text for one in find_figures(item.quote) if one.measure and one.value in used]


def alone_of_their_kind(texts: Sequence[str]) -> list[Figure]:
    """With two prices in a clause, code cannot tell which is its subject's."""
    figures = [one for text in texts for one in find_figures(text) if not one.may_count_a_list]
    return [
        figure
        for figure in figures
        if all(one.value == figure.value for one in figures if one.same_kind(figure))
    ]


def _in_its_place(
    stock: Stock,
    figure: Figure,
    line: TopicLine,
    scopes: Sequence[str],
    cited: Sequence[Evidence],
    repeated: Terms,
) -> str:
    """The figure that the claim's subject has in a like line, if none has the claimed one."""
    # A time on the other clock follows from none of the line's figures.
    quoted = next(filter(figure.follows_from, line.readings), figure)
    said = term_set(" ".join(scopes))
    years = years_in(scopes[0]) & years_among(line.figures)
    like = [
        other
        for other in _lines_on(stock, scopes, line)
        if any(map(quoted.same_kind, other.figures))
        and not said & line.lead_up.difference(other.lead_up, line.topic)
        and years <= years_among(other.figures)
        and _are_alike(stock, line, other)
        and _naming(stock, other, line, scopes)
        and not is_tied_by_another_quote(line, *line.topic_beside(other), cited)
    ]
    if not like or any(other.gives(figure) for other in like):
        return ""
    known = repeated.union(*(term_set(one.text) | one.topic | one.wording for one in (line, *like)))
    if not all(is_plain(scope, figure, known) for scope in _naming(stock, like[0], line, scopes)):
        return ""
    return next(one.text for one in like[0].figures if quoted.same_kind(one))


def _are_alike(stock: Stock, line: TopicLine, other: TopicLine) -> bool:
    """Unless it is on a named thing, the line may hold for all, as one on postage does."""
    if line.wording == other.wording:
        return True
    ours, _ = line.topic_beside(other)
    named = ours & stock.name_terms
    # Of two things that the asker weighs up, neither lends a figure, however it is worded.
    return bool(named and (line.wording & other.wording or named & term_set(stock.question)))


def _naming(
    stock: Stock, other: TopicLine, line: TopicLine, scopes: Sequence[str]
) -> Sequence[str]:
    """The scopes up to the first that names either line's topic, if it names only the other's."""
    ours, theirs = line.topic_beside(other)
    theirs -= term_set(line.text)
    for at, scope in enumerate(scopes if ours and theirs else ()):
        said = term_set(scope)
        if ours & said:
            break
        if theirs & said and any(theirs & one for one in _subjects(stock, scope, other, line)):
            return scopes[: at + 1]
    return []


def _subjects(stock: Stock, scope: str, other: TopicLine, line: TopicLine) -> Iterator[Terms]:
    """Its names, and a label such as "heat pump" where that surely stands for a thing."""
    pieces = _BETWEEN_LABELS.split(scope)
    # A name that only ever opens a row or a sentence is not among those known.
    row_label = "".join(cells_of(other.text)[:1]) if other.text.startswith("|") else ""
    known = stock.names.union(words(row_label))
    yield term_set(" ".join(numbered_names("\n\n".join(pieces), known)))
    asked = term_set(stock.question)
    is_asked = any(one and one <= asked for one in line.labels - other.labels)
    for label in other.labels:
        are_both_asked = is_asked and label <= asked & term_set(scope)
        if are_both_asked or any(label == term_set(one) for one in pieces):
            yield label


def is_tied_by_another_quote(
    line: TopicLine, ours: Terms, theirs: Terms, cited: Sequence[Evidence]
) -> bool:
    """ "The Tarn's successor" may be the Orla. `ours` is what the line is on: here, the Orla."""
    return any(
        ours & term_set(one.quote) and theirs & term_set(f"{one.title} {one.quote}")
        for one in cited
        if line.text not in one.quote
    )
