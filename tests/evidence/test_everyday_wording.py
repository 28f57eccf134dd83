"""How a writer naturally puts things brings in no figure, name or denial of its own."""

import pytest

from tests.evidence.test_limits import veto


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
