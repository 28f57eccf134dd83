"""Markdown from the web, as plain prose and pipe tables."""

import pytest

from core.evidence.text import sentences
from core.sources.markdown_pages import MOST_LINES, MOST_STEPS, plain_page


@pytest.mark.parametrize(
    "text",
    [
        "5 * 3 * 2 is 30, as is 5*3*2, and 2**3 is less than 4**2.",
        "So x = 2*-3*4, and y = 1.5*.2*3, and 2**3 is over 10**-2.",
        "> -5 degrees is safe.\n\n> .5 mg is not.",
        "Call snake_case or __init__ with <b> and <std::vector>.",
        "It opened in\n\n1990. In that year it cost $5 and $6.\n\n1991.",
        "AT&T wrote to <ada@mill.example> about C:\\Users\\ada [sic] (twice).",
        "> 50% of voters agreed.\n\n>5 mg is too much.",
        "+ 5% on last year.\n\n- 3.2 °C at night.\n\n+ $.50 for postage.",
        "They sang ``Tide'' and ``Harbour''.",
        "Wrapped  \r\n  by hand.\n\n\n\n    Indented.\n- one\n- two",
        "[1]: https://mill.example/ is the source. It was ~~$50~~ $40.",
    ],
)
def test_text_without_markdown_is_unchanged(text):
    assert plain_page(text) == text
    assert plain_page(f"# Title\n\n{text}").split() == ["Title", *text.split()]


@pytest.mark.parametrize(
    ("markdown", "plain"),
    [
        ('The [old *pier*](/Pier_(bay) "A pier") is (**long**).', "The old pier is (long)."),
        ("[![Logo](data:image/png;base64,AA)](/) [Menu](javascript:void(0))", "Menu"),
        ("See <https://mill.example/a>.", "See https://mill.example/a."),
        (r"1990\. A \*star\* in snake\_case &amp; more", "1990. A *star* in snake_case & more"),
        (
            "Before\n## Piers ##\nAfter\n\nMills\n---\nEnd",
            "Before\n\nPiers\n\nAfter\n\nMills\n\nEnd",
        ),
        ("> It is _long_.\n> > Very.\nShe left.", "It is long.\n\nVery.\n\nShe left."),
        ("It is long.[[1]](#cite_note-1)[\\[2\\]](#cite_note-b)", "It is long.[1][2]"),
        ("It opened in 1820[3](#fn3) on [12](/days/12) May.", "It opened in 1820[3] on 12 May."),
        ("It cost $5.[2](https://a.example) Up 40%[3](/b).", "It cost $5.[2] Up 40%[3]."),
        ("It is 3![x](times.png)4 or 5![](times.png)6 wide.", "It is 3 x 4 or 5 6 wide."),
        ("Use `a[0](*b*)`:\n```py\n# x\n  y = **z**\n```", "Use a[0](*b*):\n\n# x\n  y = **z**"),
        ("# Code\n\n    a[0](b)", "Code\n\na[0](b)"),
    ],
)
def test_markup_goes_and_the_words_stay(markdown, plain):
    assert plain_page(markdown) == plain


def test_each_item_of_a_nested_list_is_a_sentence():
    page = plain_page("* ### [Piers](/p)\n    + [north](/n)\n    + south\n* ![](x.png)\n\n7. mills")

    assert sentences(page) == ["* Piers", "* north", "* south", "7. mills"]


def test_items_that_keep_their_plus_are_still_sentences():
    assert sentences(plain_page("# Kit\n+ 2 oars\n+ 1 sail")) == ["Kit", "+ 2 oars", "+ 1 sail"]


@pytest.mark.parametrize(
    ("markdown", "plain"),
    [
        (
            "Boats\nName | Kilos\n:- | -:\n[A\\|B](/a)<br>II | **5**[[a]](#cite_note-a)\nThe end.",
            "Boats\n\n| Name | Kilos |\n|---|---|\n| A¦B II | 5 |\n\nThe end.",
        ),
        (
            "| | |\n|-|-|\n| **Catch** | |\n| Boat | 2024 |\n| Wren | 5 |",
            "Catch\n\n| Boat | 2024 |\n|---|---|\n| Wren | 5 |",
        ),
        (
            "| | |\n|-|-|\n| Wren | 5 |\n| Alder | 7 |",
            "|  |  |\n|---|---|\n| Wren | 5 |\n| Alder | 7 |",
        ),
        (
            "|a|b|\n|-|-|\n|1|2|3|\n|c|d|\n|-|-|\n||4|",
            "| a | b |\n|---|---|\n| 1 | 2 | 3 |\n\n| c | d |\n|---|---|\n|  | 4 |",
        ),
    ],
    ids=["cells", "empty header", "no header", "two tables"],
)
def test_a_table_keeps_every_figure_in_its_column(markdown, plain):
    assert plain_page(markdown) == plain


@pytest.mark.parametrize(
    ("cell", "plain"),
    [
        ("**100**<br>200", "100; 200"),
        ("[3](/medals#preferred)", "3"),
        ("![Image 4: Yes](tick.png)", "Yes"),
        ("![Flag](es.png) Spain", "Spain"),
    ],
)
def test_a_cell_says_what_its_reader_sees(cell, plain):
    assert plain_page(f"|a|b|\n|-|-|\n|c|{cell}|").endswith(f"| c | {plain} |")


@pytest.mark.parametrize(("value", "dashes"), [("7", "---"), ("7", "-"), ("tall", "-")])
def test_a_row_of_dashes_starts_no_new_table(value, dashes):
    table = f"| Boat | Size |\n|---|---|\n| Wren | {value} |\n| {dashes} | {dashes} |\n| Ash | 2 |"

    assert plain_page(table) == table


@pytest.mark.parametrize("amount", ["5 kg", "−5", "$5 million", "5 €"])
def test_an_amount_is_not_taken_for_a_missing_header(amount):
    assert plain_page(f"| | |\n|-|-|\n| Wren | {amount} |\n| Ash | 7 |").startswith("|  |  |\n")


@pytest.mark.parametrize("odd", ["[", "![", "*", "*a ", "[a](", "> ", "- ", "> # a\nb\n"])
def test_odd_text_loses_nothing_that_follows_it(odd):
    assert plain_page(f"{odd * 5000}x\n\nThe end.").endswith("\n\nThe end.")


@pytest.mark.parametrize("filler", ["line\n" * MOST_LINES, "a-" * MOST_STEPS], ids=["tall", "wide"])
def test_what_lies_past_the_limits_is_left_as_typed(filler):
    page = plain_page(f"[First](/1)\n\n{filler}\n\n[Last](/2)")

    assert page.startswith("First\n\n") and page.endswith("[Last](/2)")
