"""Whether a draft answers goes by what its summary says, as well as by its writer's word."""

import pytest

from tests.agent.conftest import QUESTION
from tests.agent.test_natural_prose import ONE_ROUND, citing, read_everything
from tests.scripted import draft_of, fact, plan_of, score_of

LENGTH = "The Harbour Bridge is 410 m long."
PAGES = {
    "Harbour Bridge": f"{LENGTH} Inspectors found no evidence of rust on the Harbour Bridge. "
    "Its lamps run on clean energy sources. Storm damage to the bridge is not covered."
}


@pytest.fixture
def summed_up(research):
    def run(*summary, answers="all", short_answer=None, options=ONE_ROUND, **script):
        """Each sentence is its text, its kind, and words of the quotes that it cites."""

        def write(call):
            said = (citing(call)(text, *held, kind=kind) for text, kind, *held in summary)
            return {**draft_of(*said, short_answer=short_answer), "evidence_answers": answers}

        return research(pages=PAGES, read=read_everything, write=write, options=options, **script)

    return run


@pytest.mark.parametrize(
    "summary",
    [
        [("Its width is not explicitly mentioned in the evidence.", "inference", "410")],
        [("The provided sources do not say how wide it is.", "fact", "410")],
        [("The evidence does not show how wide it is.", "inference", "rust")],
        [("There is no information on its width in the sources.", "inference", "410")],
        [("Its width was not found.", "fact"), ("The sources don't give it.", "inference", "410")],
    ],
)
def test_a_summary_that_only_admits_a_gap_is_no_answer(summed_up, summary):
    assert summed_up(*summary)["status"] == "insufficient_evidence"


@pytest.mark.parametrize(
    "sentence",
    [
        ("So the Harbour Bridge is not covered in one stride.", "inference", "410"),
        ("So there is no evidence that the bridge is rusting.", "inference", "rust"),
        ("The evidence does not support fears of rust.", "inference", "rust"),
        ("Its energy sources do not pollute.", "inference", "lamps"),
        ("It is a long bridge, but its width is not stated in the sources.", "inference", "410"),
        ("Storm damage is not covered.", "fact"),
    ],
)
def test_a_denial_or_half_an_answer_is_an_answer(summed_up, sentence):
    trial = summed_up(sentence)

    assert trial["status"] == "ok"
    assert [one["text"] for one in trial["claims"]] == [sentence[0]]


def test_an_answer_about_sources_of_energy_is_not_taken_for_a_doubt(summed_up):
    said = ("The lamps run on clean energy sources.", "fact", "lamps")

    assert summed_up(said, answers="none", short_answer="clean energy")["status"] == "ok"


def test_a_second_try_does_not_turn_a_guess_into_an_answer(summed_up):
    guess = ("The Harbour Bridge is a suspension bridge.", "inference", "410")
    trial = summed_up(
        guess, answers="none", short_answer="suspension bridge", options={"max_plan_revisions": 1}
    )

    assert (trial["status"], trial["plan_revisions"]) == ("insufficient_evidence", 1)


def test_a_writer_that_says_unanswered_is_not_taken_at_a_probably(summed_up):
    guess = ("The Harbour Bridge is probably safe.", "inference", "410", "rust")
    plan = plan_of(QUESTION, "Is there rust on the Harbour Bridge?")
    trial = summed_up(guess, answers="none", short_answer="safe", plan=plan)

    assert trial["status"] == "insufficient_evidence"


def test_a_refusal_that_a_limit_cut_short_does_not_say_that_there_are_no_gaps(research):
    refusal = {**draft_of(fact(LENGTH, "E1")), "evidence_answers": "none"}
    trial = research(write=refusal, options={"max_searches": 1})

    assert trial["stop_reason"] == "budget:searches"
    assert trial["answer"].endswith(f"Not covered: {QUESTION}")


def test_an_answer_that_scored_nothing_does_not_say_that_there_are_no_gaps(research):
    pages = {"Council": LENGTH, "Guide": "The Harbour Bridge is a long one, at 410 m."}
    trial = research(pages=pages, critique=score_of(0), options=ONE_ROUND)

    assert "review found this answer weak" in trial["answer"]


def test_a_summary_of_a_file_is_an_answer_whatever_the_writer_calls_it(research, tmp_path):
    (tmp_path / "terms.md").write_text("Tents are repaired for free. Zips are not covered.")

    def write(call):
        say = citing(call)
        summary = say("Tents are repaired for free.", "Tents"), say("Zips are not covered.", "Zips")
        return draft_of(*summary) | {"evidence_answers": "none"}

    options = {"search": ["documents"], "docs": [str(tmp_path / "terms.md")]}
    trial = research("Summarise this document", read=read_everything, write=write, options=options)

    assert trial["status"] == "ok"


def test_so_is_the_result_that_was_worked_out_for_the_question(research):
    calculation = {"name": "it", "label": "Two crossings", "expression": "410 * 2"}

    trial = research(
        "How far is it over the Harbour Bridge and back?",
        read=lambda call: read_everything(call) | {"calculations": [calculation]},
        write=draft_of(fact("It is 820 m.", "C1", kind="computed")) | {"evidence_answers": "none"},
    )

    assert trial["status"] == "ok"


def test_a_file_that_was_read_through_in_vain_does_not_answer_another_question(research, tmp_path):
    (tmp_path / "terms.md").write_text("Tents are repaired for free.")

    trial = research(
        "Can I get a refund?",
        plan=plan_of("What are the main points of “terms.md”?"),
        read=read_everything,
        write=draft_of(fact("Tents are repaired for free.", "E1")) | {"evidence_answers": "none"},
        options={"search": [], "docs": [tmp_path / "terms.md"], **ONE_ROUND},
    )

    assert trial["status"] == "insufficient_evidence"


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        ("How far do I walk in a week?", fact("There and back is 820 m.", "C1", kind="computed")),
        ("How far do I walk in a week?", fact("Call it 5,740 m.", "C2", kind="inference")),
        (
            "How far do I walk in a week?",
            fact("Assuming a daily trip, it is 5,740 m.", "C2", kind="computed"),
        ),
        ("Wie weit gehe ich in der Woche?", fact("Vermutlich 5740 m.", "C2", kind="computed")),
    ],
)
def test_a_step_on_the_way_or_a_guess_is_not_taken_for_the_result(research, question, sentence):
    sums = [
        {"name": "day", "label": "Two crossings", "expression": "410 * 2"},
        {"name": "week", "label": "A week of them", "expression": "day * 7"},
    ]

    trial = research(
        question,
        plan=plan_of(QUESTION),
        read=lambda call: read_everything(call) | {"calculations": sums},
        write=draft_of(sentence) | {"evidence_answers": "none"},
        options=ONE_ROUND,
    )

    assert [one["result"] for one in trial["computations"]] == ["820", "5,740"]
    assert trial["status"] == "insufficient_evidence"


@pytest.mark.parametrize(
    ("said", "status"),
    [
        ({"evidence_answers": "Partly."}, "ok"),
        ({"evidence_answers": "no"}, "insufficient_evidence"),
        ({"answered": False}, "insufficient_evidence"),
    ],
)
def test_a_writer_that_is_held_to_no_schema_may_say_it_in_other_words(research, said, status):
    draft = {"summary": [fact(LENGTH, "E1")], **said}

    assert research(write=draft, options=ONE_ROUND)["status"] == status


def test_a_word_that_is_neither_yes_nor_no_is_asked_for_again(research):
    drafts = [draft_of(fact(LENGTH, "E1"), evidence_answers=one) for one in ("unanswered", "none")]

    assert research(write=drafts, options=ONE_ROUND)["status"] == "insufficient_evidence"
