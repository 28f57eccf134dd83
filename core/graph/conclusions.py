"""Setting a sentence's comparisons beside the figures that the run's passages give."""

from collections.abc import Sequence
from typing import NamedTuple

from core.evidence.rankings import weigh_rankings
from core.evidence.requirements import weigh_requirements
from core.evidence.things import is_qualified
from core.graph.findings import quote_as_evidence
from core.graph.stock import Stock
from core.records.evidence import Evidence


class Grounds(NamedTuple):
    veto: str | None
    uncited: list[Evidence]
    """The lines with the figures that were compared, which a reader needs to see."""


def grounds_of(stock: Stock, text: str, cited: Sequence[Evidence]) -> Grounds:
    if not cited or is_qualified(text):
        return Grounds(None, [])
    said = text, stock.specs, cited, stock.question
    weighed = [*weigh_rankings(*said), *weigh_requirements(*said)]
    # Beside a worked-out total or a discount, "cheaper" may not be about the listed price.
    weighed = [
        one
        for one in weighed
        if not any(
            spec.may_be_lowered or (spec.is_money and stock.computations) for spec in one.specs
        )
    ]
    lines = (spec.line for one in weighed for spec in one.specs)
    uncited = {
        (quote := quote_as_evidence(line, line.passage, line.quote, stock.round)).id: quote
        for line in lines
        if not any(line.source_id == one.source_id and line.quote in one.quote for one in cited)
    }
    veto = next((one.veto for one in weighed if one.veto), None)
    return Grounds(veto, [stock.evidence.get(key, quote) for key, quote in uncited.items()])
