"""Choosing among several first plans."""

import pytest

from tests.scripted import plan_of


@pytest.mark.parametrize("echo_first", [False, True])
@pytest.mark.parametrize(
    ("question", "echo", "split"),
    [
        (
            "Compare Notely and Scribe. Which should our small team choose?",
            "How do Notely and Scribe compare for a small team?",
            ["What does Notely offer?", "What does Scribe offer?"],
        ),
        (
            "who founded the large company that owns the ferry?",
            "who founded the company that owns the ferry?",
            ["Who runs the ferry?", "Who started #1?"],
        ),
    ],
)
def test_deep_prefers_a_split_to_an_echo(research, question, echo, split, echo_first):
    plans = [plan_of(echo), plan_of(*split)][:: 1 if echo_first else -1]

    trial = research(question, plan=plans, options={"depth": "deep", "max_plan_revisions": 0})

    assert trial["reasoning_trace"][0]["details"]["sub_questions"] == split
