"""A limit, a unit and a rate are each part of what a figure says."""

import pytest

from core.evidence.mismatch import find_mismatch
from core.models.stepwise.checking import check
from core.records.roles import ClaimToCheck
from tests.evidence.test_mismatch import quoting

DOSE = "Do not use more than 8 drops in one day."


def veto(claim, quote, question=""):
    return find_mismatch(claim, [quoting(quote)], question=question)


@pytest.mark.parametrize(
    ("claim", "quote"),
    [
        ("Use no more than 8 drops in one day.", DOSE),
        ("You can use up to 8 drops in one day.", DOSE),
        ("Use a maximum of 8 drops in one day.", DOSE),
        ("Do not keep it above 20°C.", "Keep it below 20°C."),
        ("Riders must be at least 14 years old.", "Do not rent to riders under 14 years."),
        ("Riders under 14 cannot rent one.", "Riders must be at least 14 to rent one."),
        ("Sales did not exceed $50 million.", "Sales were $48.2 million."),
        ("The mill did not open before 1930.", "The mill opened in 1932."),
        ("It has not flooded for over 20 years.", "It has not flooded for 25 years."),
        ("More than 300 homes were flooded.", "The river flooded more than 340 homes."),
        ("It costs $12/user/month.", "It costs $12 a month, billed each year."),
        ("Sales were $4 million a year earlier.", "Sales were $4 million a month ago or so."),
        ("It needed more than 1,400 hands.", "It required 1,412 hands."),
        ("It has more than 5,000 staff.", "With over 5,200 staff, it is large."),
        ("Those who are not insured pay more than $1,000.", "Uninsured people pay $1,250."),
        ("It lasts up to 20 hours.", "It lasts 19.6 hours."),
        ("A drop holds 0.2 g of it.", "A drop holds 200 mg of it."),
        ("The dam yields 0.45 GW.", "The dam yields 450 megawatts."),
        ("The bottle holds 0.75 litres.", "The bottle holds 750 ml."),
    ],
)
def test_a_limit_or_a_unit_may_be_put_another_way(claim, quote):
    assert veto(claim, quote) is None


@pytest.mark.parametrize(
    ("claim", "quote"),
    [
        ("Do not use more than 5 drops in one day.", DOSE),
        ("Use at most 10 drops in one day.", DOSE),
        ("Use more than 8 drops in one day.", DOSE),
        ("Riders must be at least 12.", "Riders must be at least 14."),
        ("It is not for children under 16.", "It is not for children under 12."),
        ("Children under 12 may ride.", "Children under 12 may not ride."),
        ("Keep below 30°C.", "Keep below 20°C."),
        ("Parcels over $25 go free.", "Parcels over $50 go free."),
        ("It lasts up to 30 hours.", "It lasts up to 18 hours."),
        ("Sales did not exceed $40 million.", "Sales were $48.2 million."),
        ("A drop holds 200 g of it.", "A drop holds 200 mg of it."),
        ("A drop holds 200 mcg of it.", "A drop holds 200 mg of it."),
        ("A drop holds 200 ml of it.", "A drop holds 200 mg of it."),
        ("It costs $12 a seat per year.", "It costs $12 per user per month."),
        ("Bring one litre of water.", "Bring one gallon of water."),
        ("Fewer than 400 homes have no power.", "More than 400 homes have no power."),
        ("Fewer than 400 died.", "At least 400 died, and no warning was given."),
        (
            "The bank approved the $5 million loan.",
            "The bank did not approve the loan of over $5 million.",
        ),
        ("About 50% improved.", "It enrolled 48 patients, and 12% improved."),
        ("Sales were RM24.8 million.", "Sales were RM42.8 million."),
        ("It has 17 staff.", "It closes at 5 pm."),
        ("The fair is in June.", "The fair was moved from March to September."),
        ("The dam yields 450 kW.", "The dam yields 450 MW."),
        ("The cell stores 60 kilowatts.", "The cell stores 60 kilowatt-hours."),
    ],
)
def test_another_limit_or_unit_is_vetoed(claim, quote):
    assert veto(claim, quote)


def test_with_no_model_a_limit_that_is_turned_round_is_supported():
    def is_supported(claim):
        return check([ClaimToCheck(text=claim, evidence=[quoting(DOSE)])])[0].supported

    assert is_supported("You can use up to 8 drops in one day.")
    assert not is_supported("You can use more than 8 drops in one day.")


@pytest.mark.parametrize(
    ("quote", "faithful", "false"),
    [
        ("It works down to -15 °C.", "-15", "15"),
        ("It works down to –15 °C.", "It works down to -15 °C.", "It works down to 15 °C."),
        ("It works down to minus 15 °C.", "It works down to -15°C.", "It works down to 15 °C."),
        ("It works from -15 to 35 °C.", "It works at -15 °C.", "It works at 15 °C."),
        ("Keep it at 10°–15°C.", "Keep it at 15 °C.", "Keep it at -15 °C."),
        ("Keep it at 10 –15 °C.", "Keep it at 15 °C.", "Keep it at -15 °C."),
    ],
)
def test_a_temperature_keeps_its_sign_however_it_is_written(quote, faithful, false):
    assert veto(faithful, quote) is None
    assert veto(false, quote)
