"""Yes and no each need a quote, whatever a small model says."""

import pytest

from core.models.stepwise.choosing import choose
from core.models.stepwise.matching import match_sentences
from core.models.stepwise.pairs import find_options
from tests.agent.test_misreadings import page
from tests.agent.test_small_steps import SmallOllama

MILLS = {
    "Elm Mill": "Elm Mill is a windmill in Lyon, France. It is open on Sundays.",
    "Oak Mill": "Oak Mill is a watermill in Turin, Italy. It was built in 1790 of local stone.",
}


@pytest.mark.parametrize("reply", ["yes", "no"])
@pytest.mark.parametrize(
    "question",
    [
        "Are Elm Mill and Oak Mill both open on Sundays?",
        "Do Elm Mill and Oak Mill both have a cafe?",
        "Is Oak Mill open on Sundays?",
        "Is Oak Mill in Lyon?",
        "Is the miller of Oak Mill a Quaker?",
    ],
)
def test_what_a_page_leaves_out_is_not_found(research, question, reply):
    replies = {"small_check": {"answer": reply}, "small_read": {"answer": reply}}
    trial = research(question, pages=MILLS, server=SmallOllama, **replies)

    assert (trial["status"], trial["short_answer"]) == ("insufficient_evidence", None)


@pytest.mark.parametrize(
    ("question", "quote"),
    [
        ("Are Elm Mill and Oak Mill both windmills?", "Oak Mill is a watermill in Turin, Italy."),
        ("Are Elm Mill and Oak Mill both in Lyon?", "Oak Mill is a watermill in Turin, Italy."),
        ("Was Oak Mill built after 1800?", "It was built in 1790 of local stone."),
    ],
)
def test_a_no_quotes_what_the_page_says_instead(research, question, quote):
    trial = research(question, pages=MILLS, server=SmallOllama, small_check={"answer": "no"})

    assert trial["short_answer"] == "no"
    assert quote in [item["quote"] for item in trial["supporting_evidence"]]


@pytest.mark.parametrize(("reply", "expected"), [("yes", "yes"), ("no", None)])
def test_the_model_may_bear_out_other_words_but_not_deny_them(research, reply, expected):
    question = "Is Oak Mill made of stone?"
    trial = research(question, pages=MILLS, server=SmallOllama, small_check={"answer": reply})

    assert trial["short_answer"] == expected


def by_code(question, **pages):
    passages = [page(title, text) for title, text in pages.items()]
    found = choose(question, match_sentences(question, passages), None)
    return found and found[0]


@pytest.mark.parametrize(
    ("question", "text", "expected"),
    [
        ("Was Elm born in 1901?", "Elm (1901–1980) was a poet.", "yes"),
        ("Was Elm born in 1980?", "Elm (1901–1980) was a poet.", "no"),
        ("Did Elm die in the 19th century?", "Elm (1843–1935) was a poet.", "no"),
        ("Was Elm born on 3 May 1901?", "Elm (1901–1980) was a poet.", None),
        ("Was Elm built in 1902?", "Elm is a dam. It was built between 1901 and 1904.", None),
        ("Was Elm open in 1990?", "Elm is a museum. It opened in 1950.", None),
        ("Was Elm released in 2005?", "Elm was released in 2004, and on disc in 2005.", None),
        ("Did Ada Rook direct Elm?", "Elm is a film directed by Ada Rook.", "yes"),
        ("Did Tom Quill direct Elm?", "Elm is a film directed by Ada Rook.", "no"),
        ("Did Tom Quill found Elm?", "Elm is a firm founded by Ada Rook and friends.", None),
        ("Was Elm founded by Ada Rook?", "Elm is a firm founded by Ada Rook's son.", None),
        ("Is Elm owned by Oak Group?", "Elm was owned by Oak Group until 2010.", None),
        ("Is Elm in Texas?", "Elm is a town in Ohio, United States.", "no"),
        ("Is Elm in the US?", "Elm is a town in Ohio, United States.", "yes"),
        ("Is Elm in Virginia?", "Elm is a town in West Virginia, United States.", None),
        ("Is Elm in Europe?", "Elm is a town in Bavaria, Germany.", None),
        ("Is Elm in Austria?", "Elm is a river in Germany. It flows through Vienna.", None),
        ("Is Elm German?", "Elm is a French painter.", "no"),
        ("Is Elm Jewish?", "Elm is a French painter.", None),
        ("Is Elm an Italian restaurant?", "Elm is an American restaurant.", None),
        ("Is Elm from Italy?", "Elm is an American painter. She was born in Rome.", None),
        ("Does Elm offer refunds?", "Elm is a shop. It does not offer refunds.", "no"),
        ("Does Elm offer refunds?", "Elm does not offer refunds after 30 days.", None),
        ("Is Elm open on Sundays?", "Elm is a park. The cafe is not open on Sundays.", None),
        ("Does Elm cost $20?", "Elm is a plan. It costs $30.", "no"),
        ("Does Elm cost $20?", "Elm is a plan. Extra storage costs $5.", None),
        ("Does Elm cost $300?", "Elm costs $30 a month. Paid yearly, it is $300.", None),
        ("Does Elm have 2 admins?", "Elm has a maximum of 5 admins.", None),
    ],
)
def test_code_answers_only_where_the_page_leaves_no_other_reading(question, text, expected):
    assert by_code(question, Elm=text) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Were Elm and Oak both born in 1950?", "no"),
        ("Was either of Elm and Oak born in 1950?", "yes"),
        ("Was either of Elm and Oak born in 1970?", "no"),
        ("Was either Elm or Oak born in 1960?", "yes"),
        ("Was either Elm or Oak born in 1970?", "no"),
        ("Was either Elm or Oak ever divorced?", None),
        ("Was either Elm or Oak Welsh?", "yes"),
    ],
)
def test_one_side_can_settle_it(question, expected):
    pages = {"Elm": "Elm (born 1950) is a Welsh poet.", "Oak": "Oak (born 1960) is a poet."}

    assert by_code(question, **pages) == expected


@pytest.mark.parametrize(("director", "expected"), [("Ada Rook", "yes"), ("Tom Quill", "no")])
def test_whether_one_person_made_both(director, expected):
    pages = {
        "Elm": "Elm is a film directed by Ada Rook.",
        "Oak": f"Oak is a film directed by {director}.",
    }

    assert by_code("Did Ada Rook direct both Elm and Oak?", **pages) == expected


def test_a_people_that_a_page_mentions_does_not_place_its_subject(research):
    pages = {
        "Elm Hall": "Elm Hall is a castle in Italy.",
        "Oak Market": "Oak Market is a bazaar. It burned down during the Italian occupation.",
    }
    question = "Are Elm Hall and Oak Market both in Italy?"
    trial = research(question, pages=pages, server=SmallOllama, small_check={"answer": "yes"})

    assert (trial["status"], trial["short_answer"]) == ("insufficient_evidence", None)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Does Elm have a bigger population than Oak?", "no"),
        ("Does Elm have fewer residents than Oak?", "yes"),
        ("Does Elm have an older mayor than Oak?", None),
    ],
)
def test_whether_one_has_more_is_computed(research, question, expected):
    pages = {
        "Elm": "Elm is a village that was founded in 1700. Its population was 118.",
        "Oak": "Oak is a town that was founded in 1800. The population was 871.",
    }

    trial = research(question, pages=pages, options={"model": "builtin"})

    assert trial["short_answer"] == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Was Elm followed by a song?", None),
        ("Was Elm the first single from Low Tide?", None),
        ("Was Elm praised by critics?", "yes"),
    ],
)
def test_a_deed_or_rank_that_the_page_never_names_is_not_confirmed(research, question, expected):
    pages = {"Elm": "Elm is a song from the album Low Tide. Reviewers praised it."}
    trial = research(question, pages=pages, server=SmallOllama, small_check={"answer": "yes"})

    assert trial["short_answer"] == expected


@pytest.mark.parametrize(("band", "expected"), [("Low Tide", "yes"), ("High Water", "no")])
def test_two_bands_that_are_described_alike_are_told_apart_by_name(research, band, expected):
    pages = {
        "Elm": "Elm is a song by Irish rock band Low Tide.",
        "Oak": f"Oak is a song by Irish rock band {band}.",
    }
    reply = {"answer": "Irish rock band"}
    question = "Are Elm and Oak by the same band?"
    trial = research(question, pages=pages, server=SmallOllama, small_read=reply)

    assert trial["short_answer"] == expected


def test_an_or_in_a_title_offers_no_choice(research):
    pages = {"Elm": "Elm is a sitcom.", "Now or Never": "Now or Never is a sitcom."}
    question = "Did Elm cost more to make than Now or Never?"
    trial = research(question, pages=pages, server=SmallOllama, small_read={"answer": "Never"})

    assert (trial["status"], trial["short_answer"]) == ("insufficient_evidence", None)
    assert find_options(question) is None


@pytest.mark.parametrize(("band", "expected"), [("High Water", None), ("Slack Tide", "no")])
def test_a_namesake_that_would_make_it_yes_leaves_it_open(research, band, expected):
    pages = {
        "Elm (1990 song)": "Elm is a song by Irish rock band Low Tide.",
        "Elm (2005 song)": f"Elm is a song that the band {band} recorded in 2005.",
        "Oak": "Oak is a song by Irish rock band High Water.",
    }
    reply = {"answer": "Irish rock band"}
    question = "Are Elm and Oak by the same band?"
    trial = research(question, pages=pages, server=SmallOllama, small_read=reply)

    assert trial["short_answer"] == expected


def test_the_summary_of_a_no_holds_the_quote_that_decides_it(research):
    question = "Are Elm Mill and Oak Mill both in France?"
    trial = research(question, pages=MILLS, options={"model": "builtin"})

    assert trial["short_answer"] == "no"
    assert "Oak Mill is a watermill in Turin, Italy." in trial["answer"].split("##")[1]


@pytest.mark.parametrize("pages", [MILLS, {"Elm Mill": MILLS["Elm Mill"]}], ids=["both", "one"])
def test_a_near_miss_says_what_it_is_about(research, pages):
    trial = research("Is Oak Mill open on Sundays?", pages=pages, server=SmallOllama)

    assert trial["status"] == "insufficient_evidence"
    assert "Elm Mill: It is open on Sundays." in trial["answer"]


@pytest.mark.parametrize(("first", "expected"), [("a NASA pilot", "yes"), ("a pilot", None)])
def test_an_acronym_after_the_second_name_is_a_part_of_what_is_asked(first, expected):
    pages = {"Ada Rook": f"Ada Rook is {first}.", "Tom Quill": "Tom Quill is a NASA pilot."}

    assert by_code("Were both Ada Rook and Tom Quill NASA pilots?", **pages) == expected


def test_an_acronym_that_ends_both_names_is_a_part_of_them():
    pages = {"Elmton FC": "Elmton FC is a rugby club.", "Oakley": "Oakley is a football club."}

    assert by_code("Which is a football club, Elmton FC or Oakley FC?", **pages) != "Elmton FC"
