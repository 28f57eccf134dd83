"""A table cell that owns up to a gap is no false claim, in whatever words."""

import pytest

from tests.agent.test_natural_prose import citing, read_everything
from tests.scripted import draft_of, plan_of


@pytest.fixture
def compared(research):
    def compare(opening, *held, kind="fact"):
        def write(call):
            say = citing(call)
            rows = {
                "Length": [say("410 m", "410"), say("950 m", "950")],
                "Opened": [say("May 1932", "1932"), say(opening, *held, kind=kind)],
                "Carries": [say("Nothing said"), say("A railway")],
            }
            table = {
                "columns": ["Aspect", "Harbour Bridge", "Valley Viaduct"],
                "rows": [{"label": label, "cells": cells} for label, cells in rows.items()],
            }
            summary = say("The Valley Viaduct is longer.", "410", "950", kind="inference")
            return draft_of(summary, sections=[{"paragraphs": [], "table": table}])

        return research(
            "Compare the Harbour Bridge and the Valley Viaduct.",
            plan=plan_of("What is the Harbour Bridge?", "What is the Valley Viaduct?"),
            read=read_everything,
            write=write,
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
    assert trial["knowledge_gaps"] == ["Not found in the sources: Harbour Bridge (Carries)"]
    assert "| Carries | — | A railway [4] |" in trial["answer"]
