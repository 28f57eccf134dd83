"""Code tests what a conclusion implies, but only between figures that are counted alike."""

import pytest

from core.evidence.inequalities import has_a_pair, refutation
from core.evidence.lettering import with_letters
from core.graph.findings import quote_as_evidence
from core.records.evidence import Source


def lettered(*pages, claim="", need=""):
    """The pages are titled Ash, Elm and Oak. Of a table, the last row is cited."""
    evidence = [
        quote_as_evidence(Source(source_id=title, title=title), page, page.split("---|\n")[-1], 1)
        for title, page in zip(("Ash", "Elm", "Oak"), pages, strict=False)
    ]
    return with_letters(claim, evidence, need)


def table(label, cell, row="Basic"):
    return f"| Model | {label} |\n|---|---|\n| {row} | {cell} |"


def test_figures_are_hidden_with_their_signs_and_keep_their_units():
    shown = lettered(
        "It costs €8,600 and works down to -25 °C.",
        table("Price", "€7,900"),
        claim="At €7,900, it suits -20 °C and your budget.",
        need="What costs under €9,000?",
    )

    assert shown.pages == {
        "Ash": ["It costs €[A] and works down to [B] °C."],
        "Elm": ["| Model | Price |", "| Basic | €[C] |"],
    }
    assert shown.need == "What costs under €[D]?"
    assert shown.claim == "At €[C], it suits [E] °C and your budget."


@pytest.mark.parametrize(
    "line",
    [
        "It opened on 3 March 1932.",
        "It needs Python 3.10 or 1.2.3.",
        "It is ranked 6th, or #4 at home.",
        "It sails at 9:30 and at 1 pm.",
        "It takes 2 hours 30 minutes.",
        "It has three doors.",
        "1. The iPhone 15 came out on 2023-09-22, after COVID-19.",
        "It weighs 2 lb 14 oz, or 5 feet, 11 inches.",
        "It is 3/4 inch thick and seats 12 500 people.",
    ],
)
def test_a_figure_that_is_no_plain_amount_stays_as_it_is(line):
    assert lettered(line).pages == {"Ash": [line]}


def test_figures_past_the_alphabet_stay_in_digits():
    shown = lettered(", ".join(f"${price}" for price in range(1, 28)))

    assert shown.pages["Ash"][0].endswith("$[Z], $27")


@pytest.mark.parametrize(
    ("more", "less", "reason"),
    [
        ("Noise: 49 dB", "It hums at 46 dB.", "49 dB (Ash) is more than 46 dB (Elm)"),
        ("It holds 1.5 litres.", "It holds 750 ml.", "1.5 litres (Ash) is more than 750 ml (Elm)"),
        (
            "It is $3 a month.",
            "Yearly fee: $30",
            "$3 per month (Ash) is more than $30 per year (Elm)",
        ),
        ("It is $2 Billion.", "It is $900m.", "$2 Billion (Ash) is more than $900m (Elm)"),
        ("It is €12 500.", "It is EUR 900.", "€12 500 (Ash) is more than EUR 900 (Elm)"),
        ("It is 2 kg.", "It is .5 kg.", "2 kg (Ash) is more than .5 kg (Elm)"),
        ("It is 2 tons.", "It is 1.9 tons.", "2 tons (Ash) is more than 1.9 tons (Elm)"),
        ("Pro costs $12.", "Basic costs $5.", "$12 (Ash) is more than $5 (Elm)"),
        (
            "$12\nper month",
            "$100\nper year",
            "$12 per month (Ash) is more than $100 per year (Elm)",
        ),
        ("It is $1,500.", "It is $900.", "$1,500 (Ash) is more than $900 (Elm)"),
        ("Down to -15 °C.", "Down to -25 °C.", "-15 °C (Ash) is warmer than -25 °C (Elm)"),
        ("Staff: 450", "It has 310 people.", "450 (Ash) is more than 310 (Elm)"),
        (
            table("Staff", 450),
            table("Staff", 310),
            "450 (Basic, Staff) is more than 310 (Basic, Staff)",
        ),
        (
            table("Lowest (°C)", -15),
            "Down to -25 °C.",
            "-15 °C (Basic, Lowest (°C)) is warmer than -25 °C (Elm)",
        ),
        (
            "It is $10/mo.",
            "It is $8/mo, billed annually.",
            "$10 per month (Ash) is more than $8 per month (Elm)",
        ),
        ("This down bag is 2 kg.", "It is 900 g.", "2 kg (Ash) is more than 900 g (Elm)"),
        ("It got 9.1 out of 10.", "Score: 8.4/10", "9.1 (Ash) is more than 8.4 (Elm)"),
        (
            "Das kostet 2.500 €.",
            "Das kostet 2 €.",
            "2.500 € (Ash) is more than 2 € (Elm)",
        ),
    ],
)
def test_the_greater_figure_may_not_be_called_the_lesser(more, less, reason):
    amounts = lettered(more, less).amounts

    assert [refutation(one, amounts) for one in ("A < B", "[B] >= [A]")] == [reason, reason]
    assert [refutation(one, amounts) for one in ("A > B", "B <= A")] == [None, None]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("It is $19 per agent per month.", "It is $199 per month."),
        ("It is $9 an hour.", "It is $90 a month."),
        ("It is $9 a month.", "It is $90."),
        ("It is $9.", "It is €90."),
        ("It gives 2 kN.", "It gives 500 Nm."),
        ("It got 4.5 out of 5.", "It got 8 out of 10."),
        ("It got 4.5 out of 5.", "Its score is 8."),
        ("Sales rose 2%.", "Sales fell 5%."),
        ("Growth was 2%.", "Growth was -5%."),
        ("It made a profit of $2 million.", "It made a loss of $5 million."),
        ("It is $499 this month.", "Our pick of the year is $899."),
        ("It is $12 a month.", "It is $15 billed annually."),
        ("It is $100 a year.", "It is $15 billed annually."),
        ("Net income: ($5 million)", "Net income: $2 million"),
        ("Lowest: 20 degrees below zero", "Lowest: 10 degrees below zero"),
        ("It pumps 20 L/min.", "It pumps 600 L/h."),
        ("Das kostet 100 € im Jahr.", "Das kostet 12 € im Monat."),
        ("It is £300 pw.", "It is £1,000 pcm."),
        ("It pays 2% monthly.", "It pays 12% annually."),
        ("It is CA$120.", "It is US$100."),
        ("It is $120 AUD.", "It is $100."),
        ("It is ¥5,000.", "It is ₹4,000."),
        ("It is 500 yen.", "It is 100 yuan."),
        ("Prices in Australian dollars\n\n" + table("Price", "$120"), "It is $100."),
        ("Prices in euros\n\n" + table("Price", 120), "Prices in CHF\n\n" + table("Price", 100)),
        (table("Value", 4, row="Weight, lb"), table("Value", 2, row="Weight in kg")),
        ("Sales plunged 20%.", "Sales rose 2%."),
        ("Its weight fell by 5 kg.", "Its weight rose by 2 kg."),
        (table("Change", "▼ 5%"), table("Change", "▲ 2%")),
        ("It is $30 quarterly.", "It is $15."),
        ("It gives 10 GB per user.", "It gives 100 GB."),
        ("It allows 100 calls per second.", "It allows 900 calls per minute."),
        ("It is £8 a kilo.", "It is £5 a pound."),
        ("It has 60 m².", "It has 500 ft²."),
        ("It has 500 square feet.", "It has 60 square metres."),
        ("It does 20 m/s.", "It does 50 km/h."),
        ("It stands 25 °C below zero.", "It stands 10 °C below zero."),
        ("Growth was 2%.", "Growth was negative 5%."),
        (table("Price (AUD)", "$120"), table("Price (USD)", "$100")),
        (table("Weight, lb", 4), table("Weight, kg", 2)),
        ("In millions of dollars\n\n" + table("Sales", "$8"), "Sales were $90."),
        (table("Sales (millions)", "$840"), "Sales were $900,000."),
    ],
)
def test_figures_that_are_counted_differently_are_not_compared(one, other):
    amounts = lettered(one, other).amounts

    assert list(amounts) == ["A", "B"]
    assert not has_a_pair(amounts)
    assert [refutation(one, amounts) for one in ("A < B", "A > B")] == [None, None]


def test_a_number_that_can_be_read_two_ways_is_not_compared_with_one_between_them():
    amounts = lettered("Das kostet 1.500 €.", "Das kostet 900 €.").amounts

    assert [refutation(one, amounts) for one in ("A < B", "A > B")] == [None, None]


@pytest.mark.parametrize(
    ("more", "less"),
    [
        ("It has 150 apps.", "It has 100+ apps."),
        ("It has 150 apps.", "It has more than 100 apps."),
        ("It has 150 apps.", "It has over 100 apps."),
        ("It tows 2 tons.", "It tows 4,200 lbs."),
        ("It has fewer than 150 apps.", "It has 100 apps."),
        ("It took $900.", "It took $2 milliard."),
    ],
)
def test_an_open_figure_or_one_that_is_far_off_refutes_nothing(more, less):
    assert refutation("A < B", lettered(more, less).amounts) is None


def test_a_figure_of_the_claim_takes_the_letter_of_the_one_for_its_period():
    pages = "It is $120 a month.", "It is $120 a year."

    assert lettered(*pages, claim="At $120 a year, Elm wins.").claim == "At $[B] a year, Elm wins."
    assert lettered(*pages, claim="At $120, Elm wins.").claim == "At $[C], Elm wins."


def test_a_figure_of_the_claim_takes_the_letter_of_the_one_in_its_dollars():
    assert lettered("It is A$90.", "It is US$90.", claim="It is US$90.").claim == "It is US$[B]."


def test_the_low_end_of_a_range_has_the_scale_and_unit_of_the_high_end():
    sums = lettered("It raised $2-3 million.", "It raised $900,000.").amounts
    weights = lettered("It weighs 2-3 kg.", "It weighs 20-30 g.").amounts

    assert refutation("A < C", sums) == "$2 million (Ash) is more than $900,000 (Elm)"
    assert refutation("A > C", weights) is None


def test_prices_for_different_amounts_are_not_compared_as_they_stand():
    amounts = lettered("It is £6 for 2 kg.", "It is £4 for 500 g.", "It is £5 for 2 kg.").amounts

    assert refutation("A < C", amounts) is None
    assert refutation("A < E", amounts) == "£6 (Ash) is more than £5 (Oak)"


def test_a_tie_refutes_nothing():
    amounts = lettered("It is $10 a month.", "It is $120 a year.").amounts

    assert has_a_pair(amounts)
    assert [refutation(one, amounts) for one in ("A < B", "A > B")] == [None, None]


def test_a_month_is_multiplied_up_only_where_the_other_figure_is_for_a_year():
    yearly = lettered("It is $4.50 a month.", need="What is under $40 a year?").amounts
    unsaid = lettered("It is $45.", need="What is under $40?").amounts

    assert refutation("A * 12 <= B", yearly) == "$4.50 per month (Ash) is more than $40 per year"
    assert refutation("A / 12 <= B", unsaid) is None


def test_rates_are_compared_in_one_unit():
    amounts = lettered("It is £3 for 500 g.", "It is £10 for 2 kg.").amounts

    reason = "£3 (Ash) for 500 g (Ash) is a higher rate than £10 (Elm) for 2 kg (Elm)"
    assert refutation("A / B < C / D", amounts) == reason
    assert refutation("A / B > C / D", amounts) is None
    assert refutation("A / B < D / C", amounts) is None


def test_between_holds_whichever_end_is_written_first():
    amounts = lettered("It is £429.", "It is £649.", "It is £359.").amounts

    assert refutation("B < A < C", amounts) is None
    assert refutation("A < B < C", amounts) == "£649 (Elm) is more than £359 (Oak)"
    assert refutation("A > C > B", amounts) == "£429 (Ash) is more than £359 (Oak)"


def test_the_warm_end_of_a_range_is_not_held_to_a_frost():
    amounts = lettered("It works from -10 °C to 45 °C.", need="What works at -20 °C?").amounts

    assert refutation("B < C", amounts) is None
    assert refutation("A <= C <= B", amounts) == "-10 °C (Ash) is warmer than -20 °C"


@pytest.mark.parametrize(
    "inequality", ["", "<", "A", "A = B", "A < Q", "A < 5", "A * 3 < B", "A / C < B / C", "A < B <"]
)
def test_what_code_cannot_work_out_refutes_nothing(inequality):
    amounts = lettered("It is $9.", "It is $5.", "It is $0.").amounts

    assert refutation(inequality, amounts) is None
