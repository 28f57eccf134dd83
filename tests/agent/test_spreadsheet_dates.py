"""Periods in tables whose dates are not year-first."""

from datetime import date

import pytest

from tests.agent.spreadsheets import ask, table
from tests.agent.test_computing import sum_of
from tests.scripted import draft_of

COSTS = {date(2023, 12, 30): 1, date(2024, 3, 2): 20, date(2024, 3, 15): 300, date(2024, 5, 3): 4}
UNSETTLED = "Date;Cost / 01/03/2024;1 / 05/04/2024;4 / 02/03/2023;8"
PENDING = "Shop;Date;Cost / Elm;3/15/2024;1 / Elm;2/1/2024;4 / Oak;pending;8"
WITH_PARTS = (
    "Date;Month;Year;Cost / 6/1/2023;June;2023;1 / 6/1/2024;June;2024;4 / 7/1/2024;July;2024;8"
)
SHOPS = "Shop;Date;Cost / Elm;3/15/2024;1 / Elm;2/1/2024;4"
TIMED = "Date;Cost / 3/15/2024 9:00;3 / 3/15/2024 10:00;3 / 4/1/2024 9:00;4"
HIRES = (
    "Name;Team;Start date;Date of birth;Salary / May Chen;Sales;4/20/2019;3/14/1985;$1"
    " / Ada Rook;Sales;12/2/2021;7/30/1990;$20 / Ben Marsh;Design;5/3/2021;12/1/1979;$300"
)


def costs(notation):
    return [["Date", "Cost"], *([f"{day:{notation}}", f"${cost}"] for day, cost in COSTS.items())]


@pytest.mark.parametrize(
    ("notation", "period", "total"),
    [
        ("%m/%d/%Y", "in March 2024", "320"),
        ("%d/%m/%Y", "in March", "320"),
        ("%d.%m.%Y %H:%M", "on March 2, 2024", "20"),
        ("%m/%d/%Y", "on 03/15/2024", "300"),
        ("%d-%b-%Y", "after 2 March 2024", "304"),
        ("%d %B %Y", "excluding March 2024", "5"),
        ("%B %d, %Y", "in 2024", "324"),
        ("%b %Y", "in May 2024", "4"),
        ("%b %Y", "before May 2024", "321"),
    ],
)
def test_rules_total_a_period_and_say_it_in_words(saved, notation, period, total):
    run = ask(f"What is the total cost {period}?", saved(costs(notation), "data.csv"))

    assert (run["short_answer"], run["status"], run["removed_claims"]) == (total, "ok", [])
    assert "2024-0" not in run["claims"][0]["text"]


@pytest.mark.parametrize(
    ("rows", "question", "answer"),
    [
        (UNSETTLED, "Total cost in 2024?", "5"),
        (UNSETTLED, "Total cost from 01/03/2024?", None),
        (PENDING, "Total cost for Elm since March 2024?", "1"),
        (PENDING, "Total cost since March 2024?", None),
        (WITH_PARTS, "Total cost in June 2024?", "4"),
        ("Date;Year;Cost / 6/15/2023;2024;1 / 6/1/2024;2025;4", "Total cost in 2024?", None),
        ("Date;Cost / 3/15/2024;1 / 4/1/2024;4 / Total;5", "Total cost since 2024?", "5"),
        ("Name;Joined / Ada;3/15/2019 / Ben;4/1/2021", "Who joined before 2020?", "Ada"),
        (TIMED, "Which date has the highest total cost?", "15 March 2024"),
        (TIMED.replace("15", "5"), "Which date has the highest total cost?", None),
        ("Sent;Due;Cost / 3/15/2024;5/1/2024;1", "Total cost sent before April?", "1"),
        (TIMED, "How many dates are there?", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_untidy_dates_give_the_right_rows_or_none(saved, rows, question, answer):
    assert ask(question, saved(table(rows), "data.csv"))["short_answer"] == answer


@pytest.mark.parametrize(
    ("rows", "period", "cause"),
    [
        (table(UNSETTLED), "in March 2024", "whether the day or the month comes first"),
        (costs("%m/%d/%y"), "in March 2024", "do not give the year in four digits"),
        (costs("%b %Y"), "after 15 March 2024", "the table gives only months"),
    ],
)
def test_the_answer_says_why_the_dates_gave_no_figure(saved, rows, period, cause):
    run = ask(f"What is the total cost {period}?", saved(rows, "data.csv"))

    assert run["short_answer"] is None
    assert cause in run["answer"].partition("## Detailed Findings")[0]
    assert "larger model" not in run["answer"]


@pytest.mark.parametrize("notation", ["%m/%d/%Y", "%d.%m.%Y", "%d-%b-%Y", "%B %d, %Y", "%b %Y"])
@pytest.mark.parametrize(
    ("condition", "period", "total"),
    [("Date=2024-03", "in March 2024", 320), ("Date>=2024-03", "since March 2024", 324)],
)
def test_a_models_sentence_about_a_period_is_kept(
    research, saved, notation, condition, period, total
):
    sentence = f"The total cost {period} was ${total}."
    sums = [sum_of("cost", "Cost", f"sum(column('Cost', '{condition}'))")]
    trial = research(
        f"What is the total cost {period}?",
        options={"search": [], "docs": saved(costs(notation)), "max_plan_revisions": 0},
        read={"findings": [], "calculations": sums, "answered": True},
        write=draft_of({"text": sentence, "kind": "computed", "cites": ["C1"]}),
    )

    assert [claim["text"] for claim in trial["claims"]] == [sentence]
    assert f"| {date(2024, 3, 15):{notation}} | $300 |" in trial.prompts("check")[0]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who was born in 2021?", None),
        ("Who started in 1985?", None),
        ("Who started in March?", None),
        ("What is the total salary with a start date in 1985?", None),
        ("Who has a start date in December?", "Ada Rook"),
        ("Who was born in 1990?", "Ada Rook"),
        ("Who started in December?", "Ada Rook"),
        ("Who started in May?", "Ben Marsh"),
    ],
)
def test_a_period_is_looked_for_only_in_the_column_that_is_named(saved, question, answer):
    assert ask(question, saved(table(HIRES), "data.csv"))["short_answer"] == answer


@pytest.mark.parametrize("question", ["What is May's salary?", "What is the salary of May?"])
def test_a_person_is_not_taken_for_a_month(saved, question):
    assert ask(question, saved(table(HIRES), "data.csv"))["short_answer"] != "$300"


def test_a_financial_year_is_no_calendar_year(saved):
    run = ask("What is the total cost in FY 2024?", saved(costs("%d/%m/%Y"), "FY 2024.csv"))

    assert run["short_answer"] == "325"


@pytest.mark.parametrize(
    ("name", "notation", "total"),
    [
        ("costs 2024.csv", "%m/%d/%y", "320"),
        ("costs 2024.csv", "%d-%b-%y", "320"),
        ("costs 2024.csv", "%y/%m/%d", None),
        ("costs 2019.csv", "%m/%d/%y", None),
    ],
)
def test_a_title_with_the_year_gives_short_years_their_century(saved, name, notation, total):
    run = ask("What is the total cost in March 2024?", saved(costs(notation), name))

    assert run["short_answer"] == total


@pytest.mark.parametrize(
    ("rows", "question", "answer"),
    [
        (HIRES, "Who has the earliest start date?", "May Chen"),
        (HIRES, "What is the latest start date?", "12/2/2021"),
        (HIRES, "What is the earliest date of birth in Sales?", "3/14/1985"),
        (HIRES, "What is the latest date?", None),
        (HIRES, "What is the latest salary?", None),
        (HIRES, "What is the latest start date of the teams?", None),
        (TIMED, "What is the total cost on the earliest date?", "6"),
        ("Date;Cost / 1/2/2024;1 / 2/1/2024;4", "What is the latest date?", None),
        (TIMED, "What is the total cost from the earliest date?", None),
        (SHOPS, "What is the total cost of the shop with the latest date?", None),
        (f"{SHOPS} / Oak;2/1/2024;8", "What is the latest date excluding Elm?", "2/1/2024"),
        (PENDING, "What is the latest date?", None),
        (PENDING, "What is the most recent date for Elm?", "3/15/2024"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_rules_find_the_earliest_and_the_latest_date(saved, rows, question, answer):
    assert ask(question, saved(table(rows), "data.csv"))["short_answer"] == answer


def test_a_group_with_no_figures_leaves_no_stray_total(saved):
    rows = table("Shop;Cost;Note / Elm;1;a / Elm;4;b / Oak;n/a;c")
    run = ask("Which shop has the lowest total cost?", saved(rows, "data.csv"))

    assert run["short_answer"] is None
    assert not any(one["result"] for one in run["computations"])
