"""Arithmetic on cited figures: a small, bounded interpreter that never calls `eval`."""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal, DecimalException
from functools import partial
from typing import Any, NamedTuple

from core import calendar_sums
from core.errors import ResearchError
from core.records.working import in_brief

MAX_EXPRESSION_CHARACTERS = 2000
# For percentages and unit conversions, so no source need hold them.
CONSTANTS = frozenset(map(Decimal, [0, 1, 2, 4, 7, 12, 24, 52, 60, 100, 365, 365.25, 1000]))
# A column's numbers are only listed, so far more of them can be read.
_MOST_CHARACTERS_WITH_LISTS = 60_000
_TRUSTED_DIGITS = 24
_LARGEST = Decimal(10) ** 24
_LARGEST_EXPONENT = 100
_MALFORMED = (
    SyntaxError,
    ValueError,
    TypeError,
    AttributeError,
    IndexError,
    RecursionError,
    MemoryError,
    DecimalException,
)

Value = Decimal | bool | date


class CalculationError(ResearchError):
    """The expression is malformed, too large, or has no value."""


@dataclass
class Worked:
    """A result, and what went into it."""

    value: Value = False
    numbers: list[Decimal] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    on_the_way: list[tuple[Decimal, list[Decimal]]] = field(default_factory=list)
    """The result of each step, and the numbers that went into it."""
    dates: list[date] = field(default_factory=list)


def calculate(expression: str, earlier: Mapping[str, Value]) -> Worked:
    """Work out an expression. `earlier` holds the results that it may use by name."""
    if len(expression) > _MOST_CHARACTERS_WITH_LISTS or (
        len(in_brief(expression)) > MAX_EXPRESSION_CHARACTERS
    ):
        raise CalculationError("The calculation is too long")
    worked = Worked()
    try:
        worked.value = _value_of(_parsed(expression).body, earlier, worked)
    except ZeroDivisionError:
        raise CalculationError("The calculation divides by zero") from None
    except _MALFORMED:
        raise CalculationError("The calculation is malformed or has no value") from None
    except OverflowError:
        raise CalculationError("The calculation's numbers are too large") from None
    return worked


class Part(NamedTuple):
    """Of a product."""

    numbers: list[Decimal]
    power: int
    """-1 for a divisor."""


def products_in(expression: str) -> Iterator[list[Part]]:
    """Each whole run of multiplying and dividing, in an expression that can be worked out."""
    waiting: list[ast.AST] = [_parsed(expression)]
    while waiting:
        parts = list(_parts_of(waiting.pop(), 1))
        if len(parts) > 1:
            yield [Part(_numbers_of(node), power) for node, power in parts]
        waiting += (child for node, _ in parts for child in ast.iter_child_nodes(node))


def _parts_of(node: ast.AST, power: int) -> Iterator[tuple[ast.AST, int]]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult | ast.Div):
        yield from _parts_of(node.left, power)
        yield from _parts_of(node.right, -power if isinstance(node.op, ast.Div) else power)
    else:
        yield node, power


def _numbers_of(node: ast.AST) -> list[Decimal]:
    return [Decimal(str(one.value)) for one in ast.walk(node) if isinstance(one, ast.Constant)]


def format_value(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, date):
        return value.isoformat()
    places = 4 if abs(value) >= 1 or not value else min(20, 3 - value.adjusted())
    text = f"{value:,.{places}f}"
    return text.rstrip("0").rstrip(".")


def _add(left: Any, right: Any) -> Any:
    if isinstance(right, date):
        left, right = right, left
    return calendar_sums.add_days(left, right) if isinstance(left, date) else left + right


def _subtract(left: Any, right: Any) -> Any:
    return Decimal((left - right).days) if isinstance(right, date) else _add(left, -right)


def _power(base: Decimal, exponent: Decimal) -> Decimal:
    if abs(exponent) > _LARGEST_EXPONENT:
        raise OverflowError
    return base**exponent


def _round(way: str, value: Decimal, places: Decimal = Decimal(0)) -> Decimal:
    # Dividing leaves noise in the last digits, and 10 / 6 * 18 would be rounded up to 31.
    return Context(_TRUSTED_DIGITS).plus(value).quantize(Decimal(1).scaleb(-int(places)), way)


def _ranked(place: int, *values: Any) -> Any:
    return sorted(values)[place]


_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: _add,
    ast.Sub: _subtract,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sum": lambda *values: sum(values, Decimal(0)),
    "mean": lambda *values: sum(values, Decimal(0)) / len(values),
    "count": lambda *values: Decimal(len(values)),
    "min": partial(_ranked, 0),
    "max": partial(_ranked, -1),
    "abs": abs,
    "round": partial(_round, ROUND_HALF_UP),
    "ceil": partial(_round, ROUND_CEILING),
    "floor": partial(_round, ROUND_FLOOR),
    "percent": lambda part, whole: part / whole * 100,
    "date": lambda year, month, day: date(int(year), int(month), int(day)),
    "add_days": calendar_sums.add_days,
    "add_weekdays": calendar_sums.add_weekdays,
    "add_months": calendar_sums.add_months,
    "weekdays_between": calendar_sums.weekdays_between,
    "months_between": calendar_sums.months_between,
    "years_between": calendar_sums.years_between,
}


def _parsed(expression: str) -> ast.Expression:
    try:
        return ast.parse(expression.strip(), mode="eval")
    except SystemError:  # Some releases of Python 3.11 raise it when two threads parse at once.
        return ast.parse(expression.strip(), mode="eval")


def _value_of(node: ast.expr, earlier: Mapping[str, Value], worked: Worked) -> Value:
    def of(*children: ast.expr) -> list[Value]:
        return [_value_of(child, earlier, worked) for child in children]

    value: Value
    inputs_before = len(worked.numbers)
    match node:
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
            value = Decimal(str(number))
            worked.numbers.append(value)
        case ast.Name(id=name) if name in earlier:
            value = earlier[name]
            worked.names.append(name)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            value = _OPERATORS[type(op)](*of(left, right))
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in _OPERATORS:
            value = _OPERATORS[type(sign)](*of(operand))
        case ast.Compare(left=left, ops=[test], comparators=[right]) if type(test) in _OPERATORS:
            value = _OPERATORS[type(test)](*of(left, right))
        case ast.Call(func=ast.Name(id=name), args=given, keywords=[]) if name in _FUNCTIONS:
            flat = [
                one for arg in given for one in (arg.elts if isinstance(arg, ast.List) else [arg])
            ]
            value = _FUNCTIONS[name](*of(*flat))
            # A month's number and a count of decimal places are notation, not cited inputs.
            if name in ("date", "round") and len(flat) > 1 and isinstance(flat[1], ast.Constant):
                del worked.numbers[inputs_before + 1 if name == "date" else -1]
            if name == "date" and isinstance(value, date):
                worked.dates.append(value)
        case _:
            raise ValueError
    if isinstance(value, Decimal) and not (value.is_finite() and abs(value) < _LARGEST):
        raise OverflowError
    if isinstance(value, Decimal) and isinstance(node, ast.BinOp | ast.Call):
        worked.on_the_way.append((value, worked.numbers[inputs_before:]))
    return value
