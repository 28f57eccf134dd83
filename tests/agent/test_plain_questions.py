"""Everyday one-fact questions: a town's size, a named place, a film's credits."""

import pytest

from core.models.stepwise.asking import if_it_stands
from core.models.stepwise.candidates import candidates
from core.models.stepwise.lookups import look_up
from core.models.stepwise.matching import match_sentences
from tests.agent.test_misreadings import page

POPULATION = "What is the population of Elm, Ohio?"
CENSUS = "The population was 1,871 at the 2010 census."


@pytest.mark.parametrize(
    ("question", "text", "expected"),
    [
        (POPULATION, CENSUS, "1,871"),
        ("How many people live in Elm, Ohio?", CENSUS, "1,871"),
        (POPULATION, "At the 2006 census, its population was 260, in 63 families.", "260"),
        (POPULATION, "Elm has a population of 1.7 million.", "1.7 million"),
        ("What was the population of Elm, Ohio in 1990?", CENSUS, None),
        ("What was the 1990 population of Elm, Ohio?", CENSUS, None),
        ("In 1990, what was the population of Elm, Ohio?", CENSUS, None),
        ("How do people live in Elm, Ohio?", CENSUS, None),
        ("What is the population density of Elm, Ohio?", CENSUS, None),
        (POPULATION, f"{CENSUS} By 2020 it had 2,400 residents.", None),
        (POPULATION, "Its county has a population of 90,000.", None),
        (POPULATION, "The population was 40% Irish.", None),
        (POPULATION, "In its metropolitan area, the population was 90,000.", None),
    ],
)
def test_a_population_is_read_only_where_it_is_the_one_asked_for(question, text, expected):
    found = look_up(question, [page("Elm, Ohio", f"Elm is a town in Ohio. {text}")])

    assert (found and found[0]) == expected


def test_a_town_is_offered_however_it_is_described():
    question = "What town did Ada Rook move to?"
    pages = [page("Ada Rook", "She moved to the rural town of Oakley with Tom Quill.")]

    assert candidates(question, match_sentences(question, pages)[0]) == ["Oakley"]


@pytest.mark.parametrize(
    ("asked", "credit", "stands"),
    [
        ("produced", "written and directed", False),
        ("is the editor of", "produced", False),
        ("produced", "produced and directed", True),
        ("directed", "written and directed", True),
        ("made", "directed", True),
        ("directed", "written", False),
        ("sang", "composed", False),
        ("sang", "written and recorded", True),
        ("composed", "written", True),
    ],
)
def test_one_credit_is_not_taken_for_another(asked, credit, stands):
    question = f"Who {asked} the 1949 film Low Tide?"
    pages = [page("Low Tide", f"Low Tide is a 1949 film {credit} by Ada Rook.")]

    assert bool(if_it_stands(question, "Ada Rook", match_sentences(question, pages))) == stands


def test_the_last_of_a_songs_writers_is_no_more_its_singer_than_the_first():
    question = "Who is the performer of Low Tide?"
    pages = [page("Low Tide", "Low Tide is a song written by Ben Oake, Cy Fenn and Ada Rook.")]

    assert if_it_stands(question, "Ada Rook", match_sentences(question, pages)) is None


def test_the_title_of_another_work_is_not_offered_as_the_author():
    question = "Who is the author of Low Tide?"
    pages = [page("Poems", 'Beside "Songs of Elm", Ada Rook was the author of Low Tide.')]

    assert candidates(question, match_sentences(question, pages)[0]) == ["Ada Rook"]
