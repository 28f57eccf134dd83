"""The checker is asked again about words that the quotes lack, and about claims that it skipped."""

import pytest

from tests.agent.test_small_steps import SmallOllama
from tests.scripted import Script, Text, draft_of, fact, score_of

ONE_ROUND = {"max_plan_revisions": 0}
LENGTH, OPENING = "The Harbour Bridge is 410 m long.", "It opened in May 1932."
READ = {"findings": [{"quote": LENGTH}, {"quote": OPENING}], "answered": True}
ADDITION = "which lets heavy lorries reach northern farms quickly"
PADDED = f"The Harbour Bridge is 410 m long, {ADDITION}."
CLOSE = "The Harbour Bridge measures 410 m."
REWORDED = "Road traffic first began to cross the Harbour Bridge in May 1932."
TRANSLATED = "El Harbour Bridge mide 410 m de largo y es el puente de la ciudad."
ADDS = {"verdict": "adds"}


def approving(reason):
    return {"verdicts": [{"claim": 1, "supported": True, "reason": reason}]}


def rechecked_words(trial):
    return [prompt.rpartition("Words: ")[2] for prompt in trial.prompts("recheck")]


def test_an_approved_sentence_goes_if_its_last_clause_adds_to_the_quote(research, protocol):
    draft = draft_of(fact(CLOSE, "E1"), fact(PADDED, "E1"))
    trial = research(server=protocol, read=READ, write=draft, recheck=ADDS, options=ONE_ROUND)

    assert rechecked_words(trial) == [ADDITION]
    assert LENGTH in trial.prompts("recheck")[0]
    assert CLOSE in trial["answer"]
    assert "lorries" not in trial["answer"]
    [removed] = trial["removed_claims"]
    assert removed["reason"] == f"The checker did not find “{ADDITION}” in the quoted text."


def test_a_free_paraphrase_stays_though_the_first_verdict_only_repeated_it(research):
    draft = draft_of(fact(REWORDED, "E2"))
    trial = research(read=READ, write=draft, check=approving(REWORDED), options=ONE_ROUND)

    assert len(trial.prompts("recheck")) == 1
    assert REWORDED in trial["answer"]


@pytest.mark.parametrize(
    "sentence",
    [
        fact(CLOSE, "E1"),
        fact(TRANSLATED, "E1"),
        fact("So walkers should allow plenty of spare time to get across.", "E1", kind="inference"),
    ],
    ids=["close to its quote", "translated", "a conclusion"],
)
def test_no_call_is_spent_where_unquoted_words_mean_nothing(research, sentence):
    trial = research(read=READ, write=draft_of(sentence), recheck=ADDS, options=ONE_ROUND)

    assert trial.prompts("recheck") == []
    assert sentence["text"] in trial["answer"]


def test_a_rejected_claim_gets_no_second_chance(research):
    check = {"verdicts": [{"claim": 1, "supported": False, "reason": "Not stated."}]}
    trial = research(read=READ, write=draft_of(fact(PADDED, "E1")), check=check, options=ONE_ROUND)

    assert trial.prompts("recheck") == []
    assert "lorries" not in trial["answer"]


def test_an_invented_cell_is_emptied_and_a_copied_one_costs_no_call(research):
    cells = [fact("410 m", "E1"), fact("Cheap and easy", "E1")]
    table = {
        "columns": ["Crossing", "Total measured span", "Upkeep"],
        "rows": [{"label": "Harbour Bridge", "cells": cells}],
    }
    draft = draft_of(fact(LENGTH, "E1"), sections=[{"paragraphs": [], "table": table}])
    trial = research(read=READ, write=draft, recheck=ADDS, options=ONE_ROUND)

    assert rechecked_words(trial) == ["Upkeep: Cheap and easy"]
    assert "| Harbour Bridge | 410 m [1] | — |" in trial["answer"]


def test_rechecks_leave_the_critic_its_call_and_take_the_longest_addition_first(research):
    shorter = "The Harbour Bridge is 410 m long, so gulls nest beneath rusty girders."
    draft = draft_of(fact(LENGTH, "E1"), fact(shorter, "E1"), fact(PADDED, "E1"))
    options = {**ONE_ROUND, "max_model_calls": 8}
    trial = research(read=READ, write=draft, recheck=ADDS, options=options)

    assert trial.model.tasks() == ["plan", "read", "write", "check", "recheck", "critique"]
    assert rechecked_words(trial) == [ADDITION]
    assert trial["status"] != "budget_exhausted"


@pytest.mark.parametrize(
    ("text", "cite", "reason", "stays"),
    [
        (PADDED, "E1", PADDED, False),
        ("The crossing dates from 1932.", "E2", "E2 says the crossing dates from 1932.", True),
        (CLOSE, "E1", CLOSE, True),
        (REWORDED, "E2", "“Road traffic first began to cross” rewords “opened”.", True),
        (TRANSLATED, "E1", TRANSLATED, True),
    ],
    ids=["padded", "short paraphrase", "faithful", "explained", "translated"],
)
@pytest.mark.parametrize("most_calls", [5, 60], ids=["no call to spare", "unreadable recheck"])
def test_with_no_recheck_code_judges_a_claim_that_was_only_said_again(
    research, most_calls, text, cite, reason, stays
):
    trial = research(
        read=READ,
        write=draft_of(fact(text, cite)),
        check=approving(reason),
        recheck=Text("Hard to say."),
        options={**ONE_ROUND, "max_model_calls": most_calls},
    )

    assert len(trial.prompts("check")) == 1
    assert (text in trial["answer"]) == stays
    assert trial["quality_score"] is not None


def test_claims_that_the_checker_skipped_are_put_to_it_once_more(research):
    others = ["The Harbour Bridge opened in 1932.", "The bridge was opened in May 1932."]
    draft = draft_of(fact(CLOSE, "E1"), *(fact(text, "E2") for text in others))
    trial = research(read=READ, write=draft, check=approving("Stated."), options=ONE_ROUND)

    _, second = trial.prompts("check")
    assert CLOSE not in second
    assert f"{CLOSE} [1] {others[0]}" in trial["answer"]
    [removed] = trial["removed_claims"]
    assert (removed["text"], removed["reason"]) == (others[1], "The checker gave no verdict on it.")


def test_a_small_model_that_checks_for_a_larger_writer_is_asked_again_too(research, monkeypatch):
    script = Script(small_check={"answer": "yes"}, recheck=ADDS)
    draft = draft_of(fact(CLOSE, "E1"), fact(PADDED, "E1"))
    with SmallOllama(script) as checker:
        monkeypatch.setenv("OLLAMA_HOST", checker.url)
        trial = research(read=READ, write=draft, options={**ONE_ROUND, "checker": checker.model})

    assert checker.tasks() == ["small_check", "small_check", "recheck"]
    assert [one["text"] for one in trial["removed_claims"]] == [f"… {ADDITION}"]


@pytest.mark.parametrize(
    "text",
    [
        "Engineers saw no sign that steel beams of the Harbour Bridge suffer rust damage",
        "The owners denied that drivers must pay heavy tolls on the Harbour Bridge",
        "Road traffic first began crossing the water daily in May, 1932",
    ],
)
def test_a_clause_is_not_cut_from_its_denial_or_its_year(research, text):
    trial = research(read=READ, write=draft_of(fact(f"{text}.", "E2")), options=ONE_ROUND)

    assert rechecked_words(trial) == [text]


def test_a_short_addition_is_asked_about_after_a_longer_paraphrase(research):
    text = REWORDED.replace("1932.", "1932, which wrecked local fishing.")
    recheck = [{"verdict": "rewords"}, ADDS, {"verdict": "rewords"}]
    trial = research(
        read=READ, write=draft_of(fact(text, "E2")), recheck=recheck, options=ONE_ROUND
    )

    paraphrase = REWORDED.rstrip(".")
    assert rechecked_words(trial) == [paraphrase, "which wrecked local fishing", paraphrase]
    assert REWORDED in trial["answer"] and "fishing" not in trial["answer"]


def padded(count):
    kinds = "red blue green brown black white grey pink".split()[:count]  # noqa: SIM905
    return draft_of(*(fact(PADDED.replace("heavy", kind), "E1") for kind in kinds))


def test_one_unreadable_recheck_does_not_end_the_others(research):
    recheck = [Text("Hard to say."), Text("Hard to say."), ADDS]
    trial = research(read=READ, write=padded(3), recheck=recheck, options=ONE_ROUND)

    assert len(trial["removed_claims"]) == 2


def test_rechecks_leave_calls_for_a_second_try(research):
    options = {"max_plan_revisions": 2, "max_model_calls": 15}
    critique = [score_of(0.3, "When it opened"), score_of(0.9)]
    trial = research(
        read=READ, write=[padded(8), None], recheck=ADDS, critique=critique, options=options
    )

    assert len(trial.prompts("recheck")) == 4
    assert trial.model.tasks().count("write") == 2


def test_a_true_sentence_stays_when_an_invented_one_was_written_in_the_same_item(research):
    item = fact(f"{CLOSE} This lets heavy lorries reach northern farms quickly.", "E1")
    trial = research(read=READ, write=draft_of(item), recheck=ADDS, options=ONE_ROUND)

    assert f"## Summary\n\n{CLOSE} [1]\n" in trial["answer"]


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        (f"{PADDED} (E1)", "The checker did not find it in the quoted text."),
        (
            "Supported by E1, though partly inferred.",
            "The checker did not find it in the quoted text.",
        ),
        (f"E1 does not say: {PADDED}", f"The quoted text does not say: {PADDED}"),
        ("The quote E1 has no lorries.", "The quoted text has no lorries."),
        ("E1 has a length, which E2 lacks.", "The checker did not find it in the quoted text."),
        ("No lorries in E1 or E2.", "No lorries in the quoted text."),
    ],
)
def test_a_claims_own_words_are_not_given_as_why_it_was_removed(research, given, shown):
    check = {"verdicts": [{"claim": 1, "supported": False, "reason": given}]}
    trial = research(read=READ, write=draft_of(fact(PADDED, "E1")), check=check, options=ONE_ROUND)

    assert [one["reason"] for one in trial["removed_claims"]] == [shown]


@pytest.mark.parametrize(("first", "stays"), [(CLOSE, True), ("It is 999 m long.", False)])
def test_an_explanation_goes_out_with_the_sentence_that_it_explains(research, first, stays):
    explanation = "This means that the bridge is long."
    draft = draft_of(fact(f"{first} {explanation}", "E1"))
    trial = research(read=READ, write=draft, options=ONE_ROUND)

    assert (explanation in trial["answer"]) == stays


def test_a_subject_is_not_cut_from_its_verb_at_however(research):
    draft = draft_of(fact("The printed visitor leaflet, however, gives 410 m.", "E1"))
    trial = research(read=READ, write=draft, options=ONE_ROUND)

    assert rechecked_words(trial) == ["The printed visitor leaflet gives 410 m"]
