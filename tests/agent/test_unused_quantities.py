"""Asked for the price of 35 seats, an answer that gives the price of one is not approved."""

import pytest

from core.graph.totals import uncomputed_total
from tests.scripted import draft_of, fact, plan_of

QUESTION = "How much do 35 seats of the Team plan cost?"
PRICE = "The Team plan costs $12 per seat per month."
PRICED = {"findings": [{"quote": PRICE}], "answered": True}
TOTAL = {"name": "total", "label": "Monthly price of 35 seats", "expression": "35 * 12"}


def write(call):
    if "C1" in call.quoted:
        return draft_of(fact("35 seats cost $420 a month.", "C1", kind="computed"))
    return draft_of(fact(PRICE, "E1"))


@pytest.fixture
def priced(research):
    def ask(**script):
        usual = {"read": PRICED, "write": write, "replan": plan_of()}
        return research(QUESTION, pages={"Team plan": PRICE}, **(usual | script))

    return ask


def test_the_price_of_one_is_not_approved_and_the_total_is_named_as_missing(priced):
    trial = priced()

    assert (trial["status"], trial["quality_score"]) == ("partial", 0.6)
    assert trial["knowledge_gaps"] == ["Not covered: The total for 35 seats"]


@pytest.mark.parametrize("asked", ["What is the total for 35 seats?", QUESTION])
def test_a_second_try_works_the_total_out(priced, asked):
    trial = priced(
        replan=plan_of({"question": asked, "action": "compute"}),
        read=[PRICED, {**PRICED, "calculations": [TOTAL], "answer": "total"}],
    )

    assert "Work out the total for 35 seats" in trial.prompts("replan")[0]
    assert (trial["status"], trial["knowledge_gaps"]) == ("ok", [])
    assert "$420" in trial["answer"]


def test_a_total_that_was_worked_out_need_not_repeat_the_quantity(priced):
    trial = priced(
        read={**PRICED, "calculations": [TOTAL]},
        write=draft_of(fact(PRICE, "E1"), fact("That makes $420.", "C1", kind="computed")),
    )

    assert (trial["status"], trial["plan_revisions"]) == ("ok", 0)


def test_a_total_that_only_a_section_gives_is_put_in_the_summary(priced):
    total = "For 35 seats, that makes $420."
    sections = [{"heading": "Total", "paragraphs": [[fact(total, "C1", kind="computed")]]}]
    draft = draft_of(fact(PRICE, "E1"), short_answer="$12", sections=sections)
    trial = priced(read={**PRICED, "calculations": [TOTAL]}, write=draft)

    assert total in trial["answer"].partition("## Detailed")[0]
    assert trial["short_answer"] is None


@pytest.mark.parametrize(("typed", "shown"), [("$420", "$420 ["), ("$999", "— |")])
def test_a_table_typed_as_a_sentence_becomes_a_table_of_checked_cells(priced, typed, shown):
    table = f"| Seats | Per seat | Total |\n| --- | --- | --- |\n| 35 | $12 | {typed} |"
    sections = [{"heading": "Total", "paragraphs": [[fact(table, "C1", kind="computed")]]}]
    draft = draft_of(fact("35 seats cost $420.", "C1", kind="computed"), sections=sections)
    trial = priced(read={**PRICED, "calculations": [TOTAL]}, write=draft)

    assert f"\n| 35 | $12 [1] | {shown}" in trial["answer"]


@pytest.mark.parametrize("cites", [(), ("E1",)])
def test_a_result_that_is_stated_without_its_working_gets_it_back(priced, cites):
    total = "For 35 seats, the Team plan costs $420 per month."
    trial = priced(read={**PRICED, "calculations": [TOTAL]}, write=draft_of(fact(total, *cites)))

    assert [(one["text"], one["kind"]) for one in trial["claims"]] == [(total, "computed")]
    assert "35 * 12" in trial.prompts("check")[0]
    assert (trial["status"], trial.decisions("verification")) == ("ok", ["corrected"])


@pytest.mark.parametrize(
    "false", ["For 35 seats, the Team plan costs $450.", "Setup and training add a $420 fee."]
)
def test_no_working_is_lent_to_another_figure_or_to_a_claim_on_something_else(priced, false):
    trial = priced(read={**PRICED, "calculations": [TOTAL]}, write=draft_of(fact(false)))

    assert [one["text"] for one in trial["removed_claims"]] == [false]


def test_a_named_number_is_no_working_and_a_label_that_is_only_a_result_gives_way(priced):
    calculations = [
        {"name": "seat", "label": "$12 per seat", "expression": "12"},
        {"name": "monthly_total", "label": "$420 per month", "expression": "35 * seat"},
    ]
    trial = priced(read={**PRICED, "calculations": calculations})

    [total] = trial["computations"]
    assert (total["expression"], total["result"]) == ("35 * 12", "420")
    assert total["label"].startswith("Monthly total")


@pytest.mark.parametrize(
    ("cites", "labels"),
    [
        ((), {"12": "Team plan's monthly cost"}),
        (("C1", "C2"), {"12": "$420 for the Team plan", "20": "$700 for the Business plan"}),
    ],
)
def test_one_plans_total_is_not_given_for_another(research, cites, labels):
    pages = {"Team plan": PRICE, "Business plan": "The Business plan costs $20 per seat per month."}
    sums = [
        {"name": f"total_{price}", "label": label, "expression": f"35 * {price}"}
        for price, label in labels.items()
    ]
    false = "For 35 seats, the Business plan costs $420 per month."
    trial = research(
        "What do the Team plan and the Business plan cost for 35 seats?",
        pages=pages,
        read={**PRICED, "findings": [{"quote": q} for q in pages.values()], "calculations": sums},
        write=draft_of(fact(false, *cites)),
        options={"max_plan_revisions": 0},
    )

    assert [one["text"] for one in trial["removed_claims"]] == [false]


@pytest.mark.parametrize(("asked", "stands"), [("", False), (" Give it in euros.", True)])
def test_a_product_is_in_the_sources_currency_unless_the_question_names_another(
    research, asked, stands
):
    trial = research(
        QUESTION + asked,
        pages={"Team plan": PRICE},
        read={**PRICED, "calculations": [TOTAL]},
        write=draft_of(fact("35 seats cost €420 a month.", "C1", kind="computed")),
        replan=plan_of(),
    )

    assert ("€420" in trial["answer"]) == stands


def test_a_run_with_no_model_is_left_alone(priced):
    trial = priced(options={"model": "builtin"})

    assert "12 per seat" in trial["answer"]
    assert "total for" not in str(trial["reflections"])


@pytest.mark.parametrize(
    ("question", "answer", "quantity"),
    [
        ("What is the price of 35 seats?", "A seat costs $12.", "35 seats"),
        ("What would we pay for 35 people?", "It is $12/user/month.", "35 people"),
        ("What would it cost for our 35 full-time staff?", PRICE, "35 full-time staff"),
        ("What do 35 seats cost per month?", PRICE, "35 seats"),
        ("What do 35 seats cost each month?", PRICE, "35 seats"),
        ("What is the monthly cost of 35 seats?", PRICE, "35 seats"),
        ("How much are twelve tickets?", "Tickets are £9 each.", "twelve tickets"),
        ("How much flour do I need for 8 people?", "Use 100 g per person.", "8 people"),
        ("What does a locker cost for 6 months?", "A locker is $15 a month.", "6 months"),
        ("How much is 40 kg of coffee?", "It costs €18 per kg.", "40 kg"),
        ("What do 3 nights cost in 2026?", "It is $90 per night in 2026.", "3 nights"),
        ("¿Cuánto cuestan 35 licencias?", "Cuesta 12 € por licencia al mes.", "35 licencias"),
        ("Was kosten 35 Plätze?", "Der Tarif kostet 12 € pro Platz.", "35 Plätze"),
        ("Combien coûtent 20 billets ?", "Le tarif est de 9 € par billet.", "20 billets"),
    ],
)
def test_a_rate_is_no_total(question, answer, quantity):
    assert uncomputed_total(question, answer, [answer]) == quantity


def test_the_rate_may_show_only_in_the_quote():
    assert uncomputed_total(QUESTION, "The Team plan costs $12.", [PRICE]) == "35 seats"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How much did 2024 tickets cost?", "They were $9 per ticket."),
        ("How much do Windows 11 licences cost?", "They cost $139 per licence."),
        ("How much do iPhone 15 cases cost?", "They cost $49 per case."),
        ("How much do 4K monitors cost?", "They cost $300 per monitor."),
        ("How much do size 10 boots cost?", "They are $40 per boot."),
        ("What do the top 3 seats cost?", "They cost $90 per seat."),
        ("How much do the 12 board members get?", "They get $5,000 per member."),
        ("How much do 10 kg bags cost?", "They cost $3 per bag."),
        ("How much is a 24-hour pass?", "Parking costs $2 per hour."),
        ("What does it cost after 12 months?", "It costs $15 per month."),
        ("What is the fee for 5 year olds?", "It is $40 per year."),
        ("How much can I take for 3 days?", "Take up to 1,200 mg per day."),
        ("What is the price per seat for 35 seats?", PRICE),
        ("How much do 35 seats cost each?", PRICE),
        ("Wie viel kostet es pro Nutzer bei 35 Nutzern?", "Es kostet 12 € pro Nutzer."),
        ("We have 35 people. How much does one seat cost?", PRICE),
        ("How much did 300 workers each receive?", "They got $500 per worker."),
        ("How much were 300 workers paid on average?", "They got $500 per worker."),
        ("What is the monthly price for 12 months?", "It is $20 per month."),
        ("What is the unit price for 500 units?", "It is $2 per unit."),
        ("How much do 3 bedroom houses cost?", "They cost $300,000 per house."),
        ("How much do 18 year-old workers earn?", "They earn $9,000 a year."),
        ("Which plan suits 35 people?", PRICE),
        ("Is the price lower for more than 50 seats?", PRICE),
        ("Does the price drop at 50 seats?", PRICE),
        ("How much is the plan with 5 projects?", PRICE),
        ("How much does one seat cost?", PRICE),
        ("How much does the third seat cost?", PRICE),
        ("How much discount do 35 seats get?", "The discount is 10% per seat."),
        (QUESTION, "It is a flat $400 a month."),
        (QUESTION, "Up to 50 seats cost $400, and others are $12 per seat."),
        (QUESTION, f"{PRICE} Above 20 seats it is a flat $300."),
        ("How much do 35 seats cost?", "The plan comes at a cost of $400."),
        (QUESTION, "For 35 seats it is $12 per seat."),
    ],
)
def test_no_total_is_owed(question, answer):
    assert uncomputed_total(question, answer, [answer]) is None
