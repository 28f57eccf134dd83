"""A writer says "€700 cheaper" whatever it is told. Code does that sum, and shows the working."""

import re
from collections.abc import Sequence

from core.budget import Meter
from core.calculator import calculate, format_value
from core.errors import BudgetExhaustedError
from core.evidence.figures import Figure, find_figures
from core.evidence.presence import unsupported_figure
from core.evidence.quantities import rate_of
from core.evidence.result_scales import FROM_THE_QUESTION
from core.graph.state import State, Update
from core.records.answer import Draft, Sentence
from core.records.base import content_id
from core.records.evidence import Computation, Evidence

_GAP_BEFORE = re.compile(
    r"\b(?:by|sav(?:e|es|ing)(?: you| of)?|extra|additional|(?:difference|gap|margin) (?:of|is))"
    r"(?: just| only)? $"
)
_GAP_AFTER = re.compile(
    r"(?: (?:an?|per) [a-z]+)? (?:more|less|fewer|cheaper|dearer|higher|lower|larger|bigger|smaller"
    r"|longer|shorter|taller|lighter|heavier|quieter|louder|further|farther|above|below|extra)\b"
)


def with_differences(draft: Draft, state: State, meter: Meter) -> Update:
    """The draft and the run's computations, with one more for each difference that is right."""
    evidence = {item.id: item for item in state.research_data}
    computations = {one.id: one for one in state.computations}

    def worked_out(sentence: Sentence) -> Sentence:
        cited = [evidence[one] for one in sentence.evidence_ids if one in evidence]
        ids = list(sentence.computation_ids)
        for figure in () if ids else find_figures(sentence.text):
            if not (one := _difference(figure, cited, state.question)):
                continue
            try:
                if one.id not in computations:
                    meter.count_computation()
            except BudgetExhaustedError:
                break
            ids.append(computations.setdefault(one.id, one).id)
        return sentence.model_copy(update={"computation_ids": ids})

    sections = [
        one.model_copy(update={"paragraphs": [list(map(worked_out, p)) for p in one.paragraphs]})
        for one in draft.sections
    ]
    summary = list(map(worked_out, draft.summary))
    return {
        "draft": draft.model_copy(update={"summary": summary, "sections": sections}),
        "computations": list(computations.values()),
    }


def _difference(gap: Figure, cited: Sequence[Evidence], question: str) -> Computation | None:
    sentence = gap.found_in
    is_a_gap = _GAP_BEFORE.search(sentence, 0, gap.start) or _GAP_AFTER.match(sentence, gap.end)
    # "4% higher" is no difference of two percentages.
    has_a_unit = gap.measure and (gap.measure != "percent" or "point" in gap.text)
    if not (is_a_gap and has_a_unit):
        return None
    if not unsupported_figure(gap.text, "\n\n".join(item.quote for item in cited)):
        return None
    sides = _sides(gap, cited, question)
    if len(sides) != 2 or not any(item for _, item in sides):
        return None
    (low, _), (high, _) = sides
    if high.value - low.value != gap.value or not _are_like_for_like(gap, low, high):
        return None
    numbers = (f"{one.value.normalize():f}" for one in (high, low))
    expression = " - ".join(f"({one})" if one.startswith("-") else one for one in numbers)
    label = "The difference between " + " and ".join(
        f"{figure.signed_text} ({item.title})" if item and item.title else figure.signed_text
        for figure, item in reversed(sides)
    )
    label += "".join(FROM_THE_QUESTION + one.signed_text for one, item in sides if not item)
    return Computation(
        id=content_id("c", label, expression),
        label=label,
        expression=expression,
        result=format_value(calculate(expression, {}).value),
        evidence_ids=list(dict.fromkeys(item.id for _, item in sides if item)),
    )


def _sides(
    gap: Figure, cited: Sequence[Evidence], question: str
) -> list[tuple[Figure, Evidence | None]]:
    """Smallest first. Among three, the gap between any two could be passed off as another's."""
    stated = {one.value for one in find_figures(gap.found_in) if one != gap and one.same_kind(gap)}
    found: list[tuple[Figure, Evidence | None]] = [
        *((one, None) for one in find_figures(question) if one.value in stated),
        *((one, item) for item in cited for one in find_figures(item.quote)),
    ]
    like = {one.value: (one, item) for one, item in found if one.same_kind(gap)}
    return [like[value] for value in sorted(like) if len(stated) != 2 or value in stated]


def _are_like_for_like(gap: Figure, low: Figure, high: Figure) -> bool:
    return (
        gap.unit_size == low.unit_size == high.unit_size
        and rate_of(low) == rate_of(high)
        and rate_of(gap) in (None, rate_of(low))
    )
