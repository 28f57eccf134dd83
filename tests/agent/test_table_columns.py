"""A written table's cells end up under the right columns, however the model counted them."""

import pytest

from tests.scripted import draft_of, fact

QUOTES = ["The Harbour Bridge is 410 m long.", "It opened in May 1932."]
LENGTH, OPENED, BLANK = fact("410 m", "E1"), fact("May 1932", "E2"), fact("--", kind="inference")


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        (["Bridge", "How long", "Opened"], [LENGTH, OPENED]),
        (["How long", "Opened"], [LENGTH, OPENED]),
        (["Bridge", "How long", "Opened"], [LENGTH, OPENED, BLANK]),
        (["How long", "Opened", "Toll"], [LENGTH, OPENED, BLANK]),
        (["Bridge", "How long", "Opened"], [fact("Harbour Bridge", "E1"), LENGTH, OPENED]),
    ],
    ids=["as asked", "labels unnamed", "spare blank", "empty last column", "label twice"],
)
def test_each_cell_is_claimed_for_its_own_column(research, columns, cells):
    table = {"columns": columns, "rows": [{"label": "Harbour Bridge", "cells": cells}]}
    trial = research(
        read={"findings": [{"quote": one} for one in QUOTES], "answered": True},
        write=draft_of(fact(QUOTES[0], "E1"), sections=[{"paragraphs": [], "table": table}]),
    )

    assert [one["text"] for one in trial["claims"][1:]] == [
        "Harbour Bridge, How long: 410 m",
        "Harbour Bridge, Opened: May 1932",
    ]
