"""What kind of thing a question asks for is read from its grammar, not from its names."""

import pytest

from core.models.stepwise.grammar import answer_type
from core.models.stepwise.kinds import asked_kind
from tests.agent.test_small_steps import SmallOllama, quote_only

MALL = "Elm Arcade is a mall at 20 Dock Road, Tarn, Ohio."
TOWN = "Tarn is a village in Mercer County, Ohio."


def test_who_never_asks_for_a_date():
    assert answer_type("Who is the king who made the 1931 Birthday Honours?") == "name"
    assert answer_type("What is Ada Rook's birthday?") == "date"


def test_a_kind_may_open_with_a_word_that_ends_like_a_verb():
    assert asked_kind("Which songwriting duo wrote Blue Elm?") == "songwriting duo"


def test_a_kind_with_capitals_is_no_name_that_the_page_must_have(research):
    trial = research(
        "Ada Rook attended which Welsh University?",
        pages={"Ada Rook": "Ada Rook is a poet. She attended Bangor University."},
        server=SmallOllama,
        small_read={"answer": "Bangor University"},
    )

    assert trial["short_answer"] == "Bangor University"


def test_a_podcaster_is_not_the_podcast():
    pages = {
        "Ben Oake": "Ben Oake (born 1970) is a podcaster. He is the head of Tarn Media.",
        "Dock Talk": "Dock Talk is a weekly podcast. Ben Oake has been a guest.",
    }

    run = quote_only("What podcast was the chief head of Tarn Media a guest on?", pages)

    assert run["short_answer"] != "Ben Oake"


@pytest.mark.parametrize(
    ("title", "county"), [("Tarn, Ohio", "Mercer County"), ("Tarn, Iowa", None)]
)
def test_a_county_is_read_off_the_page_of_the_very_town(title, county):
    run = quote_only("Elm Arcade is located in what county?", {"Elm Arcade": MALL, title: TOWN})

    assert (run["short_answer"] == "Mercer County") == bool(county)
    assert MALL in run["answer"]
