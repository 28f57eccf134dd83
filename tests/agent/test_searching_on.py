"""Following a chain to its end."""

from tests.scripted import honest_read, plan_of

PAGES = {
    "One": "The ferry is green.",
    "Two": "The pier is wooden.",
    "Three": "The mill is tall.",
    "Four": "The forge stands idle.",
}


def test_the_last_link_of_a_long_chain_gets_a_second_search(research):
    links = ["ferry green", "pier wooden", "mill tall", "forge idle"]
    steps = [{"question": text, "depends_on": [at]} for at, text in enumerate(links)]
    steps[-1]["queries"] = ["mill"]

    trial = research(
        pages=PAGES,
        plan=plan_of(*steps),
        read=lambda call: {**honest_read(call), "follow_up_queries": ["forge"]},
        options={"max_plan_revisions": 0},
    )

    assert trial.decisions("analysis") == ["insufficient", "sufficient"]
    assert trial["knowledge_gaps"] == []
