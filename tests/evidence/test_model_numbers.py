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
        "It has a 10-year warranty.",
        "The Orla Eco 10 heats 10 rooms.",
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
        ("The Orla Eco 10 heats 10 rooms.", "It heats ten rooms.", PRICE.title),
        ("Elm is one of 10 mills listed.", "Elm is listed.", "The Top 10 mills"),
        ("Elm won the 100 metres.", "Elm won.", "Women's Final 100 metres"),
        ("Basic costs $12.", "Basic 12, Team 24", "Prices in dollars"),
    ],
)
def test_the_name_and_a_quoted_amount_still_pass(claim, quote, title):
    assert find_mismatch(claim, [quoting(quote, title)]) is None
