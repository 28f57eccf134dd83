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
        (
            "Date;Cost / 3/15/2024 9:00;3 / 3/15/2024 10:00;3 / 4/1/2024 9:00;4",
            "Which date has the highest total cost?",
            None,
        ),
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
    assert cause in run["answer"]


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
