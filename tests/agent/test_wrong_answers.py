"""In small steps, a true quote is not passed off as the answer to another question."""

import pytest

from core.models.stepwise.kinds import is_of_another_year
from core.models.stepwise.lookups import look_up
from core.models.stepwise.spotting import fits_type
from core.models.stepwise.variants import is_on_another_variant
from core.records.evidence import Passage
from tests.agent.test_links import steps
from tests.agent.test_small_steps import SmallOllama


def test_a_fact_is_read_off_the_start_of_a_long_page_first():
    texts = [
        "Two more songs were left over. Both were released in 2009.",
        "Blue Elm is the first album by Ada Rook, released in 1990.",
    ]
    pieces = [Passage(id=text, source_id="elm", title="Blue Elm", text=text) for text in texts]

    assert look_up("When was Blue Elm released?", pieces)[0] == "1990"


@pytest.mark.parametrize(
    ("start", "places"),
    [
        ("This album was released in 1990.", ["elm, line 40", "elm, line 3"]),
        ("Blue (or Old) Elm is an album released in 1990.", ["", ""]),
    ],
)
def test_a_page_s_start_need_not_repeat_its_title(start, places):
    texts = ["Fans of Blue Elm wanted more. A remix was released in 2009.", start]
    pieces = [
        Passage(id=text, source_id="elm", title="Blue Elm", text=text, location=place)
        for text, place in zip(texts, places, strict=True)
    ]

    assert look_up("When was Blue Elm released?", pieces)[0] == "1990"


@pytest.mark.parametrize(
    ("told", "answer"),
    [
        ("the Phone 14 and 15", "£89"),
        ("Phones 13, 15 or 16", "£89"),
        ("the Phone 14 to 16", "£89"),
        ("the Phone 14 or later", "£89"),
        ("the Phone-15", "£89"),
        ("the Phone 15.0", "£89"),
        ("every Phone", "£89"),
        ("every Phone 14", None),
        ("the Phone 13 and 16", None),
        ("the Phone 16 or later", None),
        ("the Phone 14+", None),
        ("the Phone 14 - 128 GB", None),
        ("the Phone 150", None),
    ],
)
def test_a_model_may_be_named_among_others(research, told, answer):
    trial = research(
        "What is the repair fee for the Phone 15?",
        pages={"Repairs": f"The repair fee for {told} is £89. The Phone 12 is no longer sold."},
        server=SmallOllama,
        small_read={"answer": "£89"},
    )

    assert trial["short_answer"] == answer


def test_an_amount_after_a_name_is_no_model_number():
    assert not is_on_another_variant("I joined Elm 4 months ago.", "Elm 2 is the east wing.", "")


def test_the_year_of_a_prize_is_not_that_of_the_work():
    page = Passage(id="p", source_id="s", title="Night Ferry", text="Night Ferry is a 2000 film.")

    assert is_of_another_year("Which 2001 film starred Ada Rook?", page)
    assert not is_of_another_year("Which 2001 Golden Elm winner starred Ada Rook?", page)


@pytest.mark.parametrize("name", ["Tarn Phone", "ePhone"])
@pytest.mark.parametrize(("number", "answer"), [(14, "172 grams"), (15, None)])
def test_another_model_s_page_does_not_answer(research, name, number, answer):
    trial = research(
        f"What is the shipping weight of the {name} {number}?",
        pages={f"{name} 14": f"The shipping weight of the {name} 14 is 172 grams."},
        server=SmallOllama,
        small_read={"answer": "172 grams"},
    )

    assert trial["short_answer"] == answer


@pytest.mark.parametrize("page", ["Tarn Phone", "Tarn Phone 14 and Tarn Phone 15"])
def test_a_page_on_the_whole_range_still_answers(research, page):
    trial = research(
        "What is the warranty period of the Tarn Phone 15?",
        pages={page: "The warranty period of every Tarn Phone is 2 years."},
        server=SmallOllama,
        small_read={"answer": "2 years"},
    )

    assert trial["short_answer"] == "2 years"


@pytest.mark.parametrize(("year", "answer"), [(2001, "Night Ferry"), (2015, None)])
def test_a_work_of_another_year_is_not_the_one_asked_for(research, year, answer):
    text = f"Night Ferry is a {year} film that featured Ada Rook, based on a 2001 novel."

    trial = research(
        "Which 2001 film featured Ada Rook?",
        pages={"Night Ferry": text},
        server=SmallOllama,
        small_read={"answer": "Night Ferry"},
        small_cross={"answer": "unknown"},
    )

    assert trial["short_answer"] == answer


def test_a_date_is_no_cause():
    assert not fits_type("What is the cause of death of Ada Rook?", "1880")
    assert fits_type("What is the cause of death of Ada Rook?", "tuberculosis")
    assert fits_type("What is the door code of Elm Hall?", "1880")


@pytest.mark.parametrize(
    "question",
    [
        "Ben Rook, the father of Ada Rook, wrote what book?",
        "The singers of the Elm choir are related to which woman who wrote Blue Elm?",
    ],
)
def test_a_question_is_not_cut_into_nonsense(question):
    assert steps(question) == [question]
