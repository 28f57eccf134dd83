"""A quoted list item is read under the words that introduce its list."""

import pytest

from core.evidence.cutting import PASSAGE_CHARACTERS
from core.evidence.lists import as_one_sentence, lead_ins
from core.evidence.passages import split_into_passages
from core.evidence.text import sentences
from core.records.evidence import Evidence, Hit
from core.runs.export.report import source_blocks
from research_agent import cli
from tests.scripted import draft_of, fact

ONE_ROUND = {"max_plan_revisions": 0}
WARRANTY = """The warranty lasts a year.

## Since 2021 the warranty does not cover:

- water damage to the screen
- lost chargers

## Ask the shop about:

- cracked cases"""


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        ("Be careful. Never feed it:\n- nuts\n- figs", ["Never feed it:"]),
        ("**Never feed it**\n\n1. nuts\n\n2. figs", ["Never feed it"]),
        ("Never feed\nRex these:\n- nuts or\nseeds\n- figs", ["Never feed Rex these:"]),
        ("Feed it:\n- hay\nNever feed it\n- figs", ["Never feed it"]),
        ("Never feed it:\n\nnuts\n\nfigs", ["Never feed it:"]),
        ("Diet:\n- Good:\n  - hay\n- Bad:\n  - nuts\n  - figs", ["Diet:", "Bad:"]),
        ("Feed it:\n- figs in syrup\n\nNever feed it:\n- figs", ["Never feed it:"]),
        ("Never feed it:\n- nuts\n\nIt loves figs", []),
        ("It eats well.\n\nfigs", []),
        ("| Food | Days |\n|---|---|\n| hay | 7 |\n\n- figs", []),
        ("- nuts\n- figs", []),
        ("Apologies: L. Weiss.\n\n1. The report was approved.\n2. The sale was deferred.", []),
        ("You may copy it if you wish to.\n\n3. You may sell it.\n4. You may lend it.", []),
        ("Follow these steps.\n\n1. Open the lid.\n2. Add figs.", ["Follow these steps."]),
    ],
)
def test_the_lead_in_is_that_of_the_items_own_list(passage, expected):
    quote = passage.splitlines()[-1].strip()
    item = Evidence(id="e", source_id="care", claim="", quote=quote, passage=passage)

    assert lead_ins(item) == expected


@pytest.fixture
def warranty(research):
    def ask(*claims):
        quotes = [{"quote": "water damage to the screen"}, {"quote": "cracked cases"}]
        return research(
            "What does the warranty cover?",
            pages={"Warranty": WARRANTY},
            read={"findings": quotes, "answered": True},
            write=lambda call: draft_of(*(fact(one, call.label_of("water")) for one in claims)),
            options=ONE_ROUND,
        )

    return ask


def test_writer_and_checker_see_the_lead_in_and_the_stored_quote_is_still_exact(warranty):
    trial = warranty("Since 2021, water damage to the screen is not covered.")

    shown = "Since 2021 the warranty does not cover:\n- water damage to the screen"
    assert shown in trial.prompts("write")[0]
    assert shown in trial.prompts("check")[0]
    assert "Ask the shop about:\n- cracked cases" in trial.prompts("write")[0]
    assert trial["removed_claims"] == []
    assert [one["quote"] for one in trial["supporting_evidence"]] == [WARRANTY.splitlines()[4]]


def test_a_lead_ins_denial_holds_for_its_items_though_the_checker_vouches(warranty):
    false = "The warranty covers water damage to the screen."
    trial = warranty("The warranty does not cover water damage to the screen.", false)

    assert [one["text"] for one in trial["removed_claims"]] == [false]


def test_an_item_that_is_quoted_as_the_answer_keeps_its_lead_in(warranty):
    trial = warranty("The warranty covers 9 things.")

    assert "does not cover: water damage to the screen [1]" in trial["answer"]


def test_an_export_shows_the_quote_after_its_lead_in():
    item = Evidence(id="e", source_id="shop", claim="", quote="- cracked cases", passage=WARRANTY)

    assert "Ask the shop about: - cracked cases" in str(list(source_blocks([item])))


def test_the_command_shows_the_quote_after_its_lead_in(tmp_path, capsys):
    (page := tmp_path / "warranty.md").write_text(WARRANTY, encoding="utf-8")
    using = ["--model", "builtin", "--search", "documents", "--docs", str(page)]
    cli.main(["ask", "What about lost chargers?", *using])

    assert '"Since 2021 the warranty does not cover: - lost chargers"' in capsys.readouterr().out


def lead_ins_once_cut(text, words):
    passages = split_into_passages(Hit(source_id="leaflet", text=text))
    assert len(passages) > 2 and all(len(one.text) <= PASSAGE_CHARACTERS for one in passages)
    return [
        lead_ins(Evidence(id="e", source_id="leaflet", claim="", quote=quote, passage=one.text))
        for one in passages
        for quote in sentences(one.text)
        if words in quote
    ]


@pytest.mark.parametrize(
    "item",
    [
        "- have illness {}\n",
        "- have illness {}\r\n",
        "1. Have illness {}.\n\n",
        "- Feel faint at any time of the day or night. Doctors call that illness {}.\n",
        "have illness {}\n\n",
    ],
)
def test_every_piece_of_a_long_list_has_its_lead_in(item):
    items = "".join(item.format(number) for number in range(200))
    text = f"Read this first. Do not take it if you:\n\n{items}"

    assert lead_ins_once_cut(text, "illness") == [["Do not take it if you:"]] * 200


def test_a_piece_of_a_nested_list_has_the_item_that_it_is_under():
    good, bad = ("".join(f"  - {food} {n}\n" for n in range(150)) for food in ("hay", "figs"))
    text = f"## Diet\n- Good:\n{good}- Bad:\n{bad}"

    assert lead_ins_once_cut(text, "figs") == [["Diet", "Bad:"]] * 150


def test_the_text_after_a_list_gets_no_lead_in():
    text = "Never feed it:\n- nuts\n\n" + "It sleeps all day. " * 200

    passages = split_into_passages(Hit(source_id="care", text=text))

    assert sum("Never" in one.text for one in passages) == 1


def test_a_quote_is_shown_after_its_heading_without_the_marks():
    quote = "## Refunds\nThey go to the original card."
    item = Evidence(id="e", source_id="shop", claim="", quote=quote, passage=quote)

    assert as_one_sentence(item) == "Refunds: They go to the original card."
