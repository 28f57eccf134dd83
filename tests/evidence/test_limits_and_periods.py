"""A limit, a unit, a year and a column are each part of what a figure says."""

import pytest

from core.evidence.inferences import find_addition
from core.evidence.mismatch import find_mismatch, known_name_words
from core.evidence.tables import cells_of
from tests.evidence.test_mismatch import quoting

DOSE = "Do not use more than 8 drops in one day."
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


def veto(claim, quote, question=""):
    return find_mismatch(claim, [quoting(quote)], question=question)


def veto_from_row(claim, table, label):
    row = next(line for line in table.splitlines() if cells_of(line)[0] == label)
    item = quoting(table).model_copy(update={"quote": row})
    question = "What do Elm Solo, Team and Firm offer?"
    return find_mismatch(claim, [item], (), known_name_words(question, [item]), question)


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
        ("It has 17 staff.", "It closes at 5 pm."),
        ("The fair is in June.", "The fair was moved from March to September."),
        ("The dam yields 450 kW.", "The dam yields 450 MW."),
        ("The cell stores 60 kilowatts.", "The cell stores 60 kilowatt-hours."),
    ],
)
def test_another_limit_or_unit_is_vetoed(claim, quote):
    assert veto(claim, quote)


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


def test_a_figure_of_the_question_may_be_put_right_but_not_repeated_as_found():
    quote, question = "Rook took over in 2025.", "Why did Rook take over in 2023?"

    assert veto("Rook took over in 2025, not in 2023.", quote, question) is None
    assert veto("Rook took over in 2023, not in 2025.", quote, question)
    assert veto("Rook took over in 2025, not in 2021.", quote, question)


def test_what_is_denied_of_one_thing_is_not_denied_of_the_other():
    quote = "The Solo plan does not include backups, which are kept for the Firm plan."

    assert veto("The Firm plan includes backups.", quote) is None
    assert veto("The Solo plan includes backups.", quote)


@pytest.mark.parametrize(
    ("claim", "quote"),
    [
        ("The desk is staffed 24/7.", "The desk is staffed around the clock."),
        ("It offers SSO.", "It offers single sign-on."),
        ("CEO Tom Rook left.", "Chief executive Tom Rook left."),
        ("Diluted EPS was $1.10.", "Elm earned $1.10 per diluted share."),
        ("Version 4.2 came out in May.", "Elm 4.2 came out in May."),
        ("It opens on Saturdays in July.", "It opens at weekends from June through August."),
        ("It adds 30 stops.", "La ville ajoute trente stations dans le centre."),
        ("It made about 1,800 GWh.", "| Power made (GWh) | 1,842 |"),
        ("It cut the rate by 25 basis points.", "It cut the rate by a quarter of a point."),
        ("Mr. Rook left.", "Tom Rook left."),
        ("Sales grew 4% YoY.", "Sales grew 4% on the year before."),
        ("25% said no.", "A quarter said no."),
        ("It is open from 09:00 to 17:30.", "It is open from 9 a.m. to 5:30 p.m."),
        ("It will make 2,000 jobs.", "La obra creará dos mil empleos en la zona."),
    ],
)
def test_everyday_shorthand_is_no_new_figure_or_name(claim, quote):
    assert veto(claim, quote) is None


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


@pytest.mark.parametrize(
    ("claim", "quote"),
    [
        ("The probe was built by NASA.", "The probe was built in Kent."),
        ("It was first sold in the UK.", "It was first sold in Canada."),
        ("Fay is the CFO.", "Fay is the chief executive at Elm."),
        ("Fay works at IBM.", "Fay works at the BBC."),
    ],
)
def test_an_acronym_that_shortens_nothing_in_the_quote_is_a_new_name(claim, quote):
    assert "The name" in veto(claim, quote)
