"""The numbers that it takes to turn a quoted figure into a unit that was asked for."""

import re
from collections.abc import Sequence
from decimal import Decimal

from core.evidence.figures import TEMPERATURES, Figure, find_figures
from core.evidence.units import Unit

_OF_TEMPERATURES = frozenset(map(Decimal, ["5", "9", "32", "1.8"]))
# A factor of "2" for pounds is too rough to tell from a number that was made up.
_FEWEST_DIGITS = 2
_ROUNDING = Decimal("0.02")
# A whole factor, such as 7 or 12, is as likely a count.
_FACTOR, _VALUE = r"(?<![\d.])(\d+\.\d*[1-9]\d*)", r"(?<![\d.])(\d+(?:\.\d+)?)"
_STEP = re.compile(rf"{_VALUE} ?([*/]) ?{_FACTOR}")
_FACTOR_FIRST = re.compile(rf"(?<!/)(?<!/ ){_FACTOR} ?\* ?{_VALUE}")


def converts(number: Decimal, figure: Figure, asked: Sequence[Unit]) -> bool:
    """Whether it is the figure in one of the units `asked` for, or the factor between the two."""
    if figure.measure in TEMPERATURES:
        other = set(TEMPERATURES) - {figure.measure}
        return number in _OF_TEMPERATURES and any(unit.measure in other for unit in asked)
    return any(_fits(number, figure, unit) for unit in _others(figure, asked))


def is_the_wrong_way(expression: str, text: str, asked: Sequence[Unit]) -> bool:
    """Whether it turns 10 km into miles by "10 * 1.6"."""
    figures = find_figures(text)
    quoted = {one.value for one in figures}
    bare = re.sub(r"\(([\d.]+)\)", r"\1", expression)
    turned = ((value, "*", factor) for factor, value in _FACTOR_FIRST.findall(bare))
    for value, sign, factor in (*_STEP.findall(bare), *turned):
        if Decimal(factor) in quoted:  # A price of $0.45 a kilo.
            continue
        times = Decimal(factor) ** (1 if sign == "*" else -1)
        own = [one for one in figures if one.measure and one.value == Decimal(value)]
        right = [one.unit_size / unit.size for one in own for unit in _others(one, asked)]
        is_inverted = any(abs(times * one - 1) < _ROUNDING for one in right)
        if is_inverted and not any(abs(times / one - 1) < _ROUNDING for one in right):
            return True
    return False


def _others(figure: Figure, asked: Sequence[Unit]) -> list[Unit]:
    alike = (one for one in asked if one.measure == figure.measure)
    return [one for one in alike if one.size != figure.unit_size]


def _fits(number: Decimal, figure: Figure, unit: Unit) -> bool:
    factors = (figure.unit_size / unit.size, unit.size / figure.unit_size)
    if number in (figure.size / unit.size, *factors):
        return True
    _, digits, exponent = number.as_tuple()
    slack = Decimal(1).scaleb(int(exponent)) / 2
    return len(digits) >= _FEWEST_DIGITS and any(abs(number - one) <= slack for one in factors)
