"""A calculation may use the asker's figures and today's date, and keeps its inputs' scale."""

from datetime import date

import pytest

from tests.agent.test_computing import sum_of
from tests.scripted import draft_of, fact

SALES = (
    "Elmwood had sales of $48.2 million in 2025, $43.1 million in 2024 and $40.7 million in 2023."
)
TABLE = "| $ million | 2025 | 2024 |\n|---|---|---|\n| Elmwood's sales | 48.2 | 43.1 |"
PRICE = "Elmwood Pro costs $9 a seat each month."
PLAN = [
    {"question": "What does an Elmwood Pro seat cost?", "queries": ["Elmwood Pro seat"]},
    {"question": "What do 35 seats cost?", "action": "compute", "depends_on": [1]},
]


@pytest.mark.parametrize("page", [SALES, TABLE])
@pytest.mark.parametrize(
    ("expression", "stated", "is_kept"),
    [
        ("48.2 - 43.1", "$5.1 million", True),
        ("48.2 - 43.1", "$5,100,000", True),
        ("48.2 - 43.1", "$5.1", False),
        ("48.2 - 43.1", "$5.1 billion", False),
        ("round(percent(48.2 - 43.1, 43.1), 1)", "11.8%", True),
        ("round(percent(48.2 - 43.1, 43.1), 1)", "11.8 million", False),
    ],
)
def test_a_result_keeps_the_scale_of_its_inputs(compute, page, expression, stated, is_kept):
    sentence = f"Elmwood's sales grew by {stated}."

    trial = compute("By how much did Elmwood's sales grow?", page, expression, sentence)

    assert (sentence in trial["answer"]) == is_kept


def test_the_label_names_the_scale_that_the_result_leaves_out(compute):
    trial = compute(
        "Elmwood's mean sales?", SALES, "(48.2 + 43.1 + 40.7) / 3", "It is $44.", "Mean"
    )

    assert "Mean (in millions): 44." in trial["answer"]


def test_a_figure_of_the_question_is_an_input_and_may_be_named_beside_the_result(compute):
    sentence = "For 35 seats, Elmwood Pro costs $315 a month."

    trial = compute("What does Elmwood Pro cost for 35 seats?", PRICE, "9 * 35", sentence)

    assert sentence in trial["answer"]
    assert trial["status"] == "ok"


def test_a_figure_of_the_question_is_no_finding_on_its_own(compute):
    sentence = "Elmwood Pro comes with 35 seats."

    trial = compute("What does Elmwood Pro cost for 35 seats?", PRICE, "9 * 35", sentence)

    assert sentence not in trial["answer"]


@pytest.mark.parametrize("expression", ["9 * 45", "35 * 35"])
def test_a_made_up_input_or_no_input_from_the_sources_is_still_an_error(compute, expression):
    trial = compute("What does Elmwood Pro cost for 35 seats?", PRICE, expression, "It costs $405.")

    assert trial["computations"][0]["error"]
    assert "405" not in trial["answer"]


def test_today_is_put_into_the_working_as_a_date(compute):
    before = date.today().year
    page, expression = (
        "Elmwood opened on 1 January 1990.",
        "years_between(date(1990, 1, 1), today())",
    )

    trial = compute("How old is Elmwood?", page, expression, "Elmwood is old.")

    [worked] = trial["computations"]
    year = int(worked["result"]) + 1990
    assert before <= year <= date.today().year
    assert f"date({year}, " in worked["expression"]


def test_a_constant_that_is_also_a_quoted_figure_gives_no_scale(compute):
    page = "Elmwood had sales of $100 million in 2023 and $125 million in 2024."
    sentence = "Elmwood's sales grew 25%."

    trial = compute("How did Elmwood's sales grow?", page, "(125 - 100) / 100 * 100", sentence)

    assert sentence in trial["answer"]


def test_inputs_of_two_scales_may_be_converted_in_the_working(compute):
    page = "Elmwood spent $1.5 billion on plants and $300 million on ships."
    sentence = "Elmwood spent $1.8 billion in all."

    trial = compute("What did Elmwood spend?", page, "1.5 + 300 / 1000", sentence)

    assert sentence in trial["answer"]


def test_the_working_says_which_input_only_the_question_gave(compute):
    question = "Elmwood had costs of $900 million, so what share is its 2025 sales?"

    trial = compute(question, SALES, "round(percent(48.2, 900), 1)", "It is 5.4%.", "Share")

    assert trial["computations"][0]["label"] == "Share, using the question's $900 million"


@pytest.mark.parametrize(
    ("question", "page", "factor", "total"),
    [
        ("What do 35 Elmwood seats cost?", f"{PRICE} Charities get 20% off.", "0.8", "252"),
        ("What do 35 Elmwood seats cost?", f"{PRICE} Tax adds 20%.", "1.2", "378"),
        ("What do 35 Elmwood seats cost at 20% off?", PRICE, "0.8", "252"),
        ("What do 35 Elmwood seats cost?", f"{PRICE} Charities get 20% off.", "0.7", None),
        ("What do 35 Elmwood seats cost?", f"{PRICE} It has 20 themes.", "0.8", None),
        ("What do 35 Elmwood seats cost?", f"{PRICE} Tax adds 20%.", "0.8", None),
        ("What do 35 Elmwood seats cost?", f"{PRICE} Inflation was 8%.", "0.92", None),
    ],
)
def test_a_factor_stands_for_a_percentage_off_or_on(compute, question, page, factor, total):
    trial = compute(question, page, f"35 * 9 * {factor}", f"That comes to ${total}.")

    [worked] = trial["computations"]
    quotes = [e["quote"] for e in trial["research_data"] if e["id"] in worked["evidence_ids"]]
    assert worked["result"] == total
    assert ("20%" in " ".join([*quotes, worked["label"]])) == bool(total)


def test_a_conclusion_from_a_sum_may_say_whom_it_is_for(research):
    advice = "So Elmwood Pro is affordable for a charity with 35 staff."
    trial = research(
        "What would our 35 staff pay for Elmwood?",
        pages={"Elmwood": PRICE},
        options={"max_plan_revisions": 0},
        read={"findings": [], "calculations": [sum_of("it", "Cost", "35 * 9")], "answered": True},
        write=draft_of(fact("It is $315.", "C1"), fact(advice, "C1", kind="inference")),
    )

    assert advice in trial["answer"]


def test_a_quoted_number_alone_is_no_calculation(research):
    price = sum_of("price", "Price of a seat", "9")
    trial = research(
        "What does a seat of Elmwood Pro cost?",
        pages={"Elmwood": PRICE},
        read={
            "findings": [{"quote": PRICE}],
            "calculations": [price],
            "answered": True,
            "answer": "price",
        },
    )

    assert (trial["status"], trial["computations"]) == ("ok", [])
    assert trial["plan"]["steps"][0]["answer"] == "9"


def test_pence_may_be_entered_as_pounds(compute):
    question, sentence = "I drove 230 miles. What does Elmwood pay?", "You get £103.50."

    trial = compute(question, "Elmwood pays 45p per mile.", "230 * 0.45", sentence)

    assert sentence in trial["answer"]


def test_a_figure_with_a_space_in_it_may_be_entered_whole(compute):
    page = "Elmwood has 12 500 members, and had 9 800 members before."

    trial = compute("How much has Elmwood grown?", page, "12500 - 9800", "It grew by 2,700.")

    assert "It grew by 2,700." in trial["answer"]


def test_a_line_that_has_the_askers_figure_by_chance_is_not_cited(compute):
    page = "Elmwood lets you carry over 8 days. Leave of more than 10 days needs approval."

    trial = compute(
        "I have 10 days left at Elmwood. How many do I lose?", page, "10 - 8", "Just 2."
    )

    assert [item["quote"] for item in trial["supporting_evidence"]] == [page.split(" Leave")[0]]


def test_a_second_try_is_told_which_calculation_was_refused(research):
    calculation = {"name": "it", "label": "Total", "expression": "9 * 45"}

    trial = research(
        "What does Elmwood Pro cost for 35 seats?",
        pages={"Elmwood": PRICE, "Elmwood seats": "Elmwood Pro seats are sold singly."},
        plan={"sub_questions": PLAN},
        read={"findings": [], "calculations": [calculation], "answered": True},
    )

    first, *later = trial.prompts("read")
    assert "Refused" not in first
    assert "Refused: 9 * 45 (The calculation uses a figure that is not" in later[0]


@pytest.mark.parametrize(("label", "is_done"), [("Cost of 35 seats", True), ("Weekly rate", False)])
def test_a_step_is_answered_if_an_earlier_reader_did_its_very_sum(research, label, is_done):
    calculation = {"name": "it", "label": label, "expression": "9 * 35"}
    done = {"findings": [], "answered": True}

    trial = research(
        "What does Elmwood Pro cost for 35 seats?",
        pages={"Elmwood": PRICE},
        plan={"sub_questions": PLAN},
        read=[{**done, "calculations": [calculation]}, done],
        write=draft_of(fact("It costs $315 a month.", "C1", kind="computed")),
    )

    assert (trial["status"] == "ok") == is_done


def test_a_price_that_equals_the_askers_number_is_still_cited(compute):
    question, sentence = "We have 9 staff. What does Elmwood Pro cost a year?", "It costs $972."

    assert sentence in compute(question, PRICE, "9 * 9 * 12", sentence)["answer"]


def test_a_divisor_is_not_cited_to_a_line_that_spells_it_out_by_chance(compute):
    page = "Elmwood's trip costs £340. A second child gets a free hat."

    trial = compute("What is half of Elmwood's trip?", page, "340 / 2", "It is £170.")

    assert [item["quote"] for item in trial["supporting_evidence"]] == [page.split(" A ")[0]]


@pytest.mark.parametrize(
    ("stay", "page", "is_worked_out"),
    [
        ("six weeks", "Elmwood allows 20 working days abroad.", True),
        ("six months", "Elmwood allows 20 working days abroad.", False),
        ("six weeks", "Elmwood allows 20 calendar days abroad.", False),
        ("six weeks", "Elmwood allows 20 calendar days abroad.\n\n## 5. Security", False),
    ],
)
def test_a_week_has_five_working_days_and_a_section_number_is_no_input(
    research, tmp_path, stay, page, is_worked_out
):
    (tmp_path / "policy.md").write_text(page)
    limit = {"quote": page.splitlines()[0]}
    over = sum_of("over", "Days over the limit", "6 * 5 - 20")

    trial = research(
        f"How far over Elmwood's limit are {stay} abroad?",
        options={"search": [], "docs": [tmp_path], "max_plan_revisions": 0},
        read={"findings": [limit], "calculations": [over], "answered": True},
    )

    assert trial["computations"][0]["result"] == ("10" if is_worked_out else None)
