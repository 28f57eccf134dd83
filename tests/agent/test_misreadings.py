"""Pages and questions that look like what a rule reads, but mean something else."""

import re

import pytest

from core.models.stepwise.choosing import choose
from core.models.stepwise.comparing import find_comparison
from core.models.stepwise.describing import described
from core.models.stepwise.lookups import look_up
from core.models.stepwise.matching import match_sentences
from core.models.stepwise.premises import about_subject, naming_links, sharing_premises
from core.models.stepwise.sharing import shared_by_both
from core.models.stepwise.subjects import NAME_WORD
from core.records.evidence import Passage

BORN, DIED = "When was Ada Rook born?", "When did Ada Rook die?"
BIRTHPLACE, NATIONALITY = "Where was Ada Rook born?", "What nationality is Ada Rook?"
FATHER, MOTHER = "Who is the father of Ada Rook?", "Who is the mother of Ada Rook?"


def page(title, text):
    return Passage(id=title, source_id=title, title=title, text=text)


def answer(question, title, text):
    found = look_up(question, [page(title, text)])
    return found and found[0]


@pytest.mark.parametrize(
    ("question", "text", "expected"),
    [
        (BORN, "Her brother, Tom, was born in 1931.", None),
        (BORN, "Her husband Tom Rook was born in 1899. She was born in 1901.", "1901"),
        (BORN, "She was born in Graz and moved to Linz in 1920.", None),
        (BORN, "She was born and raised in Graz in 1901.", "1901"),
        (DIED, "Her parents died in 1950.", None),
        (DIED, "She took over when Tom Quill died in 1950.", None),
        (DIED, "Ada Rook died in 1980.", "1980"),
        (BIRTHPLACE, "Her father was born in Linz.", None),
        (BIRTHPLACE, "She was born in 1901 and studied in Paris.", None),
        (FATHER, "Her husband was the son of Hugh Quill.", None),
        (FATHER, "Tom Quill is the son of Hugh Quill.", None),
        (FATHER, "She married Tom Quill. His father, Hugh Quill, was a printer.", None),
        (FATHER, "Her father was Jewish.", None),
        (FATHER, "Her father was Emil Rook.", "Emil Rook"),
        (FATHER, "She is the daughter of Eva Rook and her husband Emil Rook.", "Emil Rook"),
        (MOTHER, "She is the daughter of Emil Rook and studied with Tom Quill.", None),
        (MOTHER, "She is the daughter of Emil Rook and the sister of Tom Rook.", None),
        (MOTHER, "She is the daughter of Emil Rook, a printer from Linz.", None),
        ("Who is the husband of Ada Rook?", "Her sister Eva married Tom Quill.", None),
        ("Who is Ada Rook the mother of?", "Her mother was Eva Rook.", None),
        ("Whose mother is Ada Rook?", "Her mother was Eva Rook.", None),
    ],
)
def test_only_what_is_said_of_the_subject_is_read(question, text, expected):
    assert answer(question, "Ada Rook", f"Ada Rook is a painter. {text}") == expected


@pytest.mark.parametrize(
    ("question", "text", "expected"),
    [
        ("What state is Elm in?", "Elm is a bank in Chicago. It has branches in Ohio.", None),
        ("What state is Elm in?", "Elm is a firm formed in Ohio and run in Waco, Texas.", "Texas"),
        ("Which city is Elm located in?", "Elm is a hamlet located on the coast road.", None),
        ("What nationality is Elm?", "Elm is a journalist reporting from Ukraine.", None),
    ],
)
def test_a_place_that_is_only_mentioned_is_not_the_subjects_own(question, text, expected):
    assert answer(question, "Elm", text) == expected


@pytest.mark.parametrize(
    ("question", "text", "expected"),
    [
        (BORN, "Ada Rook (reigned 1920–1931) was a queen.", None),
        (BORN, "Ada Rook, daughter of Emil Rook (1850–1920), was a painter.", None),
        (BORN, "Ada Rook (384–322 BC) was a sage.", None),
        (DIED, "Ada Rook (born 1950; married 1975) is a painter.", None),
        (DIED, "Ada Rook (born 1901 or 1902) is a painter.", None),
        (DIED, "Ada Rook (1901–1980, buried 1981) was a painter.", "1980"),
        (NATIONALITY, "Ada Rook is a Roman Catholic nun.", None),
        (NATIONALITY, "Ada Rook is a professor of French literature.", None),
        (NATIONALITY, "Ada Rook is a Japanese-language teacher.", None),
        (NATIONALITY, "Ada Rook is an Olympic Danish swimmer.", "Danish"),
    ],
)
def test_an_opening_may_hold_other_dates_and_adjectives(question, text, expected):
    assert answer(question, "Ada Rook", text) == expected


@pytest.mark.parametrize(
    ("question", "text", "expected"),
    [
        ("Which country is Elm in?", "Elm is a town in Jordan County, Utah.", None),
        ("Which country is Elm in?", "Elm is a town on the Gulf of Mexico.", None),
        ("How tall is Elm?", "Elm is a tower. It stands 40 m from the church.", None),
        ("Where is Elm based?", "Elm is a game based on a novel.", None),
        ("Who directed Elm?", "Elm is a film. Its sequel was directed by Tom Quill.", None),
        ("Who wrote Elm?", "Elm is a film based on the novel by Tom Quill.", None),
        ("Who owns Elm?", "Elm was formerly owned by Oak. It is owned by Ash.", "Ash"),
        ("When was Elm founded?", "Elm is a firm. It was reformed in 1990.", None),
        ("When was Elm founded?", "Elm was founded by Tom Quill and sold in 1990.", None),
        ("When was Elm founded?", "Elm was founded by Tom Quill (1850–1920) in 1881.", "1881"),
    ],
)
def test_a_fact_about_a_thing_is_not_read_from_like_words(question, text, expected):
    assert answer(question, "Elm", text) == expected


@pytest.mark.parametrize(
    ("asked", "title", "is_same"),
    [
        ("John Rook", "Joseph Rook", False),
        ("Joe Rook", "Joseph Rook", True),
        ("Return to Low Tide", "Low Tide", False),
        ("Low Tide (1990 film)", "Low Tide (1949 film)", False),
        ("Salt and Smoke", "Salt", False),
    ],
)
def test_a_like_name_is_another_subject(asked, title, is_same):
    found = answer(f"Who directed {asked}?", title, "It was directed by Tom Quill.")

    assert bool(found) == is_same


def test_a_relatives_birth_is_not_offered_as_the_subjects():
    pages = [page("Ada Rook", "Her first son was born in 1931. She was born in 1901.")]

    usable = about_subject(BORN, match_sentences(BORN, pages))

    assert [match.sentence for match in usable] == ["She was born in 1901."]


def test_a_list_of_hyphenated_names_does_not_hang_a_search():
    assert re.fullmatch(f"(?:{NAME_WORD} )+", "Jean-Luc " * 60 + "x") is None


def two_people(question, ada, tom):
    pages = [page("Ada Rook", f"Ada Rook is {ada}."), page("Tom Quill", f"Tom Quill is {tom}.")]
    return match_sentences(question, pages)


@pytest.mark.parametrize(
    ("question", "ada", "tom", "expected"),
    [
        ("Are Ada Rook and Tom Quill both painters?", "a painter", "a painter", "yes"),
        ("Are Ada Rook and Tom Quill both painters?", "a painter", "not a painter", "no"),
        ("Are Ada Rook and Tom Quill both painters?", "a painter", "the son of a painter", None),
        ("Are Ada Rook and Tom Quill both singers?", "a graphic artist", "a singer", None),
        ("Are Ada Rook and Tom Quill married?", "married to Ben", "married to Eva", None),
        ("Who is a painter, Ada Rook or Tom Quill?", "not a painter", "a printer", None),
        ("Who is not a painter, Ada Rook or Tom Quill?", "a painter", "a printer", None),
    ],
)
def test_code_chooses_only_what_the_sentences_affirm(question, ada, tom, expected):
    found = choose(question, two_people(question, ada, tom), None)

    assert (found and found[0]) == expected


def test_being_former_is_nothing_in_common():
    question = "What do Ada Rook and Tom Quill have in common?"
    matches = two_people(question, "a former nun", "a former boxer")

    assert shared_by_both(question, matches, None) is None


def test_a_denied_description_does_not_pick_what_fits_it():
    pages = [
        page("Oakley", "Oakley is a suburb of Leeds on the Elm Line."),
        page("Elm Line", "The Elm Line is a railway in Leeds."),
    ]

    assert described("Which suburb of Leeds is on the Elm Line?", pages, [])[0] == "Oakley"
    assert described("Which suburb of Leeds is not on the Elm Line?", pages, []) is None


FIRST, LONGER = "Who was born first, Ada or Tom?", "Who lived longer, Ada or Tom?"
SAME = "Are Ada and Tom from the same country?"


@pytest.mark.parametrize(
    ("question", "ada", "tom", "expected"),
    [
        (FIRST, "1901", "3 May 1901", None),
        (FIRST, "1901", "1 January 1902", "Ada"),
        (FIRST, "1920s", "1925", None),
        (FIRST, "384 BC", "322 BC", None),
        (FIRST, "1901-05-03", "9 March 1901", "Tom"),
        (LONGER, "1 December 1900 – 1 January 1950", "1 January 1900 – 1 June 1949", "Tom"),
        (SAME, "American", "United States", "yes"),
        (SAME, "United Kingdom", "England", "yes"),
        (SAME, "French", "France", "yes"),
        (SAME, "Italian", "Italy", None),
        (SAME, "Australian", "Austria", None),
        (SAME, "Sicilian", "Italy", None),
        (SAME, "Chilean", "Denmark", "no"),
        (SAME, "American", "France", "no"),
        (SAME, "North Korea", "South Korea", "no"),
        ("Which is larger, Ada or Tom?", "5 square miles", "8 square kilometres", None),
    ],
)
def test_only_values_that_surely_differ_settle_a_comparison(question, ada, tom, expected):
    settled = find_comparison(question).settle(ada, tom)

    assert (settled and settled[0]) == expected


@pytest.mark.parametrize(("asked", "fits"), [("season 12", True), ("the third season", False)])
def test_a_sentence_on_another_season_is_not_read(asked, fits):
    question = f"Who won {asked} of Elm Idol?"
    matches = match_sentences(question, [page("Elm Idol", "Ada Rook won the twelfth season.")])

    assert bool(sharing_premises(question, matches)) == fits


@pytest.mark.parametrize(("link", "is_named"), [("Elm County", True), ("Ohio County", False)])
def test_a_county_is_not_named_by_its_words_standing_apart(link, is_named):
    pages = [page("Oakley", "Oakley is a city in Elm County, Ohio.")]

    assert bool(naming_links([link], match_sentences("Which city?", pages))) == is_named


SCATTERED = "Tom Quill wrote a book on fishing, and a short history of harbours and their tides."


@pytest.mark.parametrize(
    ("other", "others_title", "is_read"),
    [
        (SCATTERED, "Tom Quill", False),
        ("Tom Quill wrote a preface to the Tides Book.", "Tom Quill", True),
        ("Tom Quill wrote a preface to the Book of the Spring Tides.", "Tom Quill", True),
        (SCATTERED, "Elm Press", True),
    ],
)
def test_a_name_in_scattered_words_gives_way_to_a_page_that_has_it_whole(
    other, others_title, is_read
):
    question = "Who wrote the Book of Tides for Elm Press?"
    whole = page("Ada Rook", "Ada Rook wrote the Book of Tides for Elm Press.")
    matches = match_sentences(question, [whole, page(others_title, f"{other} It is Elm Press's.")])

    titles = {one.passage.title for one in sharing_premises(question, matches) if not one.link}
    assert titles == ({"Ada Rook", others_title} if is_read else {"Ada Rook"})


def test_a_name_in_scattered_words_is_read_where_no_page_has_it_whole():
    question = "Who wrote the Book of Tides?"
    text = "Tom Quill wrote a book, late in his long life, on tides."
    matches = match_sentences(question, [page("Tom Quill", text)])
    read_before = page("Tarn Press", "Tarn Press printed the Book of Tides.")

    assert sharing_premises(question, matches)
    assert not sharing_premises(question, matches, [read_before])


def test_a_person_who_is_named_in_parts_is_no_chance_mention():
    question = "When did Ada Rook marry?"
    text = "The Rook family lived in Kent for many long years. Their daughter Ada married in 1901."
    pages = [page("Kent", text), page("Painters", "Ada Rook was a painter.")]

    read = sharing_premises(question, match_sentences(question, pages))
    assert any("1901" in one.sentence for one in read)
