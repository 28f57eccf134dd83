"""Notes under a spreadsheet's table are not its rows."""

import pytest

from core.evidence.cutting import pipe_table
from core.evidence.sheets import sheets_in
from core.records.evidence import Passage
from tests.agent.spreadsheets import STAFF, ask, naming_columns, table

COUNT = "How many names are in the staff table?"


@pytest.mark.parametrize(
    "notes",
    [
        "Source: the payroll",
        "† Before any tax / Note:;reviewed in spring",
        ";;not yet;final",
        "Source:;ONS 2024",
        "Last updated:;2024-03-03",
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


@pytest.mark.parametrize(
    "rows",
    [
        "Fay Dunn / Source: the payroll",
        "Checked by accounts",
        "Smith and Sons Trading Co.",
        "Call the caterer about the menu.",
        "* Pay the deposit;Sales;;;York",
        "* Pay the deposit",
        "* provisional",
        "Prepared by:;Jo Finch",
        "© 2024",
    ],
)
def test_a_row_that_may_be_a_note_gives_no_count_and_spoils_no_sum(saved, rows):
    docs = saved([*STAFF, *table(rows)])

    counted = ask(COUNT, docs)

    assert counted["short_answer"] is None
    assert "may be a note under the table" in counted["answer"]
    assert "232,750" in ask("What is the total salary?", docs)["answer"]


@pytest.mark.parametrize(
    "rows",
    [
        "ID;Name;Team / 1;Ann Lee;Ops / 2;Bob Ray;Ops / ;Maria de Souza;",
        "Name;Pay;Team / Room 1;2;Ops / Room 2;3;Ops / The main hall;;",
        "Address;Owner;Rent / 12 Elm;Ann;10 / 14 Oak;Bob;20 / The Old Rectory;;",
        "Item;Pay;Note / Desk;EUR 10 million;a / Lamp;EUR 20 million;b"
        " / * Chair with arms;EUR 30 million;",
    ],
)
def test_a_row_that_may_be_an_entry_is_never_dropped(rows):
    text = pipe_table(table(rows))
    [sheet] = sheets_in([Passage(id="p", source_id="t.csv", title="t", text=text)])

    assert [row.may_be_a_note for row in sheet.rows] == [False, False, True]


def test_sparse_rows_all_through_a_long_table_are_entries(saved):
    rows = [
        [f"Fix the item called x{n} now.", "", ""] if n % 3 == 2 else [f"Task x{n}", "Ann", "Open"]
        for n in range(300)
    ]

    run = ask("How many tasks are there?", saved([["Task", "Owner", "Status"], *rows]))

    assert run["short_answer"] == "300"
