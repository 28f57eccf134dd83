"""A true fact outlives the comment that a writer added to it, and a slip in its citations."""

import pytest

from tests.agent.conftest import QUESTION
from tests.scripted import draft_of, fact, plan_of

ONE_ROUND = {"max_plan_revisions": 0}
TRUE = "The Harbour Bridge measures 410 m"


def refusing(*words):
    def check(call):
        claims = call.prompt.partition("Claims:\n")[2].splitlines()
        return {
            "verdicts": [
                {
                    "claim": at,
                    "reason": "Not quoted.",
                    "supported": not any(w in one for w in words),
                }
                for at, one in enumerate(claims, 1)
            ]
        }

    return check


def written(research, text, options=ONE_ROUND, **script):
    return research(
        write=draft_of(fact(text, "E1"), short_answer="410 m"), options=options, **script
    )


def texts(claims):
    return [one["text"] for one in claims]


@pytest.mark.parametrize(
    "comment", ["making it a fine place for a stroll", "which is 1,200 feet more than any in Peru"]
)
def test_a_comment_that_the_checker_or_code_refuses_is_cut_and_shown(research, comment):
    trial = written(research, f"{TRUE}, {comment}.", check=refusing("stroll"))

    assert f"{TRUE}. [1]" in trial["answer"] and comment not in trial["answer"]
    assert texts(trial["removed_claims"]) == [f"… {comment}"]
    assert (trial["short_answer"], trial["status"]) == ("410 m", "ok")


@pytest.mark.parametrize(
    "text",
    [
        "The Harbour Bridge measures 950 m, making it a fine place for a stroll.",
        "The Harbour Bridge is painted red, making it a fine place for a stroll.",
        f"{TRUE}, excluding the ramps where people stroll.",
        f"{TRUE}, which is not true of the part where people stroll.",
        f"{TRUE}, which holds only for those who stroll.",
        "With the Harbour Bridge at 410 m, making time for a stroll is wise.",
        f"{TRUE}, leading engineers say on a stroll.",
        "The old and much loved Harbour Bridge, which invites a stroll, measures 410 m.",
    ],
)
def test_the_rest_has_to_pass_on_its_own_and_a_qualification_is_never_cut(research, text):
    trial = written(research, text, check=refusing("stroll", "red"))

    assert texts(trial["removed_claims"]) == [text]
    assert texts(trial["claims"]) == ["The Harbour Bridge is 410 m long."]


@pytest.mark.parametrize(
    ("question", "short_answer"),
    [("Is the Harbour Bridge pleasant?", "yes"), ("Which bridge is best?", "Harbour Bridge")],
)
def test_an_answer_goes_with_the_comment_that_it_rested_on(research, question, short_answer):
    text = f"{TRUE}, making it the best for a stroll."
    trial = research(
        question,
        read={"findings": [{"quote": "The Harbour Bridge is 410 m long."}], "answered": True},
        write=draft_of(fact(text, "E1"), short_answer=short_answer),
        check=refusing("stroll"),
        options=ONE_ROUND,
    )

    assert (texts(trial["removed_claims"]), trial["short_answer"]) == ([text], None)


def test_a_second_check_never_takes_the_critics_call(research):
    text = f"{TRUE}, making it a fine place for a stroll."
    options = {**ONE_ROUND, "max_model_calls": 5}
    trial = written(research, text, options, check=refusing("stroll"))

    assert texts(trial["removed_claims"]) == [text]
    assert (len(trial.prompts("check")), len(trial.prompts("critique"))) == (1, 1)


@pytest.fixture
def concluded(research):
    quotes = ["The Harbour Bridge is 410 m long.", "It opened in May 1932."]

    def read(call):
        is_on_the_bridge = call.field("Sub-question to answer") == QUESTION
        found = quotes if is_on_the_bridge else ["The Valley Viaduct is 950 m long."]
        return {"findings": [{"quote": one} for one in found], "answered": True}

    def run(text):
        return research(
            plan=plan_of(QUESTION, "How long is the Valley Viaduct?"),
            read=read,
            write=lambda call: draft_of(fact(text, call.label_of("1932"), kind="inference")),
            options=ONE_ROUND,
        )

    return run


def test_a_conclusion_gets_the_line_that_it_forgot_from_a_page_that_it_cites(concluded):
    text = "At 410 m, the Harbour Bridge was a large work for 1932."
    trial = concluded(text)

    [claim] = trial["claims"]
    assert (claim["text"], claim["kind"], len(claim["evidence_ids"])) == (text, "inference", 2)


def test_a_conclusion_gets_no_figure_from_another_page(concluded):
    text = "At 950 m, it was a large work for 1932."

    assert texts(concluded(text)["removed_claims"]) == [text]


@pytest.mark.parametrize(
    "text", ["The Harbour Bridge is 950 m long.", "The Harbour Bridge took 14 years to build."]
)
def test_a_conclusion_gets_no_figure_of_another_thing_on_its_page(research, text):
    quotes = [
        "The Harbour Bridge opened in May 1932.",
        "The Valley Viaduct is 950 m long.",
        "Repairs to the ferry took 14 years.",
    ]
    trial = research(
        pages={"Crossings": " ".join(quotes)},
        read={"findings": [{"quote": one} for one in quotes], "answered": True},
        write=lambda call: draft_of(fact(text, call.label_of("1932"), kind="inference")),
        options=ONE_ROUND,
    )

    assert texts(trial["removed_claims"]) == [text]
