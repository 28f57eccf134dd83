"""A conclusion may bring in nothing new, and yet go against the figures that it compares."""

import pytest

from core.graph.citations import Citer
from core.graph.findings import quote_as_evidence
from core.graph.state import State
from core.records.answer import Sentence
from core.records.evidence import Computation, Source

QUESTION = "Which heat pump works at -20 °C, costs under €9,000 and can heat 120 rooms?"
PUMPS = {
    "Orla Eco 10": "The Orla Eco 10 costs €8,600. It works down to -25 °C. It weighs 90 kg. "
    "Its SCOP is 4.6, and the warranty lasts 7 years. It heats 150 rooms.",
    "Tarn A8": "Price: €7,900\nOperating range: -15 °C to 35 °C\nWeight: 176 lb\nNoise: 49 dB\n"
    "Warranty: 5 years",
    "Pumps on test": "| Pump | Price | Lowest (°C) | Noise | Warranty |\n|---|---|---|---|---|\n"
    "| Brisk Polar | €11,400 | -28 | 59 dB | 10 years |",
}


def cite(text, pages=PUMPS, citing=None, kind="inference", question=QUESTION, **state):
    """`citing` maps a title to its one cited line. Without it, each page is cited whole."""
    lines = {title: page.rpartition("---|\n")[2] for title, page in pages.items()}
    quotes = {
        title: quote_as_evidence(Source(source_id=title, title=title), pages[title], line, 1)
        for title, line in (lines | (citing or {})).items()
    }
    ids = [quotes[title].id for title in citing or pages]
    citer = Citer(State(question=question, research_data=list(quotes.values()), **state))
    return citer.cite(Sentence(text=text, kind=kind, evidence_ids=ids))


@pytest.mark.parametrize("kind", ["inference", "fact"])
@pytest.mark.parametrize(
    ("frame", "true", "false"),
    [
        ("The Tarn A8 is {} than the Orla Eco 10.", "cheaper", "more expensive"),
        ("The Orla costs {} than the Tarn.", "more", "less"),
        ("The Tarn weighs {} than the Orla.", "less", "more"),
        ("The Tarn is {} than the Brisk Polar (59 dB).", "much quieter", "louder"),
        ("The Orla has a {} price of €8,600 compared to the Tarn's €7,900.", "higher", "lower"),
        ("The Orla has a {} warranty than the Tarn.", "longer", "shorter"),
        ("The Orla's warranty is {} than the Tarn's.", "longer", "shorter"),
        ("At €7,900, the Tarn A8 is the {} heat pump.", "cheapest", "priciest"),
        ("The Orla has a SCOP of 4.6 and is {} than the Tarn.", "heavier", "lighter"),
        ("I recommend the Brisk Polar because it has the {} warranty.", "longest", "shortest"),
    ],
)
def test_a_ranking_has_to_agree_with_the_figures(frame, true, false, kind):
    assert cite(frame.format(true), kind=kind).veto is None
    assert "does not fit the sources" in cite(frame.format(false), kind=kind).veto


def test_the_reason_gives_both_figures():
    veto = cite("The Orla has a lower price of €8,600 compared to €7,900.").veto

    assert veto == (
        "“lower price” does not fit the sources, which give €8,600 (Orla Eco 10) "
        "against €7,900 (Tarn A8)."
    )


@pytest.mark.parametrize(
    "claim",
    [
        "The Orla is cheaper to run than the Tarn.",
        "The Orla is cheaper than the Tarn in the long run.",
        "Over its life, the Orla is cheaper than the Tarn.",
        "The Orla is cheaper than the Tarn, once repairs are counted.",
        "At 150 rooms, the Orla is cheaper than the Tarn.",
        "The Orla is not cheaper than the Tarn.",
        "The Orla filter is cheaper than the Tarn filter.",
        "The Orla is the second cheapest.",
        "The Orla is the cheapest that works at -20 °C.",
        "Of the two that suit, the Orla is the cheapest.",
        "The Orla is the cheapest, but the Tarn is ruled out.",
    ],
)
def test_a_qualified_ranking_is_left_to_the_checker(claim):
    assert cite(claim).veto is None


@pytest.mark.parametrize(
    "elm",
    [
        "Elm costs $60 a year.",
        "Elm costs $60. This month it is down to $20.",
        "Elm costs $60. Charities get 70% off.",
        "Elm costs £60.",
        "Elm costs up to $60.",
        "Elm costs $60 for 10 users.",
        "At $60 with all extras, Elm is cheaper.",
    ],
)
def test_figures_that_are_not_plainly_alike_settle_nothing(elm):
    claim, oak = "Elm is cheaper than Oak.", {"Oak": "Oak costs $30."}

    assert cite(claim, {"Elm": "Elm costs $60.", **oak}).veto
    assert cite(claim, {"Elm": elm, **oak}).veto is None


def test_beside_a_worked_out_total_the_listed_price_settles_nothing():
    total = Computation(id="c", label="Ten years", expression="7900 + 900", result="8800")

    assert cite("The Orla is cheaper than the Tarn.", computations=[total]).veto is None


def test_a_superlative_is_among_the_cited_things_unless_it_says_all():
    suitable = {"Orla Eco 10": "The Orla Eco 10 costs €8,600."}

    assert cite("The Orla is the cheapest.", citing=suitable).veto is None
    assert "€7,900" in cite("The Orla is the cheapest of the three.", citing=suitable).veto


def test_a_true_comparison_is_given_the_lines_that_show_it():
    cited = cite("The Tarn is cheaper than the Orla.", citing={"Tarn A8": "Noise: 49 dB"})

    assert (cited.veto, cited.reattached) == (None, True)
    assert [item.quote for item in cited.evidence] == [
        "Noise: 49 dB",
        "Price: €7,900",
        "The Orla Eco 10 costs €8,600.",
    ]


@pytest.mark.parametrize(
    ("true", "false", "figure"),
    [
        (
            "The Orla and the Brisk Polar both work at -20 °C.",
            "All three work at -20 °C.",
            "-15 °C",
        ),
        (
            "The Orla Eco 10 is suitable for a house where winters reach -20 °C.",
            "All three heat pumps are suitable for a house where winters reach -20 °C.",
            "-15 °C",
        ),
        ("The Orla can operate at -20 °C.", "The Tarn A8 can operate at -20 °C.", "-15 °C"),
        (
            "Both the Orla and the Tarn are within your €9,000 budget.",
            "All three come in under €9,000.",
            "€11,400",
        ),
    ],
)
def test_what_is_said_to_meet_the_askers_figure_has_to(true, false, figure):
    assert cite(true).veto is None
    assert figure in cite(false).veto


@pytest.mark.parametrize(
    "claim",
    [
        "The Tarn does not work at -20 °C.",
        "The Tarn suits winters of -20 °C with a second heater.",
        "The Orla can heat 120 rooms.",
        "The Orla clears the 120 room mark.",
        "That rules the Tarn out for a hotel of 120 rooms.",
        "At €7,900, the Tarn undercuts the Orla's €8,600.",
    ],
)
def test_a_true_conclusion_may_repeat_the_askers_figure_and_set_two_side_by_side(claim):
    assert cite(claim).veto is None


@pytest.mark.parametrize(
    "claim",
    ["The Tarn can heat 120 rooms.", "The Orla works down to -20 °C.", "The Orla costs €9,000."],
)
def test_the_askers_figure_is_still_no_finding(claim):
    assert "It brings in" in cite(claim).veto


def test_a_year_in_a_tables_header_is_that_tables_own():
    pages = {
        "Elm": "Elm made $42 million in 2023.",
        "Oak": "| Item | 2022 | 2023 |\n|---|---|---|\n| Profit | $38 million | $56 million |",
    }

    assert cite("So Oak did better in 2023.", pages, question="Is Elm or Oak better?").veto is None
