"""A table cell that owns up to a gap is no false claim, in whatever words."""

import pytest

from core.graph.open_cells import owns_up_to_a_gap
from tests.agent.test_natural_prose import citing, read_everything
from tests.scripted import draft_of, plan_of, vouch_for_all

PARTS = ["What is the Harbour Bridge?", "What is the Valley Viaduct?"]


@pytest.fixture
def compared(research):
    def compare(opening, *held, kind="fact", on="", **script):
        def write(call):
            say = citing(call)
            rows = {
                "Length": [say("410 m", "410"), say("950 m", "950")],
                "Opened": [say("May 1932", "1932"), say(opening, *held, kind=kind)],
                "Carries": [say("Nothing said"), say("A railway")],
                "Tolls": [say("—"), say("—")],
            }
            table = {
                "columns": ["Aspect", "Harbour Bridge", "Valley Viaduct"],
                "rows": [{"label": label, "cells": cells} for label, cells in rows.items()],
            }
            summary = say("The Valley Viaduct is longer.", "410", "950", kind="inference")
            return draft_of(summary, sections=[{"paragraphs": [], "table": table}])

        return research(
            f"Compare the Harbour Bridge and the Valley Viaduct{on}.",
            read=read_everything,
            write=write,
            **({"plan": plan_of(*PARTS)} | script),
        )

    return compare


@pytest.mark.parametrize(
    ("blank", "held", "kind"),
    [
        ("Not disclosed", [], "fact"),
        ("Keine Angabe", [], "inference"),
        ("記載なし", [], "fact"),
        ("Sin datos", [], "connective"),
        ("—", ["950"], "fact"),
        ("N/A", [], "fact"),
    ],
)
def test_an_open_cell_is_a_blank_and_a_limitation_and_costs_no_second_try(
    compared, blank, held, kind
):
    trial = compared(blank, *held, kind=kind)

    assert "| Opened | May 1932 [3] | — |" in trial["answer"]
    assert (trial["status"], trial["removed_claims"]) == ("ok", [])
    assert "replan" not in trial.model.tasks()
    assert trial["knowledge_gaps"] == [
        "Not found in the sources: Valley Viaduct (Opened)",
        "Not found in the sources: Harbour Bridge (Carries)",
    ]


def test_an_uncited_figure_is_still_a_removed_claim_and_a_forgotten_citation_is_found(compared):
    trial = compared("1890")

    assert [one["text"] for one in trial["removed_claims"]] == ["Opened, Valley Viaduct: 1890"]
    assert "| Carries | — | A railway [4] |" in trial["answer"]


@pytest.mark.parametrize("kind", ["fact", "inference", "connective"])
def test_an_invented_cell_is_shown_as_removed_and_still_listed_as_open(compared, kind):
    trial = compared("After the war", kind=kind)

    assert [(one["text"], one["reason"]) for one in trial["removed_claims"]] == [
        ("Opened, Valley Viaduct: After the war", "It cites nothing that was found.")
    ]
    assert "| Opened | May 1932 [3] | — |" in trial["answer"]
    assert "Not covered: Valley Viaduct (Opened)" in trial["knowledge_gaps"]


def test_an_open_cell_that_cites_a_quote_is_no_removed_claim_either(compared):
    def check(call):
        verdicts = vouch_for_all(call)["verdicts"]
        lines = [line for line in call.prompt.splitlines() if "; cites " in line]
        judged = zip(verdicts, lines, strict=True)
        return {"verdicts": [{**one, "supported": "Not stated" not in at} for one, at in judged]}

    trial = compared("Not stated", "950", check=check)

    assert "| Opened | May 1932 [3] | — |" in trial["answer"]
    assert trial["removed_claims"] == []
    assert "Not found in the sources: Valley Viaduct (Opened)" in trial["knowledge_gaps"]


def test_a_cell_that_misreads_its_quote_is_listed_but_not_as_missing_from_the_sources(compared):
    trial = compared("1890", "950")

    assert [one["text"] for one in trial["removed_claims"]] == ["Opened, Valley Viaduct: 1890"]
    assert trial["knowledge_gaps"] == [
        "Not covered: Valley Viaduct (Opened)",
        "Not covered: Harbour Bridge (Carries)",
    ]


def test_a_blank_row_is_shown_and_listed_only_if_the_question_asks_for_it(compared):
    asked, unasked = compared("—", on=" on length and tolls"), compared("—")

    assert "| Tolls | — | — |" in asked["answer"] and "Tolls" not in unasked["answer"]
    assert "Not found in the sources: Harbour Bridge (Carries; Tolls)" in asked["knowledge_gaps"]


def test_a_blank_is_not_called_missing_from_the_sources_while_a_part_is_unresearched(compared):
    plan = plan_of(*PARTS, "When did each open?")

    trial = compared("—", plan=plan, options={"max_searches": 2})

    assert trial["knowledge_gaps"][:2] == [
        "Not researched: When did each open?",
        "Not covered: Valley Viaduct (Opened)",
    ]


ADMISSIONS = """n/a; N.A.; ?; TBD; Unknown; Unspecified; No data; None given; Not applicable;
    Not mentioned in the sources; The sources don't say; No price listed; k. A.; Nicht angegeben;
    Unbekannt; No se indica; Desconocido; Non précisé; Não informado; Niet vermeld; Brak danych;
    Not shown; Not recorded; Not mentioned explicitly; Not specified (see note); Not available;
    Not found in the provided sources"""
CLAIMS = """Yes; No; None; Free; Steel; Not supported; Not included; No free plan; Nein; Sí;
    Kein Support; Sin límite; Data export; No data caps; Listed building; Unlimited;
    Not available in the EU; Not covered by warranty; Tomb of the Unknown Soldier"""


@pytest.mark.parametrize("cell", [one.strip() for one in ADMISSIONS.split(";")])
def test_these_own_up_to_a_gap(cell):
    assert owns_up_to_a_gap(cell)


@pytest.mark.parametrize("cell", [one.strip() for one in CLAIMS.split(";")])
def test_these_say_something(cell):
    assert not owns_up_to_a_gap(cell)


def test_a_column_of_names_lacks_no_total(research):
    def write(call):
        say = citing(call)
        rows = {"Harbour Bridge": [say("410 m", "410"), say("May 1932", "1932")]}
        rows["Total"] = [say("410 m", "410"), say("—")]
        table = {
            "columns": ["Bridge", "Length", "Opened"],
            "rows": [{"label": label, "cells": cells} for label, cells in rows.items()],
        }
        summary = say("The Harbour Bridge is 410 m long.", "410")
        return draft_of(summary, sections=[{"paragraphs": [], "table": table}])

    trial = research(read=read_everything, write=write)

    assert "| Total | 410 m [1] | — |" in trial["answer"]
    assert trial["knowledge_gaps"] == []
