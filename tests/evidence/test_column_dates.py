"""Reading a whole column as dates."""

import operator

import pytest

from core.calculator import CalculationError
from core.evidence.column_dates import read_dates


def picked(column, value, compare=operator.eq):
    cells = column.lower().split(";")
    return read_dates("date", cells).pick(cells, value, compare)


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-15",
        "2024-03-15T10:30:00+01:00",
        "2024/3/15",
        "2024.03.15",
        "3/15/2024",
        "3/15/2024 1:05 PM",
        "15/03/2024",
        "15.03.2024, 14:30",
        "15-03-2024",
        "15-Mar-2024",
        "15th March 2024",
        "Mar. 15, 2024",
        "Friday, March 15, 2024 at 9:00 a.m. EST",
    ],
)
def test_a_day_is_read_however_it_is_written(cell):
    assert read_dates("joined", [cell.lower()]).periods == {"2024-03-15"}


@pytest.mark.parametrize(
    ("column", "value", "expected"),
    [
        ("15/03/2024;03/04/2024", "2024-03", [True, False]),
        ("03/15/2024;03/04/2024", "2024-03", [True, True]),
        ("01/03/2024;05/04/2023", "2024", [True, False]),
        ("01/03/2024;1/3/2024 10:00;03/01/2024", "01/03/2024", [True, True, False]),
        ("2024-03-01;5 March 2024;Mar 2024;Sept 2024", "march 2024", [True, True, True, False]),
        ("03/2024;04/2024", "2024-04", [False, True]),
    ],
)
def test_the_whole_column_settles_which_cells_are_in_a_period(column, value, expected):
    assert picked(column, value) == expected


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("01/03/2024;05/04/2024", "2024-03", "whether the day or the month comes first"),
        ("15/03/2024;03/16/2024", "2024", "in several ways"),
        ("15/03/2024;2024-04-03", "2024", "in several ways"),
        ("15.03.2024;3/4/2024", "2024", "in several ways"),
        ("3/15/24", "2024", "four digits"),
        ("15-Mar-24", "2024", "four digits"),
        ("28/02/2023;29/02/2023", "2023", "not in the calendar"),
        ("15/03/2024;TBC", "2024", "other text"),
        ("Mar 2024;Apr 2024", "2024-03-15", "only months"),
    ],
)
def test_a_doubt_is_an_error_that_names_its_cause(column, value, cause):
    with pytest.raises(CalculationError, match=cause):
        picked(column, value, operator.ge)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("release", "1.2.10"),
        ("release", "2024.1.2"),
        ("version", "1.2.2024"),
        ("share", "3/4"),
        ("record", "10-2-12"),
        ("season", "2011-12"),
        ("case", "3/2024"),
        ("order no", "12-03-2024"),
        ("date", "45-67-2024"),
        ("date", "20240315"),
    ],
)
def test_what_only_looks_like_a_date_is_none(name, cell):
    assert not read_dates(name, [cell])
