"""A sub-question that waits for an answer which turns out to be a list."""

import pytest

from tests.scripted import honest_read, plan_of, score_of

BOATS = [
    f"The {name} of the Northern Sound"
    for name in ["Auk", "Brant", "Coot", "Diver", "Eider", "Fulmar", "Gannet", "Heron", "Ibis"]
]
LAUNCHES = {
    "question": "When was each of #1 launched?",
    "queries": ["#1 launched"],
    "depends_on": [1],
}


@pytest.fixture
def fleet(research):
    def ask(quotes, answer, boats, then=LAUNCHES, script=None, read=(honest_read,), **options):
        first = {
            "findings": [{"passage": 1, "quote": quote} for quote in quotes],
            "answered": True,
            "answer": answer,
        }
        pages = {"Fleet": " ".join(quotes)}
        pages |= {boat: f"{boat} was launched in {1990 + at}." for at, boat in enumerate(boats)}
        return research(
            "When were Alder's boats launched?",
            pages=pages,
            plan=plan_of({"question": "Which boats does Alder own?", "queries": ["Alder"]}, then),
            read=[first, *read],
            options={"max_plan_revisions": 0, "max_iterations": 1, **options},
            **(script or {}),
        )

    return ask


def listing(boats):
    return [f"Alder owns these: {', '.join(boats[:-1])} and {boats[-1]}."]


@pytest.mark.parametrize("answer", [", ".join(BOATS[:6]), None])
def test_each_item_of_a_long_list_is_searched_for(fleet, answer):
    trial = fleet(listing(BOATS[:6]), answer, BOATS[:6])

    assert sorted(trial.tavily.queries[1:]) == [f"{boat} launched" for boat in BOATS[:6]]
    assert all(boat in trial["plan"]["steps"][1]["question"] for boat in BOATS[:6])


def test_a_list_spread_over_several_quotes_is_gathered(fleet):
    quotes = ["Alder owns Puffin.", "Later it bought Tern.", "Its third boat is Skua."]

    trial = fleet(quotes, None, ["Puffin", "Tern", "Skua"])

    assert {"Puffin launched", "Tern launched", "Skua launched"} <= set(trial.tavily.queries)
    assert trial["plan"]["steps"][1]["question"] == "When was each of Puffin, Tern, Skua launched?"


@pytest.mark.parametrize(("searches", "reached"), [(5, 4), (40, 8)])
def test_items_beyond_the_budget_or_one_reading_are_named(fleet, searches, reached):
    trial = fleet(listing(BOATS), ", ".join(BOATS), BOATS, max_searches=searches)

    assert len(trial.tavily.queries) == 1 + reached
    assert f"Not researched: {'; '.join(BOATS[reached:])}" in trial["knowledge_gaps"]
    assert trial["status"] != "ok"


@pytest.mark.parametrize("place", ["Leeds, England", "Salt and Light", "Leeds, Yorkshire, England"])
def test_what_may_be_one_name_is_searched_for_whole(fleet, place):
    then = {"question": "#1 history", "depends_on": [1]}

    trial = fleet([f"Alder is at {place}."], place, [], then)

    assert f"{place} history" in trial.tavily.queries


def test_a_yes_or_no_is_not_added_to_the_next_question(fleet):
    then = {"question": "What did the boats cost?", "depends_on": [1]}

    trial = fleet(["Alder owns no boats."], "No", [], then)

    assert trial.tavily.queries[1:] == ["What did the boats cost?"]


def test_an_address_is_no_list(fleet):
    address = "12 Mill Lane, Headingley, Leeds, England"

    trial = fleet([f"Alder is at {address}."], address, [])

    assert trial.tavily.queries[1:] == [f"{address} launched"]


@pytest.fixture
def second_try(fleet):
    """The first round has room for all but the last two boats."""

    def ask(*queries, critique=(0.5, 0.9), boats=(*BOATS, "Jaeger"), **options):
        script = {
            "critique": [*map(score_of, critique)],
            "replan": plan_of({"question": queries[0], "queries": queries}),
        }
        listed = [*BOATS, "Jaeger"]
        one_launch = {
            "findings": [{"quote": f"{BOATS[0]} was launched in 1990."}],
            "answered": True,
        }
        options |= {"script": script, "read": [one_launch, honest_read], "max_plan_revisions": 1}
        return fleet(listing(listed), ", ".join(listed), boats, **options)

    return ask


def test_items_that_a_second_try_researched_are_no_longer_listed(second_try):
    trial = second_try("Jaeger launched", "Ibis of the Northern Sound launched")

    assert (trial["status"], trial["knowledge_gaps"]) == ("ok", [])


def test_only_the_items_that_it_researched_are_taken_off(second_try):
    trial = second_try("Jaeger launched")

    assert trial["knowledge_gaps"] == [f"Not researched: {BOATS[8]}"]
    assert trial["status"] == "partial"


def test_an_item_counts_as_researched_when_another_query_turns_up_its_answer(second_try):
    trial = second_try("launched in 1999")

    assert trial["knowledge_gaps"] == [f"Not researched: {BOATS[8]}"]


def test_an_item_that_was_searched_for_in_vain_is_listed_as_not_found(second_try):
    trial = second_try("Jaeger keel laid", boats=BOATS)

    assert trial["knowledge_gaps"] == [
        f"Not researched: {BOATS[8]}",
        "Not found in the sources: Jaeger",
    ]
    assert trial["status"] == "partial"


def test_an_earlier_draft_that_is_shown_still_lacks_the_items(second_try):
    trial = second_try(
        "Jaeger launched", f"{BOATS[8]} launched", critique=(0.9, 0.8), route=lambda _: "replan"
    )

    assert (trial["answer_round"], trial["status"]) == (1, "partial")


@pytest.mark.parametrize(
    ("answer", "worded"),
    [
        ("Puffin; Tern", "Puffin and Tern"),
        ("Puffin; Tern; Skua", "Puffin, Tern and Skua"),
        ("Puffin, of Hull; Tern, of Leith", "Puffin, of Hull and Tern, of Leith"),
        ("Puffin, of Hull; Tern; Skua", "Puffin, of Hull; Tern and Skua"),
    ],
)
def test_a_list_goes_into_the_next_question_as_prose(fleet, answer, worded):
    trial = fleet([f"Alder owns {answer}."], answer, ["Puffin", "Tern", "Skua"])

    assert trial["plan"]["steps"][1]["question"] == f"When was each of {worded} launched?"


def test_a_paragraph_is_no_list_and_is_not_put_to_the_next_reader(fleet):
    quote = "Alder owns the Auk, which is old, slow and red."
    answer = f"{quote} In the opinion of its owner, it is the finest boat on the coast, bar none."
    then = {"question": "When was it launched?", "queries": ["Auk launched"], "depends_on": [1]}

    trial = fleet([quote], answer, BOATS[:1], then)

    assert trial.tavily.queries == ["Alder", "Auk launched"]
    assert trial["plan"]["steps"][1]["question"] == "When was it launched?"
