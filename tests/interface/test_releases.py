"""A program that was written against a release keeps working."""

from pathlib import Path
from typing import Literal

import pytest
from pydantic import create_model

from tests.interface.describe import describe, record_facts, signature_facts

RELEASES = ["0.1.0", "0.2.0", "0.3.0", "0.4.0", "0.5.0"]


def test_nothing_that_was_released_is_removed_or_changed():
    today = describe()

    for release in RELEASES:
        released = Path(__file__).with_name(f"{release}.txt").read_text(encoding="utf-8")
        assert sorted(set(released.splitlines()) - today) == [], f"promised by {release}"


@pytest.mark.parametrize(
    ("change", "breaks"),
    [
        ({"note": (str, "")}, False),
        ({"kind": (Literal["fact", "sum", "guess"], "fact")}, False),
        ({"note": (str, ...)}, True),
        ({"text": (int, ...)}, True),
        ({"text": None}, True),
        ({"kind": (Literal["fact", "guess"], "fact")}, True),
        ({"kind": (Literal["fact", "sum"], "sum")}, True),
    ],
)
def test_only_an_addition_to_a_record_is_allowed(change, breaks):
    def facts(fields):
        kept = {name: field for name, field in fields.items() if field}
        return set(record_facts([create_model("Line", **kept)]))

    released = {"text": (str, ...), "kind": (Literal["fact", "sum"], "fact")}

    assert bool(facts(released) - facts(released | change)) == breaks


@pytest.mark.parametrize(
    ("later", "breaks"),
    [
        (lambda query, limit=3, depth=1: None, False),
        (lambda query, depth=1, limit=3: None, True),
        (lambda query, limit=4: None, True),
        (lambda query, limit=3, *, depth: None, True),
    ],
)
def test_only_an_addition_to_a_signature_is_allowed(later, breaks):
    released = set(signature_facts("ask", lambda query, limit=3: None))

    assert bool(released - set(signature_facts("ask", later))) == breaks
