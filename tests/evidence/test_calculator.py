"""The calculator gives exact results, and refuses everything that is not arithmetic."""

import ast
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.calculator import CalculationError, calculate, format_value


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("0.1 + 0.2", "0.3"),
        ("target - (sum(104200, 98750, 101300) - sum([3100, 2400, 4050]))", "5,300"),
        ("round(percent(5300, target), 2)", "1.77"),
        ("mean(1, 2)", "1.5"),
        ("date(2021, 12, 25) - date(2021, 1, 1)", "358"),
        ("years_between(date(2021, 12, 25), date(1990, 12, 26))", "30"),
        ("date(1870, 11, 1) < date(1911, 1, 1)", "yes"),
        ("date(2021, 12, 25) + 30", "2022-01-24"),
        ("7 + date(2021, 12, 25) - 14", "2021-12-18"),
        ("add_months(date(2024, 1, 31), 1)", "2024-02-29"),
        ("add_months(date(2024, 3, 31), -13)", "2023-02-28"),
        ("months_between(date(2024, 3, 14), date(2023, 1, 15))", "13"),
        ("ceil(50 / 16) + floor(50 / 16)", "7"),
        ("ceil(10 / 6 * 18) + floor(10 / 3 * 3)", "40"),
        ("1 / 80000", "0.0000125"),
        ("100 - 100", "0"),
    ],
)
def test_a_calculation_is_exact(expression, result):
    assert format_value(calculate(expression, {"target": Decimal(300_000)}).value) == result


@pytest.mark.parametrize(
    "expression",
    [
        "1 / 0",
        "0 / 0",
        "9 ** 9 ** 9",
        "1e400",
        "(" * 900 + "1" + ")" * 900,
        "1 +" * 2000 + "1",
        "open('notes.txt')",
        "(1).real",
        "'a' * 9",
        "unknown + 1",
        "date(2021, 13, 1)",
        "1 +",
        "date(2021, 1, 1) + 0.5",
        "date(2021, 1, 1) + date(2021, 1, 1)",
        "5 - date(2021, 1, 1)",
        "add_weekdays(date(2021, 1, 1), 99999999999)",
        "add_months(date(2021, 1, 1), 99999999999)",
        "months_between(1, 2)",
    ],
)
def test_anything_else_is_a_plain_error(expression):
    with pytest.raises(CalculationError):
        calculate(expression, {})


@given(st.dates(date(2000, 1, 1), date(2040, 1, 1)), st.integers(-40, 40).filter(bool))
def test_weekdays_are_counted_as_on_a_calendar(start, count):
    days = (start + timedelta(n if count > 0 else -n) for n in range(1, 70))
    end = [day for day in days if day.isoweekday() <= 5][abs(count) - 1]
    named = {"start": start, "end": end}

    assert calculate(f"add_weekdays(start, {count})", named).value == end
    if count > 0:
        assert calculate("weekdays_between(end, start)", named).value == count


pieces = ["1", "0", "2.5", "+", "-", "*", "/", "**", "<", "(", ")", ",", "sum(", "round(", "abs("]


@given(st.lists(st.sampled_from([*pieces, "mean(", "date(2020,1,1)", "(1<2)"]), max_size=12))
def test_any_expression_gives_a_printable_value_or_a_plain_error(tokens):
    with suppress(CalculationError):
        assert format_value(calculate(" ".join(tokens), {}).value)


def test_a_parse_that_another_thread_upset_is_tried_again():
    replies = [SystemError("recursion depth mismatch"), ast.parse("2 + 3", mode="eval")]

    with patch("core.calculator.ast.parse", side_effect=replies):
        assert calculate("2 + 3", {}).value == 5
