"""A writer says "€700 cheaper than Orla" unasked. Code does that sum, and shows the working."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.budget import Meter
from core.calculator import calculate, format_value
from core.errors import BudgetExhaustedError
from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.lists import titled_quote
from core.evidence.negation import may_deny
from core.evidence.owners import owner_words
from core.evidence.presence import unsupported_figure
from core.evidence.rates import periods_in
from core.evidence.tables import quote_under_header
from core.evidence.text import stem, words
from core.graph.stock import Stock
from core.records.answer import Claim, Draft, Sentence
from core.records.base import content_id
from core.records.evidence import Computation, Evidence

_ID_PREFIX = "diff"
_PERIOD = r"(?: (?:an?|per) [a-z]+)*"
_RIVAL = r"(?P<rival>(?:[^,;:]|,(?=\d))+)"
_THAN = re.compile(
    rf"{_PERIOD} (?:(?P<more>more(?: expensive)?|dearer|higher|larger|bigger|longer|taller|heavier"
    r"|louder)|less(?: expensive)?|cheaper|lower|smaller|shorter|lighter|quieter)"
    rf"{_PERIOD} than {_RIVAL}"
)
_SAVES = re.compile(r"\bsav(?:es?|ings? of|ing)(?: you)? $")
_OVER = re.compile(
    rf"{_PERIOD}(?P<own> (?:by (?:choosing|picking|buying)|with) [^,;:]+?)?"
    rf" (?:over|compared (?:to|with)|against|versus|instead of|rather than) {_RIVAL}"
)


class _Worded(NamedTuple):
    """The words that name the thing with the higher figure, and those for the lower."""

    high: str
    low: str


class _Side(NamedTuple):
    figure: Figure
    quote: Evidence

    def __str__(self) -> str:
        return self.figure.signed_text + (f" ({self.quote.title})" if self.quote.title else "")


def with_differences(draft: Draft, stock: Stock, meter: Meter) -> tuple[Draft, list[Computation]]:
    """Each difference that is right cites its computation. Also gives those that are new."""
    added: dict[str, Computation] = {}

    def worked_out(sentence: Sentence) -> Sentence:
        found = None if sentence.computation_ids else _difference(sentence, stock)
        if found is None:
            return sentence
        if found.id not in stock.computations | added:
            try:
                meter.count_computation()
            except BudgetExhaustedError:
                return sentence
            added[found.id] = found
        return sentence.model_copy(update={"computation_ids": [found.id]})

    summary = list(map(worked_out, draft.summary))
    sections = [
        one.model_copy(update={"paragraphs": [list(map(worked_out, p)) for p in one.paragraphs]})
        for one in draft.sections
    ]
    return draft.model_copy(update={"summary": summary, "sections": sections}), [*added.values()]


def less_idle_differences(
    computations: Sequence[Computation], claims: Sequence[Claim]
) -> list[Computation]:
    """A difference is only the working of a sentence, and goes when that does."""
    cited = {one for claim in claims for one in claim.computation_ids}
    return [one for one in computations if one.id in cited or not one.id.startswith(_ID_PREFIX)]


def _difference(sentence: Sentence, stock: Stock) -> Computation | None:
    text = sentence.text
    cited = [stock.evidence[one] for one in sentence.evidence_ids if one in stock.evidence]
    shown = "\n\n".join(map(titled_quote, cited))
    for gap in find_figures(text):
        worded = _sides_named(gap)
        # "4% higher" is no difference of two percentages.
        has_a_unit = gap.measure and (gap.measure != "percent" or "point" in gap.text)
        if not (worded and has_a_unit and unsupported_figure(gap.text, shown)) or may_deny(text):
            continue
        # A result has no unit, so a second unquoted figure could pass on the strength of it.
        if unsupported_figure(without_figures(text, [gap]), shown):
            return None
        high, low = (_side(phrase, gap, cited, stock) for phrase in worded)
        if high and low:
            return _taken_away(high, low, gap)
    return None


def _sides_named(gap: Figure) -> _Worded | None:
    text = gap.found_in
    before = text[: gap.start]
    if than := _THAN.match(text, gap.end):
        return _Worded(before, than["rival"]) if than["more"] else _Worded(than["rival"], before)
    over = _OVER.match(text, gap.end) if _SAVES.search(before) else None
    return _Worded(over["rival"], over["own"] or before) if over else None


def _side(phrase: str, gap: Figure, cited: Sequence[Evidence], stock: Stock) -> _Side | None:
    """The one figure of the gap's kind that is quoted for what the phrase names."""
    titled = (word for item in cited for word in words(item.title))
    named = set(map(stem, owner_words(phrase, {*stock.names, *titled})))
    sides = [
        _Side(figure, item)
        for item in cited
        if named and named <= _on_and_in(item, stock)
        for figure in find_figures(item.quote)
        if figure.same_kind(gap)
    ]
    return sides[0] if len({one.figure.size for one in sides}) == 1 else None


def _on_and_in(item: Evidence, stock: Stock) -> set[str]:
    labels = (label for line in stock.lines_of(item) for label in line.labels)
    return set(map(stem, words(titled_quote(item)))).union(*labels)


def _taken_away(high: _Side, low: _Side, gap: Figure) -> Computation | None:
    is_in_one_unit = gap.unit_size == high.figure.unit_size == low.figure.unit_size
    periods = [periods_in(quote_under_header(one.quote)) for one in (high, low)]
    is_like_for_like = periods_in(gap.found_in) <= periods[0] == periods[1]
    if (
        not (is_in_one_unit and is_like_for_like)
        or high.figure.value - low.figure.value != gap.value
    ):
        return None
    numbers = (f"{one.figure.value.normalize():f}" for one in (high, low))
    expression = " - ".join(f"({one})" if one.startswith("-") else one for one in numbers)
    label = f"The difference between {high} and {low}"
    return Computation(
        id=content_id(_ID_PREFIX, label, expression),
        label=label,
        expression=expression,
        result=format_value(calculate(expression, {}).value),
        evidence_ids=[high.quote.id, low.quote.id],
    )
