"""The numbers that it takes to turn a quoted figure into a unit that was asked for."""

from collections.abc import Collection, Sequence
from decimal import Decimal

from core.calculator import products_in
from core.evidence.figures import TEMPERATURES, Figure
from core.evidence.units import Unit

_OF_TEMPERATURES = frozenset(map(Decimal, ["5", "9", "32", "1.8"]))
# A factor of "2" for pounds is too rough to tell from a number that was made up.
_FEWEST_DIGITS = 2
_ROUNDING = Decimal("0.02")


def converts(number: Decimal, figure: Figure, asked: Sequence[Unit]) -> bool:
    """Whether it is the figure in one of the units `asked` for, or the factor between the two."""
    if figure.measure in TEMPERATURES:
        other = set(TEMPERATURES) - {figure.measure}
        return number in _OF_TEMPERATURES and any(unit.measure in other for unit in asked)
    return any(_fits(number, figure, unit) for unit in _others(figure, asked))


def is_the_wrong_way(
    working: str, factors: Collection[Decimal], figures: Sequence[Figure], asked: Sequence[Unit]
) -> bool:
    """Whether one of the `factors` turns 10 km into miles by "10 * 2 * 1.6"."""
    for product in products_in(working):
        for factor in factors:
            power = sum(one.power for one in product if one.numbers == [factor])
            turns = [
                (factor ** (power * part.power), figure.unit_size / unit.size)
                for part in product
                for figure in figures
                if figure.value in part.numbers and factor not in part.numbers
                for unit in _others(figure, asked)
            ]
            is_inverted = any(abs(used * right - 1) < _ROUNDING for used, right in turns)
            if is_inverted and not any(abs(used / right - 1) < _ROUNDING for used, right in turns):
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
