"""A figure above a line may be claimed for what it is given for, but not in place of the line's."""

import pytest

from core.evidence.lists import with_lead_in
from core.evidence.mismatch import find_mismatch
from core.records.evidence import Evidence
from tests.evidence.test_mismatch import quoting


def veto(claim, above, line):
    item = Evidence(id="e", source_id="s", claim="", quote=line, passage=f"{above}\n{line}")
    return find_mismatch(claim, [with_lead_in(item)])


@pytest.mark.parametrize(
    ("above", "line", "faithful", "false"),
    [
        (
            "The 3 plans for teams of 50:",
            "- Basic: 12 seats",
            "For teams of 50, Basic has 12 seats.",
            "Basic has 50 seats.",
        ),
        (
            "## The 3 plans",
            "- Basic: 12 seats",
            "Basic is one of 3 plans.",
            "The Basic plan has 3 seats.",
        ),
        (
            "Every plan has a $50 setup fee:",
            "- Basic: $12",
            "Starting Basic costs $50.",
            "Basic costs $50.",
        ),
        (
            "Plans that cost under $80:",
            "1. Plus: $30 a month",
            "Plus costs under $80 a month.",
            "Plus costs $80 a month.",
        ),
        (
            "Changes since 2015:",
            "- Oak opened in 2021",
            "Oak has opened since 2015.",
            "Oak opened in 2015.",
        ),
        (
            "Rooms:\n- Ground floor, for 70 guests",
            "  - Hall: 12 tables",
            "The Hall is on a floor for 70.",
            "The Hall has 70 tables.",
        ),
    ],
)
def test_a_lead_ins_figure_is_not_the_items_own(above, line, faithful, false):
    assert veto(faithful, above, line) is None
    assert "for this" in veto(false, above, line)


def test_nor_is_a_titles():
    quote = quoting("Basic has 12 seats.", "Plans for teams of 50")

    assert find_mismatch("Basic suits groups of 50.", [quote]) is None
    assert "12 for this" in find_mismatch("Basic has 50 seats.", [quote])


def test_a_list_may_be_quoted_whole():
    quote = quoting("Plans for teams of 50:\n- Basic: 12 seats\n- Plus: 30 seats")

    assert "30 for this" in find_mismatch("Plus has 50 seats.", [quote])


@pytest.mark.parametrize(
    ("claim", "above", "line"),
    [
        ("Elm closed in 2019.", "Mills closed in 2019:", "- Elm (1932)"),
        ("Pro costs $90.", "$90 plans:", "- Pro: $15 extra for backups"),
        ("Basic has 50 seats.", "Plans for teams of 50:", "- Basic: 50 seats, 12 admins"),
    ],
)
def test_what_a_lead_in_says_of_all_its_items_holds_for_each(claim, above, line):
    assert veto(claim, above, line) is None
