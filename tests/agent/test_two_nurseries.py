"""A comparison of two small firms, with the slips that a model of middling size made on it."""

import re

import pytest

from tests.agent.test_mix_ups import filling, reasons
from tests.agent.test_natural_prose import ONE_ROUND, citing, read_everything
from tests.scripted import draft_of, plan_of, score_of

QUESTION = (
    "How do Little Acorns and Bright Start differ in opening hours, daily fee and the ages "
    "they take, and which is better for a baby of 8 months?"
)
PAGES = {
    "Little Acorns": "We are open Monday to Friday from 7:30 to 18:00. "
    "We take children from 6 months to 5 years. A full day costs £62. A half day costs £36."
    "\n\n## Our sister nursery, Tiny Oaks\n\nIt has 40 places, and a day there costs £48. "
    "Children join it at 2 years.",
    "Bright Start": "Bright Start opens at 8:00 and closes at 17:30 on weekdays. "
    "Places are for children aged 12 months to 4 years. The daily fee is £55.",
}
AGES = "Little Acorns accepts children from 6 months to 5 years.", "6 months"
FEE = "Bright Start charges a daily fee of £55.", "£55"
HOURS = "Bright Start is open from 8:00 to 17:30 on weekdays.", "17:30"


@pytest.fixture
def ask(research):
    def run(*summary, below=(), **script):
        def write(call):
            say = citing(call)
            sections = [{"heading": "", "paragraphs": [[say(*one)]]} for one in below]
            return draft_of(*(say(*one) for one in summary), sections=sections)

        plan = plan_of({"question": QUESTION, "queries": ["Little Acorns", "Bright Start"]})
        script |= {"plan": plan, "read": read_everything, "write": write}
        return research(QUESTION, pages=PAGES, options=ONE_ROUND, **script)

    return run


def verdicts(*given):
    numbered = enumerate(given, 1)
    return {"verdicts": [{"claim": n, "supported": ok, "reason": why} for n, (ok, why) in numbered]}


def test_a_claim_that_is_made_twice_is_checked_once_and_both_get_its_verdict(ask):
    check = verdicts((True, "Stated."), (False, "No such fee."))

    trial = ask(AGES, below=[FEE, FEE], check=check)

    [prompt] = trial.prompts("check")
    assert prompt.count(FEE[0]) == 1
    assert reasons(trial) == ["No such fee."] * 2


@pytest.mark.parametrize("is_true", [True, False])
def test_a_claim_does_not_get_the_verdict_that_was_meant_for_the_next(ask, is_true):
    miscounted = verdicts((True, "E1 says so."), (not is_true, "As for E3."))
    again = verdicts((is_true, "On the fee."), (True, "On the hours."))

    trial = ask(AGES, FEE, HOURS, check=[miscounted, again])

    assert (FEE[0] in trial["answer"]) == is_true
    assert HOURS[0] in trial["answer"]


def test_nor_do_the_claims_after_it_whose_verdicts_name_no_quote(ask):
    miscounted = verdicts((True, "E2 says so."), (True, "Stated."))
    again = verdicts((True, "On the hours."), (False, "No such fee."), (True, "On the ages."))

    trial = ask(AGES, FEE, HOURS, check=[miscounted, again])

    assert [one["text"] for one in trial["removed_claims"]] == [FEE[0]]


def test_nor_when_the_checker_miscounts_the_second_time(ask):
    trial = ask(AGES, FEE, HOURS, check=[verdicts((True, one)) for one in ("E1.", "E2 says so.")])

    assert FEE[0] not in trial["answer"]


def test_a_checker_that_passed_over_the_first_claim_is_asked_again(ask):
    miscounted = verdicts((True, "E2 says so."), (True, "E3 says so."))

    assert len(ask(AGES, FEE, HOURS, check=[miscounted, None])["claims"]) == 3


def test_a_rejection_stands_that_speaks_of_an_earlier_quote(ask):
    stops_early = verdicts((True, "E1 says so."), (False, "That is E1's firm."))

    trial = ask(AGES, FEE, HOURS, check=[stops_early, None])

    assert [one["text"] for one in trial["removed_claims"]] == [FEE[0]]


def test_a_full_list_of_verdicts_may_speak_of_other_quotes(ask):
    trial = ask(AGES, FEE, check=verdicts((True, "E1 says so."), (False, "That is E1's firm.")))

    assert (len(trial.prompts("check")), len(trial["removed_claims"])) == (1, 1)


@pytest.mark.parametrize(
    ("opens", "closes", "stays"),
    [
        ("8:00", "17:30", True),
        ("8 am", "17:30", True),
        ("8", "17:30", True),
        ("8-5.30pm", "8:00,17:30", True),
        ("7:30", "17:30", False),
        ("8:00", "18:00", False),
        ("8:00", "5.30pm", True),
        ("8:00", "8:00", False),
    ],
)
def test_a_time_of_day_is_one_blank(ask, opens, closes, stays):
    trial = ask(HOURS, fill=filling([opens], [closes]))

    assert "from [1] to [2] on weekdays" in trial.prompts("fill")[0]
    assert (trial["removed_claims"] == []) == stays


@pytest.fixture
def pool(research):
    def run(times, claimed, cited, filled):
        text = f"The pool by the park opens at {claimed}."
        return research(
            "When is the pool open?",
            pages={"Centre": f"The pool is by the park. {times}"},
            read=read_everything,
            write=lambda call: draft_of(citing(call)(text, cited)),
            fill=filling([filled]),
            options=ONE_ROUND,
        )

    return run


@pytest.mark.parametrize(
    ("true", "filled", "claimed"),
    [
        ("8:00", "8:00", "8:30"),
        ("20:00", "20:00", "08:00"),
        ("9-11am", "9am", "8:30"),
        ("8am", "8am", "8:30am"),
        ("8:30am", "8:30am", "8am"),
        ("8.30am", "8.30am", "8am"),
        ("8am", "8am", "8pm"),
        ("7:00", "7:00", "19:00"),
        ("22:00", "22:00", "10:00"),
        ("noon", "noon", "9:00"),
        ("this time:9:30", "9:30", "8:00"),
    ],
)
def test_a_time_that_is_only_like_the_right_one_is_removed(pool, true, filled, claimed):
    trial = pool(f"Swimming is at {true}. The gym opens at {claimed}.", claimed, "gym", filled)

    assert f"{claimed.rstrip('apm')} for something else, and {filled} for this" in reasons(trial)[0]


@pytest.mark.parametrize(
    ("quoted", "claimed", "filled"),
    [
        ("5.30pm", "5.30pm", "17:30"),
        ("5.30pm", "5.30pm", "5:30 pm"),
        ("17:30", "17:30", "5:30"),
        ("17:30", "5.30pm", "17:30"),
        ("6pm", "6:00 pm", "6pm"),
        ("8am", "8:00am", "8am"),
    ],
)
def test_a_true_time_stays_however_it_is_written(pool, quoted, claimed, filled):
    times = f"The pool opens at {quoted}. Lessons last 30 minutes, and start at 4pm in groups of 5."

    assert reasons(pool(times, claimed, quoted, filled)) == []


def test_but_not_one_in_the_other_half_of_the_day(pool):
    assert reasons(pool("The pool opens at 17:30.", "5.30am", "17:30", "17:30"))


def test_a_sentence_that_sums_up_a_page_is_given_the_lines_that_it_forgot(ask):
    text = (
        "Bright Start opens at 8:00 on weekdays, has places for children aged 12 months "
        "to 4 years, and has a daily fee of £55."
    )

    [claim] = ask((text, "17:30"))["claims"]

    assert (claim["text"], len(claim["evidence_ids"])) == (text, 3)


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("Bright Start opens at 8:00, takes children from 6 months, and a day costs £62.", "17:30"),
        ("Little Acorns opens at 7:30, children join it at 2 years, and a day costs £48.", "18:00"),
    ],
    ids=["another page", "another section"],
)
def test_but_not_the_lines_on_another_thing(ask, text, cited):
    assert [one["text"] for one in ask((text, cited))["removed_claims"]] == [text]


@pytest.mark.parametrize(("below", "title"), [([FEE], "*Little Acorns:* "), ([], "")])
def test_a_summary_that_only_says_we_tells_who_that_is_among_several(ask, below, title):
    quote = "We take children from 6 months to 5 years."

    answer = ask((quote, quote), below=below)["answer"]

    assert re.search(r"## Summary\n\n(.*)We take", answer)[1] == title


@pytest.mark.parametrize(
    ("aspect", "score", "is_a_gap"),
    [
        ("Staff qualifications", 0.85, False),
        ("Staff qualifications", 0.5, True),
        ("Opening hours for any of the nurseries in question", 0.85, True),
    ],
)
def test_what_the_critic_also_calls_nice_to_have_is_no_gap_unless_it_was_asked(
    ask, aspect, score, is_a_gap
):
    critique = score_of(score, aspect) | {"nice_to_have": [f"Detail the {aspect.lower()}."]}

    assert (aspect in ask(AGES, critique=critique)["answer"]) == is_a_gap
