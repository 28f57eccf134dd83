"""The numbers that it takes to turn a quoted figure into a unit that was asked for."""

from decimal import Decimal

from core.evidence.figures import TEMPERATURES, Figure
from core.evidence.units import Unit, units_named

_OF_TEMPERATURES = frozenset(map(Decimal, ["5", "9", "32", "1.8"]))
# A factor of "2" for pounds is too rough to tell from a number that was made up.
_FEWEST_DIGITS = 2


def converts(number: Decimal, figure: Figure, asked: str) -> bool:
    """Whether it is the figure in a unit that `asked` names, or the factor between the two."""
    units = units_named(asked)
    if figure.measure in TEMPERATURES:
        other = set(TEMPERATURES) - {figure.measure}
        return number in _OF_TEMPERATURES and any(unit.measure in other for unit in units)
    others = (one for one in units if one.measure == figure.measure)
    return any(_fits(number, figure, unit) for unit in others if unit.size != figure.unit_size)


def _fits(number: Decimal, figure: Figure, unit: Unit) -> bool:
    factors = (figure.unit_size / unit.size, unit.size / figure.unit_size)
    if number in (figure.size / unit.size, *factors):
        return True
    _, digits, exponent = number.as_tuple()
    slack = Decimal(1).scaleb(int(exponent)) / 2
    return len(digits) >= _FEWEST_DIGITS and any(abs(number - one) <= slack for one in factors)
