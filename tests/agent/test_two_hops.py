"""Chains, comparisons and choices in small steps."""

import pytest

from tests.agent.test_small_steps import SmallOllama, quote_only

PEOPLE = {
    "Ada Rook": "Ada Rook (3 May 1901 – 9 June 1980) was a Welsh poet and film director. "
    "She was a daughter of Emil Rook. She taught at Talca College, near Lake Maule, for Ivo Senn.",
    "Emil Rook": "Emil Rook (1870 – 1921) was an English painter. He was the son of Otto Rook.",
    "Ben Oake": "Ben Oake (2 March 1950 – 1 May 1999) was an Irish singer and film director.",
}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who is Ada Rook's paternal grandfather?", "Otto Rook"),
        ("When did the father of Ada Rook die?", "1921"),
        ("When is Ada Rook's father's birthday?", "1870"),
        ("Who lived longer, Ben Oake or Ada Rook?", "Ada Rook"),
        ("Who was born first out of Ben Oake and Emil Rook?", "Emil Rook"),
        ("Are Ada Rook and Emil Rook from the same country?", "yes"),
        ("Are Ada Rook and Ben Oake of the same nationality?", "no"),
        ("What occupation do Ada Rook and Ben Oake have in common?", "film director"),
        ("Were Ada Rook and Ben Oake both film directors?", "yes"),
        ("Of Ben Oake and Emil Rook, who was born later?", "Ben Oake"),
        ("Is Ada Rook older than Ben Oake?", "yes"),
        ("Was Ada Rook born after Ben Oake?", "no"),
        ("Were Ada Rook and Ben Oake born in the same year?", "no"),
        ("Which director was Irish, Ada Rook or Ben Oake?", "Ben Oake"),
        ("Who was an Irish singer, Ada Rook or Ben Oake?", "Ben Oake"),
    ],
)
def test_code_alone_answers_from_two_pages(question, answer):
    run = quote_only(question, PEOPLE)

    assert (run["short_answer"], run["errors"]) == (answer, [])
    assert len({item["title"] for item in run["supporting_evidence"]}) == 2


def test_with_no_model_silence_about_one_side_is_not_a_no():
    assert quote_only("Were Ada Rook and Ben Oake both poets?", PEOPLE)["short_answer"] is None


def test_a_small_model_judges_only_the_side_in_doubt(research):
    question = "Were Ada Rook and Ben Oake both poets?"
    trial = research(question, pages=PEOPLE, server=SmallOllama, small_check={"answer": "no"})

    assert trial["short_answer"] == "no"
    assert [call.messages[-1]["content"].splitlines()[-1] for call in trial.model.calls] == [
        "Claim: Ben Oake is a poet."
    ]


def test_a_small_model_sees_few_sentences_and_chooses_among_their_places(research):
    reply = {"answer": "Talca College"}
    trial = research(
        "Where did Ada Rook teach?", pages=PEOPLE, server=SmallOllama, small_read=reply
    )

    [call] = trial.model.calls
    assert trial["short_answer"] == "Talca College"
    assert "Ben Oake" not in call.messages[-1]["content"]
    choices = call.request.body["format"]["properties"]["answer"]["enum"]
    assert choices == ["Talca College", "Lake Maule", "unknown"]


def test_a_fact_that_code_can_read_costs_no_call(research):
    trial = research("When was the father of Ada Rook born?", pages=PEOPLE, server=SmallOllama)

    assert (trial["short_answer"], trial.model.calls) == ("1870", [])


def test_the_first_link_of_a_chain_may_be_worded_otherwise_on_its_own_page(research):
    pages = PEOPLE | {"Ivo Senn": "Ivo Senn was a printer. He spent forty years beside Ada Rook."}
    question = "When was Ivo Senn's wife born?"
    trial = research(question, pages=pages, server=SmallOllama, small_read={"answer": "Ada Rook"})
    direct = research("Who is Ivo Senn's wife?", pages=pages, server=SmallOllama)

    assert trial["short_answer"] == "3 May 1901"
    assert (direct["status"], direct.model.calls) == ("insufficient_evidence", [])
