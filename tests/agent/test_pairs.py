"""Questions on two named things, put to a small model that is apt to guess."""

import re

import pytest

from core.models.stepwise.comparing import find_comparison
from core.models.stepwise.pairs import find_options
from tests.agent.test_small_steps import SmallOllama, quote_only

AIRLINES = {
    "Alder Air": "Alder Air is a budget airline based in Lund. It flies jets built by Rook Works.",
    "Birch Link": "Birch Link is an airline based in Perth. It flies jets built by Vane Aero.",
}
SCOTTISH = "Which airline is Scottish, Alder Air or Birch Link?"


def last_turn(call):
    return call.messages[-1]["content"]


@pytest.fixture
def ask(research):
    def start(question, pages=AIRLINES, **replies):
        return research(question, pages=pages, server=SmallOllama, **replies)

    return start


@pytest.mark.parametrize(
    "question",
    [
        "Which band, Alder Air or Birch Link, is from Kent?",
        "Alder Air or Birch Link, which is from Kent?",
        "Alder Air and Birch Link, which is from Kent?",
        "Which of Alder Air and Birch Link is from Kent?",
        "Of the two bands Alder Air and Birch Link, who is from Kent?",
        "Alder Air and Birch Link are bands. Which one is from Kent?",
        "Is Alder Air or the Birch Link from Kent?",
    ],
)
def test_the_options_are_found_wherever_they_stand(question):
    assert find_options(question) == ("Alder Air", "Birch Link")


@pytest.mark.parametrize(
    ("asked", "lookup", "greater_wins"),
    [
        ("Who has won more gold medals", "How many gold medals has {} won?", True),
        ("Which has a greater number of rooms", "How many rooms does {} have?", True),
        ("Which town has the smaller population", "What is the population of {}?", False),
        ("Which fair has been around longer", "When was {} founded?", False),
        ("Which firm was bought out first", "When was {} bought out?", False),
        ("Who has the later birthdate", "When was {} born?", True),
        ("Which canal is longest", "How long is {}?", True),
    ],
)
def test_code_does_the_comparing(asked, lookup, greater_wins):
    comparison = find_comparison(f"{asked}, Elm or Oak?")

    assert (comparison.lookup, comparison.greater_wins) == (lookup, greater_wins)


@pytest.mark.parametrize(
    "asked",
    [
        "Which is more popular",
        "Which has the higher population density",
        "Which came first in the race",
        "Which existed longer",
        "Which has the longer lifespan",
        "Whose birthday comes earlier in the year",
        "Which has fewer than 50 rooms",
    ],
)
def test_a_question_that_only_looks_like_one_of_those_is_not_settled_by_it(asked):
    assert find_comparison(f"{asked}, Elm or Oak?") is None


def test_one_shared_word_does_not_make_the_same_job(ask):
    pages = {
        "Alice Rook": "Alice Rook is a senior accountant.",
        "Thomas Vane": "Thomas Vane is a senior engineer.",
    }
    question = "Do Alice Rook and Thomas Vane have the same job?"

    assert ask(question, pages, small_read={"answer": "unknown"})["short_answer"] is None


def test_what_one_sentence_says_of_the_two_needs_no_model():
    pages = {"Offices": "Alder and Birch share an office in Lund."}

    assert quote_only("Do Alder and Birch share an office?", pages)["short_answer"] == "yes"


def test_a_pick_that_holds_both_ways_round_is_the_answer(ask):
    trial = ask(SCOTTISH, small_read={"answer": "Birch Link"})

    assert trial["short_answer"] == "Birch Link"
    assert all(one.endswith("Which airline is Scottish?") for one in trial.prompts("small_read"))


def test_a_pick_by_position_is_declined(ask):
    def first_shown(call):
        return {"answer": re.search(r'title="(.*?)"', last_turn(call))[1]}

    trial = ask(SCOTTISH, small_read=first_shown)

    assert (trial["status"], trial["short_answer"]) == ("insufficient_evidence", None)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (("Rook Works", "Vane Aero"), "no"),
        (("Rook Works", "unknown"), None),
        (("Rook Works", "Finch Motors"), None),
        (("jets", "Vane Aero"), None),
        (("jets", "jets"), "yes"),
    ],
    ids=["differ", "one missing", "one invented", "on both pages", "agree"],
)
def test_code_says_whether_two_copied_values_are_the_same(ask, values, expected):
    def copy(call):
        return {"answer": values[last_turn(call).endswith("Birch Link?")]}

    trial = ask("Do Alder Air and Birch Link fly the same aircraft?", small_read=copy)

    assert trial["short_answer"] == expected


@pytest.mark.parametrize(("reply", "expected"), [("jets", "jets"), ("Rook Works", None)])
def test_what_two_things_share_has_to_be_on_both_pages(ask, reply, expected):
    trial = ask("On what craft do both Alder Air and Birch Link fly?", small_read={"answer": reply})

    assert trial["short_answer"] == expected


def test_each_is_checked_on_its_own_in_the_singular(ask):
    trial = ask("Are Alder Air and Birch Link both cheap carriers?", small_check={"answer": "yes"})

    assert trial["short_answer"] == "yes"
    assert [one.rpartition("Claim: ")[2] for one in trial.prompts("small_check")[:2]] == [
        "Alder Air is a cheap carrier.",
        "Birch Link is a cheap carrier.",
    ]


@pytest.mark.parametrize(
    "question",
    ["Are Elm Mill and Oak Mill both in Kent?", "Are both Elm Mill and Oak Mill in Kent"],
)
def test_a_third_name_does_not_push_out_one_of_the_two(question):
    pages = {f"Kent {n}": f"Kent route {n} passes a mill in Kent." for n in range(9)}
    pages |= {name: f"{name} is a mill in Kent." for name in ("Elm Mill", "Oak Mill")}

    assert quote_only(question, pages)["short_answer"] == "yes"
