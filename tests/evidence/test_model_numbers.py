"""The number in a product's name is no amount."""

import pytest

from core.evidence.inferences import find_addition
from core.evidence.mismatch import find_mismatch
from tests.evidence.test_mismatch import quoting

PRICE = quoting("The Orla Eco 10 is listed at €6,400.", "Orla Eco 10 heat pump")


@pytest.mark.parametrize(
    "claim",
    [
        "The Orla Eco 10 gives 10 kW and is listed at €6,400.",
        "The Orla Eco 10 has a 10-year warranty.",
        "10 kW",
    ],
)
def test_a_names_number_supports_no_amount(claim):
    reason = "The quoted text has 10 only in “Eco 10”."

    assert find_mismatch(claim, [PRICE]) == reason
    assert find_addition(claim, claim, [PRICE], [], (), "Which pump?") == reason


@pytest.mark.parametrize(
    ("claim", "quote", "title"),
    [
        ("The Orla Eco 10 costs €6,400.", PRICE.quote, PRICE.title),
        ("The 10 is listed at €6,400.", PRICE.quote, PRICE.title),
        ("The Orla Eco 10 gives 10 kW.", "Its output is 10 kW.", PRICE.title),
        ("The Orla Eco 10 gives 10 kW.", "Output in kilowatts: 10", PRICE.title),
        ("The 14-inch Orla costs $900.", "The Orla 14 costs $900.", "Orla 14 review"),
        ("It treats type 2 diabetes.", "It treats Type 2 Diabetes.", "Type 2 Diabetes"),
        ("The Orla 747 flies, and the 747 seats many.", "It flies, and seats many.", "Orla 747"),
        ("The Orla 65 L pack holds 65 litres.", "It is a pack.", "Orla 65 L"),
        ("5 years", "It covers parts.", "Orla 5-Year Warranty"),
        ("12%", "Sales rose.", "Sales Rise 12 Percent"),
        ("Elm is one of 10 mills listed.", "Elm is listed.", "The Top 10 mills"),
        ("Elm won the 100 metres.", "Elm won.", "Women's Final 100 metres"),
        ("Basic costs $12.", "Basic 12, Team 24", "Prices in dollars"),
    ],
)
def test_the_name_and_a_quoted_amount_still_pass(claim, quote, title):
    assert find_mismatch(claim, [quoting(quote, title)]) is None
