"""Whole questions of the kinds that people bring. The sales question is in test_computing.py."""

import re

from core.evidence.text import sentences
from tests.scripted import draft_of, fact, plan_of, score_of

FRAMEWORKS = {
    "FastAPI": "FastAPI is a Python web framework for building APIs.",
    "Choosing": "The advantages of FastAPI over Flask are validation and generated documentation.",
    "Flask": "Flask leaves validation to extensions.",
}
PROTOCOL = {
    "Primer": "The Model Context Protocol works by letting a client list and call tools.",
    "Outlook": "For the agent ecosystem, one shared connector replaces many bespoke ones.",
}
COMPUTERS = {
    "Bits": "Classical computers store information in bits.",
    "Qubits": "Quantum computers store information in qubits.",
    "Molecules": "One practical application is simulating molecules to find catalysts.",
}


def test_with_good_sources_a_two_part_question_is_approved_in_one_round(research):
    trial = research(
        "What is FastAPI and what are its advantages over Flask?",
        pages=FRAMEWORKS,
        plan=plan_of("What is FastAPI?", "What are the advantages of FastAPI over Flask?"),
    )

    assert (trial["status"], trial["coverage"]) == ("ok", 1)
    assert trial.decisions("reflection", "replan") == ["approve"]
    assert "building APIs" in trial["answer"] and "generated documentation" in trial["answer"]


def test_a_replan_fills_the_half_that_round_one_missed(research):
    def judge(call):
        has_both = "shared connector" in call.prompt.partition('id="draft"')[2]
        return score_of(0.9) if has_both else score_of(0.8, "what it means for the ecosystem")

    trial = research(
        "How does the Model Context Protocol work, and what does it mean for the agent ecosystem?",
        pages=PROTOCOL,
        plan=plan_of("How does the Model Context Protocol work?"),
        replan=plan_of("What changes for the agent ecosystem?"),
        critique=judge,
    )

    first, second = trial["reflections"]
    assert (first["quality_score"], second["quality_score"]) == (0.6, 0.9)
    assert "shared connector" not in first["draft"]
    assert "what it means for the ecosystem" in trial.prompts("replan")[0]
    assert "list and call" in trial["answer"] and "shared connector" in trial["answer"]
    assert (trial["status"], trial["plan_revisions"], trial["knowledge_gaps"]) == ("ok", 1, [])


def test_with_no_second_tries_a_rejected_draft_is_the_answer(research):
    trial = research(
        "What are the trends in AI agents?",
        pages={"Survey": "The trends in AI agents are longer tasks and shared tools."},
        critique=score_of(0.4),
        options={"max_plan_revisions": 0},
    )

    assert trial.decisions("reflection", "replan") == ["reject"]
    assert "replan" not in trial.model.tasks() and "longer tasks" in trial["answer"]
    assert (trial["status"], trial["stop_reason"]) == ("partial", "revisions_used")


def test_a_comparison_is_partial_and_names_the_gap_once_a_source_is_removed(research):
    application = "What is one practical application?"

    def ask(pages):
        return research(
            "Compare classical and quantum computers, and give one practical application",
            pages=pages,
            plan=plan_of(
                "How do classical computers store information?",
                "How do quantum computers store information?",
                application,
            ),
            replan=plan_of({"question": application, "queries": ["uses"], "fills": ["q3"]}),
        )

    whole = ask(COMPUTERS)
    reduced = ask({title: text for title, text in COMPUTERS.items() if title != "Molecules"})

    assert whole["status"] == "ok" and "catalysts" in whole["answer"]
    assert reduced["status"] == "partial" and "qubits" in reduced["answer"]
    assert reduced["knowledge_gaps"] == [f"Not found in the sources: {application}"]
    assert application in reduced["answer"].partition("## Limitations")[2]


RIVALS = ("Pydantic AI", "LangGraph")
TEAMS = ("Kestrel Freight", "Alder Mutual")
UNITS = {
    "latency": "seconds",
    "recovery": "minutes",
    "upkeep": "hours",
    "onboarding": "days",
    "migration": "weeks",
}


def field_notes():
    """Made-up trials: one page for each topic, framework and team."""
    pages = {}
    for topic, unit in UNITS.items():
        for rival in RIVALS:
            for team in TEAMS:
                pages[f"{team} on {rival} {topic}"] = (
                    f"When {team} ran {rival} in production, it measured {topic} at "
                    f"{20 + len(pages)} {unit}, counting from the first request of the working "
                    "day until the engineer on duty had signed off the result. "
                    f"The staff of {team} thought this level of {topic} with {rival} good enough "
                    "for a service that customers rely on, and they kept the same arrangement "
                    "after the trial had come to its end."
                )
    return pages


def read_notes(call):
    findings = [
        {"passage": label, "quote": sentence}
        for label, text in call.quoted.items()
        for sentence in sentences(text)
    ]
    return {"findings": findings, "answered": True}


def outline_report(call):
    def about(words):
        return [label for label, text in call.quoted.items() if words in text]

    sections = [{"heading": topic.capitalize(), "uses": about(topic)} for topic in UNITS]
    sections += [
        {"heading": heading, "uses": about("measured")}
        for heading in ("Side by side", "Recommendation")
    ]
    opening = fact("Pydantic AI came out ahead.", *about("measured latency"), kind="inference")
    return draft_of(opening, outline=sections)


def write_section(call):
    heading = call.field("Write the section")

    def cell(rival, topic):
        label = call.label_of(f"{TEAMS[0]} ran {rival} in production, it measured {topic}")
        return fact(re.search(r"\d+ \w+", call.quoted[label])[0], label)

    if heading == "Side by side":
        rows = [{"label": t, "cells": [cell(rival, t) for rival in RIVALS]} for t in UNITS]
        return {"paragraphs": [], "table": {"columns": ["Measure", *RIVALS], "rows": rows}}
    if heading == "Recommendation":
        cites = [label for rival in RIVALS for label in cell(rival, "latency")["cites"]]
        advice = fact("Choose Pydantic AI over LangGraph for speed.", *cites, kind="inference")
        return {"paragraphs": [[advice]]}
    prose = [fact(text.replace("thought", "found"), label) for label, text in call.quoted.items()]
    return {"paragraphs": [prose[:4], prose[4:]]}


def test_a_report_has_sections_a_cited_table_and_a_marked_recommendation(research):
    trial = research(
        "Pydantic AI against LangGraph in production",
        pages=field_notes(),
        options={"max_iterations": 2, "length": "report"},
        plan=plan_of(*UNITS),
        read=read_notes,
        outline=outline_report,
        section=write_section,
        critique=[score_of(0.65), score_of(0.85)],
    )

    answer = trial["answer"]
    assert (trial["status"], trial["removed_claims"]) == ("ok", [])
    assert [one["quality_score"] for one in trial["reflections"]] == [0.65, 0.85]
    assert len(re.findall("^### ", answer, re.MULTILINE)) == 7
    assert len(trial.prompts("section")) == 2 * 7 and "write" not in trial.model.tasks()
    assert len(re.findall(r"[A-Za-z]+", answer)) > 1200
    assert len({item["source_id"] for item in trial["supporting_evidence"]}) > 10
    assert "| Measure | Pydantic AI | LangGraph |" in answer
    cited = re.search(r"\| latency \| 20 seconds \[(\d+)\] \| 22 seconds \[\d+\] \|", answer)[1]
    assert "latency at 20 seconds" in trial["supporting_evidence"][int(cited) - 1]["quote"]
    assert "for speed. *(the agent's own reading)* [" in answer
