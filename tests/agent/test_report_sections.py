"""A report's sections are written apart, and must still make one report."""

import pytest

from core.models.owed_sections import TABLE, owed_sections
from tests.scripted import draft_of, fact, plan_of, score_of

SUMMARY = "Reportedly, the Harbour Bridge is 410 m long."
PAGES = {
    "Council": "The Harbour Bridge is 410 m long. It opened in May 1932.",
    "Guide": "The Harbour Bridge is 460 m long.",
}
FINDINGS = [{"quote": "The Harbour Bridge is 410 m long."}, {"quote": "It opened in May 1932."}]


def outline(call):
    about = {"Length": "410", "History": "1932"}
    sections = [{"heading": name, "uses": [call.label_of(word)]} for name, word in about.items()]
    return draft_of(fact(SUMMARY, call.label_of("410")), outline=sections)


def section(call):
    return {"paragraphs": [[fact(text, label) for label, text in call.quoted.items()]]}


@pytest.fixture
def report(research):
    def write(revisions=0, **script):
        usual = {
            "read": {"findings": FINDINGS, "answered": True},
            "outline": outline,
            "section": section,
            "options": {"length": "report", "max_plan_revisions": revisions},
        }
        return research(pages=PAGES, **(usual | script))

    return write


def prompts_for(heading, trial):
    return [one for one in trial.prompts("section") if f"Write the section: {heading}" in one]


def test_every_section_is_shown_the_summary(report):
    assert [SUMMARY in one for one in report().prompts("section")] == [True, True]


def test_sections_of_a_second_draft_get_the_critics_feedback(report):
    trial = report(
        revisions=1,
        read=[{"findings": FINDINGS[:n], "answered": True} for n in (2, 1)],
        critique=[{**score_of(0.5), "specific_feedback": "Too dry."}, score_of(0.9)],
    )

    assert ["Too dry." in one for one in prompts_for("History", trial)] == [False, True]


def test_a_section_that_uses_one_side_of_a_disagreement_is_given_both(report):
    conflicting = [{"quote": PAGES["Guide"]}]
    trial = report(read={"findings": FINDINGS, "conflicting": conflicting, "answered": True})

    [length], [history] = prompts_for("Length", trial), prompts_for("History", trial)
    assert "These disagree: E1, E3" in length and "460" in length
    assert "These disagree" not in history and "460" not in history


@pytest.mark.parametrize("reply", ["Sorry.", {"paragraphs": []}])
def test_a_section_that_could_not_be_written_is_named_as_a_gap(report, reply):
    def all_but_history(call):
        return reply if call.field("Write the section") == "History" else section(call)

    trial = report(section=all_but_history)

    assert "- Not covered: History" in trial["answer"] and "### History" not in trial["answer"]
    assert (trial["status"], trial["quality_score"]) == ("partial", 0.6)
    assert trial["reflections"][0]["missing_aspects"] == ["History"]


def test_a_second_try_that_writes_the_lost_section_is_approved(report):
    def history_needs_a_second_try(call):
        is_lost = call.field("Write the section") == "History" and "Noted." not in call.prompt
        return "Sorry." if is_lost else section(call)

    trial = report(revisions=1, section=history_needs_a_second_try)

    assert (trial["status"], trial["answer_round"], trial["knowledge_gaps"]) == ("ok", 2, [])
    assert "### History" in trial["answer"]


def test_a_section_beyond_the_calls_that_are_left_is_lost_too(report):
    def one_too_many(call):
        planned = outline(call)
        return {**planned, "outline": [*planned["outline"], {"heading": "Advice"}]}

    trial = report(outline=one_too_many, options={"length": "report", "max_model_calls": 8})

    assert "Outline at most 2 sections" in trial.prompts("outline")[0]
    assert (trial["status"], trial["knowledge_gaps"]) == ("partial", ["Not covered: Advice"])


def test_a_section_that_the_outline_only_repeats_is_not_lost(report):
    def in_a_loop(call):
        planned = outline(call)
        return {**planned, "outline": planned["outline"] * 4}

    trial = report(outline=in_a_loop)

    assert (trial["status"], trial["knowledge_gaps"]) == ("ok", [])


@pytest.mark.parametrize("heading", ["Length", "", "The 1890 plans"])
def test_a_lost_section_counts_whatever_its_heading(report, heading):
    def renamed(call):
        length, history = outline(call)["outline"]
        lost = {**history, "heading": heading, "purpose": "When it opened"}
        return {**outline(call), "outline": [length, lost]}

    trial = report(
        outline=renamed, section=lambda call: "Sorry." if "1932" in call.prompt else section(call)
    )

    assert trial["status"] == "partial" and "No gaps" not in trial["answer"]


def test_losing_a_section_of_mere_background_does_not_hold_a_report_back(report):
    def read(call):
        is_asked = "long" in call.field("Sub-question to answer")
        return {"findings": FINDINGS[:1] if is_asked else FINDINGS[1:], "answered": is_asked}

    background = "Who built the Harbour Bridge?"
    trial = report(
        revisions=1,
        read=read,
        replan=plan_of(background),
        outline=[lambda call: draft_of(fact(SUMMARY, "E1")), outline],
        critique=[score_of(0.5), score_of(0.9)],
        section=lambda call: "Sorry." if "1932" in call.prompt else section(call),
    )

    assert (trial["status"], trial["answer_round"], trial["knowledge_gaps"]) == ("ok", 2, [])


def with_a_section_on(heading, kept=2, **fields):
    def outlined(call):
        planned = outline(call)
        return {**planned, "outline": [*planned["outline"][:kept], {"heading": heading, **fields}]}

    return outlined


def empty_for(heading):
    return lambda call: (
        {"paragraphs": []} if call.field("Write the section") == heading else section(call)
    )


@pytest.mark.parametrize("uses", [[], ["E9"]])
def test_a_section_with_no_evidence_that_nobody_asked_for_is_not_written(report, uses):
    heading = "Upkeep of the Harbour Bridge"
    trial = report(outline=with_a_section_on(heading, uses=uses), section=empty_for(heading))

    assert (trial["status"], trial["knowledge_gaps"]) == ("ok", [])
    assert not prompts_for(heading, trial)


@pytest.mark.parametrize(
    ("question", "heading"),
    [
        ("How long is the Harbour Bridge?", "Comparison"),
        ("Wie lang ist die Harbour Bridge, und soll ich sie besuchen?", "Empfehlung"),
    ],
)
def test_a_comparison_or_a_choice_needs_no_evidence_of_its_own(report, question, heading):
    assert prompts_for(heading, report(question=question, outline=with_a_section_on(heading)))


def test_it_is_tried_while_some_evidence_has_no_section_and_is_no_gap_if_that_fails(report):
    trial = report(outline=with_a_section_on("Upkeep", kept=1), section=empty_for("Upkeep"))

    assert (trial["status"], trial["knowledge_gaps"]) == ("ok", [])
    assert prompts_for("Upkeep", trial)


def test_a_section_with_no_evidence_that_the_question_asks_for_is_a_gap(report):
    trial = report(
        question="How long is the Harbour Bridge, and what upkeep does it need?",
        outline=with_a_section_on("Upkeep"),
        section=empty_for("Upkeep"),
    )

    assert (trial["status"], trial["knowledge_gaps"]) == ("partial", ["Not covered: Upkeep"])


def test_the_quotes_that_stand_in_for_a_report_that_lost_every_section_are_not_approved(report):
    trial = report(section="Sorry.")

    assert "It opened in May 1932." in trial["answer"]
    assert trial["status"] == "partial"
    assert trial["knowledge_gaps"] == ["Not covered: A written report, beyond these quotes"]


CHOICE = "Compare the Harbour Bridge's length and age, and recommend whether to visit"


def section_as_asked(call):
    heading, length = call.field("Write the section"), "The Harbour Bridge is 410 m long."
    if heading == "Side by side":
        rows = [{"label": "Harbour Bridge", "cells": [fact("410 m", call.label_of("410"))]}]
        return {"table": {"columns": ["Bridge", "Length"], "rows": rows}}
    if heading == "Recommendation":
        return {
            "paragraphs": [[fact("It is worth a visit.", call.label_of(length), kind="inference")]]
        }
    return section(call)


def headings(trial):
    return [line[4:] for line in trial["answer"].splitlines() if line.startswith("### ")]


def test_a_table_and_a_recommendation_that_the_outline_left_out_are_asked_for(report):
    trial = report(question=CHOICE, section=section_as_asked)

    assert headings(trial)[-2:] == ["Side by side", "Recommendation"]
    assert "| Harbour Bridge | 410 m" in trial["answer"]
    assert trial["status"] == "ok"


@pytest.mark.parametrize(
    "question",
    [
        "We haven't decided yet.\nHarbour Bridge vs Valley Viaduct?",
        "What did each bridge cost, Harbour Bridge vs Valley Viaduct?",
    ],
)
def test_versus_asks_for_a_table(question):
    assert owed_sections(question, [], []) == [TABLE]


def test_an_added_table_goes_before_the_outlines_own_choice(report):
    def with_a_choice(call):
        planned = outline(call)
        return {**planned, "outline": [*planned["outline"], {"heading": "Recommendation"}]}

    trial = report(question=CHOICE, outline=with_a_choice, section=section_as_asked)

    assert headings(trial)[-2:] == ["Side by side", "Recommendation"]
    assert len(prompts_for("Recommendation", trial)) == 1


def test_with_no_call_to_spare_the_recommendation_is_a_gap_and_the_table_is_not(report):
    trial = report(question=CHOICE, options={"length": "report", "max_model_calls": 8})

    assert len(trial.prompts("section")) == 2
    assert trial["knowledge_gaps"] == ["Not covered: Recommendation"]


def test_an_added_section_takes_no_call_that_checking_needs(report):
    def unreadable_at_first(call):
        return section_as_asked(call) if "required shape" in call.prompt else "?"

    options = {"length": "report", "max_model_calls": 10}
    trial = report(question=CHOICE, section=unreadable_at_first, options=options)

    assert not prompts_for("Side by side", trial) and not prompts_for("Recommendation", trial)


@pytest.mark.parametrize(
    "question",
    [
        "What does the council recommend for the Harbour Bridge?",
        "Is the Harbour Bridge protected against Atlantic storms?",
        "What did the inquiry into the Harbour Bridge find and recommend?",
        "Explain the campaign against Harbour Bridge tolls",
        "What did Ferrymen vs. Harbour Bridge settle?",
        "Explain the ruling in Ferrymen versus Harbour Bridge",
        "Vergleiche die Harbour Bridge vs. den Viadukt, und sag mir, welche ich nehmen soll",
    ],
)
def test_nothing_is_added_where_neither_is_asked_for_in_english(report, question):
    assert len(report(question=question).prompts("section")) == 2
