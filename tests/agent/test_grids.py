"""A request to compare named things on named aspects, with no model or a small one."""

import pytest

from core.models.stepwise.grids import find_grid
from research_agent import Verdict
from tests.agent.test_small_steps import SmallOllama, quote_only

BRIDGES = {
    "Elm Bridge": "Elm Bridge is of steel. It was designed by Ines Varga. It is 410 m long.",
    "Old Rook Mill Bridge": "It was designed by Leo Marsh. It is 95 m long.",
}
BOTH = "Elm Bridge and Old Rook Mill Bridge"


@pytest.mark.parametrize(
    ("question", "things", "aspects"),
    [
        ("Compare the size and cost of Elm and Oak", ["Elm", "Oak"], ["size", "cost"]),
        (
            "compare Elm with the Oak Mill by year of birth.",
            ["Elm", "the Oak Mill"],
            ["year of birth"],
        ),
        ("How do Elm, Oak, and Ash differ in price?", ["Elm", "Oak", "Ash"], ["price"]),
    ],
)
def test_the_things_and_aspects_are_read_from_the_request(question, things, aspects):
    grid = find_grid(question)

    assert (grid.things, grid.aspects) == (things, aspects)


@pytest.mark.parametrize(
    "question",
    [
        "Compare Elm and Oak",
        "Compare Elm and Oak in detail",
        "Compare the pros and cons of Elm and Oak",
        "Compare the cost of steel and stone",
        "Compare Elm and Oak on cost, and give one use",
    ],
)
def test_an_open_comparison_is_no_table(question):
    assert find_grid(question) is None


def test_each_value_is_cited_under_its_own_name():
    run = quote_only(f"Compare the designer and length of {BOTH}", BRIDGES)

    assert (run["status"], run["removed_claims"]) == ("ok", [])
    assert "Old Rook Mill Bridge: It was designed by Leo Marsh. [3]" in run["answer"]
    assert "| Elm Bridge | Ines Varga [1] | 410 m [2] |" in run["answer"]
    assert "| Old Rook Mill Bridge | Leo Marsh [3] | 95 m [4] |" in run["answer"]


def test_a_value_that_is_not_found_and_an_aspect_with_no_room_are_both_gaps():
    run = quote_only(f"Compare {BOTH} on length, weight and designer", BRIDGES)

    assert run["status"] == "partial"
    assert "| Elm Bridge | 410 m [1] | — |" in run["answer"]
    assert run["knowledge_gaps"] == [
        "Not found in the sources: What is the weight of Elm Bridge?",
        "Not found in the sources: What is the weight of Old Rook Mill Bridge?",
        "Not covered: designer",
    ]


def test_a_brief_answer_has_the_values_and_no_table():
    answer = quote_only(f"Compare the length of {BOTH}", BRIDGES, length="brief")["answer"]

    assert "Elm Bridge: It is 410 m long." in answer
    assert "|" not in answer


def test_a_small_model_cannot_strike_out_a_copied_cell(research):
    trial = research(
        f"Compare the designer of {BOTH}",
        pages=BRIDGES,
        server=SmallOllama,
        small_check={"answer": "no"},
    )

    assert "| Old Rook Mill Bridge | Leo Marsh [2] |" in trial["answer"]


def test_a_checker_is_told_a_cells_row_and_its_own_words():
    seen = []

    def checker(claims):
        seen.extend((claim.row, claim.value) for claim in claims if claim.row)
        return [Verdict(supported=True)] * len(claims)

    pages = {"Elm, Kent": "It is 410 m long.", "Oak Lane": "It is 95 m long."}
    quote_only("Compare the length of Elm and Oak Lane", pages, checker=checker)

    assert seen == [("Elm", "410 m"), ("Oak Lane", "95 m")]
