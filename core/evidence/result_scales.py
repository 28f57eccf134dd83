"""With "$482.6 million" entered as 482.6, a result is in millions too."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import product

from core.calculator import CONSTANTS, CalculationError, calculate
from core.evidence.figures import Figure, find_figures
from core.evidence.scales import SCALE_NAMES
from core.evidence.tables import states_a_scale, with_scaled_rows
from core.records.evidence import Computation, Evidence

# Not the places that it is rounded to.
_INPUT = re.compile(r"(?<![\w.])(?>\d+(?:\.\d+)?)(?<!, \d(?=\)))")
FROM_THE_QUESTION = ", using the question's "
_CONVERSION = re.compile(r" ?[*/] ?1000\b(?!\.)")
_PERCENTAGE = re.compile(r"/.*[\d)] ?\* ?100\b(?![.,]\d)")
# Each doubles the number of ways to read an expression.
_MOST_UNCLEAR_INPUTS = 6
_EXACT, _ROUNDED = Decimal("1e-9"), Decimal("0.1")


def labelled_with_scale(computation: Computation, evidence: Sequence[Evidence]) -> Computation:
    word, *others = _possible_scales(computation, evidence)
    own, *rest = computation.label.partition(FROM_THE_QUESTION)
    if others or not word or word in own.lower() or states_a_scale(own):
        return computation
    return computation.model_copy(update={"label": f"{own} (in {word}s){''.join(rest)}"})


def as_they_read(
    computations: Sequence[Computation], evidence: Sequence[Evidence], statement: str
) -> list[Computation]:
    """Each result with its scale word. It may go without only beside a label that has one."""
    bare = [""] if states_a_scale(statement) else []
    read = []
    for one in computations:
        words = dict.fromkeys([*_possible_scales(one, evidence), *bare])
        result = "; ".join(f"{one.result} {word}".strip() for word in words)
        read.append(one.model_copy(update={"result": result}) if any(words) else one)
    return read


def _possible_scales(computation: Computation, evidence: Sequence[Evidence]) -> list[str]:
    """Found by working it out again with its inputs in full. A blank stands for no scale.

    Beside "$12 million", a 12 may be that sum or the months of a year. Both are tried, and most
    often only one makes sense: dollars are not multiplied by dollars.
    """
    cited = (item for item in evidence if item.id in computation.evidence_ids)
    quoted = [one for item in cited for one in find_figures(with_scaled_rows(item).quote)]
    figures = quoted + find_figures(computation.label.partition(FROM_THE_QUESTION)[2])
    in_full = {
        value / figure.scale: value
        for figure in figures
        for value, _ in figure.readings
        if figure.scale in SCALE_NAMES
    }
    short = _value_of(computation.expression) if in_full else None
    if not short:
        return [""]
    plain = {one.value for one in figures if one.scale == 1 and not one.is_a_bare_cell}
    # Between inputs in full, there is no scale left to convert. But 1000 may be a figure too.
    expressions = {_CONVERSION.sub("", computation.expression)}
    expressions |= {computation.expression} if 1000 in {*plain, *in_full} else set()
    unclear = in_full.keys() & (plain | CONSTANTS)
    readings = {one for text in expressions for one in _readings(text, in_full, unclear)}
    is_unclear = len(readings) > 1
    if is_unclear and not _may_be_all_plain(computation.expression, quoted):
        readings.discard(computation.expression)
    ratios = [full / short for full in map(_value_of, readings) if full]
    scaled = [one for one in figures if one.scale in SCALE_NAMES]
    if is_unclear and len({one.measure for one in scaled}) == 1:
        ratios = [one for one in ratios if one < 2 * max(figure.scale for figure in scaled)]
    # Rounding keeps the two from agreeing exactly.
    words = _scales_near(ratios, _EXACT) or _scales_near(ratios, _ROUNDED) or [""]
    return [""] if "" in words and _PERCENTAGE.search(computation.expression) else words


def _readings(
    expression: str, in_full: Mapping[Decimal, Decimal], unclear: Collection[Decimal]
) -> Iterator[str]:
    """With its inputs in full, and each unclear one also as it stands."""
    inputs = list(_INPUT.finditer(expression))
    is_plain_sum = not re.search(r"[*/]", expression)
    percentage = _PERCENTAGE.search(expression)
    choices, tried = [], 0
    for found in inputs:
        number = Decimal(found[0])
        full = f"{in_full[number]:f}" if number in in_full else found[0]
        if percentage and found.end() == percentage.end():
            choices.append([found[0]])
        elif number in unclear and not is_plain_sum and _is_an_operand(found):
            choices.append([full, found[0]])
            tried += 1
        else:
            choices.append([full])
    if tried <= _MOST_UNCLEAR_INPUTS:
        template = _INPUT.sub("%s", expression.replace("%", "%%"))
        yield from (template % numbers for numbers in product(*choices))


def _is_an_operand(number: re.Match[str]) -> bool:
    """Unlike one of a list, which is of a kind with the rest."""
    before, after = number.string[: number.start()], number.string[number.end() :]
    operators = tuple("+-*/")
    return before.rstrip(" (").endswith(operators) or after.lstrip(" )").startswith(operators)


def _may_be_all_plain(expression: str, quoted: Sequence[Figure]) -> bool:
    """Some input must be a quoted figure. In "5 * 5", for 5 shops and $5 million, one is each."""
    scaled = {one.value / one.scale for one in quoted if one.scale != 1}
    plain = [
        one for one in quoted if one.scale == 1 and not (one.is_a_bare_cell and one.value in scaled)
    ]
    numbers = {one.value for one in plain}
    numbers |= {one.value / 100 for one in plain if one.measure == "percent"}
    inputs = list(map(Decimal, _INPUT.findall(expression)))
    return not numbers.isdisjoint(inputs) and all(inputs.count(one) < 2 for one in scaled)


def _scales_near(ratios: Sequence[Decimal], tolerance: Decimal) -> list[str]:
    return [
        word
        for size, word in {**SCALE_NAMES, 1: ""}.items()
        if any(abs(ratio / size - 1) < tolerance for ratio in ratios)
    ]


def _value_of(expression: str) -> Decimal | None:
    try:
        value = calculate(expression, {}).value
    except CalculationError:
        return None
    return value if isinstance(value, Decimal) else None
