"""Comparing products, with a reader that passes over lines and a writer of bare numbers."""

import pytest

from core.evidence.label_units import of_another_unit
from core.evidence.text import sentences
from core.models.table_slips import lined_up
from core.records.answer import Sentence
from tests.agent.test_natural_prose import ONE_ROUND, citing, read_everything
from tests.evidence.test_mismatch import quoting
from tests.scripted import draft_of, plan_of

PAGES = {
    "Orla Eco 10": "The Orla Eco 10 costs €6,400. Its SCOP is 4.1. It works down to -15 °C.",
    "Tarn Mono 8": "The Tarn Mono 8 costs €8,600. It runs down to -28 °C. It gives 8 kW.",
}
COMPARE = "Compare the Orla Eco 10 and the Tarn Mono 8"


def read_first_lines(call):
    quotes = [{"passage": p, "quote": sentences(text)[0]} for p, text in call.quoted.items()]
    return {"findings": quotes, "answered": True}


@pytest.fixture
def compared(research):
    def compare(column, orla, tarn, read=read_everything, question=f"{COMPARE}."):
        def write(call):
            say = citing(call)
            rows = [
                {"label": "Orla Eco 10", "cells": [say("€6,400", "6,400"), say(*orla)]},
                {"label": "Tarn Mono 8", "cells": [say("€8,600", "8,600"), say(*tarn)]},
            ]
            table = {"columns": ["Pump", "Price", column], "rows": rows}
            summary = say("The Orla Eco 10 costs €6,400.", "6,400")
            return draft_of(summary, sections=[{"paragraphs": [], "table": table}])

        plan = plan_of("What is the Orla Eco 10?", "What is the Tarn Mono 8?")
        return research(question, pages=PAGES, plan=plan, read=read, write=write, options=ONE_ROUND)

    return compare


def removed(trial):
    return [one["text"] for one in trial["removed_claims"]]


def test_a_bare_temperature_keeps_its_sign(compared):
    true = compared("Coldest (°C)", ("-15", "-15"), ("-28", "-28"))
    false = compared("Coldest (°C)", ("15", "-15"), ("—",))

    assert removed(true) == []
    assert removed(false) == ["Orla Eco 10, Coldest (°C): 15"]


def test_a_bracket_that_is_not_the_cells_unit_costs_it_nothing(compared):
    assert removed(compared("Cost (year)", ("6,400", "6,400"), ("8,600", "8,600"))) == []


def test_a_cell_does_not_rest_on_the_number_in_its_rows_name(compared):
    trial = compared("Output (kW)", ("10", "6,400"), ("8", "8 kW"))

    assert removed(trial) == ["Orla Eco 10, Output (kW): 10"]


def test_the_line_that_the_askers_figure_turns_on_reaches_the_writer(compared):
    blank = ("—",)
    asked = compared("Size", blank, blank, read_first_lines, f"{COMPARE} for winters of -20 °C.")
    unasked = compared("Size", blank, blank, read_first_lines)

    assert "-15 °C" in asked.prompts("write")[0] and "-28 °C" in asked.prompts("write")[0]
    assert "SCOP" not in asked.prompts("write")[0]
    assert "°C" not in unasked.prompts("write")[0]


@pytest.mark.parametrize("column", ["SCOP", "Output (kW)"])
def test_what_the_reader_passed_over_is_not_called_missing_from_the_sources(compared, column):
    trial = compared(column, ("—",), ("—",), read_first_lines, f"{COMPARE} on {column}.")

    assert trial["knowledge_gaps"] == [f"Not covered: {column} (Orla Eco 10; Tarn Mono 8)"]


def test_a_bare_number_is_not_given_the_unit_of_another_figure(compared):
    both = ("SCOP", "-15")

    assert removed(compared("Coldest (°C)", ("-15", *both), ("—",))) == []
    assert removed(compared("Coldest (°C)", ("4.1", *both), ("—",))) == [
        "Orla Eco 10, Coldest (°C): 4.1"
    ]


@pytest.mark.parametrize(
    ("amount", "quote"),
    [
        ("-25 °C", "It runs from -25 to 35 °C."),
        ("3 kg", "It weighs 3 kilos, and its battery 0.5 kg."),
        ("3 kg", "Weight (kg): 3. The battery is 0.5 kg."),
        ("35 dB", "It makes 42 dB by day and 35 at night."),
        ("8,600 €", "Prices are in euros. It is listed at 8,600. Delivery is €50."),
        ("3 kg", "| Orla | 3 | 0.5 kg |"),
    ],
)
def test_a_number_whose_unit_may_be_given_otherwise_is_left_to_the_checker(amount, quote):
    assert of_another_unit(amount, quote, quote) is None


def test_a_column_may_name_the_need_that_was_asked_about(compared):
    cells = ("Down to -15 °C", "-15"), ("Down to -28 °C", "-28")
    question = f"{COMPARE} for winters of -20 °C."

    assert (
        "Suitability for -20"
        in compared("Suitability for -20 °C", *cells, question=question)["answer"]
    )
    assert "suits -20" not in compared("It suits -20 °C", *cells, question=question)["answer"]
    assert "Limit of -20" not in compared("Limit of -20 °C", *cells, question=question)["answer"]


@pytest.mark.parametrize(
    ("columns", "header"),
    [
        (["Price", "Verdict", "Advice"], ["", "Price", "Verdict", "Advice"]),
        (["Make", "Price (€)", "Verdict"], ["Make", "Price (€)", "Verdict"]),
        (["Price (€)", "Verdict", "Advice"], ["", "Price (€)", "Verdict", "Advice"]),
    ],
)
def test_a_cell_too_many_does_not_push_the_others_under_the_wrong_columns(columns, header):
    quote = quoting("It costs €6,400.", "Orla heat pump")
    row = [
        Sentence(text=text, evidence_ids=[quote.id]) for text in ("Orla", "6,400", "Fair", "Buy")
    ]

    assert lined_up(columns, [row], [quote]).header == header
