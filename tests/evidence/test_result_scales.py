"""A result's scale, where a number of its expression could be a quoted sum or a plain factor."""

import pytest

from core.calculator import calculate, format_value
from core.evidence.mismatch import find_mismatch
from core.evidence.result_scales import as_they_read, labelled_with_scale
from core.records.evidence import Computation
from tests.evidence.test_mismatch import quoting


def worked_out(expression, quote):
    result = format_value(calculate(expression, {}).value)
    return Computation(
        id="c", label="Result", expression=expression, result=result, evidence_ids=[quote]
    )


@pytest.mark.parametrize(
    ("quote", "expression", "reads"),
    [
        ("Sales are $48 million a month, and costs $12 million.", "48 * 12", "576 million"),
        ("Sales are $12 million a quarter.", "12 * 4", "48 million"),
        ("Sales are $12 million a month.", "12 * 12", "144 million"),
        ("Each of 5 shops sells $5 million.", "5 * 5", "25 million"),
        ("Its 9 shops sold $9 million and $6 million.", "(9 + 6) / 3", "5 million"),
        ("Sales were $48 million and costs $1 million.", "48 * (1 + 0.25)", "60 million"),
        ("Sales rose from $80 million to $100 million.", "(100 - 80) / 80 * 100", "25"),
        ("Sales fell from $100 million to $80 million.", "(100 - 80) / 100 * 100", "20"),
    ],
)
def test_the_scale_is_that_of_the_only_reading_that_makes_sense(quote, expression, reads):
    [read] = as_they_read([worked_out(expression, quote)], [quoting(quote)], "")

    assert read.result == reads


def test_the_label_names_a_scale_that_is_certain():
    quote = "Each of 5 shops sells $5 million."

    labelled = labelled_with_scale(worked_out("5 * 5", quote), [quoting(quote)])

    assert labelled.label == "Result (in millions)"


def test_where_two_readings_make_sense_either_is_left_to_the_checker():
    quote = quoting("Sales were $66 million a year, and costs $12 million.")
    computation = worked_out("66 / 12", quote.id)

    def veto(claim):
        return find_mismatch(claim, [quote], as_they_read([computation], [quote], claim))

    assert veto("Sales were $5.5 million a month.") is None
    assert veto("Sales were 5.5 times costs.") is None
    assert veto("Sales were $5.5 billion a month.")
    assert labelled_with_scale(computation, [quote]).label == "Result"
