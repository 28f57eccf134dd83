"""A figure belongs to the year, quarter or column that its source gives it for."""

import pytest

from core.evidence.inferences import find_addition
from core.evidence.mismatch import find_mismatch, known_name_words
from core.evidence.tables import cells_of
from tests.evidence.test_limits import veto
from tests.evidence.test_mismatch import quoting

SALES = "Elm had sales of $48.2 million in fiscal 2025, up from $43.1 million in 2024."
SALES_YEAR_FIRST = "In 2025 sales were $48.2 million, against $43.1 million in 2024."
QUARTERS = "Sales were 310 crates in the first quarter and 270 crates in the second quarter."
PLANS = """\
| Feature | Solo | Team | Firm |
|---|---|---|---|
| Price | $5 | $12 | $24 |
| Storage | 10 GB | 50 GB | 50 GB |"""
YEARS = """\
| Sales ($ millions) | 2025 | 2024 |
|---|---|---|
| Cider | 31.4 | 36.9 |"""


def veto_from_row(claim, table, label):
    row = next(line for line in table.splitlines() if cells_of(line)[0] == label)
    item = quoting(table).model_copy(update={"quote": row})
    question = "What do Elm Solo, Team and Firm offer?"
    return find_mismatch(claim, [item], (), known_name_words(question, [item]), question)


@pytest.mark.parametrize(
    ("claim", "quote"),
    [
        ("Elm had sales of $43.1 million in 2025.", SALES),
        ("In 2024, sales were $48.2 million.", SALES),
        ("Sales fell from $48.2 million in 2024 to $43.1 million in 2025.", SALES),
        ("Sales were $43.1 million (2025).", SALES_YEAR_FIRST),
        ("Q1 sales were 270 crates.", QUARTERS),
    ],
)
def test_a_figure_of_another_period_is_vetoed(claim, quote):
    assert "gives" in veto(claim, quote)


@pytest.mark.parametrize(
    ("claim", "quote"),
    [
        ("Sales rose from $43.1 million to $48.2 million in 2025.", SALES),
        ("Sales rose from $43.1 million in 2025.", SALES),
        ("In 2025 sales beat the previous record of $43.1 million.", SALES),
        ("Sales were $43.1 million in 2024 and $48.2 million in 2025.", SALES),
        ("In 2024 sales were $43.1 million, and in 2025 they were $48.2 million.", SALES),
        ("Sales were $48.2 million, up on 2024.", SALES),
        ("Sales were $48.2 million in 2025.", SALES_YEAR_FIRST),
        ("Sales were 270 crates in Q2.", QUARTERS),
        (
            "The fee was $90 in 2025.",
            "The fee was $90 in 2024, and the fine $70 in 2025. It is $90.",
        ),
    ],
)
def test_a_figure_of_its_own_period_passes(claim, quote):
    assert veto(claim, quote) is None


@pytest.mark.parametrize(
    ("claim", "table", "label"),
    [
        ("Elm Team costs $24.", PLANS, "Price"),
        ("Team costs $12, and Solo costs $24.", PLANS, "Price"),
        ("Solo has 50 GB of storage.", PLANS, "Storage"),
        ("Cider brought in $36.9 million in 2025.", YEARS, "Cider"),
    ],
)
def test_a_figure_from_another_column_is_vetoed(claim, table, label):
    assert "The table has" in veto_from_row(claim, table, label)


@pytest.mark.parametrize(
    ("claim", "table", "label"),
    [
        ("Elm Team costs $12.", PLANS, "Price"),
        ("Team and Firm cost $12 and $24.", PLANS, "Price"),
        ("Team is cheaper than the $24 plan.", PLANS, "Price"),
        ("Firm has 50 GB of storage.", PLANS, "Storage"),
        ("Cider made $31.4 million in FY2025.", YEARS.replace("| 20", "| FY20"), "Cider"),
        ("Cider fell from $36.9 million to $31.4 million in 2025.", YEARS, "Cider"),
        ("Cider brought in $36.9 million in 2024.", YEARS, "Cider"),
    ],
)
def test_a_figure_from_its_own_column_passes(claim, table, label):
    assert veto_from_row(claim, table, label) is None


def test_a_headers_figure_is_no_cell():
    table = "| Plan | Price (up to 10 users) |\n|---|---|\n| Team | $12 |"

    assert veto_from_row("Team costs $12 for up to 10 users.", table, "Team") is None
    assert veto_from_row("Team costs $10.", table, "Team")


def test_a_conclusion_may_use_a_row_with_its_header_and_scale():
    item = quoting(YEARS).model_copy(update={"quote": YEARS.splitlines()[-1]})

    def addition(claim):
        return find_addition(claim, claim, [item], [], set(), "How is cider doing?")

    assert addition("At $31.4 million, 2025 was the weaker year.") is None
    assert "2023" in addition("At $31.4 million, 2023 was the weaker year.")


def test_an_it_keeps_its_own_figure_beside_a_named_rival():
    quotes = [quoting("Elm costs $9.", "Elm"), quoting("Oak costs $12.", "Oak")]

    assert find_mismatch("It costs $9, against $12 for Oak.", quotes, (), {"elm", "oak"}) is None
    assert find_mismatch("It costs $12, against $9 for Oak.", quotes, (), {"elm", "oak"})
