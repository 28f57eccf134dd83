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


def table(label, cell):
    return f"| Model | {label} |\n|---|---|\n| Basic | {cell} |"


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
        ("It is $1,500.", "It is $900.", "$1,500 (Ash) is more than $900 (Elm)"),
        ("Down to -15 °C.", "Down to -25 °C.", "-15 °C (Ash) is warmer than -25 °C (Elm)"),
        (table("Staff", 450), "It has 310 people.", "450 (Basic, Staff) is more than 310 (Elm)"),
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
        ("It runs at 2 Gbps.", "It runs at 500 Mbps."),
        ("It got 4.5 out of 5.", "It got 8 out of 10."),
        ("It got 4.5 out of 5.", "Its score is 8."),
        ("Sales rose 2%.", "Sales fell 5%."),
        ("Growth was 2%.", "Growth was -5%."),
        ("It made a profit of $2 million.", "It made a loss of $5 million."),
        (table("Weight (kg)", 2), table("Weight (g)", 900)),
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
