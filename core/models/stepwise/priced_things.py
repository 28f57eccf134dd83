"""Whether a sentence prices another thing than the one asked about.

Asked what storage costs, "The move costs £900" has every word but the one that matters.
"""

import re
from collections.abc import Sequence

from core.evidence.figures import find_figures, without_figures
from core.evidence.names import Mentions
from core.evidence.tables import table_header
from core.evidence.text import sentences, terms
from core.evidence.vocabulary import FILLER
from core.models.stepwise.matching import FRAMING, Match, held_terms, holds_term
from core.models.stepwise.prices import PRICE_TERMS, asks_a_price, has_money

_OF_ANY_PRICE = PRICE_TERMS.union(
    FRAMING,
    FILLER,
    terms("pay paid come want extra add total whole vat tax hour day night week month"),
)
_OTHER_SUMS = frozenset(terms("save deposit fine grossed insured allowance excess discount refund"))
_LEAST_SHARE = 0.3


def prices_another_thing(question: str, names: Sequence[str], match: Match) -> bool:
    if not (asks_a_price(question) and has_money(match.sentence)) or match.link:
        return False
    said = set(terms(match.sentence))
    if said & _OTHER_SUMS - set(terms(question)) and not said & PRICE_TERMS:
        return True
    passage = match.passage
    title, own = Mentions(passage.title), Mentions(match.sentence)
    if any(own.holds(name) and not title.holds(name) for name in names):
        return False
    wanted = _things_in(question).difference(terms(" ".join(names)), held_terms(passage.title))
    held = held_terms(" ".join([table_header(passage.text), *_lead_in(match), match.sentence]))
    return sum(holds_term(held, one) for one in wanted) < _LEAST_SHARE * len(wanted)


def _lead_in(match: Match) -> list[str]:
    """The last sentence of its paragraph with no price. "It costs £9" may go back further."""
    before = match.passage.text.partition(match.sentence)[0]
    if _things_in(match.sentence):
        before = re.split(r"\n\s*\n", before)[-1]
    return [one for one in sentences(before) if not has_money(one)][-1:]


def _things_in(text: str) -> set[str]:
    return set(terms(without_figures(text, find_figures(text)))) - _OF_ANY_PRICE
