"""A plan holds five parts. What it has no room for is never dropped in silence."""

import pytest

from tests.agent.test_natural_prose import ONE_ROUND, read_everything
from tests.scripted import plan_of

NAMES = ["Ash", "Birch", "Cedar", "Damson", "Elm", "Fir"]
PAGES = {name: f"{name} Bridge is {400 + at} m long." for at, name in enumerate(NAMES)}
STEPS = [f"How long is {name} Bridge?" for name in NAMES]


@pytest.fixture
def asked(research):
    def run(names, last=STEPS[5], **script):
        question = f"How long is each bridge: {', '.join(names)}?"
        return research(question, pages=PAGES, plan=plan_of(*STEPS[:5], last), **script)

    return run


def test_a_part_that_was_asked_for_and_left_out_is_a_gap(asked):
    trial = asked(NAMES, options=ONE_ROUND)

    assert (trial["status"], trial["knowledge_gaps"]) == ("partial", [f"Not covered: {STEPS[5]}"])
    assert trial["reflections"][0]["coverage"] == 0.833
    assert STEPS[5] in trial["reasoning_trace"][0]["reasoning"]
    assert STEPS[5] in trial["reasoning_summary"]


def test_a_second_try_picks_it_up(asked):
    trial = asked(NAMES, replan=lambda call: plan_of(call.prompt.split("Missing:\n- ")[1][:23]))

    assert (trial["status"], trial["plan_revisions"], trial["knowledge_gaps"]) == ("ok", 1, [])
    assert "405 m" in trial["answer"]
    assert [one["coverage"] for one in trial["reflections"]] == [0.833, 1]


@pytest.mark.parametrize(
    ("last", "shown"),
    [
        ("Who built Ash Bridge?", "“Who built Ash Bridge?”"),
        ({"question": "Is #1 longer than Birch or Elm?", "action": "compute"}, "“Is … longer"),
        ({"question": "Is Ash longer than Elm?", "depends_on": [1, 5]}, "“Is Ash longer"),
    ],
)
def test_an_extra_or_a_sum_that_was_left_out_is_only_mentioned(asked, last, shown):
    trial = asked(NAMES[:5], last)

    assert (trial["status"], trial["plan_revisions"]) == ("ok", 0)
    assert shown in trial["reasoning_summary"]


def test_a_repeat_is_not_said_to_be_left_out(asked):
    assert "no room" not in asked(NAMES[:5], STEPS[0])["reasoning_summary"]


def test_a_second_plan_says_what_it_had_no_room_for(asked):
    more = [f"Who built {name} Bridge?" for name in NAMES[:4]]
    trial = asked(NAMES, replan=plan_of(*more), options={"max_plan_revisions": 1})

    [entry] = [one for one in trial["reasoning_trace"] if one["node"] == "replan"]
    assert entry["reasoning"].endswith(f"no room for 1 more part: “{more[3]}”")


def test_a_sum_is_told_what_each_part_found_however_much_the_last_one_did(research):
    pages = {"Ash": PAGES["Ash"], "Birch": " ".join(f"Birch has pier {n}." for n in range(12))}
    both = {"question": "Add them up.", "action": "compute", "depends_on": [1, 2]}
    plan = plan_of(
        STEPS[0],
        {"question": "Which piers?", "queries": ["Birch"]},
        both,
    )

    trial = research(pages=pages, plan=plan, read=read_everything, options=ONE_ROUND)

    [adding] = [one for one in trial.prompts("read") if one.endswith("Add them up.")]
    assert f": {PAGES['Ash']}" in adding.partition("</quoted>")[0]
