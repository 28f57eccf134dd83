"""What a run waits for, which calls it spares, and what a provider's cache can reuse."""

import threading
from collections import Counter
from os.path import commonprefix

import pytest

from core.models.prompting import render_prompt
from tests.agent.conftest import QUESTION
from tests.scripted import (
    HONEST,
    PROMPTS,
    draft_of,
    fact,
    honest_read,
    plan_of,
    score_of,
    vouch_for_all,
)
from tests.servers import OllamaServer

PARTS = [QUESTION, "How long is the Valley Viaduct?", "When does the town ferry sail?"]


def together(count):
    """Wraps replies so that none is given until that many calls are waiting at once."""
    barrier = threading.Barrier(count, timeout=60)

    def held(reply):
        def wait_then_reply(call):
            barrier.wait()
            return reply(call)

        return wait_then_reply

    return held


def test_three_independent_parts_take_six_waits(research):
    searching, reading, judging = together(3), together(3), together(2)
    trial = research(
        " ".join(PARTS),
        plan=plan_of(*PARTS),
        intercept=searching(lambda request: None),
        read=reading(honest_read),
        check=judging(vouch_for_all),
        critique=judging(HONEST["critique"]),
    )

    assert (trial["status"], trial["errors"], len(trial.tavily.requests)) == ("ok", [], 3)
    calls = Counter(plan=1, read=3, write=1, check=1, fill=1, critique=1)
    assert Counter(trial.model.tasks()) == calls


def refusing_the_second_claim(research, **choices):
    claims = ["Reportedly, the Harbour Bridge is 410 m long.", "The Harbour Bridge is admired."]
    verdicts = [{"claim": 1, "supported": True}, {"claim": 2, "supported": False}]
    return research(
        write=draft_of(*(fact(claim, "E1") for claim in claims)),
        check={"verdicts": verdicts},
        critique=lambda call: score_of(0.9 if "admired" in call.prompt else 0.4),
        options={"max_plan_revisions": 0, **choices.pop("options", {})},
        **choices,
    )


def test_a_score_for_a_draft_that_the_checker_then_changed_is_not_used(research):
    trial = refusing_the_second_claim(research)

    assert ["admired" in prompt for prompt in trial.prompts("critique")] == [True, False]
    assert [one["model_score"] for one in trial["reflections"]] == [0.4]


@pytest.mark.parametrize(
    "choices",
    [{"server": OllamaServer}, {"options": {"max_cost": 5}}, {"options": {"max_model_calls": 8}}],
    ids=["one call at a time", "a limit in dollars", "few calls left"],
)
def test_no_call_is_risked_on_a_guess(research, choices):
    assert refusing_the_second_claim(research, **choices).model.tasks().count("critique") == 1


def test_an_early_reply_that_is_unreadable_is_not_paid_for_again(research):
    trial = research(critique="Fine work!")

    assert (trial.model.tasks().count("critique"), trial["quality_score"]) == (2, None)


def test_deep_makes_one_plan_for_a_simple_question(research):
    assert research(options={"depth": "deep"}).model.tasks().count("plan") == 1


def test_with_nothing_found_the_writer_translates_the_refusal_once(research):
    labels = {"no_answer": "Las fuentes no responden."}
    trial = research(
        "¿Cuánto mide el puente del puerto?",
        pages={},
        write={"evidence_answers": "none", "summary": [], "labels": labels},
    )

    assert (len(trial["reflections"]), trial.model.tasks().count("write")) == (3, 1)
    assert all(labels["no_answer"] in one["draft"] for one in trial["reflections"])


class Everything(dict):
    def __missing__(self, name):
        return f"{self['prefix']} {name}"


@pytest.mark.parametrize("task", sorted(path.stem for path in PROMPTS.glob("*.md")))
def test_instructions_and_examples_are_the_same_in_every_call(task):
    one, other = (render_prompt(task, Everything(prefix=prefix)) for prefix in ("one", "other"))

    assert one[:-1] == other[:-1] and "$" not in one[0].text
    assert one[-1] != other[-1]


def test_what_the_calls_of_a_run_share_comes_before_what_differs(research):
    question = " ".join(PARTS)
    trial = research(
        question,
        options={"depth": "deep", "max_plan_revisions": 2},
        plan=[plan_of(*PARTS), plan_of(QUESTION)],
        critique=score_of(0.5),
    )

    tasks = ("plan", "read", "replan")
    shared = {task: commonprefix(trial.prompts(task)) for task in tasks}  # noqa: RUF071
    assert all(len(set(trial.prompts(task))) > 1 for task in shared)
    assert all(question in opening for opening in shared.values())
    assert "410 m" in shared["replan"]


def test_a_prompt_says_nothing_of_what_the_run_does_not_have(research):
    trial = research()

    assert "tools" not in trial.prompts("plan")[0]
    assert "Feedback" not in trial.prompts("write")[0]
