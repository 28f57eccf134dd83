"""Who plays which part, read off a work's own page with no model."""

import pytest

from core.models.stepwise.lookups import look_up
from core.records.evidence import Passage

WHO, WHOM = "Who plays Nell Gray in Low Tide?", "Who does Ada Rook play in Low Tide?"


def answer(question, text, title="Low Tide (film)", opening="Low Tide is a 1949 film."):
    page = Passage(id="p", source_id="p", title=title, text=f"{opening} {text}")
    found = look_up(question, [page])
    return found and found[0]


@pytest.mark.parametrize(
    "text",
    [
        "It stars Ben Oake as Tom Gray and Ada Rook as Nell Gray.",
        "It stars Ada Rook (in her film debut) as Nell Gray, and Ben Oake.",
        "Beside Ben Oake, Ada Rook plays the role of Nell Gray.",
        "Starring Ada Rook as Nell Gray, it did well.",
        "It stars Cy Fenn and Ada Rook as Nell Gray and Ben Oake as Tom Gray.",
        "Tom Gray meets Nell Gray, played by Ada Rook.",
    ],
)
def test_an_actor_and_a_part_are_paired_both_ways(text):
    assert answer(WHO, text) == "Ada Rook"
    assert answer(WHOM, text) == "Nell Gray"


@pytest.mark.parametrize(
    "question",
    [
        "Who is the actress that played nell in the movie low tide?",
        "Which actress portrayed Nell Gray in the 1949 film Low Tide?",
    ],
)
def test_the_question_may_be_put_in_other_words(question):
    assert answer(question, "It stars Ada Rook as Nell Gray.") == "Ada Rook"


def test_a_part_does_not_end_at_its_title():
    assert answer(WHOM, "It stars Ada Rook as Dr. Nell Gray.") == "Dr. Nell Gray"


def test_a_work_may_go_by_the_name_of_its_part():
    question = "Who played Nell Gray in the 1949 film?"
    text = "It stars Ada Rook as Nell Gray."

    assert answer(question, text, "Nell Gray", "Nell Gray is a 1949 film.") == "Ada Rook"


def test_a_name_in_brackets_tells_the_part_of_a_known_actor_but_never_who_acts():
    assert answer(WHOM, "Nell Gray (Ada Rook) keeps an inn.") == "Nell Gray"
    assert answer(WHO, "Nell Gray (Red Nell) keeps an inn.") is None


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (WHO, "It stars Ada Rook as Nell Gray's sister."),
        (WHO, "It was originally to star Ada Rook as Nell Gray."),
        (WHO, "The studio did not cast Ada Rook as Nell Gray."),
        (WHO, "It stars Ada Rook as Nell Gray, and Dee Holm as Young Nell Gray."),
        (WHO, "It stars Ada Rook and Ben Oake as Nell Gray and Tom Gray."),
        (WHOM, "It stars Ben Oake and Ada Rook as Tom Gray and Nell Gray, respectively."),
        (WHO, "It follows Tom Gray and Nell Gray, played by Ben Oake and Ada Rook."),
        (WHO, "It stars Ada Rook, Cy Fenn and Ben Oake as Nell Gray, Al Gray and Tom Gray."),
        (WHO, "He weds the sister of Nell Gray, played by Dee Holm."),
        (WHO, "It was released in the United States as Nell Gray."),
        (WHO, "It follows Nell Gray, played by Ada Rook's sister."),
        ("Who plays Nell Gray's sister in Low Tide?", "It stars Ada Rook as Nell Gray."),
        ("Who plays Nell Gray in Low Tide 2?", "It stars Ada Rook as Nell Gray."),
        ("Who plays Nell Gray in the 1980 film Low Tide?", "It stars Ada Rook as Nell Gray."),
    ],
)
def test_another_part_cast_or_work_is_not_taken_for_the_one_asked_about(question, text):
    assert answer(question, text) is None
