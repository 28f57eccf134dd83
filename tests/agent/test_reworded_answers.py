"""A short answer in other words than the summary stands if the checker finds it supported."""

import re

import pytest

from core.graph.citations import Cited
from core.graph.short_answers import as_a_claim, confirmed
from core.records.answer import Sentence
from core.records.evidence import Computation
from tests.agent.test_natural_prose import ONE_ROUND, citing, read_everything
from tests.evidence.test_mismatch import quoting
from tests.scripted import draft_of

QUESTION = "How do I claim expenses?"
PAGE = "Claims go in Spendo within 30 days. Cash is paid back by Ada Rook after 60 days."
SUMMARY = "You claim expenses in Spendo, no later than 30 days afterwards."


@pytest.fixture
def answered(research):
    def run(short_answer, *more, doubted="nothing"):
        def write(call):
            said = (citing(call)(text, "Spendo", "Cash") for text in (SUMMARY, *more))
            return draft_of(*said, short_answer=short_answer)

        def check(call):
            claims = re.findall(r"^(\d+)\. \[.*?\] (.*)", call.prompt, re.MULTILINE)
            return {"verdicts": [{"claim": n, "supported": doubted not in c} for n, c in claims]}

        script = {"read": read_everything, "write": write, "check": check}
        return research(QUESTION, pages={"Expenses": PAGE}, options=ONE_ROUND, **script)

    return run


def test_it_is_checked_in_the_same_call_and_is_no_claim_of_the_answer(answered):
    trial = answered("Through Spendo, within 30 days")

    assert trial["short_answer"] == "Through Spendo, within 30 days"
    assert (len(trial.prompts("check")), len(trial["claims"])) == (1, 1)


def test_one_that_the_checker_turns_down_goes_alone(answered):
    trial = answered("Spendo, 30 days early", doubted="early")

    assert (trial["short_answer"], trial["status"], trial["removed_claims"]) == (None, "ok", [])


@pytest.mark.parametrize(
    "short_answer",
    [
        "Through Spendo, within 60 days",
        "Claim in Spendo from Ada Rook",
        "Concur, within 30 days",
        "By registered post",
    ],
)
def test_no_checker_can_vouch_for_another_figure_name_or_subject(answered, short_answer):
    assert answered(short_answer)["short_answer"] is None


def test_it_goes_with_the_sentence_that_gave_its_figure(answered):
    trial = answered("In Spendo, 60 whole days", "Everything takes 60 days.", doubted="Everything")

    assert (len(trial["removed_claims"]), trial["short_answer"]) == (1, None)


@pytest.mark.parametrize(
    ("summary", "faithful", "false"),
    [
        ("Pets are not allowed in the flat.", "Pets not allowed indoors", "Pets allowed indoors"),
        ("Yes, the flat takes pets.", "Yes, pets live in the flat", "No, pets live in the flat"),
        ("Rent rose by 5% last year.", "Rent rose 5% overall", "Rent fell 5% overall"),
        ("The rent is €900 a month.", "Rent: €900 a month flat", "Rent: €900 a week flat"),
        ("You have at most 30 days.", "At most 30 days allowed", "At least 30 days allowed"),
        ("It is due on 3 June and paid on 9 May.", "Due 3 June sharp", "Due 3 May sharp"),
        ("Orla costs €86, while Tarn costs €79.", "The Tarn, at €79", "The Orla, at €79"),
        ("Tarn is €700 cheaper than Orla.", "Tarn, €700 cheaper net", "Orla, €700 cheaper net"),
        ("Tarn is €700 cheaper.", "€700.40", "$700.40"),
        ("Tarn is €700 cheaper.", "€700.40", "700.4%"),
    ],
)
def test_it_may_not_turn_the_summary_round(summary, faithful, false):
    saving = Computation(id="c1", label="Saving", expression="800.4 - 100", result="700.4")
    cited = Cited(Sentence(text=summary), summary, [quoting(summary)], [saving])

    def may_stand(short_answer):
        return confirmed(short_answer, [cited.sentence]) or as_a_claim(short_answer, [cited], "?")

    assert may_stand(faithful)
    assert not may_stand(false)
