"""Which gap a re-plan's sub-question fills, and what its placeholders stand for."""

import pytest

from core.graph.steps import repair_plan
from core.records.roles import ProposedStep
from tests.scripted import honest_read, plan_of

PAGES = {
    "Timetable": "The boat sails from the Old Quay.",
    "History": "The Old Quay was built in 1804.",
}
CHAIN = plan_of("ferry terminus", {"question": "When was #1 built?", "depends_on": [1]})


def names_the_quay(call):
    return {**honest_read(call), "answer": "Old Quay"}


@pytest.mark.parametrize(
    ("step", "gaps"),
    [
        ({"question": "boat sails", "fills": []}, 1),
        ({"question": "boat sails"}, 0),
        ({"question": "terminus boat sails", "fills": []}, 0),
    ],
    ids=["a stepping stone", "left unsaid", "the gap reworded"],
)
def test_a_lone_new_step_fills_the_lone_gap_unless_it_is_a_stepping_stone(research, step, gaps):
    trial = research(pages=PAGES, plan=plan_of("ferry terminus"), replan=[plan_of(step), plan_of()])

    assert len(trial["knowledge_gaps"]) == gaps
    assert trial["coverage"] == 1 - gaps


def test_filling_a_second_try_fills_the_gap_that_it_was_aimed_at(research):
    tries = [{"question": "last stop", "fills": ["q1"]}, {"question": "sails", "fills": ["q3"]}]

    trial = research(pages=PAGES, plan=CHAIN, replan=[*map(plan_of, tries)], read=names_the_quay)

    assert "When was Old Quay built?" in trial.tavily.queries


@pytest.mark.parametrize(
    ("again", "sent"), [("Who built #1?", ["Who built Old Quay?"]), ("#1 mason", [])]
)
def test_a_placeholder_that_fits_no_new_step_means_the_earlier_one(research, again, sent):
    trial = research(
        pages=PAGES,
        plan=plan_of("boat sails", "#1 mason"),
        replan=[plan_of({"question": again, "depends_on": [1], "fills": ["q2"]}), plan_of()],
        read=[names_the_quay, {"findings": []}],
    )

    assert trial.tavily.queries == ["boat sails", "Old Quay mason", *sent]
    assert trial["plan_revisions"] == len(sent)


@pytest.mark.parametrize(
    ("written", "sent"),
    [("#1 pier", "pier"), ("#7 pier", "pier"), ("order #4521", "order #4521")],
)
def test_a_replans_placeholder_that_stands_for_nothing_is_never_searched_for(written, sent):
    earlier = repair_plan([ProposedStep(question="quay")], most=5, question="Which pier?")
    again = ProposedStep(question=written, fills=["q1"])

    [step] = repair_plan([again], most=3, question="Which pier?", round=2, earlier=earlier)

    assert step.queries == [sent]


def test_a_first_plans_number_sign_that_fits_no_step_is_left_as_written():
    [step] = repair_plan([ProposedStep(question="#3 single")], most=5, question="Which was third?")

    assert step.queries == ["#3 single"]
