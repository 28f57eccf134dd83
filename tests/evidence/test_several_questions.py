"""Which of a step's several questions were answered."""

import pytest

from core.evidence.several_questions import left_open, takes_up_only_some

FEE = "What is the daily fee at Bright Start?"
HOURS = "What are the opening hours at Bright Start?"
LATE = "What is the late pickup charge at Bright Start?"


@pytest.mark.parametrize(
    ("title", "claim", "left"),
    [
        ("Bright Start: fees and opening hours", "The daily fee is £55.", [HOURS, LATE]),
        ("Prices", "Bright Start charges a daily fee of £55.", [HOURS, LATE]),
        ("Early Start", "The daily fee is £62.", [FEE, HOURS, LATE]),
    ],
)
def test_a_title_a_stray_word_or_a_rivals_page_answers_nothing(title, claim, left):
    assert left_open([FEE, HOURS, LATE], [(title, claim)]) == left


@pytest.mark.parametrize(
    "claim",
    [
        "Acorns has a daily fee of £62, while Bright Start has opening hours of 8:00 to 17:30.",
        "Bright Start has opening hours of 8:00 to 17:30, but its daily fee is not stated.",
    ],
)
def test_nor_does_a_clause_that_is_on_a_rival_or_owns_up_to_the_gap(claim):
    said = [("Acorns or Bright Start?", claim)]

    assert left_open([FEE, HOURS, LATE], said, rivals={"acorns"}) == [FEE, LATE]


@pytest.mark.parametrize(
    ("found", "is_short"),
    [
        ("The daily fee is £55.", True),
        ("The daily fee is £55, with hours of 8:00 to 17:30.", False),
        ("It costs £55 from 8:00 to 17:30.", False),
    ],
)
def test_a_reading_stops_short_only_if_it_has_one_questions_words_and_not_anothers(found, is_short):
    assert takes_up_only_some([FEE, HOURS], found) == is_short
