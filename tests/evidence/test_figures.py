"""Figures are read as a person would read them."""

import pytest

from core.evidence.figures import find_figures, with_ellipses


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It has 5m users and a 5m wall.", [(5_000_000, None), (5, "length")]),
        ("It cost $5m, or USD950 each.", [(5_000_000, "dollars"), (950, "dollars")]),
        ("It is two hundred and fifty metres long.", [(250, "length")]),
        ("Between two hundred and three hundred came.", [(200, None), (300, None)]),
        ("One thousand two hundred and five came.", [(1205, None)]),
        ("Half a million, or two and a half million.", [(500_000, None), (2_500_000, None)]),
        ("It took a hundred years and two dozen men.", [(100, "time"), (24, None)]),
        ("The twenty-first or the ninetieth.", [(21, None), (90, None)]),
        ("The thirty-second day had a thirty-second pause.", [(32, "time"), (30, "time")]),
        ("It raised $2-3m, or .5 BILLION.", [(2e6, "dollars"), (3e6, "dollars"), (5e8, None)]),
        ("In 2019 $5 was paid.", [(2019, None), (5, "dollars")]),
        ("The 1995 Million Man March", [(1995, None)]),
        ("$5 T-shirts and £80 B&B", [(5, "dollars"), (80, "sterling")]),
        ("It is 450 T€, or €12 500.", [(450_000, "euros"), (12_500, "euros")]),
        ("$100 USD €90 EUR", [(100, "dollars"), (90, "euros")]),
        ("Someone often owns a tent.", []),
    ],
)
def test_the_value_and_what_it_measures(text, expected):
    assert [(figure.value, figure.measure) for figure in find_figures(text)] == expected


def test_numbers_that_share_a_place_get_one_ellipsis():
    text = "Sizes 3,5,8 in stock at £20"

    assert with_ellipses(text, find_figures(text)) == "Sizes … in stock at …"


def test_a_caller_may_change_the_list_that_it_is_given():
    find_figures("It costs £20.").clear()

    assert [one.text for one in find_figures("It costs £20.")] == ["£20"]
