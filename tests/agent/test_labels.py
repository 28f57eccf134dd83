"""What becomes of headings, of a table's labels, and of names that look like a prompt's labels."""

import pytest

from tests.agent.test_natural_prose import ONE_ROUND, citing, read_everything
from tests.agent.test_rivals import kept, table
from tests.scripted import draft_of, plan_of

BOTH = "Compare Hartwell and BoxBarn on deposit."
HARTWELLS, BOXBARNS = "What deposit does Hartwell take?", "What deposit does BoxBarn take?"
STORES = {
    "Hartwell": "Hartwell is a store. The deposit is £50.",
    "BoxBarn": "BoxBarn is a store. The deposit is £20.",
}
PETROL = "What does petrol cost at Moss Garage?"
FORECOURTS = {
    "prose": "E10 petrol costs £1.39 a litre. E5 petrol costs £1.52 a litre.",
    "headings": "## E10\n\nPetrol costs £1.39 a litre.\n\n## E5\n\nPetrol costs £1.52 a litre.",
    "columns": "| Fuel | E10 | E5 |\n|-|-|-|\n| Petrol | £1.39 | £1.52 |",
}


@pytest.fixture
def ask(research):
    def run(question, pages, write, read=read_everything, **script):
        return research(
            question,
            pages=pages,
            options=ONE_ROUND,
            read=read,
            write=lambda call: write(citing(call)),
            **script,
        )

    return run


@pytest.mark.parametrize(
    ("question", "steps", "answered", "shown"),
    [
        (BOTH, [HARTWELLS, BOXBARNS], True, BOXBARNS),
        (BOTH, [HARTWELLS], True, BOTH),
        (BOXBARNS, [HARTWELLS], False, BOXBARNS),
        (HARTWELLS, [HARTWELLS], False, "Detailed Findings"),
        ("Is the BoxBarn deposit £50?", [HARTWELLS], False, "Detailed Findings"),
    ],
    ids=[
        "its own sub-question",
        "another's",
        "the question",
        "a question on another",
        "one that fails",
    ],
)
def test_a_failed_headings_stand_in_has_words_and_is_not_on_another_thing(
    ask, question, steps, answered, shown
):
    def write(say):
        sections = {
            "Hartwell": say("Hartwell asks £50 as a deposit.", "£50"),
            "BoxBarn from £15": say("The deposit is £20.", "£20"),
        }
        written = [{"heading": name, "paragraphs": [[one]]} for name, one in sections.items()]
        return draft_of(say("Hartwell takes a deposit of £50.", "£50"), sections=written)

    def read(call):
        return read_everything(call) | {"answered": answered}

    trial = ask(question, STORES, write, read, plan=plan_of(*steps))

    assert f"### {shown}\n\nThe deposit is £20." in trial["answer"]


@pytest.mark.parametrize("layout", FORECOURTS)
def test_a_pages_own_name_in_brackets_stays_wherever_the_page_has_it(ask, layout):
    text = "Petrol (E10) is £1.39."

    def write(say):
        prices = table(["Fuel", "Price"], "Petrol (E5)", say("£1.52", "£1.52"), "Premium (E5)")
        return draft_of(say(text, "£1.39"), sections=[prices])

    answer = ask(PETROL, {"Moss Garage": FORECOURTS[layout]}, write)["answer"]

    assert text in answer
    assert "### Premium (E5)" in answer
    assert "| Petrol (E5) | £1.52" in answer


def test_a_pointer_to_a_label_goes_though_the_page_has_such_a_name(ask):
    pages = {"Moss Gym": "Moss Gym in London E1 costs £39 a month."}

    def write(say):
        return draft_of(say("Moss Gym is £39 a month (see E1).", "£39"))

    assert kept(ask("What does Moss Gym cost?", pages, write)) == ["Moss Gym is £39 a month."]
