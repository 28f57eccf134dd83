"""A report's sections are written apart, and must still make one report."""

import pytest

from tests.scripted import draft_of, fact, score_of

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
        usual = {"read": {"findings": FINDINGS, "answered": True}, "section": section}
        options = {"length": "report", "max_plan_revisions": revisions}
        return research(pages=PAGES, options=options, outline=outline, **(usual | script))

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
