"""Catching a real figure that is given to the wrong thing, though the checker vouched for it.

Code can seldom be sure whose a figure is, and a checker that sees one tends to agree with it.
So the checker is shown the draft with blanks, and code compares what it puts in them.
"""

from collections.abc import Mapping, Sequence
from itertools import chain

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
        reply = _fill(batch, stock, state, context) if calls < _MOST_CALLS else {}
        numbered = enumerate((blank for _, blank in batch.blanks), 1)
        filled = {blank: reply[number] for number, blank in numbered if number in reply}
        for sentence, blank in batch.blanks:
            if reason := _fault(sentence, blank, filled, stock):
                reasons.setdefault(sentence.at, reason)
    return reasons


def _fill(batch: Batch, stock: Stock, state: State, context: Context) -> Filled:
    request = batch.request(stock, context.roles.room("checker").tokens)
    try:
        return context.ask(state, "filler", request, Filled) if request else {}
    except (BudgetExhaustedError, UnreadableReplyError):
        return {}


def _fault(
    sentence: Gapped, blank: Blank, filled: Mapping[Blank, list[str]], stock: Stock
) -> str | None:
    """`filled` lacks a blank that the checker was not asked about, or did not answer."""
    given = filled.get(blank)
    listed = (filled.get(one, []) for one in sentence.blanks if blank.may_swap_with(one))
    if any(map(blank.is_filled_by, chain(given or (), *listed))):
        return None
    for other in (one for text in given or () for one in find_figures(text)):
        if blank.could_hold(other) and stock.lines_giving(other, ()):
            date = date_around(other.found_in, other.start)
            return given_for_another(blank.text, date[0] if date else other.text)
    is_anothers = is_likely_anothers if given is None else may_be_anothers
    if is_anothers(stock, Claimed(blank.figures[0], sentence.about, sentence.cited.evidence)):
        return f"Its source seems to give {blank.text} for something else."
    return None
