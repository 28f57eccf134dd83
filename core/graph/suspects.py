"""Whether a figure's line seems to be on another thing than the text that cites it.

Unlike `rivals`, this needs no like line and no plain wording, so it gives doubts and no vetoes.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.evidence.clauses import CONTRAST
from core.evidence.figures import Figure, find_figures, years_among
from core.evidence.inferences import own_side
from core.evidence.sides import own_half
from core.graph.neighbouring_lines import reads_as_a_neighbour
from core.graph.page_owners import named_in, weighs_things_up
from core.graph.plain_claims import MAY_BE_ANOTHER
from core.graph.rivals import alone_of_their_kind, is_tied_by_another_quote, lines_named_instead
from core.graph.stock import Stock
from core.graph.topics import Terms, TopicLine, term_set
from core.records.evidence import Evidence

# With these, a text that names one thing may rightly give another's figure.
_BRINGS_IN_ANOTHER = re.compile(
    rf"{MAY_BE_ANOTHER.pattern}|\b(?:the two|respectively|rivals?|competit\w+"
    r"|alternatives?|parent|subsidiar\w+|successor|predecessor|replace\w*|follow\w+|inherit\w*"
    r"|husband|wife|widow\w*|son|daughter|father|mother|compares|undercuts|beats|unlike"
    r"|go(?:es)? up to|(?:up|down|away) from|\w+e(?:r|st) (?:one|model|option|version))\b"
)
_NEXT_CLAUSE = re.compile(
    r"(?=;|,? (?:but|while|whereas|although|and|against|than|versus|compared) |, with )"
)
_OTHER_SIDE = re.compile(r",? (?:against|than|versus|compared) ")
# Such a line may hold for the claim's subject, wherever it stands.
_REACHES_OTHERS = re.compile(
    r"(?i)\b(?:(?:all|both) \w+s|whichever|(?:every|each|any) (?!year|month|week|day|night)\w+"
    r"|(?:last|previous|prior) year|year (?:before|earlier))\b"
)
_PURPOSE = re.compile(r" to [a-z]+")
_MAY_NAME = re.compile(r"\b(?:[A-Z]\w*|(?:19|20)\d\d)\b")


@dataclass(frozen=True)
class Claimed:
    """A figure as a sentence or cell gives it."""

    figure: Figure
    about: Sequence[str]
    """What the text is on if it names nothing, nearest first."""
    evidence: Sequence[Evidence]

    @property
    def text(self) -> str:
        return self.figure.found_in

    def sources(self, stock: Stock) -> list[Figure]:
        """The quoted figures that it may have been copied, rounded or converted from."""
        lines = stock.lines_giving(self.figure, self.evidence)
        return [one for line in lines for one in line.readings if self.figure.follows_from(one)]


def lends_a_figure(stock: Stock, text: str, labels: str, evidence: Sequence[Evidence]) -> bool:
    """Code may not choose these quotes if they are on another thing, like line or none."""
    return any(
        all(any(_named_instead(stock, line, [part, text, labels])) for line in lines)
        for part in CONTRAST.split(text)
        for figure in find_figures(part)
        if (lines := stock.lines_giving(figure, evidence))
    )


def may_be_anothers(stock: Stock, claimed: Claimed) -> bool:
    """Enough to ask the checker, and to believe it if it finds no such figure."""
    scopes = _scopes(claimed)
    return _is_from_a_rivals_page(stock, claimed, scopes) or (
        bool(scopes)
        and all(
            any(_named_instead(stock, line, scopes))
            or _is_away_from_home(stock, claimed, line, scopes)
            for line in stock.lines_giving(claimed.figure, claimed.evidence)
        )
    )


def is_likely_anothers(stock: Stock, claimed: Claimed) -> bool:
    """Enough to go by where the checker says nothing."""
    if _BRINGS_IN_ANOTHER.search(" ".join([claimed.text, *claimed.about])):
        return False
    scopes = _scopes(claimed)
    lines = stock.lines_giving(claimed.figure, claimed.evidence)
    if any(
        _REACHES_OTHERS.search(one.text) or _is_tied(stock, claimed, one, scopes or [claimed.text])
        for one in lines
    ):
        return False
    return _is_from_a_rivals_page(stock, claimed, scopes) or (
        bool(scopes)
        and all(
            _is_on_a_rival_asked_about(stock, line, scopes)
            or _is_away_from_home(stock, claimed, line, scopes)
            or reads_as_a_neighbour(stock, claimed.figure, " ".join(scopes), line)
            for line in lines
        )
    )


def _scopes(claimed: Claimed) -> list[str]:
    """What may name its owner, nearest first. Empty if its clause has a like figure."""
    figure, text = claimed.figure, claimed.text
    if half := own_half(text, figure.start):
        return [half]
    starts = [one.start() for one in _NEXT_CLAUSE.finditer(text)]
    start = max((at for at in starts if at <= figure.start), default=0)
    end = min((at for at in starts if at >= figure.end), default=len(text))
    clause = text[start:end]
    is_other_side = _OTHER_SIDE.match(clause)
    own = clause if is_other_side else own_side(clause)
    if figure.text not in (one.text for one in alone_of_their_kind([own])):
        return []
    return [own] if is_other_side else [own, own_side(text[:end]), *claimed.about]


def _named_instead(stock: Stock, line: TopicLine, scopes: Sequence[str]) -> Iterator[TopicLine]:
    if line.earlier_subjects.isdisjoint(term_set(scopes[0])):
        yield from lines_named_instead(stock, line, scopes)


def _is_on_a_rival_asked_about(stock: Stock, line: TopicLine, scopes: Sequence[str]) -> bool:
    said = term_set(" ".join(scopes))
    asked = term_set(stock.question) & stock.name_terms
    if said & line.page_owner:  # On its own page, the question's "SIM" or "UK" is no rival.
        asked = Terms().union(*stock.rivals)
    sides = map(line.topic_beside, _named_instead(stock, line, scopes))
    return any(ours & asked and theirs & asked & said for ours, theirs in sides)


def _is_from_a_rivals_page(stock: Stock, claimed: Claimed, scopes: Sequence[str]) -> bool:
    """And neither its line nor that line's heading brings in the thing that it is claimed for."""
    if not weighs_things_up(stock.question):
        return False
    # Beside a like figure, only a text with no other side tells whose each is.
    if not (scopes or claimed.about) and own_side(claimed.text) == claimed.text:
        scopes = [claimed.text]
    lines = stock.lines_giving(claimed.figure, claimed.evidence)
    owners = Terms().union(*(line.page_owner for line in lines))
    said = (_names_and_years(scope) | (_common_nouns(scope) & owners) for scope in scopes)
    claimed_for = next(filter(None, (named_in(one, stock.rivals) for one in said)), [])
    return bool(claimed_for and lines) and all(
        line.page_owner
        and line.page_owner not in claimed_for
        and not named_in(line.above | line.in_mind | line.lead_up | line.topic, claimed_for)
        for line in lines
    )


def _is_away_from_home(
    stock: Stock, claimed: Claimed, line: TopicLine, scopes: Sequence[str]
) -> bool:
    """Its owner has a page, section or row of its own, where another figure would do as well."""
    figure = claimed.figure
    owner = _owner(stock, scopes, line) - term_set(figure.text)
    missing = owner - line.above - line.in_mind - line.page_owner
    years = years_among(line.figures) & term_set(scopes[0]) - {figure.text}
    at_home = [
        one
        for one in stock.every_line
        if missing & (one.above | one.page_owner)
        and (owner - missing) | years <= one.above | one.in_mind | one.page_owner
        and any(map(figure.same_kind, one.readings))
    ]
    if any(one.gives(figure) for one in at_home):
        return False
    # "The Tarn's rack weighs 2 kg" and "it costs £40 to ship" have a word that its home lacks.
    echoed = (term_set(" ".join(scopes)) & line.lead_up) - line.above - term_set(figure.text)
    if purpose := _PURPOSE.match(figure.after):
        echoed |= term_set(purpose[0])
    return any(echoed <= one.lead_up | one.topic | one.wording for one in at_home)


def _is_tied(stock: Stock, claimed: Claimed, line: TopicLine, scopes: Sequence[str]) -> bool:
    """ "The capital of France" may be Paris, where another of its quotes ties the two."""
    owner = _owner(stock, scopes, line) - line.above - line.in_mind
    named = (line.above | line.in_mind) & stock.name_terms
    return is_tied_by_another_quote(line, named, owner, claimed.evidence)


def _owner(stock: Stock, scopes: Sequence[str], line: TopicLine) -> Terms:
    """The nearest names and years that a title, a heading or a row also has."""
    named = (
        (_names_and_years(scope) & stock.label_terms) or (_common_nouns(scope) & line.page_owner)
        for scope in scopes
    )
    return next(filter(None, named), Terms())


def _names_and_years(text: str) -> Terms:
    return term_set(" ".join(_MAY_NAME.findall(text)))


def _common_nouns(text: str) -> Terms:
    """ "The aquarium" may be the Glasshouse Aquarium, which only ever spares a text."""
    return term_set(" ".join(re.findall(r"\b[Tt]he ([a-z]+)", text)))
