"""Sums as a capable model lays them out: in several steps, from clock times, with their working."""

import pytest

from tests.agent.test_computing import sum_of
from tests.agent.test_natural_prose import citing, read_everything
from tests.agent.test_readable_answers import ONE_ROUND, table_of
from tests.scripted import draft_of, fact, plan_of, score_of

TILES = {"Elmwood tiles": "A box of Elmwood tiles covers 1.08 square metres."}
FLOOR = "My floor is 3.2 m by 2.4 m. How many boxes of Elmwood tiles do I need?"


def reading(*calculations):
    return {"findings": [], "calculations": list(calculations), "answered": True}


def test_a_step_with_only_the_askers_figures_is_shown_within_the_one_that_builds_on_it(research):
    sentence = "You need 8 boxes to cover 7.68 square metres."

    trial = research(
        FLOOR,
        pages=TILES,
        read=reading(
            sum_of("area", "Area", "3.2 * 2.4"), sum_of("n", "Boxes", "ceil(area / 1.08)")
        ),
        write=draft_of(fact(sentence, "C1", kind="computed")),
    )

    [boxes] = trial["computations"]
    assert boxes["expression"] == "ceil((3.2 * 2.4) / 1.08)"
    assert boxes["label"] == "Boxes, using the question's 3.2 m and 2.4 m"
    assert sentence in trial["answer"]


def test_steps_that_never_reach_a_source_give_no_figure_and_name_the_first_failure(research):
    steps = [sum_of("area", "Area", "3.2 * 2.4"), sum_of("twice", "Twice", "area * 2")]

    trial = research(
        FLOOR,
        pages=TILES,
        read=reading(*steps, sum_of("odd", "Odd", "1.08 * 77"), sum_of("more", "More", "odd + 1")),
        options=ONE_ROUND,
    )

    assert [one["error"] for one in trial["computations"]] == [
        "The calculation uses no figure from the sources.",
        "The calculation uses a figure that is not in the sources.",
        "It builds on a calculation that failed.",
    ]


@pytest.mark.parametrize(
    ("expression", "sentence", "is_kept"),
    [
        ("17.75 - 8.5", "The shift lasts 9 hours 15 minutes.", True),
        ("(17 * 60 + 45) - (8 * 60 + 30)", "The shift lasts 9 hours and 15 minutes.", True),
        ("17.75 - 8.5", "The shift lasts 9 hours 25 minutes.", False),
        ("17.75 - 8.25", "The shift lasts 9 hours 30 minutes.", False),
    ],
)
def test_clock_times_are_inputs(compute, expression, sentence, is_kept):
    page = "Elmwood's shift runs from 08:30 to 17:45."

    trial = compute("How long is Elmwood's shift?", page, expression, sentence)

    assert (sentence in trial["answer"]) == is_kept


@pytest.mark.parametrize(
    ("sentence", "is_kept"),
    [
        ("The next €28,000 is taxed at 20%, which is €5,600.", True),
        ("The next €29,000 is taxed at 20%, which is €5,600.", False),
        ("The tax comes to €28,000.", False),
    ],
)
def test_a_value_on_the_way_may_be_given_beside_the_result(compute, sentence, is_kept):
    page = "Elmwood taxes income from €12,000 to €40,000 at 20%."

    trial = compute("What is Elmwood's tax?", page, "(40000 - 12000) * 0.20", sentence)

    assert (sentence in trial["answer"]) == is_kept


def test_a_sum_that_failed_is_no_limitation_once_its_question_is_answered(research):
    table = "| Town | Height |\n|---|---|\n| Elm | 4 m |\n| Oak | tall |"
    failed = reading(sum_of("low", "Lowest", "min(column('Height'))"))

    trial = research(
        "Which town has the lowest height?",
        pages={"Town heights": table, "Lowest town": "Elm is the lowest town of the valley."},
        plan=plan_of("Town heights"),
        read=lambda call: failed if call.number == 1 else read_everything(call),
        replan=plan_of("Which is the lowest in the valley?"),
        write=lambda call: draft_of(citing(call)("Elm is the lowest town.", "valley")),
        critique=score_of(0.9),
    )

    assert trial["computations"][0]["error"]
    assert (trial["status"], trial["knowledge_gaps"]) == ("ok", [])


def test_a_table_keeps_its_ranks_and_a_heading_with_the_askers_budget(research):
    def write(call):
        say = citing(call)
        rank = say("1", "410", "950", kind="inference"), say("4", "950", kind="inference")
        rows = {
            "Harbour Bridge": [rank[0], say("—"), say("Fits", "410", kind="inference")],
            "Valley Viaduct": [rank[1], say("Longer", "950"), say("Too long", "950")],
        }
        sections = table_of(["Bridge", "Rank", "Change", "Against 500 m"], rows)
        return draft_of(say("The Harbour Bridge is 410 m long.", "410"), sections=sections)

    trial = research(
        "I can walk 500 m. Rank the Harbour Bridge and the Valley Viaduct.",
        read=read_everything,
        write=write,
    )

    assert "| Bridge | Rank | Change | Against 500 m |" in trial["answer"]
    assert (trial["removed_claims"], trial["knowledge_gaps"]) == ([], [])
    assert "Today is 20" in trial.prompts("check")[0]


@pytest.mark.parametrize(
    ("sentence", "is_kept"),
    [
        ("Sales grew by 25%, a gain of $30 million.", True),
        ("Sales grew by 25%, to $30 million.", False),
        ("Sales grew by 25%, a gain of $30.", False),
        ("Sales grew by 30%, or 25% a year.", False),
        ("Sales grew by 25% in 30 days.", False),
    ],
)
def test_a_value_on_the_way_keeps_the_unit_of_its_inputs(compute, sentence, is_kept):
    page = "Elmwood's sales went from $120 million to $150 million."

    trial = compute("How fast did Elmwood grow?", page, "(150 - 120) / 120 * 100", sentence)

    assert (sentence in trial["answer"]) == is_kept


@pytest.mark.parametrize(
    ("expression", "cost", "is_kept"), [("34 * (12 - 1)", 374, True), ("34 * 5", 170, False)]
)
def test_a_result_is_for_the_first_year_if_a_year_went_into_it(compute, expression, cost, is_kept):
    page = "Elmwood costs $34 a month for each of 5 seats. The first month is free."
    sentence = f"It costs ${cost} in the first year."

    trial = compute("What will Elmwood cost?", page, expression, sentence)

    assert (sentence in trial["answer"]) == is_kept


@pytest.mark.parametrize(("rent", "is_kept"), [("$420", True), ("over $150", False)])
def test_a_value_on_the_way_bears_out_itself_and_no_mere_bound(compute, rent, is_kept):
    sentence = f"With {rent} in rent, it comes to $450."

    trial = compute(
        "What do 12 lockers at Elmwood cost?",
        "Elmwood charges $35 a locker in rent, and $30 to join.",
        "35 * 12 + 30",
        sentence,
    )

    assert (sentence in trial["answer"]) == is_kept


OFFER = "Elmwood pays £43,200. It adds 11% as a pension, and you add 4%."


@pytest.mark.parametrize(
    ("expression", "sentence", "is_kept"),
    [
        ("(0.11 + 0.04) * 43200", "It adds 11% of the £43,200 pay, amounting to £6,480.", False),
        ("43200 * (11 / 100 + 4 / 100)", "The pension is £6,480 (11% of £43,200).", False),
        ("0.11 * 43200", "It adds 11% of the £43,200 pay, amounting to £4,752.", True),
        ("43200 * (0.11 - 0.04)", "It adds 11% of £43,200, which is £3,024 more than you.", True),
        ("(0.11 + 0.04) * 43200", "Including yours, 11% of £43,200 comes to £6,480.", True),
        ("0.11 * 43200 / 12", "It adds 11% of £43,200, which is £396 a month.", True),
        ("(0.11 + 0.04) * 43200", "It adds 11% of £43,200, which is £6,480 with yours.", True),
        ("(0.11 + 0.04) * 43200", "Your 4% and its 11% of £43,200 is £6,480.", True),
    ],
)
def test_a_result_must_be_the_share_that_its_sentence_calls_it(
    compute, expression, sentence, is_kept
):
    trial = compute("What pension does Elmwood pay?", OFFER, expression, sentence)

    assert (sentence in trial["answer"]) == is_kept


def test_a_search_that_waited_for_a_sum_is_shown_its_result(research):
    trial = research(
        "Is Elmwood's pension generous?",
        pages={"Elmwood": OFFER},
        options=ONE_ROUND,
        plan=plan_of(
            "What does Elmwood pay?",
            {"question": "Work out the pension.", "action": "compute", "depends_on": [1]},
            {"question": "Is that Elmwood pension generous?", "depends_on": [2]},
        ),
        read=[read_everything, reading(sum_of("it", "Pension", "0.11 * 43200")), read_everything],
    )

    assert "C1: Pension = 4,752" in trial.prompts("read")[2]
