"""With "$482.6 million" entered as 482.6, a result is in millions too."""

import re
from collections.abc import Sequence
from decimal import Decimal

from core.calculator import CONSTANTS, CalculationError, calculate
from core.evidence.figures import find_figures
from core.evidence.scales import SCALE_NAMES
from core.evidence.tables import states_a_scale, with_scaled_rows
from core.records.evidence import Computation, Evidence

# Not the places that it is rounded to.
_INPUT = re.compile(r"(?<![\w.])(?>\d+(?:\.\d+)?)(?<!, \d(?=\)))")
FROM_THE_QUESTION = ", using the question's "
_CONVERSION = re.compile(r" ?[*/] ?1000\b(?!\.)")
_FACTOR = re.compile(r"[*/] ?(\d+(?:\.\d+)?)")


def scale_of(computation: Computation, evidence: Sequence[Evidence]) -> str | None:
    """Found by working it out again with its inputs in full. A ratio comes out the same."""
    cited = (item for item in evidence if item.id in computation.evidence_ids)
    figures = [one for item in cited for one in find_figures(with_scaled_rows(item).quote)]
    figures += find_figures(computation.label.partition(FROM_THE_QUESTION)[2])
    in_full = {
        value / figure.scale: value
        for figure in figures
        for value, _ in figure.readings
        if figure.scale in SCALE_NAMES
    }
    expression = computation.expression
    # Beside "$100 million", the 100 of a factor may as well be that of a percentage.
    plain = {one.value for one in figures if one.scale == 1 and not one.is_a_bare_cell}
    factors = {Decimal(one) for one in _FACTOR.findall(expression)}
    is_unclear = factors and in_full.keys() & (plain | (factors & CONSTANTS))
    if not in_full or is_unclear or (1000 in factors and 1000 in plain):
        return None
    # Between inputs in full, there is no scale left to convert.
    unconverted = _CONVERSION.sub("", expression)
    written_out = _INPUT.sub(
        lambda m: f"{in_full.get(Decimal(m[0]), Decimal(m[0])):f}", unconverted
    )
    try:
        short, full = (calculate(one, {}).value for one in (expression, written_out))
    except CalculationError:
        return None
    if not (isinstance(short, Decimal) and isinstance(full, Decimal) and short):
        return None
    # Rounding keeps the two from agreeing exactly.
    return next(
        (word for size, word in SCALE_NAMES.items() if abs(full / short / size - 1) < 0.1), None
    )


def labelled_with_scale(computation: Computation, evidence: Sequence[Evidence]) -> Computation:
    word = scale_of(computation, evidence)
    own, *rest = computation.label.partition(FROM_THE_QUESTION)
    if not word or word in own.lower() or states_a_scale(own):
        return computation
    return computation.model_copy(update={"label": f"{own} (in {word}s){''.join(rest)}"})


def as_they_read(
    computations: Sequence[Computation], evidence: Sequence[Evidence], statement: str
) -> list[Computation]:
    """Each result with its scale word. It may go without only beside a label that has one."""
    read = []
    for one in computations:
        word = scale_of(one, evidence)
        bare = f"; {one.result}" if states_a_scale(statement) else ""
        read.append(
            one.model_copy(update={"result": f"{one.result} {word}{bare}"}) if word else one
        )
    return read
