"""Askers bring figures of their own, and a rule is applied to them. A premise is no such figure."""

import pytest

from tests.agent.test_natural_prose import citing, read_everything
from tests.scripted import draft_of, plan_of

POLICY = {"Elmwood policy": "Sick pay is nil during the first 6 months. Hotels are capped at £120."}
NEEDS = {
    "Helpdesk Notes": "We have 12 agents. Our budget is $6,000.",
    "Deskly": "Deskly costs $34 a seat. Deskly has a minimum of 10 seats and offers live chat.",
    "HelpNest": "HelpNest costs $59 a seat. Is there a free trial? Yes, for 14 days.",
}


@pytest.fixture
def say(research):
    def run(question, pages, sentence, kind, *quoted):
        return research(
            question,
            pages=pages,
            plan=plan_of(" ".join(pages)),
            read=read_everything,
            write=lambda call: draft_of(citing(call)(sentence, *quoted, kind=kind)),
            options={"max_plan_revisions": 0},
        )

    return run


@pytest.mark.parametrize(
    ("question", "sentence", "kind", "quoted"),
    [
        (
            "I've been here 4 months. Do I get sick pay?",
            "No, because at 4 months you are still within the first 6 months.",
            "inference",
            "Sick pay",
        ),
        (
            "Do I get sick pay if I joined 4 months ago?",
            "Having joined only 4 months ago rules it out.",
            "inference",
            "Sick pay",
        ),
        (
            "Our hotel was £135. What is covered?",
            "Although the room cost £135, only £120 is covered.",
            "inference",
            "Hotels",
        ),
        (
            "Do I get sick pay if I fall ill on 9 May 2031?",
            "If you fall ill on 9 May 2031, it depends on your first 6 months.",
            "inference",
            "Sick pay",
        ),
        (
            "Our hotel was £135. What is covered?",
            "Hotels are capped at £120, so the rest of the £135 bill is yours.",
            "fact",
            "Hotels",
        ),
    ],
)
def test_a_rule_applied_to_the_asker_is_kept_as_the_agents_reading(
    say, question, sentence, kind, quoted
):
    trial = say(question, POLICY, sentence, kind, quoted)

    assert f"{sentence} *(the agent's own reading)*" in trial["answer"]
    assert question.split(".")[0].split(" if ")[-1].rstrip("?") in trial.prompts("check")[0]


@pytest.mark.parametrize("kind", ["fact", "inference"])
@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        ("Our hotel was £135. What is covered?", "Hotels are capped at £135."),
        ("I read that hotels up to £135 are covered. Are they?", "The £135 cap covers hotels."),
        ("Our hotel was £135. What is covered?", "You can claim up to £135 a night."),
        ("Our hotel was £135. What is covered?", "Your cap is £135."),
        ("Our hotel was £135. What is covered?", "The cap is set at £135, and meals at £120."),
        ("We are 50 staff. What is covered?", "The policy covers 50 staff."),
        ("I joined in 1928. What is covered?", "Hotels were capped in 1928."),
        ("Is my £135 hotel covered?", "The £135 cap covers hotels."),
        ("Our hotel was £135. What is covered?", "Hotels are capped, so the £145 bill is yours."),
    ],
)
def test_a_premise_or_another_figure_is_still_removed(say, question, sentence, kind):
    trial = say(question, POLICY, sentence, kind, "Hotels")

    assert [claim["text"] for claim in trial["removed_claims"]] == [sentence]


@pytest.mark.parametrize(
    ("sentence", "is_kept"),
    [
        ("Buy Deskly: at $34 a seat it fits your $6,000 budget.", True),
        ("Your team of 12 clears Deskly's minimum of 10 seats.", True),
        ("Buy Deskly: Deskly costs $6,000.", False),
        ("Buy Deskly: Deskly has a $6,000 budget.", False),
    ],
)
def test_a_recommendation_may_set_the_askers_own_notes_beside_a_vendors_page(
    say, sentence, is_kept
):
    quoted = ["We have", "Our budget", "Deskly costs", "Deskly has"]

    trial = say("Which helpdesk should we buy?", NEEDS, sentence, "inference", *quoted)

    assert (sentence in trial["answer"]) == is_kept
