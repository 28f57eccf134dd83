"""A sub-question that waits for an answer which turns out to be a list."""

import pytest

from tests.scripted import honest_read, plan_of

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
    def ask(quotes, answer, boats, then=LAUNCHES, **options):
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
            read=[first, honest_read],
            options={"max_plan_revisions": 0, "max_iterations": 1, **options},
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
