"""What stays after a removal still reads as prose, and is listed as the answer shows it."""

import re

import pytest

from tests.agent.test_natural_prose import citing, read_everything
from tests.scripted import draft_of

PAGES = {
    "Alder Mill": "Alder Mill opened in 1841. It grinds rye. Alder Mill has a café. "
    "Ruth Penn became the miller in 1990, after Joel Marsh. Each sack holds 25 kg. "
    "Birch Mill is 12 m tall. The iPad guide is free."
}
OPENED = ("Alder Mill dates from 1841.", "1841")
FALSE = ("Alder Mill dates from 1777.", "1841")


@pytest.fixture
def edited(research):
    """A sentence is its text and words of its quote. A text alone is a link."""

    def edit(*paragraphs, summary=(OPENED,)):
        def write(call):
            say = citing(call)

            def written(part):
                return [say(x, kind="connective") if isinstance(x, str) else say(*x) for x in part]

            sections = [{"paragraphs": [written(part) for part in paragraphs]}]
            return draft_of(*written(summary), sections=sections)

        options = {"max_plan_revisions": 0}
        question = "When did Alder Mill open?"
        trial = research(question, pages=PAGES, read=read_everything, write=write, options=options)
        assert all(claim["text"] in trial["answer"] for claim in trial["claims"])
        shown = re.sub(r" \[\d+\]", "", trial["answer"]).split("\n\n## Limitations")[0]
        return shown.split("Findings\n\n" if paragraphs else "Summary\n\n")[-1]

    return edit


@pytest.mark.parametrize(
    ("written", "held", "shown"),
    [
        ("However, a sack weighs 25 kg.", "25", "A sack weighs 25 kg."),
        ("But a sack weighs 25 kg.", "25", "A sack weighs 25 kg."),
        ("Sin embargo, un saco pesa 25 kg.", "25", "Un saco pesa 25 kg."),
        ("In addition, iPad guides are free.", "iPad", "iPad guides are free."),
        ("Birch Mill, by contrast, stands 12 m tall.", "12", "Birch Mill stands 12 m tall."),
        ("Usually, a sack weighs 25 kg.", "25", "Usually, a sack weighs 25 kg."),
        ("It is usual to fill a sack with 25 kg.", "25", "It is usual to fill a sack with 25 kg."),
    ],
)
@pytest.mark.parametrize("is_apart", [False, True])
def test_a_sentence_is_mended_when_the_one_before_it_goes(edited, written, held, shown, is_apart):
    paragraphs = [[FALSE], [(written, held)]] if is_apart else [[FALSE, (written, held)]]

    assert edited(*paragraphs) == shown


def test_nothing_is_reworded_where_nothing_went(edited):
    sentences = [("First, it mills rye.", "rye"), ("However, a sack weighs 25 kg.", "25")]

    assert edited(sentences) == " ".join(text for text, _ in sentences)


@pytest.mark.parametrize(
    "stray",
    [
        ("His successor began in 1990.", "1990"),
        ("He became the miller in 1990.", "1990"),
        ("Otherwise, a sack weighs 25 kg.", "25"),
    ],
)
def test_a_stray_goes_if_its_quote_is_about_someone_else(edited, stray):
    kept = ("Alder Mill mills rye.", "rye")

    assert edited([kept, ("Joel Marsh left in 1955.", "Marsh"), stray]) == kept[0]


@pytest.mark.parametrize("subject", ["Alder Mill", "Alder Mill's wheel"])
def test_a_pronoun_is_never_given_a_name_that_no_checker_saw(edited, subject):
    sentences = [(f"{subject} is from 1777.", "1841"), ("It mills rye.", "rye")]

    assert edited(sentences, [("A sack weighs 25 kg.", "25")]) == "A sack weighs 25 kg."


def test_a_pronoun_stays_where_it_still_means_the_same(edited):
    sentences = [("Alder Mill mills rye.", "rye"), FALSE, ("It offers a café.", "café")]

    assert edited(sentences) == "Alder Mill mills rye. It offers a café."


@pytest.mark.parametrize(("is_apart", "gap"), [(False, " "), (True, "\n\n")])
def test_a_count_and_its_ordinals_go_when_one_of_the_points_does(edited, is_apart, gap):
    first = ["There are three points.", ("First, the mill grinds rye.", "rye")]
    rest = [("Second, it dates from 1777.", "1841"), ("Finally, a sack weighs 25 kg.", "25")]

    shown = edited(first, rest) if is_apart else edited(first + rest)

    assert shown == f"The mill grinds rye.{gap}A sack weighs 25 kg."


@pytest.mark.parametrize(
    ("paragraphs", "shown"),
    [
        ([["It has:", ("9 wheels,", "rye"), ("a café.", "café")]], "It has: a café."),
        ([["It has:"], [("a café", "café")]], "It has:\n\na café"),
        ([[("Since 1777 it has:", "1841"), ("a café.", "café")]], ""),
        ([[("Alder Mill has:", "café"), ("9 wheels.", "rye")]], ""),
    ],
)
def test_a_lead_in_and_its_items_stay_or_go_together(edited, paragraphs, shown):
    last = ("A sack weighs 25 kg.", "25")

    assert edited(*paragraphs, [last]) == f"{shown}\n\n{last[0]}".strip()


@pytest.mark.parametrize(
    ("aside", "after"),
    [
        (("Each one holds 25 kg.", "25"), ""),
        (("However, a sack weighs 25 kg.", "25"), " A sack weighs 25 kg."),
    ],
)
def test_the_quote_stands_in_for_a_lost_answer_when_only_an_aside_is_left(edited, aside, after):
    assert edited(summary=[FALSE, aside]) == f"Alder Mill opened in 1841.{after}"
