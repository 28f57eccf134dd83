"""Follow-up questions, and the threads that they make."""

import json
from datetime import date

import pytest

from core.errors import InvalidInputError
from core.graph.follow_up import restate_by_code
from core.records.options import RunOptions
from core.records.run import Turn
from core.runs.execute import execute_run
from core.runs.follow_up import new_follow_up, submit_follow_up
from core.runs.past import delete_run
from core.runs.worker import submit_run
from research_agent import MemorySearch, run_research_v2
from research_agent.cli import main
from tests.scripted import plan_of

NOW = date.today().year
THEN = NOW - 2
FIRST = f"How many passengers did the Alder Ferry carry in {NOW}?"
EARLIER = f"How many passengers did the Alder Ferry carry in {THEN}?"
FOLLOW_UP = "And how does that compare with two years ago?"
RECENT = {"Report": f"The Alder Ferry carried 52,000 passengers in {NOW}. Its hull is green."}
OLDER = {"Archive": f"The Alder Ferry carried 47,500 passengers in {THEN}."}


@pytest.fixture
def reports(tmp_path):
    (tmp_path / "reports").mkdir()
    for title, text in (RECENT | OLDER).items():
        (tmp_path / "reports" / f"{title}.md").write_text(text, encoding="utf-8")
    return str(tmp_path / "reports")


def first_run(workspace, reports, **options):
    submit_run(workspace, FIRST, RunOptions(model="builtin", docs=[reports], **options), "first")
    return execute_run(workspace, "first")


def test_a_follow_up_is_understood_and_searches_only_for_what_is_new(research):
    parent = research(FIRST, pages=RECENT)
    meant = f"How do the Alder Ferry's passengers in {NOW} compare with {THEN}?"

    trial = research(
        FOLLOW_UP,
        pages=RECENT | OLDER,
        options={"follow_up": parent["id"]},
        restate={"question": meant},
        plan=plan_of(FIRST, EARLIER),
    )

    [restating] = trial.prompts("restate")
    assert FIRST in restating and "52,000" in restating and f"Today is {NOW}" in restating
    assert f"Question: {meant}" in trial.prompts("plan")[0]
    assert trial.tavily.queries == [EARLIER]
    assert "52,000" in trial["answer"] and "47,500" in trial["answer"]
    assert (trial["question"], trial["plan"]["main_query"]) == (FOLLOW_UP, meant)
    assert (trial["status"], trial["parent_id"]) == ("ok", parent["id"])
    assert trial["budget_used"]["model_calls"] == len(trial.model.calls)


def test_stored_evidence_that_does_not_answer_is_followed_by_a_search(research):
    parent = research(FIRST, pages=RECENT)

    trial = research(
        "Is that right?",
        pages={"Audit": f"The Alder Ferry carried 51,900 passengers in {NOW}."},
        options={"follow_up": parent["id"]},
        restate={"question": FIRST},
        read=[{"findings": []}, None],
    )

    assert (trial.tavily.queries, trial["status"]) == ([FIRST], "ok")
    assert "52,000" in trial.prompts("read")[0] and "51,900" in trial["answer"]


def test_code_stands_in_when_the_model_cannot_restate(research):
    parent = research(FIRST, pages=RECENT)

    trial = research(FOLLOW_UP, options={"follow_up": parent["id"]}, restate="No idea.")

    assert trial["plan"]["main_query"] == f"{FIRST} {EARLIER}"


def test_the_command_follows_up_with_no_model_and_the_same_documents(workspace, reports, capsys):
    first_run(workspace, reports)

    assert main(["ask", FOLLOW_UP, "--follow-up", "first", "--json"]) == 0

    run = json.loads(capsys.readouterr().out)
    assert "52,000" in run["answer"] and "47,500" in run["answer"]
    assert (run["settings"]["docs"], run["budget_used"]["retrieval_calls"]) == ([reports], 1)


def test_a_thread_holds_together_when_its_runs_are_deleted(workspace, reports):
    first_run(workspace, reports)
    submit_follow_up(workspace, "first", "What about two years ago?", "second")
    execute_run(workspace, "second")
    submit_follow_up(workspace, "second", f"And in {NOW}?", "third")

    def thread(run_id):
        return [(run.id, run.parent_id) for run in workspace.search.thread(run_id)]

    assert thread("first") == [("first", None), ("second", "first"), ("third", "second")]
    assert thread("third") == thread("first")
    delete_run(workspace, "second")
    assert thread("third") == [("first", None), ("third", "second")]
    delete_run(workspace, "first")
    assert "52,000" in execute_run(workspace, "third").answer


def test_what_is_asked_for_wins_over_what_is_inherited(workspace, reports):
    first_run(workspace, reports, max_searches=5, max_tokens=9000, length="brief")

    changes = RunOptions(depth="deep", search=["sample"])
    settings = new_follow_up(workspace, "first", "Why?", "second", changes).settings

    assert (settings.max_searches, settings.sources, settings.docs) == (80, ["sample"], [])
    assert (settings.max_tokens, settings.length) == (9000, "brief")


def test_only_a_run_that_has_ended_can_be_followed_up(workspace, reports):
    submit_run(workspace, FIRST, RunOptions(model="builtin", docs=[reports]), "first")

    with pytest.raises(InvalidInputError, match="has not ended"):
        submit_follow_up(workspace, "first", FOLLOW_UP, "second")
    with pytest.raises(InvalidInputError, match="no run with the id"):
        submit_follow_up(workspace, "other", FOLLOW_UP, "second")


def test_a_private_source_is_never_swapped_for_the_defaults():
    notes = MemorySearch(RECENT | OLDER)
    parent = run_research_v2(FIRST, model="builtin", search=notes)

    refused = run_research_v2(FOLLOW_UP, follow_up=parent["id"])
    answered = run_research_v2(FOLLOW_UP, follow_up=parent["id"], search=notes)

    assert refused["status"] == "invalid_input" and "pass them again" in refused["errors"][0]
    assert "47,500" in answered["answer"]


@pytest.mark.parametrize(
    ("earlier", "asked", "meant"),
    [
        ("How big was Alder Mill in 2020?", "And last year?", "How big was Alder Mill in 2029?"),
        ("What did bread cost in 2020?", "And the year before?", "What did bread cost in 2019?"),
        ("What does bread cost?", "What about 3 years ago?", "What does bread cost in 2027?"),
        ("How big is Alder Mill?", "What about the Old Quay?", "How big is Old Quay?"),
        ("How big is Alder Mill?", "And Old Quay?", "How big is Old Quay?"),
        ("How big is Alder Mill?", "And why?", "Why? (Alder Mill)"),
        ("How big is Alder Mill?", "And where is Old Quay?", "Where is Old Quay?"),
        ("How big is Alder Mill?", "When did it open?", "When did Alder Mill open?"),
        ("How big is Alder Mill?", "What is its roof?", "What is Alder Mill's roof?"),
        ("Where is Alder Mill?", "What grows there?", "What grows in Kestrel Bay?"),
        ("How big is Alder Mill?", "And the owner?", "The owner? (Alder Mill)"),
        ("How big is Alder Mill?", "How long is the Old Quay?", "How long is the Old Quay?"),
    ],
)
def test_code_makes_the_common_forms_stand_alone(earlier, asked, meant):
    turn = Turn(question=earlier, short_answer="Kestrel Bay")

    assert restate_by_code(asked, turn, date(2030, 6, 1)) == meant


def test_a_follow_up_that_may_have_more_answers_searches_and_keeps_the_old_ones(research):
    parent = research(
        "Does Halden have a depot in Oslo?", pages={"Overview": "Halden has a depot in Oslo."}
    )

    trial = research(
        "Where does it have depots?",
        pages={"News": "Halden opened a further depot in Tromso."},
        options={"follow_up": parent["id"]},
        restate={"question": "Where does Halden have depots?"},
    )

    assert "Oslo" in trial["answer"] and "Tromso" in trial["answer"]
    assert len(trial.prompts("read")) == 1


def test_a_follow_up_that_the_thread_answers_says_that_it_ran_no_search(research):
    parent = research(FIRST, pages=RECENT)

    trial = research("How many?", options={"follow_up": parent["id"]}, restate={"question": FIRST})

    assert "ran no search and read 1 passage" in trial["reasoning_summary"]
