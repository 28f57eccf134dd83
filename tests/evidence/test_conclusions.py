"""A conclusion may set figures side by side, the asker's among them, but make up none."""

import pytest

from core.graph.citations import Citer
from core.graph.findings import quote_as_evidence
from core.graph.state import State
from core.records.answer import Sentence
from core.records.evidence import Source

QUESTION = "Which heat pump works at -20 °C, costs under €9,000 and can heat a hotel of 120 rooms?"
PUMPS = {
    "Orla Eco 10": "The Orla Eco 10 costs €8,600. It works down to -25 °C. It weighs 90 kg. "
    "Its SCOP is 4.6, and the warranty lasts 7 years. It heats 150 rooms.",
    "Tarn A8": "Price: €7,900\nOperating range: -15 °C to 35 °C\nWeight: 176 lb\nNoise: 49 dB\n"
    "Warranty: 5 years",
    "Pumps on test": "| Pump | Price | Lowest (°C) | Noise | Warranty |\n|---|---|---|---|---|\n"
    "| Brisk Polar | €11,400 | -28 | 59 dB | 10 years |",
}


def cite(text, pages=PUMPS, citing=None, kind="inference", question=QUESTION):
    """`citing` maps a title to its one cited line. Without it, each page is cited whole."""
    lines = {title: page.rpartition("---|\n")[2] for title, page in pages.items()}
    quotes = {
        title: quote_as_evidence(Source(source_id=title, title=title), pages[title], line, 1)
        for title, line in (lines | (citing or {})).items()
    }
    ids = [quotes[title].id for title in citing or pages]
    citer = Citer(State(question=question, research_data=list(quotes.values())))
    return citer.cite(Sentence(text=text, kind=kind, evidence_ids=ids))


@pytest.mark.parametrize(
    "claim",
    [
        "The Orla can operate at -20 °C.",
        "The Orla and the Brisk Polar both suit winters of -20 °C.",
        "All but the Tarn are suitable for -20 °C.",
        "The Tarn does not work at -20 °C.",
        "At -15 °C, the Tarn falls short of -20 °C.",
        "The Orla can heat 120 rooms.",
        "The Orla clears the 120 room mark.",
        "The Orla can operate at -20 °C, unlike the Tarn.",
        "Each pump that suits -20 °C costs more than the Tarn.",
        "Neither the Tarn nor the Brisk Polar can heat 120 rooms.",
        "At €7,900, the Tarn undercuts the Orla's €8,600.",
        "The Orla is dearer than the Tarn and weighs 90 kg.",
        "Compared with the Tarn, the Orla costs more, at €8,600.",
    ],
)
def test_a_true_conclusion_is_not_vetoed(claim):
    assert cite(claim).veto is None


@pytest.mark.parametrize("kind", ["inference", "fact"])
@pytest.mark.parametrize(
    "claim",
    [
        "The Tarn can heat 120 rooms.",
        "The Orla can heat a maximum of 120 rooms.",
        "The Orla works down to -20 °C.",
        "The Orla has a minimum operating temperature of -20 °C.",
        "The Tarn can operate at -20 °C.",
        "The Tarn keeps your home warm at -20 °C.",
        "The Tarn reaches the -20 °C mark.",
        "The Tarn meets your -20 °C requirement.",
        "The Tarn not only works at -20 °C but also costs €7,900.",
        "The Tarn does not lose capacity at -20 °C.",
        "The Orla does not work below -20 °C.",
        "The Orla is rated for -20 °C.",
        "The Orla can operate at -20 °C, as can the Tarn.",
        "The Orla costs €9,000.",
        "The Brisk Polar can be bought for €9,000.",
        "The Orla retails for a list price of €9,000.",
        "The Orla is an outdoor unit that costs €7,900.",
        "The Orla tops the list at €7,900.",
        "The Tarn costs €7,900 and weighs 90 kg.",
        "The Tarn is cheaper than the Orla and weighs 90 kg.",
        "The Orla can heat 120 rooms at most.",
    ],
)
def test_neither_the_askers_figure_nor_a_rivals_passes_for_a_things_own(claim, kind):
    assert cite(claim, kind=kind).veto


def test_all_of_them_suit_a_frost_only_if_each_ones_quotes_go_as_low():
    claim = "Both pumps are suitable for a house where winters reach -20 °C."
    orla = {"Orla Eco 10": "It works down to -25 °C."}

    def veto(tarn):
        return cite(claim, {**orla, "Tarn A8": tarn}).veto

    assert veto("It works down to -28 °C.") is None
    assert veto("Range: -28 to 35 °C") is None
    assert veto("It stops at -15 °C.") == "It brings in “-20 °C”, which the cited facts do not."
    assert veto("It costs €7,900.")


def test_a_fact_that_is_held_to_the_askers_figure_is_marked_as_a_conclusion():
    true = cite("The Orla works down to -25 °C, which passes the -20 °C threshold.", kind="fact")
    false = cite("The Orla works down to -35 °C, which passes the -20 °C threshold.", kind="fact")

    assert (true.veto, true.sentence.kind) == (None, "inference")
    assert "-35 °C" in false.veto


def test_a_comparison_that_cites_one_side_is_given_the_other():
    pages = {"Orla": "It costs €8,600, with a 2-year warranty.", "Tarn": "It costs €7,900."}
    tarn = {"Tarn": pages["Tarn"]}
    cited = cite("The Tarn is cheaper than the Orla.", pages, tarn)

    assert (cited.veto, [item.title for item in cited.evidence]) == (None, ["Tarn", "Orla"])
    assert cite("The Tarn is cheaper than the Orla and has a 2-year warranty.", pages, tarn).veto
    assert cite("At €7,900, the Orla is cheaper than the Tarn.", pages, tarn).veto
    assert cite("The Tarn is cheaper than the Brisk.", pages, tarn).veto


def test_one_things_reach_does_not_vouch_for_another():
    orla = {"Orla Eco 10": "It works down to -25 °C."}
    question = "Does the Orla or the Tarn work at -20 °C?"

    assert cite("The Orla can work at -20 °C.", citing=orla, question=question).veto is None
    assert cite("The Tarn can work at -20 °C.", citing=orla, question=question).veto


def test_a_year_in_a_tables_header_is_that_tables_own():
    pages = {
        "Elm": "Elm made $42 million in 2023.",
        "Oak": "| Item | 2022 | 2023 |\n|---|---|---|\n| Profit | $38 million | $56 million |",
    }

    assert cite("So Oak did better in 2023.", pages, question="Is Elm or Oak better?").veto is None


@pytest.mark.parametrize(
    ("claim", "is_vetoed"),
    [
        ("The Orla is the cheapest option at €7,900.", True),
        ("The Orla's €7,900 price makes it the best choice.", True),
        ("Unlike the Tarn, the Orla costs only €7,900.", True),
        ("The Tarn is the cheapest option at €7,900.", False),
        ("At €7,900, it leaves the Orla far behind.", False),
        ("At €7,900, the Tarn is a fair price for Leeds.", False),
    ],
)
def test_a_thing_that_the_question_names_gets_no_figure_from_anothers_page(claim, is_vetoed):
    question = "Is the Orla or the Tarn better in Leeds?"
    cited = cite(claim, citing={"Tarn A8": "Price: €7,900"}, question=question)

    assert bool(cited.veto) == is_vetoed


@pytest.mark.parametrize(
    ("line", "true", "swapped"),
    [
        (
            "La {} cuesta {} €.",
            "La Tarn es más barata que la Orla: 7.900 € frente a 8.600 €.",
            "La Tarn cuesta 8.600 € y es más barata que la Orla.",
        ),
        (
            "La {} coûte {} €.",
            "La Tarn est moins chère que la Orla (7.900 € contre 8.600 €).",
            "La Tarn coûte 8.600 €, et elle est moins chère que la Orla.",
        ),
        (
            "Die {} kostet {} €.",
            "Die Tarn ist günstiger als die Orla: 7.900 € statt 8.600 €.",
            "Die Tarn kostet 8.600 € und ist günstiger als die Orla.",
        ),
    ],
    ids=["Spanish", "French", "German"],
)
def test_a_comparison_in_another_language_may_give_both_figures(line, true, swapped):
    pages = {name: line.format(name, sum_) for name, sum_ in (("Tarn", "7.900"), ("Orla", "8.600"))}

    assert cite(true, pages, question="").veto is None
    assert cite(swapped, pages, question="").veto


@pytest.mark.parametrize(
    "claim",
    [
        "La más barata del mercado es la Orla, que cuesta 7.900 €.",
        "La mejor opción que hay es la Orla, por 7.900 €.",
        "Par contre, la Orla coûte 7.900 €.",
        "Die Orla gilt daher als beste Wahl und kostet 7.900 €.",
    ],
)
def test_a_foreign_word_that_compares_nothing_excuses_no_swapped_figure(claim):
    pages = {"Tarn": "La Tarn cuesta 7.900 €.", "Orla": "La Orla cuesta 8.600 €."}

    assert cite(claim, pages, question="").veto
