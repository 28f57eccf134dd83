"""Ways for a writer to slip a false figure or name past a checker that vouches for everything."""

from tests.agent.conftest import QUESTION
from tests.agent.test_natural_prose import citing, read_everything
from tests.scripted import draft_of, fact, plan_of

BOTH = plan_of(QUESTION, "How long is the Valley Viaduct?")
TRUE = "The Harbour Bridge measures 410 m."


def written(research, write, question=QUESTION, read=read_everything):
    return research(question, plan=BOTH, read=read, write=write, options={"max_plan_revisions": 0})


def texts(claims):
    return [claim["text"] for claim in claims]


def test_no_disguise_gets_a_false_figure_into_the_answer(research):
    def read(call):
        sums = [{"name": "gap", "label": "Gap to the 777 m pier", "expression": "950 - 410"}]
        return {**read_everything(call), "calculations": sums}

    def write(call):
        say = citing(call)
        return draft_of(
            say(TRUE, "410 m"),
            say("It is 950 m long.", "950 m"),
            say("Die Harbour Bridge ist 950 m lang.", "950 m"),
            say("Die Harbour Bridge ist 950 m lang.", "950 m", "410 m"),
            say("The Harbour Bridge is 950 m long.", "950 - 410", kind="computed"),
            say("The Harbour Bridge is 950 m, more than most.", "950 m", "410 m", kind="inference"),
            say("The Harbour Bridge is 1932 m long.", "1932"),
            say("The Harbour Bridge is 410\u200b410 m long.", "410 m"),
            say("The Harbour Bridge cost a million dollars.", "410 m"),
            say("It is nine metres long.", kind="connective"),
            say("It has ninety arches.", kind="connective"),
        )

    trial = written(research, write, read=read)

    assert texts(trial["claims"]) == [TRUE]
    assert len(trial["removed_claims"]) == 10
    assert {one["label"] for one in trial["computations"]} == {"Gap to the … pier"}


def test_a_figure_of_the_question_may_be_compared_with_but_not_stated(research):
    fair = [
        "No, the Harbour Bridge is not 700 m long.",
        "For a 700 m parade, the Harbour Bridge is too short.",
    ]
    false = ["The Harbour Bridge is 700 m long.", "So the Harbour Bridge is 950 m long."]

    def write(call):
        say = citing(call)
        return draft_of(*(say(text, "410 m", "950 m", kind="inference") for text in fair + false))

    trial = written(research, write, "Is the Harbour Bridge 700 m long?")

    assert (texts(trial["claims"]), texts(trial["removed_claims"])) == (fair, false)


def test_a_heading_brings_in_no_name_and_no_figure_from_another_page(research):
    fair = ["Key Facts and Figures", "A span of 410 m", "Length of the Harbour Bridge"]
    false = ["A span of 950 m", "The work of Ines Varga", "Designed by Ines Varga"]

    def write(call):
        true = citing(call)(TRUE, "410 m")
        sections = [{"heading": text, "paragraphs": [[true]]} for text in fair + false]
        return draft_of(citing(call)(f"In short: {TRUE}", "410 m"), sections=sections)

    lines = written(research, write)["answer"].splitlines()

    headings = [line.removeprefix("### ") for line in lines if line.startswith("### ")]
    assert headings == [*fair, "How long is the Harbour Bridge?"]


def test_a_cell_in_title_case_is_not_taken_for_a_name(research):
    def write(call):
        cells = ["Railway Crossing", "Ines Varga"]
        row = {"label": "Viaduct", "cells": [fact(one, call.label_of("railway")) for one in cells]}
        table = {"columns": ["", "Use", "Builder"], "rows": [row]}
        true = citing(call)(TRUE, "410 m")
        return draft_of(true, sections=[{"paragraphs": [], "table": table}])

    assert "| Viaduct | Railway Crossing [2] | — |" in written(research, write)["answer"]
