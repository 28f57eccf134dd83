"""Notes under a spreadsheet's table are not its rows."""

import pytest

from tests.agent.spreadsheets import STAFF, ask, naming_columns, table

COUNT = "How many names are in the staff table?"


@pytest.mark.parametrize(
    "notes",
    [
        "Source: the payroll",
        "* Before any tax / Salaries were last reviewed in spring.",
        ";;not yet;final / ;these will change after the review",
    ],
)
def test_clear_notes_are_not_counted(saved, notes):
    assert ask(COUNT, saved([*STAFF, *table(notes)]))["short_answer"] == "5"


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("count(column('Salary'))", "5"),
        ("min(column('Salary'))", "26250"),
        ("count(column('Salary', 'Start date>=2019'))", "3"),
    ],
)
def test_a_note_that_runs_across_the_columns_spoils_none(research, saved, expression, result):
    docs = saved([*STAFF, *table("Some / ;;of these;are / ;;;wrong")])

    [worked] = naming_columns(research, [docs], expression)["computations"]

    assert worked["result"].replace(",", "") == result


@pytest.mark.parametrize("row", ["Fay Dunn", "Fay Ann Dunn", "Fay Dunn;Sales"])
def test_a_nearly_empty_last_row_still_counts(saved, row):
    assert ask(COUNT, saved([*STAFF, *table(row)]))["short_answer"] == "6"


@pytest.mark.parametrize("rows", ["Fay Dunn / Source: the payroll", "Checked by accounts"])
def test_a_row_that_may_be_a_note_gives_no_count_and_spoils_no_sum(saved, rows):
    docs = saved([*STAFF, *table(rows)])

    counted = ask(COUNT, docs)

    assert counted["short_answer"] is None
    assert "may be a note under the table" in counted["answer"]
    assert "232,750" in ask("What is the total salary?", docs)["answer"]
