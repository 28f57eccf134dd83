"""Deadlines, whole packs and other units are worked out, from inputs that can be traced."""

from datetime import date, timedelta

import pytest

from tests.agent.test_computing import sum_of
from tests.agent.test_natural_prose import ONE_ROUND, read_everything

RETURNS = "Elmwood takes returns within 30 days of delivery."
NOTICE = "Elmwood's lease ends at the end of June 2031, and needs three months' notice."
WEIGHT = "The Elmwood laptop weighs 3.1 lb."


@pytest.mark.parametrize(
    ("question", "page", "expression", "sentence"),
    [
        (
            "It came on 3 December 2030. Until when can I return it to Elmwood?",
            RETURNS,
            "add_days(date(2030, 12, 3), 30)",
            "You can return it until Thursday, 2 January 2031, 30 days after 3 December 2030.",
        ),
        (
            "It came on 3 December 2030. Until when can I return it to Elmwood?",
            RETURNS,
            "add_days(date(2030, 12, 3), 30)",
            "You have 30 days from 3 December 2030.",
        ),
        (
            "When must I give Elmwood notice?",
            NOTICE,
            "add_months(date(2031, 6, 30), -3)",
            "You must give notice by 30 March 2031.",
        ),
        (
            "I wrote on 3 December 2030. When must Elmwood reply?",
            "Elmwood replies within two weeks.",
            "date(2030, 12, 3) + 14",
            "Elmwood must reply by December 17, 2030.",
        ),
        (
            "How many Elmwood boxes do I need for 50 tiles?",
            "An Elmwood box holds 16 tiles.",
            "ceil(50 / 16)",
            "You need 4 boxes for 50 tiles.",
        ),
        (
            "What do 5 Elmwood laptops weigh in kg?",
            WEIGHT,
            "round(5 * 3.1 / 2.205, 1)",
            "They weigh 7 kg together.",
        ),
        (
            "How hot is the Elmwood kiln in °F?",
            "The Elmwood kiln runs at 230 °C.",
            "230 * 9 / 5 + 32",
            "It runs at 446 °F.",
        ),
    ],
)
def test_it_is_worked_out_and_reaches_the_answer(compute, question, page, expression, sentence):
    trial = compute(question, page, expression, sentence)

    assert sentence in trial["answer"]
    assert trial["status"] == "ok"


@pytest.mark.parametrize(
    "wrong",
    [
        "Friday, 2 January 2031",
        "3 January 2031",
        "2 February 2031",
        "2 December 2030",
        "3 December 2030",
        "30/01/2031",
    ],
)
def test_another_day_than_the_one_worked_out_is_removed(compute, wrong):
    question = "It came on 3 December 2030. Until when can I return it to Elmwood?"

    trial = compute(question, RETURNS, "date(2030, 12, 3) + 30", f"Return it by {wrong}.")

    assert f"by {wrong}" not in trial["answer"]


@pytest.mark.parametrize(("days_ago", "is_traced"), [(20, True), (20 + 3 * 365, False)])
def test_a_date_with_no_year_is_taken_to_be_near_today(compute, days_ago, is_traced):
    day = date.today() - timedelta(days_ago)
    question = f"It came on {day.day} {day:%B}. Until when can I return it to Elmwood?"

    trial = compute(question, RETURNS, f"date({day.year}, {day.month}, {day.day}) + 30", "Soon.")

    assert bool(trial["computations"][0]["result"]) == is_traced


@pytest.mark.parametrize(
    ("question", "page", "expression"),
    [
        ("What does the Elmwood laptop weigh in kg?", WEIGHT, "3.1 / 2.5"),
        ("What does the Elmwood laptop weigh?", WEIGHT, "3.1 / 2.205"),
        ("How hot is the Elmwood kiln?", "The Elmwood kiln runs at 230 °C.", "230 + 32"),
        (
            "When does Elmwood bill?",
            "Elmwood bills at the end of each week from 3 May 2031.",
            "date(2031, 5, 31) + 7",
        ),
        ("When is Elmwood due?", "Elmwood is due on 13 May 2031.", "date(2031, 5, 31) - 7"),
    ],
)
def test_a_wrong_factor_or_one_that_nobody_asked_for_is_an_error(
    compute, question, page, expression
):
    trial = compute(question, page, expression, "It is so.")

    assert "not in the sources" in trial["computations"][0]["error"]


@pytest.mark.parametrize(
    ("expression", "is_right"),
    [("10 / 1.609", True), ("10 * 1.609", False), ("1.609 * (10)", False)],
)
def test_a_factor_must_be_applied_the_right_way(compute, expression, is_right):
    trial = compute(
        "How many miles is Elmwood's trail?", "Elmwood's trail is 10 km.", expression, "Far."
    )

    assert ("the wrong way" in str(trial["computations"][0]["error"])) != is_right


def test_the_label_gives_the_askers_date_whole(compute):
    question = "It came on 13 December 2030. Until when can I return it to Elmwood?"

    trial = compute(question, RETURNS, "date(2030, 12, 13) + 30", "Soon.", "Last day")

    assert trial["computations"][0]["label"] == "Last day, using the question's 13 December 2030"


@pytest.mark.parametrize(("arrival", "is_refused"), [("on 3 May 2020", True), ("today", False)])
def test_a_deadline_starts_from_today_only_if_the_asker_gave_no_other_day(
    compute, arrival, is_refused
):
    question = f"It came {arrival}. Until when can I return it to Elmwood?"

    trial = compute(question, RETURNS, "today() + 30", "Soon.")

    assert ("starts from today" in str(trial["computations"][0]["error"])) == is_refused


def test_a_period_within_which_to_act_is_not_counted_back(compute):
    question = "It came on 13 May 2030. Until when can I return it to Elmwood?"

    trial = compute(question, RETURNS, "add_days(date(2030, 5, 13), -30)", "By 13 April 2030.")

    assert "counts back" in trial["computations"][0]["error"]
    assert "April" not in trial["answer"]


def test_it_is_turned_round_where_the_last_day_is_asked_for_and_the_rule_is_quoted(research):
    back = sum_of("day", "Last day", "add_days(date(2030, 5, 13), -30)")

    trial = research(
        "It came on 13 May 2030. What is the last day to return it to Elmwood?",
        pages={"Elmwood": RETURNS},
        read=lambda call: read_everything(call) | {"calculations": [back]},
        options=ONE_ROUND,
    )

    assert trial["computations"][0]["result"] == "2030-06-12"


@pytest.mark.parametrize(
    ("question", "page", "days"),
    [
        (
            "My tour leaves on 27 May 2030. What is the last day to cancel with Elmwood?",
            "Elmwood refunds nothing if you cancel within 14 days of departure.",
            14,
        ),
        (
            "My course is on 27 May 2030. What is the deadline to cancel with Elmwood?",
            "Elmwood asks you to cancel at least 14 days before the course.",
            14,
        ),
        (
            "I need it by 27 May 2030. When must I order from Elmwood?",
            "Elmwood delivers within 14 days of your order.",
            14,
        ),
        (
            "I need it by 27 May 2030. What is the last day to order from Elmwood?",
            "Elmwood delivers within 14 days of your order.",
            14,
        ),
        (
            "I will return it to Elmwood on 27 May 2030. What is the earliest it may have come?",
            RETURNS,
            30,
        ),
    ],
)
def test_a_period_that_ends_on_the_askers_day_is_counted_back(research, question, page, days):
    back = sum_of("day", "Day", f"add_days(date(2030, 5, 27), -{days})")

    trial = research(
        question,
        pages={"Elmwood": page},
        read=lambda call: read_everything(call) | {"calculations": [back]},
        options=ONE_ROUND,
    )

    assert trial["computations"][0]["result"] == str(date(2030, 5, 27) - timedelta(days))


@pytest.mark.parametrize(
    ("question", "is_refused"),
    [
        ("My trip is on 3 May 2020. If I order today, when will Elmwood deliver?", False),
        ("I ordered on 3 May 2020. Will Elmwood deliver today?", True),
        ("I ordered on 3 May 2020 and want to know today. When will Elmwood deliver?", True),
        ("It came from Elmwood on 3 May 2020. I opened it today. What is the last day?", True),
        ("I ordered on 3 May 2020. Will Elmwood deliver by 20 June 2020?", True),
    ],
)
def test_today_is_a_start_if_the_asker_acts_today(compute, question, is_refused):
    trial = compute(question, "Elmwood delivers in 5 days.", "today() + 5", "Soon.")

    assert bool(trial["computations"][0]["error"]) == is_refused


@pytest.mark.parametrize(
    ("working", "is_right"),
    [
        ("3 * 10 * 1.609", False),
        ("10 * 3 * 1.609", False),
        ("round((10 + 15) * 1.609, 1)", False),
        ("3 * 10 / 0.621", False),
        ("10 * 3 / 1.609", True),
        ("(10 + 15) * 0.621", True),
        ("10 + 8 * 1.609", True),
        ("3 / (10 / 1.609)", True),
        ("10 * 3 * 0.62", True),
        ("10 / 0.62", True),
    ],
)
def test_a_factor_must_be_the_right_way_within_a_longer_product(compute, working, is_right):
    page = "Elmwood's trails are 10 km, 15 km and 8 miles long, and 62% is paved."

    trial = compute("How many miles are 3 laps at Elmwood?", page, working, "Far.")

    assert trial["computations"][0]["error"] == (
        None if is_right else "The calculation converts a unit the wrong way."
    )


@pytest.mark.parametrize(
    ("asked", "start"),
    [
        ("How long do I have?", "the sale"),
        ("How long do I have?", "signing"),
        ("Can I claim by 20 June?", "delivery"),
        ("When did my oldest son's right to claim end?", "delivery"),
    ],
)
def test_a_period_that_starts_on_the_askers_day_is_not_counted_back(compute, asked, start):
    trial = compute(
        f"I got it from Elmwood on 27 May 2030. {asked}",
        f"Claim from Elmwood within 30 days of {start}.",
        "add_days(date(2030, 5, 27), -30)",
        "Soon.",
    )

    assert "counts back" in trial["computations"][0]["error"]


def test_the_askers_days_are_not_cited_to_a_pages_months(research):
    days = sum_of("days", "Days a month", "3 * 52 / 12")
    cost = sum_of("cost", "Cost", "days * 18")

    trial = research(
        "I commute three days a week. What does Elmwood cost a month?",
        pages={"Elmwood": "An Elmwood day return is £18. A railcard lasts 3 months."},
        read={"findings": [], "calculations": [days, cost], "answered": True},
        options=ONE_ROUND,
    )

    quotes = [one["quote"] for one in trial["supporting_evidence"] + trial["other_evidence"]]
    assert trial["computations"][-1]["result"] == "234"
    assert quotes == ["An Elmwood day return is £18."]
