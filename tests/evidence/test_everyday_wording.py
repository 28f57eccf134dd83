"""How a writer naturally puts things brings in no figure, name or denial of its own."""

import pytest

from core.evidence.mismatch import find_mismatch
from tests.evidence.test_limits import veto
from tests.evidence.test_mismatch import quoting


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
        ("Staff may roll over 5 days.", "Up to 5 unused days are kept for next year."),
        ("It is 60 miles from the Mexican border.", "It is 60 miles from Mexico."),
        ("The Ghanaian town has 900 homes.", "The town, in Ghana, has 900 homes."),
        ("It offers SSO.", "It offers single sign-on."),
        ("CEO Tom Rook left.", "Chief executive Tom Rook left."),
        ("Diluted EPS was $1.10.", "Elm earned $1.10 per diluted share."),
        ("Version 4.2 came out in May.", "Elm 4.2 came out in May."),
        ("It opens on Saturdays in July.", "It opens at weekends from June through August."),
        ("It adds 30 stops.", "La ville ajoute trente stations dans le centre."),
        ("It made about 1,800 GWh.", "| Power made (GWh) | 1,842 |"),
        ("It cut the rate by 25 basis points.", "It cut the rate by a quarter of a point."),
        ("Sales were RM42.8 million.", "Sales were 42.8 million ringgit."),
        ("Costs fell by 25%.", "Costs fell by a quarter."),
        ("They used LEDs.", "They used light-emitting diodes."),
        ("Fay won in 3h 52m.", "Fay won in 3 hours 52 minutes."),
        (
            "A cold kept champion Fay from starting.",
            "Champion Fay did not start because of a cold.",
        ),
        ("Mr. Rook left.", "Tom Rook left."),
        ("Sales grew 4% YoY.", "Sales grew 4% on the year before."),
        ("25% said no.", "A quarter said no."),
        ("It is open from 09:00 to 17:30.", "It is open from 9 a.m. to 5:30 p.m."),
        ("It will make 2,000 jobs.", "La obra creará dos mil empleos en la zona."),
    ],
)
def test_everyday_shorthand_is_no_new_figure_or_name(claim, quote):
    assert veto(claim, quote) is None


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


@pytest.mark.parametrize(
    ("quote", "faithful", "false"),
    [
        (
            "Rent in Norvale is £900.",
            "The Norvale-wide rent is £900.",
            "The Elm-wide rent is £900.",
        ),
        ("Citizens of Japan may.", "All Japanese citizens may.", "All Chinese citizens may."),
        ("It syncs when online.", "It syncs over the Internet.", "It syncs over Bluetooth."),
        ("It was commoner (HR 1.31).", "It was 31% commoner.", "It was 13% commoner."),
        ("The odds ratio was 0.78.", "The odds were 22% lower.", "The odds were 32% lower."),
        ("Falls: HR 1.31.", "Falls were 31% higher.", "It cut falls by 31%."),
        (
            "It shut in 1950, until 1953.",
            "It opened three years later.",
            "It opened ten years later.",
        ),
        ("Sales rose 5%; the second half is flat.", "Sales rose 5%.", "Sales rose 50%."),
        ("It has 400 reviews and costs $650.", "It costs over $600.", "It costs under $500."),
        ("It is $3 per million tokens.", "It is $3 per 1M tokens.", "It takes 1 million tokens."),
        (
            "It ran from 30 March to 1 April.",
            "It ended two days later.",
            "It ended nine days later.",
        ),
        (
            "It won in 2019, 2020 and 2022.",
            "It won two years running.",
            "It won three years running.",
        ),
        ("It opens Sat and Sun from 9.", "It opens on Sunday.", "It opens on Monday."),
        ("The Mars show is on 5 June 2024.", "It is on 05/06/2024.", "It is on 05/03/2024."),
        ("It is $5 per thousand calls.", "It is $5 per 1,000 calls.", "It takes 1,000 calls."),
        ("The price halved.", "The price fell by 50%.", "The price fell by 25%."),
        ("It lasts half a year.", "It lasts six months.", "It lasts 18 months."),
        ("It takes 107 minutes.", "It takes 1 hour 47 minutes.", "It takes 1 hour 7 minutes."),
        ("It takes 7.75 hours.", "It takes 7 hours 45 minutes.", "It takes 7 hours 15 minutes."),
        ("It takes 1 hour 47 minutes.", "It takes 107 minutes.", "It takes 147 minutes."),
        (
            "Days: 108.",
            "It is 108 days, or about 15 and a half weeks.",
            "It is 108 days, or 9 weeks.",
        ),
        ("Half is payable up front.", "50% is payable up front.", "25% is payable up front."),
        ("It runs Mon-Fri.", "It runs Monday to Friday.", "It runs Monday to Saturday."),
        ("Up to 5 kg: £16.", "The first 5 kg cost £16.", "The first 6 kg cost £16."),
        ("The GPL, version 3.", "It is under the GPLv3.", "It is under the MPLv3."),
        ("令和6年4月に一回。", "2024年4月に1回。", "2023年4月に1回。"),
        ("O contrato começa em 1º de março de 2025.", "É em 01/03/2025.", "É em 01/04/2025."),
        ("Profit was SEK 41m (52).", "Last year it was SEK 52m.", "Profit was SEK 52m."),
    ],
)
def test_a_plain_way_to_put_it_stays_and_its_false_twin_goes(quote, faithful, false):
    evidence = [quoting(quote, "Report")]

    assert find_mismatch(faithful, evidence) is None
    assert find_mismatch(false, evidence)


def test_the_first_year_needs_no_quote_unless_the_source_has_a_later_one():
    claim = "It costs $408 in the first year."

    assert veto(claim, "It costs $408 up front, then less.") is None
    assert veto(claim, "It costs $408 in the second year.")


@pytest.mark.parametrize(
    ("claim", "quote"),
    [
        ("Corvo tiles come in boxes of 6.", "Corvo tile, 30 cm wide. Sold in boxes of 6."),
        ("Vermex comes in 25 ml bottles.", "Vermex: give 5 ml a day. Supplied in 25 ml bottles."),
    ],
)
def test_an_opening_verb_owns_no_figure(claim, quote):
    assert veto(claim, quote) is None


def test_the_minutes_of_a_clock_time_are_no_rival_count():
    left = quoting("The MV Aurelia left Port Elm at 9:15 p.m.", "Ferry capsizes")
    toll = quoting("The disaster on March 3 killed 47 people.", "Trucks sank Aurelia")

    assert find_mismatch("The MV Aurelia capsized, killing 47 people.", [left, toll]) is None


def test_the_figure_of_an_it_is_not_claimed_for_the_rival_that_it_is_ahead_of():
    ours = quoting("It picked up 96% of pet hair.", "Dustro review")
    rival = quoting("It picked up 71% of pet hair.", "Nimbo review")

    assert find_mismatch("It got 96%, well ahead of the Nimbo (71%).", [ours, rival]) is None
    assert find_mismatch("It got 71%, well behind the Nimbo (96%).", [ours, rival])


def test_an_opening_word_owns_a_figure_only_against_one_of_the_pages_own():
    results = quoting("Revenue was £4 million and profit £1 million.", "Pennant results")
    prices = quoting("Fitbox charges £20 a month, but we charge £35.", "Elm Gym")

    assert find_mismatch("Pennant had sales of £4 million.", [results]) is None
    assert find_mismatch("Elm Gym charges £20 a month.", [prices])


def test_a_payroll_over_a_sum_is_still_a_bound():
    quote = "Firms with a payroll under £3 million are exempt."

    assert veto("Firms with a payroll over £3 million are exempt.", quote)


def test_figures_after_a_comparison_go_to_its_things_in_order():
    quotes = [quoting("It costs £900.", "Tarn"), quoting("It costs £1,200.", "Orla")]

    def fault(ending):
        return find_mismatch(f"The Tarn is cheaper than the Orla, {ending}.", quotes)

    assert fault("at £900 against £1,200") is None
    assert fault("which costs £1,200 against £900") is None
    assert fault("at £1,200 against £900")
