"""Thresholds, periods and exclusions on a table's rows."""

import pytest

from tests.agent.spreadsheets import STAFF, ask, naming_columns, table
from tests.agent.test_computing import sum_of
from tests.scripted import draft_of

YEARS = "Year;Units / 2022;1 / 2023;2 / 2024;8"
SHOPS = "Shop;Sales / Elm;300 / Elm;400 / Oak;650 / Oak;100"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How many people have a salary over $48,500?", "2"),
        ("How many people earn at least 48,500?", "3"),
        ("How many people earn $35,000 or less?", "2"),
        ("How many people earn between $35,000 and $52,000?", "3"),
        ("Who earns less than $40,000?", "Dev Shah; Eli Stone"),
        ("What is the total salary over 50,000?", "123,000"),
        ("What is the average salary of people in Leeds earning more than $30,000?", "61,500"),
        ("What is the total salary with a start date before 2020?", "171,500"),
        ("What is the total salary of people who started after 2019?", "61,250"),
        ("Who started after 2020?", "Dev Shah"),
        ("Who started since 2020?", "Dev Shah; Eli Stone"),
        ("Who started before 2 June 2015?", "Ada Rook; Cora Vale"),
        ("Who started after March 2015 in Leeds?", "Cora Vale; Dev Shah"),
        ("How many people started between April and June 2015?", "1"),
        ("What is the total salary not in Sales?", "132,250"),
        ("What is the total salary excluding Sales and Support?", "97,250"),
        ("Who in Sales isn't based in Leeds?", "Ben Marsh"),
        ("Who has the highest salary outside Design?", "Ada Rook"),
    ],
)
def test_code_picks_the_rows_within_a_limit(saved, question, answer):
    run = ask(question, saved(STAFF))

    assert (run["short_answer"], run["status"], run["removed_claims"]) == (answer, "ok", [])


def test_the_answer_says_which_limits_were_applied(saved):
    question = "What is the total salary over $30,000 with a start date after 2015, except Sales?"
    run = ask(question, saved(STAFF))

    understood = "Start date is after 2015 and Salary is over $30,000 and Department is not Sales"
    assert f"{understood}: 35,000." in run["answer"]
    assert run["computations"][0]["selections"] == [
        "“Salary” where Start date > 2015 and Salary > 30000 and Department ≠ Sales"
    ]


@pytest.mark.parametrize(
    "question",
    [
        "How many people are over 40?",
        "How many people earn over €40,000?",
        "How many people earn over 40k?",
        "How many people earn over 40 thousand?",
        "How many people earn over 10%?",
        "What is the total salary over 2020?",
        "What is the total salary over 3 years?",
        "How many people do not earn over $40,000?",
        "How many people earn over $60,000 or work in York?",
        "Who started before March?",
        "Who started between 2020 and 2015?",
        "Which department has a salary over $60,000?",
        "Which office is not in Sales?",
        "What is the total salary except Sales in York?",
        "What is the total salary not in Marketing?",
        "What is the total salary excluding Design staff earning over $50,000?",
        "What is the total salary for Sales and staff outside York?",
        "How many people over 50 earn less than $80,000?",
        "How many people earn between $40 and $50,000?",
        "How many people earn between $60,000 and $40,000?",
        "Who worked in Leeds after 2020?",
        "List each name and department with a salary below the office salary",
    ],
)
def test_a_limit_that_could_be_misread_means_no_figure(saved, question):
    run = ask(question, saved(STAFF))

    assert (run["short_answer"], run["status"]) == (None, "insufficient_evidence")


@pytest.mark.parametrize(
    ("rows", "question", "answer"),
    [
        ("Item;Cost / Pen;10 / Ink;20 / Pad;5 / Total;35", "Total cost over 8?", "30"),
        ("Item;Cost / Pen;10 / Ink;n/a / Pad;5", "How many items cost under 8?", "1"),
        ("Item;Cost / Pen;1.200,50 / Ink;950,00", "Which items cost over 1,000?", "Pen"),
        ("Order No;Units;Amount / 1;2;$9 / 2;8;$4", "Which orders are worth over $5?", "1"),
        ("Order No;Units;Amount / 1;2;$9 / 2;8;$4", "Total amount with over 5 units?", "4"),
        (YEARS, "Total units since 2023?", "10"),
        ("Date;Cost / 2024-03-31;1 / 2024-04-01;4", "Total cost after March?", "4"),
        ("Date;Cost / 2024-03-01;1 / 5 April 2024;4", "Total cost after February?", "5"),
        ("Date;Cost / 01/03/2024;1 / 05/04/2024;4", "Total cost after February 2024?", None),
        ("Sent;Due;Cost / 2024-03-01;2024-05-01;1", "Total cost before April?", None),
        ("Sales in thousands / Shop;Takings / Elm;40 / Oak;2", "Total takings under 5,000?", None),
        ("Name;Pay;Age / Ada;$50;45 / Ben;$70;52", "Who is aged over 40 earning under $60?", "Ada"),
        ("Order No;Amount / 101;$300 / 102;$400", "How many orders were over $300?", "1"),
        ("Name;Hrs;Hourly rate / Ada;40;12 / Ben;9;14", "Who did fewer than 30 hours?", None),
        ("Day;Low / Mon;-5 / Tue;-12", "Which day had a low below -5?", None),
        ("Item;Price;Value / Pen;$2;$200 / Desk;$250;$500", "Which items are over $100?", None),
        ("Item;Cost / Pen;€1.200,50 / Ink;€9,00", "How many items cost over €1.000?", None),
        ("Item;Cost;Currency / Pen;200;EUR / Ink;9;EUR", "Which items cost over $150?", None),
        ("Age;Replies / Under 65;90 / Over 65;70", "Total replies over 65?", "70"),
        ("Year;Half;Units / 2023;A;1 / ;B;2 / 2024;A;4 / ;B;8", "Total units since 2024?", None),
        (YEARS, "Total units from 2022 and 2024?", None),
        (YEARS, "Total units the year before 2024?", None),
        (YEARS, "Total units excluding 2023?", "9"),
        ("Date;Cost / 2024-01-31;1 / 2024-04-01;4", "Total cost excluding January?", "4"),
        ("Name;Date of birth / Ada;1995-01-01", "Who is on the table since 1990?", None),
        (
            "Name;Date of birth / Ada;1995-01-01 / Ben;1980-01-01",
            "Which name was born after 1990?",
            "Ada",
        ),
        ("Ref;Date;Paid / A;2024-01-01;Yes", "Which rows were paid before March?", None),
        ("Name;Skill;Pay / Ada;Go, SQL;1 / Ben;Go;2 / Cy;Ink;4", "Total pay excluding Go?", None),
        (SHOPS, "Total sales of shops with total sales over 500?", None),
        (SHOPS, "Which shop has the lowest total sales over 200?", None),
        ("Payee;Amount / Rent;-$9 / Tea;-$1 / Job;$20", "How much did I spend except Rent?", None),
        ("Area;Shop;Units / N;Elm;2 / N;Oak;3 / N;Total;5 / S;Ash;7", "Total units over 2?", "10"),
        ("Shop;Takings (£k) / Elm;40 / Oak;2", "Total takings under £5,000?", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_untidy_table_gives_the_right_rows_or_none(saved, rows, question, answer):
    assert ask(question, saved(table(rows), "data.csv"))["short_answer"] == answer


def test_a_limit_that_no_row_meets_is_said_plainly(saved):
    run = ask("Who earns more than $90,000?", saved(STAFF))

    assert run["short_answer"] is None
    assert "Not worked out: No row meets every condition" in run["answer"].partition("\n## ")[0]
    assert run["errors"] == ["staff: No row meets every condition"]
    assert [one["error"] for one in run["computations"]] == ["No row meets every condition"]


@pytest.mark.parametrize(
    ("conditions", "total"),
    [
        ("'Salary>=52000'", "123,000"),
        ("'Salary < 52,000', 'Office != York'", "26,250"),
        ("'Start date>=2015-06', 'Start date<=2019'", "119,500"),
        ("'Office=Leeds and Start date<2016 and Salary<60000'", "52,000"),
        ("'Office<>York', 'Department==Sales'", "52,000"),
        ("'Salary>$50,000 and Office=Leeds'", "123,000"),
    ],
)
def test_a_model_puts_a_limit_on_a_column(research, saved, conditions, total):
    trial = naming_columns(research, saved(STAFF), f"sum(column('Salary', {conditions}))")

    assert [claim["text"] for claim in trial["claims"]] == [f"It comes to {total}."]
    assert "(from “Salary” where " in trial.prompts("check")[0]


@pytest.mark.parametrize(
    ("condition", "error"),
    [
        ("Office!=Hull", "unknown column or value"),
        ("Salary>90000", "No row meets every condition"),
        ("Salary>high", "neither a plain number nor a year-first date"),
        ("Salary>2024-03", "the column holds numbers"),
        ("Start date>15", "holds dates, and its limit is not one"),
        ("Office>5", "does not hold numbers"),
    ],
)
def test_a_limit_that_cannot_be_applied_is_a_recorded_error(research, saved, condition, error):
    trial = naming_columns(research, saved(STAFF), f"sum(column('Salary', '{condition}'))")

    assert error in trial["errors"][0]
    assert [one["result"] for one in trial["computations"]] == [None]


def test_a_column_may_have_a_sign_in_its_name(research, saved):
    docs = saved(table("Team;Aged >65;Salary / Sales;yes;10 / Sales;no;20"))
    trial = naming_columns(research, docs, "sum(column('Salary', 'Aged >65=yes'))")

    assert trial["computations"][0]["result"] == "10"


@pytest.mark.parametrize(
    ("limit", "sentence", "is_kept"),
    [
        ("Salary>50000", "Salaries over $50,000 come to $123,000.", True),
        ("Start date<2016-07", "Those who started before July 2016 earn $123,000.", True),
        ("Salary>50000", "The total is $123,000, and the average is $50,000.", False),
        ("Salary>50000", "Salaries under $50,000 come to $123,000.", False),
        ("Salary>50000", "Salaries over €50,000 come to $123,000.", False),
        ("Salary<50000", "Salaries over $50,000 come to $109,750.", False),
        ("Start date<2016-07", "Ada started in July 2016, and the total is $123,000.", False),
        ("Salary>50000", "The manager earns $50,000.", False),
        ("Salary>49999", "It comes to $123,000, and the manager earns $49,999.", False),
        ("Office=Leeds", "Salaries from $50,000 up come to $149,250.", False),
    ],
)
def test_a_sentence_may_state_only_a_limit_that_was_asked_for_and_applied(
    research, saved, limit, sentence, is_kept
):
    sums = [sum_of("pay", "Pay", f"sum(column('Salary', '{limit}'))")]
    trial = research(
        "What is the total salary over $50,000, of those who started before July 2016?",
        options={"search": [], "docs": saved(STAFF), "max_plan_revisions": 0},
        read={"findings": [], "calculations": sums, "answered": True},
        write=draft_of({"text": sentence, "kind": "computed", "cites": ["C1"]}),
    )

    assert (sentence in trial["answer"]) == is_kept
