"""What a small model copies out of a sentence is steered, and put back in the source's words."""

import pytest

from core.evidence.text import sentences
from core.models.stepwise.asking import _choices
from core.models.stepwise.candidates import led_up_to
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.matching import sure_match
from core.models.stepwise.places import is_place
from core.records.roles import ReadRequest
from tests.agent.test_misreadings import answer, page
from tests.agent.test_small_steps import SmallOllama, quote_only

POET = "Ada Rook (born 1970) is a Welsh poet. She was appointed by the Tarn Council in 2011."


@pytest.mark.parametrize(
    ("question", "text", "copied", "expected"),
    [
        ("How long is the Elm Canal?", "It is 32 km (20 mi) long.", "20 miles", "20 mi"),
        ("How long is the Elm Canal?", "It is 32 km (20 mi) long.", "32 miles", None),
        (
            "How many square miles does the Elm Canal drain?",
            "It drains 620 square miles.",
            "620",
            "620 square miles",
        ),
        (
            "When was the Elm Canal built?",
            "It was built between 1831 and 1834.",
            "1834",
            "between 1831 and 1834",
        ),
        (
            "Who built the Elm Canal?",
            "It was built by the Tarn Society for Navigation.",
            "Tarn Society",
            "Tarn Society for Navigation",
        ),
        (
            "What is the total population of the Elm Canal?",
            "Its total population lives near Leeds.",
            "Leeds",
            None,
        ),
        (
            "Which country paid for the Elm Canal?",
            "It was paid for by the Government of Kenya.",
            "Kenya",
            "Kenya",
        ),
    ],
)
def test_the_answer_is_in_the_words_of_its_quote(research, question, text, copied, expected):
    pages = {"Elm Canal": f"The Elm Canal is a waterway. {text}"}

    trial = research(question, pages=pages, server=SmallOllama, small_read={"answer": copied})

    assert trial["short_answer"] == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Blue Elm is a game developed by which company?", ["Tarn North"]),
        ("Blue Elm is a game published by whom?", ["Tarn Games"]),
        ("Blue Elm was sold by whom?", []),
    ],
)
def test_the_words_before_the_asking_word_point_at_a_name(question, expected):
    sentence = "Blue Elm was developed mainly by Tarn North and published by Tarn Games."

    assert led_up_to(question, ["Tarn North", "Tarn Games"], sentence) == expected


def test_who_someone_is_is_not_answered_with_another_name_on_their_page(research):
    trial = research(
        "Who is Ada Rook?",
        pages={"Ada Rook": POET},
        server=SmallOllama,
        small_read={"answer": "Tarn Council"},
    )

    assert trial["short_answer"] is None
    assert "is a Welsh poet" in trial["answer"]
    assert answer_type("Who is Ada Rook's Editor?") == "name"


def test_a_county_is_no_city_whatever_follows_its_name():
    sentence = "Tarn lies in Elm County of the U.S. state of Ohio."

    assert not is_place("Elm County of the U.S.", sentence, "city")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Elric (died after 1685) was King of Tarn.", "after 1685"),
        ("Elric the Younger (died 1685) was King of Tarn.", None),
    ],
)
def test_a_ruler_is_found_without_the_realm_and_a_date_keeps_its_bound(text, expected):
    assert answer("When did King Elric die?", "Elric of Tarn", text) == expected


def test_a_bound_is_not_compared_as_if_it_were_the_date():
    pages = {
        "Ada Rook": "Ada Rook (died after 1685) was a poet.",
        "Ben Oake": "Ben Oake (died 1690) was a poet.",
    }

    assert quote_only("Who died first, Ada Rook or Ben Oake?", pages)["short_answer"] is None


def test_what_came_to_market_first_is_told_by_when_each_came_out():
    pages = {
        "Elm Run": "Elm Run is a board game issued by Tarn Toys in 1966.",
        "Oak Hunt": "Oak Hunt is a board game first published in 1980.",
    }

    run = quote_only("Which came to market first, Elm Run or Oak Hunt?", pages)

    assert run["short_answer"] == "Elm Run"


@pytest.mark.parametrize(
    ("question", "first"),
    [
        ('How many awards did the "Blue Elm" singer win?', 'Who is the singer of "Blue Elm"?'),
        (
            "What is the highest point of the state governing Elm House?",
            "What is the state governing Elm House?",
        ),
        (
            "When was the fair held in the city where Elm FM is licensed to broadcast?",
            "What is the city where Elm FM is licensed to broadcast?",
        ),
    ],
)
def test_what_is_only_described_is_asked_first(question, first):
    run = quote_only(question, {"Ada Rook": POET}, max_plan_revisions=0)

    assert run["plan"]["sub_questions"][0] == first
    assert answer_type(first) == "name"


@pytest.mark.parametrize(
    ("more", "copied", "expected"),
    [("", "Ben Oake", None), (" She married Tom Quill, a member's son.", "Tom Quill", "Tom Quill")],
)
def test_a_spouse_is_read_only_where_a_couple_is_told_of(research, more, copied, expected):
    text = f"Ada Rook founded the band Blue Elm with its other member, Ben Oake.{more}"

    trial = research(
        "Who was married to a founding member of Blue Elm?",
        pages={"Ada Rook": text},
        server=SmallOllama,
        small_read={"answer": copied},
        small_cross={"answer": copied},
    )

    assert trial["short_answer"] == expected


@pytest.mark.parametrize(("kind", "expected"), [("border war", "May 1722"), ("poet", None)])
def test_a_war_ends_on_the_second_date_after_its_name(kind, expected):
    text = f"Tarn Strife (June 1717 – May 1722) was a {kind}."

    assert answer("When did Tarn Strife end?", "Tarn Strife", text) == expected


def test_a_person_is_not_the_organisation_that_is_asked_for(research):
    pages = {
        "Ben Oake": "Ben Oake (born 1970) is a champion, and a pioneer of a sports organisation."
    }

    trial = research(
        "The champion born in 1970 was a pioneer of what sports organisation?",
        pages=pages,
        server=SmallOllama,
        small_read={"answer": "Ben Oake"},
    )

    assert trial["short_answer"] is None


def test_of_two_linked_films_the_one_with_the_named_director_is_meant():
    pages = {
        "Night Ferry": "Night Ferry is a 1922 horror film, directed by Ben Oake.",
        "Day Barge": "Day Barge is a film directed by Ada Rook. It was inspired by Night Ferry.",
    }
    question = "What film directed by Ada Rook was inspired by a film directed by Ben Oake?"

    assert quote_only(question, pages)["short_answer"] == "Day Barge"


@pytest.mark.parametrize(("year", "expected"), [(1833, None), (1840, "Elm Mill")])
def test_a_span_of_years_is_earlier_only_than_what_follows_it(year, expected):
    pages = {
        "Elm Mill": "Elm Mill is a mill that was built between 1831 and 1834.",
        "Oak Mill": f"Oak Mill is a mill that was built in {year}.",
    }

    run = quote_only("Which was built first, Elm Mill or Oak Mill?", pages)

    assert run["short_answer"] == expected


@pytest.mark.parametrize(
    ("question", "text", "copied"),
    [
        ("Who is Head Teacher?", "The Head Teacher is Ada Rook.", "Ada Rook"),
        (
            "Which company makes the Elm kettle?",
            "Tarn Works (1921–2004) is a company that makes the Elm kettle.",
            "Tarn Works",
        ),
        (
            "What is the target population of the Elm study?",
            "The target population of the Elm study is pregnant women.",
            "pregnant women",
        ),
        (
            "When did Tarn Works open?",
            "It was built between 1831 and 1834, when it opened.",
            "1834",
        ),
        (
            "Who hired the Elm hall?",
            "The Elm hall was hired by Oak Council for Christmas.",
            "Oak Council",
        ),
        ("What is the city parking fee?", "The city parking fee is £4.", "£4"),
        ("The Elm plan is meant for whom?", "The Elm plan is meant for parents.", "parents"),
    ],
)
def test_a_right_answer_stands_as_it_was_copied(research, question, text, copied):
    pages = {"Tarn Works": text}

    trial = research(question, pages=pages, server=SmallOllama, small_read={"answer": copied})

    assert trial["short_answer"] == copied


def test_a_lesser_sentence_does_not_narrow_the_names_on_offer():
    question = "The Elm project is funded by whom?"
    funders = page("Elm project", "Its funder is Tarn Trust. Its van was funded by Oak Bank.")
    request = ReadRequest(question=question, sub_question=question, passages=[funders])
    shown = [sure_match(funders, one) for one in sentences(funders.text)]

    assert "Tarn Trust" in _choices(request, shown)


@pytest.mark.parametrize(
    "text",
    [
        "Elm Run is a toy. A recall was issued in 2016.",
        "Elm Run is a toy introduced in January 2007 and sold from June.",
        "Elm Run is a film based on a novel published in 1961.",
    ],
)
def test_not_all_that_is_issued_or_published_is_a_release(text):
    assert answer("When was Elm Run released?", "Elm Run", text) is None


def test_a_place_is_not_the_saint_it_is_named_for():
    text = "Elric (died 1685) was a monk. His abbey was built in 1660."

    assert answer("When was Saint Elric built?", "Elric of Tarn", text) is None


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Which is the hotel with more rooms, Elm Inn or Oak Inn?", "Oak Inn"),
        ("Which hotel with more rooms opened first, Elm Inn or Oak Inn?", "Elm Inn"),
    ],
)
def test_a_count_is_compared_only_where_it_is_what_is_asked(question, expected):
    pages = {
        "Elm Inn": "Elm Inn has 20 rooms. It opened in 1900.",
        "Oak Inn": "Oak Inn has 50 rooms. It opened in 1950.",
    }

    assert quote_only(question, pages)["short_answer"] == expected


def test_a_city_may_be_a_country_too():
    assert is_place("Singapore", "It premiered in Singapore.", "city")
