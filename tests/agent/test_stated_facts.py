"""The facts that code reads off a subject's own page, with no model."""

import pytest

from core.models.stepwise.describing import described
from core.models.stepwise.lookups import look_up
from core.records.evidence import Passage

PAGES = {
    "Ada Rook": "Adaline Mary Rook (3 May 1901, Graz – 9 June 1980) was a Polish-born Chilean "
    "film director. She was the daughter of the painter Emil Rook by his wife Hanna van Dorp. "
    "She married Tom Quill, a printer. Her father died in Linz. She died in Talca, Chile.",
    "Ben Oake": "Ben Oake (born March 2, 1950) is an Irish singer. Born in Sligo, he lives abroad.",
    "Cy Fenn": "Cy Fenn (died 1410) was the son of Lady Joan Fenn and Hugh Fenn, 2nd Earl of Elm.",
    "Low Tide": "Low Tide is a 1949 film written and directed by Ada Rook, starring Ben Oake.",
    "Low Tide (album)": "Low Tide is the second album by the Irish folk singer Ben Oake. "
    "It was not produced by Tom Quill.",
    "Elm Ridge": "Elm Ridge is a hill in Lark County, Oregon, United States. It stands at 912 m.",
    "Dee Holm": "Dee Holm (born 1961) is a retired track cyclist from Denmark.",
    "Rook School": "Rook School is a high school in the city of Oakley, Indiana.",
    "Oak Park": "Oak Park is located in the middle and north of Elm Island.",
    "Talca Prize": "The Talca Prize is an award for printers, located in the city of Talca, Chile.",
}


def passages(pages=PAGES):
    return [Passage(id=key, source_id=key, title=key, text=text) for key, text in pages.items()]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("When was Ada Rook born?", "3 May 1901"),
        ("What is Ada Rook's date of death?", "9 June 1980"),
        ("Where was Adaline Rook born?", "Graz"),
        ("What is the place of death of Ada Rook?", "Talca, Chile"),
        ("What nationality is Ada Rook?", "Chilean"),
        ("Who is Ada Rook's father?", "Emil Rook"),
        ("Who was the mother of Ada Rook?", "Hanna van Dorp"),
        ("Who is the husband of Ada Rook?", "Tom Quill"),
        ("In what city was Ben Oake born?", "Sligo"),
        ("When did Cy Fenn die?", "1410"),
        ("Who is the father of Cy Fenn?", "Hugh Fenn, 2nd Earl of Elm"),
        ("Who directed the film Low Tide?", "Ada Rook"),
        ("When was Low Tide released?", "1949"),
        ("Who is the performer of Low Tide (album)?", "Ben Oake"),
        ("Which county is Elm Ridge located in?", "Lark County"),
        ("What is the state where Elm Ridge is located?", "Oregon"),
        ("Which country is Elm Ridge in?", "United States"),
        ("What nationality is Dee Holm?", "Denmark"),
        ("Which state is Rook School in?", "Indiana"),
        ("Where is Oak Park located?", "in the middle and north of Elm Island"),
        ("How high is Elm Ridge?", "912 m"),
        ("Where is the Talca Prize based?", "in the city of Talca, Chile"),
    ],
)
def test_a_stated_fact_is_read_with_the_sentence_that_states_it(question, answer):
    found, [match] = look_up(question, passages())

    assert found == answer
    assert answer in match.sentence
    assert match.sentence in match.passage.text


@pytest.mark.parametrize(
    "question",
    [
        "When did Ben Oake die?",
        "When was Cy Fenn born?",
        "When was Tom Quill born?",
        "When was Emil Rook born?",
        "Who produced Low Tide (album)?",
        "Who did not direct Low Tide?",
        "How many directors has Low Tide?",
        "Was Low Tide directed?",
        "What has Low Tide directed?",
        "What was directed by Low Tide?",
        "When was Ada Rook's sister born?",
    ],
)
def test_what_a_page_does_not_state_is_not_read_into_it(question):
    assert look_up(question, passages()) is None


LINES = {
    "Elm Line": "The Elm Line is a tram route that runs from the docks to Harrow Vale.",
    "Harrow Vale": "Harrow Vale is a northern suburb of Leeds.",
    "Kiln End": "Kiln End is a northern suburb of Leeds.",
}


def test_a_described_thing_must_be_tied_to_the_rest_of_the_question():
    question = "Which northern suburb of Leeds does the Elm Line run to?"
    unlinked = {title: LINES[title] for title in ("Elm Line", "Kiln End")}

    assert described(question, passages(LINES), [])[0] == "Harrow Vale"
    assert described(question, passages(unlinked), []) is None


def test_a_description_that_fits_two_things_picks_neither():
    both = LINES | {"Elm Line": "The Elm Line runs to Kiln End and Harrow Vale."}

    assert described("Which suburb of Leeds does the Elm Line run to?", passages(both), []) is None
