"""Catching a real figure that is given to the wrong thing, though the checker vouched for it.

Code can seldom be sure whose a figure is, and a checker that sees one tends to agree with it.
So the checker is shown the draft with blanks, and code compares what it puts in them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from core.errors import BudgetExhaustedError, ModelError, UnreadableReplyError
from core.evidence.dates import date_around
from core.evidence.figures import Figure, find_figures, with_ellipses
from core.evidence.marks import without_references
from core.evidence.quantities import given_for_another
from core.evidence.times_of_day import times_meant, times_of_day
from core.graph.blanks import Blank
from core.graph.citations import Cited
from core.graph.context import Context
from core.graph.gapped_draft import Gapped, gapped_batches
from core.graph.state import State, Update
from core.graph.stock import Stock
from core.graph.suspects import Claimed, is_likely_anothers, may_be_anothers
from core.records.answer import Draft, Section
from core.records.blanks import Filled
from core.records.roles import Verdict

_MOST_CALLS = 4

MixUp = tuple[Gapped, Blank]


def remove_mix_ups(
    judged: list[tuple[Cited, Verdict]], stock: Stock, state: State, context: Context
) -> tuple[list[MixUp], Update]:
    """Turns their verdicts in `judged`. The update has the checker's failures."""
    room = context.roles.room("checker").tokens
    calls_left = _MOST_CALLS
    mix_ups = []
    for batch in gapped_batches(state.draft, judged, stock, room):
        reply: Filled = {}
        try:
            if calls_left and (request := batch.request(stock, room)):
                calls_left -= 1
                reply = context.ask(state, "filler", request, Filled)
        except BudgetExhaustedError:
            pass
        except UnreadableReplyError as error:
            state = state.with_error(error)
        except ModelError as error:  # Its prompt is the longest, so it may time out alone.
            state, calls_left = state.with_error(error), 0
        numbered = enumerate((blank for _, blank in batch.blanks), 1)
        filled = {blank: reply[number] for number, blank in numbered if number in reply}
        for sentence, blank in reversed(batch.blanks):  # So that a sentence's first fault stands.
            if reason := _fault(sentence, blank, filled, stock):
                judged[sentence.at] = sentence.cited, Verdict(supported=False, reason=reason)
                mix_ups.append((sentence, blank))
    return mix_ups, {"errors": state.errors}


def less_mix_ups_in_headings(draft: Draft, mix_ups: Sequence[MixUp]) -> Draft:
    """A heading keeps its words, or its section would read as part of the one before."""
    sections = []
    for one in draft.sections:
        heading = with_ellipses(one.heading, _repeated(one, mix_ups))
        if heading != one.heading and not any(map(str.isalnum, heading)):
            heading = draft.labels.findings
        sections.append(one.model_copy(update={"heading": heading}))
    return draft.model_copy(update={"sections": sections})


def _repeated(section: Section, mix_ups: Sequence[MixUp]) -> list[Figure]:
    """Its heading's amounts that were removed below it, and that nothing left gives."""
    heading = without_references(section.heading)  # The one that was written may have had some.
    removed = [
        blank.figures[0] for one, blank in mix_ups if without_references(one.heading) == heading
    ]
    if not removed:
        return []
    below = chain(*section.paragraphs, *(section.table.rows if section.table else ()))
    left = [figure for one in below for figure in find_figures(one.text)]
    return [
        figure
        for figure in find_figures(section.heading)
        if figure.measure
        and any(map(figure.follows_from, removed))
        and not any(map(figure.follows_from, left))
    ]


def _fault(
    sentence: Gapped, blank: Blank, filled: Mapping[Blank, list[str]], stock: Stock
) -> str | None:
    """`filled` lacks a blank that the checker was not asked about, or did not answer."""
    claimed = Claimed(blank.figures[0], sentence.about, sentence.cited.evidence)
    given = filled.get(blank)
    listed = (filled.get(one, []) for one in sentence.blanks if blank.may_swap_with(one))
    if any(map(blank.is_filled_by, chain(given or (), *listed))):
        return None
    if blank.is_a_time and (time := _another_time(given or (), stock)):
        return given_for_another(blank.text, time)
    as_quoted = {one.value for one in claimed.sources(stock)}
    for other in chain.from_iterable(map(blank.figures_in, given or ())):
        date = date_around(other.found_in, other.start)
        if other.value in as_quoted and not (date or other.measure):
            return None  # "4" for "240 minutes" is the quote's "4 hours".
        if blank.could_hold(other) and stock.lines_giving(other, ()):
            return given_for_another(blank.text, date[0] if date else other.signed_text)
    is_anothers = is_likely_anothers if given is None else may_be_anothers
    if placed := sentence.cited.placed:
        stock, claimed = placed.stock, replace(claimed, evidence=placed.evidence)
    if is_anothers(stock, claimed):
        return f"Its source seems to give {blank.text} for something else."
    return None


def _another_time(given: Sequence[str], stock: Stock) -> str | None:
    """The first that the passages have."""
    found = times_of_day(stock.everything)
    times = (time for text in given for time in times_meant(text))
    return next((time.text for time in times if any(map(time.may_be, found))), None)
