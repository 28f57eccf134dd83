"""Catching a real figure that is given to the wrong thing, though the checker vouched for it.

Code can seldom be sure whose a figure is, and a checker that sees one tends to agree with it.
So the checker is shown the draft with blanks, and code compares what it puts in them.
"""

from collections.abc import Sequence

from core.errors import BudgetExhaustedError, UnreadableReplyError
from core.evidence.dates import date_around
from core.evidence.figures import find_figures
from core.evidence.quantities import given_for_another
from core.graph.blanks import Blank
from core.graph.citations import Cited
from core.graph.context import Context
from core.graph.gapped_draft import Batch, Gapped, gapped_batches
from core.graph.state import State
from core.graph.stock import Stock
from core.graph.suspects import Claimed, is_likely_anothers, may_be_anothers
from core.records.blanks import Filled
from core.records.roles import Verdict

_MOST_CALLS = 4


def find_mix_ups(
    judged: Sequence[tuple[Cited, Verdict]], stock: Stock, state: State, context: Context
) -> dict[int, str]:
    """Why each has to go, by its place in `judged`."""
    reasons: dict[int, str] = {}
    for calls, batch in enumerate(gapped_batches(state.draft, judged, stock)):
        filled = _fill(batch, stock, state, context) if calls < _MOST_CALLS else {}
        for number, (sentence, blank) in enumerate(batch.blanks, 1):
            if reason := _fault(sentence, blank, filled.get(number), stock):
                reasons.setdefault(sentence.at, reason)
    return reasons


def _fill(batch: Batch, stock: Stock, state: State, context: Context) -> Filled:
    request = batch.request(stock, context.roles.room("checker").tokens)
    try:
        return context.ask(state, "filler", request, Filled) if request else {}
    except (BudgetExhaustedError, UnreadableReplyError):
        return {}


def _fault(sentence: Gapped, blank: Blank, given: list[str] | None, stock: Stock) -> str | None:
    """`given` is None where the checker was not asked, or did not say."""
    alike = [blank, *filter(blank.is_listed_with, sentence.blanks)]
    if any(one.is_filled_by(text) for one in alike for text in given or ()):
        return None
    for other in (one for text in given or () for one in find_figures(text)):
        if any(map(other.same_kind, blank.figures)) and stock.lines_giving(other, ()):
            date = date_around(other.found_in, other.start)
            return given_for_another(blank.text, date[0] if date else other.text)
    is_anothers = is_likely_anothers if given is None else may_be_anothers
    if is_anothers(stock, Claimed(blank.figures[0], sentence.about, sentence.cited.evidence)):
        return f"Its source seems to give {blank.text} for something else."
    return None
