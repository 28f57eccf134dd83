"""Rows that add up others without being called a total."""

import random

import pytest

from core.evidence.subtotals import find_subtotals
from tests.agent.spreadsheets import ask, naming_columns, table

HEADED = "Place;Sales / North region;300 / Elm;100 / Oak;200 / South region;750 / Ash;350 / Yew;400"
FOOTED = "Place;Sales / Elm;1250 / Oak;3417 / North;4667 / Ash;2208 / Yew;915 / South;3123"
GAPS = (
    "Zone;Shop;Sales / Hill;;310 / Hill;Elm;101 / Hill;Oak;209 / Bay;;75 / Bay;Ash;34 / Bay;Yew;41"
)
PROFIT = (
    "Line;Kind;Amount / Revenue;In;1000 / Materials;Out;400 / Gross profit;Result;600"
    " / Rent;Out;150 / Wages;Out;200 / Net profit;Result;250"
)


@pytest.mark.parametrize(
    ("rows", "question", "answer", "left_out"),
    [
        (HEADED, "Total sales?", "1,050", "North region, South region"),
        (f"{HEADED} / Total;1050", "Total sales over 250?", "750", "North region, South region"),
        (FOOTED, "Which place has the highest sales?", "Oak", "North, South"),
        (GAPS, "Total sales in Hill?", "310", "Hill"),
    ],
    ids=["above", "with a total", "below", "unnamed"],
)
def test_the_subtotals_of_a_table_in_groups_are_left_out_and_named(
    saved, rows, question, answer, left_out
):
    run = ask(question, saved(table(rows), "data.csv"))

    assert (run["short_answer"], run["status"]) == (answer, "partial")
    assert run["answer"].endswith(f"sum of the rows beside it: {left_out}")


@pytest.mark.parametrize(
    ("rows", "question", "name"),
    [
        (PROFIT, "Total amount?", "Gross profit"),
        (PROFIT.replace("Out;", "Out;-"), "Total amount?", "Gross profit"),
        (f"{HEADED} / Online;90", "Total sales?", "North region"),
        (f"{FOOTED} / Online;90", "Total sales over 4,000?", "North"),
        (HEADED, "Total sales excluding North region?", "North region"),
        (HEADED, "Total sales of North region and Elm?", "North region"),
    ],
    ids=["profit", "signed", "by name", "by odds", "excluded", "beside a part"],
)
def test_a_row_that_may_be_a_subtotal_is_named_and_no_figure_given(saved, rows, question, name):
    run = ask(question, saved(table(rows), "data.csv"))

    assert run["short_answer"] is None
    assert f"“{name}” may be worked out from other rows" in run["answer"].partition("Limit")[2]


@pytest.mark.parametrize(
    ("rows", "question", "answer"),
    [
        (PROFIT, "What is the amount of Gross profit?", "600"),
        (PROFIT, "Total amount of kind Out?", "750"),
        (HEADED, "Total sales of North region and South region?", "1,050"),
        ("Item;Units / Pen;1 / Ink;2 / Pad;3 / Cap;1 / Hat;2 / Tie;3", "Total units?", "12"),
        ("Item;Cost / Pen;100 / Ink;100 / Pad;200 / Cap;50", "Total cost?", "450"),
        ("Item;Qty;Cost / Pen;1;9.99 / Ink;2;19.98 / Pad;3;29.97 / Cap;1;1", "Total qty?", "7"),
        ("Item;Amount / Net pay;2500 / Rent;-900 / Food;-300", "Total amount?", "1,300"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_coincidence_or_a_subtotal_without_its_parts_is_counted(saved, rows, question, answer):
    run = ask(question, saved(table(rows), "data.csv"))

    assert (run["short_answer"], run["status"]) == (answer, "ok")


def test_a_column_that_a_model_names_loses_its_subtotals_too(research, saved):
    docs = saved(table(HEADED.replace("Sales", "Salary")))
    trial = naming_columns(research, docs, "sum(column('Salary'))")

    assert trial["computations"][0]["expression"] == "sum(100, 200, 350, 400)"
    assert "North region, South region" in trial["knowledge_gaps"][0]


@pytest.mark.parametrize(("step", "most"), [(1, 5), (100, 10), (5, 100), (1, 1000), (0.01, 20_000)])
def test_random_orders_lose_no_row_and_are_seldom_doubted(step, most):
    dice = random.Random(0)

    def orders():
        notes = dice.choice([["paid"], ["paid"] * 9 + [""]])
        return [
            [
                f"item {n} {dice.choice(['', '', 'group', 'team'])}",
                f"{step * dice.randint(1, most):.2f}",
                dice.choice(notes),
            ]
            for n in range(dice.choice([4, 6, 10, 30, 100]))
        ]

    found = [find_subtotals(orders()) for _ in range(500)]

    assert not any(one.is_sure for subtotals in found for one in subtotals)
    assert sum(map(bool, found)) <= 10


def test_balances_of_different_dates_are_not_added_up(saved):
    rows = "Date;Total balance ($) / 2024-01-31;1000 / 2024-02-29;1100 / 2024-03-31;1250"

    assert "3,350" not in ask("What is the total balance?", saved(table(rows)))["answer"]
