"""After a re-plan, a small model reads two linked pages with the whole question."""

from functools import partial

import pytest

from tests.agent.test_small_steps import SmallOllama, quote_only
from tests.reading_model import write_reading_model

QUESTION = "At which fair was the 2018 movie starring Ada Rook first shown?"
PAGES = {
    "Ada Rook": "Ada Rook is an actress. She is known for starring in Night Ferry.",
    "Night Ferry": "Night Ferry is a 2018 thriller film. It premiered at Lantern Fest in Leeds.",
    "Day Barge": "Day Barge is a 2018 comedy film. It premiered at Candle Fest in York.",
}
UNKNOWN = {"answer": "unknown"}
STATIONS = {
    "KELM": "KELM is a radio station in Elmwick. It is licensed to Rook Media.",
    "WOAK": "WOAK is a station in Oakley. It is branded as Night Owl. Rook Media owns it.",
    "WASH": "WASH is a station in Ashby. It is branded as Day Lark. Vane Radio owns it.",
}
BRAND = "What is the Oakley station owned by the licensee of KELM branded as?"


@pytest.fixture
def ask(research):
    """The model is no use on a few sentences, and gives this answer once it has two pages."""

    def start(answer, question=QUESTION, pages=PAGES, **options):
        replies = {"small_read": UNKNOWN, "small_cross": {"answer": answer}}
        return research(question, pages=pages, server=SmallOllama, options=options, **replies)

    return start


def test_an_answer_in_other_words_is_found_and_both_pages_are_quoted(ask):
    without, with_it = (ask("Lantern Fest", max_plan_revisions=limit) for limit in (0, 2))

    assert without["status"] == "insufficient_evidence"
    assert with_it["short_answer"] == "Lantern Fest"
    assert {item["quote"] for item in with_it["supporting_evidence"]} >= {
        "It premiered at Lantern Fest in Leeds.",
        "She is known for starring in Night Ferry.",
    }
    assert "Day Barge" not in {item["title"] for item in with_it["supporting_evidence"]}


@pytest.mark.parametrize(
    "answer",
    ["Night Ferry", "Ada Rook", "an actress", "Candle Fest", "Cannes", "2018"],
    ids=["link", "subject", "first page", "unlinked page", "invented", "question's own"],
)
def test_only_what_the_far_page_adds_may_be_the_answer(ask, answer):
    assert ask(answer)["status"] == "insufficient_evidence"


def test_the_link_is_the_answer_where_its_page_is_on_the_kind_that_is_asked_for(ask):
    pages = {
        "Elm Cross": "Elm Cross is a village. It lies around the Oak Way junction.",
        "Oak Way": "Oak Way is a major trunk road that links Leeds and York.",
    }

    trial = ask("Oak Way", "What major truck road is located in Elm Cross?", pages)

    assert trial["short_answer"] == "Oak Way"


def test_the_answer_may_stand_beside_a_link_that_the_question_describes(ask):
    pages = {
        "Ada Rook": "Ada Rook is an actress. She is known as Princess Eva in Night Ferry.",
        "Night Ferry": "Night Ferry is a 1999 Lantern Studios made-for-TV fantasy movie.",
    }
    question = "Which role did Ada Rook have in a 1999 Lantern Studios made-for-TV fantasy movie?"

    found, unlinked = (
        ask("Princess Eva", question, pages | other)
        for other in ({}, {"Night Ferry": "Night Ferry is a 2018 thriller."})
    )

    assert (found["short_answer"], unlinked["short_answer"]) == ("Princess Eva", None)


def test_a_second_try_first_searches_for_the_name_that_did_what_is_asked():
    guests = ", ".join(f"Guest {name}" for name in ["Ames", "Bond", "Cole", "Dunn", "Eden", "Fay"])
    pages = {
        "Elm Awards": f"The Elm Awards were held in Leeds for {guests}. Then Ada Rook hosted them.",
    }

    result = quote_only("What Welsh singer hosted the Elm Awards?", pages)

    searches = [one for one in result["reasoning_trace"] if one["decision"] == "search"]
    assert "Rook" in next(one for one in searches if one["round"] == 2)["details"]["queries"][0]


def test_with_the_link_withheld_a_page_that_merely_fits_is_not_read_whole(ask):
    trial = ask(
        "Lantern Fest", pages=PAGES | {"Ada Rook": "Ada Rook is known for starring in films."}
    )

    assert trial["status"] == "insufficient_evidence"
    assert trial.prompts("small_cross") == []


def test_two_pages_are_tied_by_a_name_that_both_only_mention(ask):
    trial = ask("Night Owl", BRAND, STATIONS)

    assert trial["short_answer"] == "Night Owl"
    assert {item["quote"] for item in trial["supporting_evidence"]} >= {
        "It is licensed to Rook Media.",
        "Rook Media owns it.",
        "It is branded as Night Owl.",
    }
    schema = trial.model.calls[-1].request.body["format"]
    assert schema["properties"]["link"]["enum"] == ["Rook Media"]


def test_the_subject_of_a_page_that_only_mentions_the_link_may_be_the_answer(ask):
    question = "Which Oakley station is owned by the firm KELM is licensed to?"

    assert ask("WOAK", question, STATIONS)["short_answer"] == "WOAK"
    assert ask("Rook Media", question, STATIONS)["short_answer"] is None


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("It is licensed to Rook Media.", "Vane Radio owns it."),
        ("It is licensed in Canada.", "It is owned in Canada."),
        ("It is licensed in Elm, Kent.", "It is owned in Oak, Kent."),
        ("It is licensed, and Richard runs it.", "It is owned, and Richard hosts it."),
    ],
    ids=["no name", "a country", "a region", "a first name"],
)
def test_a_name_that_pages_share_by_chance_is_no_link(ask, ours, theirs):
    pages = {
        "KELM": f"KELM is a radio station. {ours}",
        "WOAK": f"WOAK is a station in Oakley. It is branded as Night Owl. {theirs}",
    }

    assert ask("Night Owl", BRAND, pages)["status"] == "insufficient_evidence"


def test_a_name_that_is_only_listed_beside_the_link_is_no_answer(ask):
    pages = {
        "Night Ferry": "Night Ferry is a thriller by Leo Marsh. It stars Ada Rook.",
        "Day Barge": "Day Barge is a wartime serial. It stars Tom Vane, Eva Finch and Ada Rook.",
    }
    question = "Who stars in a Leo Marsh thriller and also in a wartime serial?"

    assert ask("Tom Vane", question, pages)["short_answer"] is None


@pytest.mark.parametrize(
    "question",
    [
        "At which fair was the 1999 movie starring Ada Rook first shown?",
        "Where was the partner of the actress Ada Rook born?",
    ],
)
def test_a_false_premise_or_an_unstated_birthplace_is_still_declined(ask, question):
    assert ask("Leeds", question)["status"] == "insufficient_evidence"


def test_a_page_that_shares_one_word_of_a_name_is_no_link(ask):
    pages = {
        "Ada Rook": "Ada Rook is an actress. She is known for starring in Night Ferry.",
        "Ferry": "A ferry is in many a 2018 thriller film. It premiered at Lantern Fest.",
    }

    assert ask("Lantern Fest", pages=pages)["status"] == "insufficient_evidence"


@pytest.mark.parametrize(
    "question",
    [
        "What is the population of Elmwick?",
        "What is the total resident population of the town of Elmwick?",
        "How many residents did the town Elmwick count in its census?",
        "How many residents live in Elmwick today, going by the census?",
    ],
)
def test_a_question_on_one_thing_does_not_get_its_neighbours_figure(ask, question):
    pages = {
        "Elmwick": "Elmwick is a town in Harrow Vale.",
        "Harrow Vale": "Harrow Vale is a county. Its census gave a population of 9,000 residents.",
    }
    pages["Oakley"] = "Oakley lies in Harrow Vale. Its census population was 9,000 residents."
    ask = partial(ask, "9,000", pages=pages, max_iterations=1)

    described = ask("How many residents dwell in the county around Elmwick?")

    assert described["short_answer"] == "9,000 residents"
    assert ask(question)["short_answer"] is None


def test_two_pages_that_gave_nothing_are_not_paid_for_twice(ask):
    assert len(ask("unknown").prompts("small_cross")) == 1


def test_a_link_that_led_nowhere_is_left_out_of_the_answer(research):
    pages = PAGES | {"Tom Vane": "Tom Vane wrote of a 2018 movie starring Ada Rook, Elm Road."}

    def reply(call):
        return {"answer": "Elm Road"} if "What is the 2018 movie" in call.prompt else UNKNOWN

    question = "At which fair was the 2018 movie that Ada Rook starred in shown?"
    replies = {"small_read": reply, "small_cross": {"answer": "Lantern Fest"}}
    trial = research(question, pages=pages, server=SmallOllama, **replies)

    assert any("Elm Road" in one for one in trial["plan"]["sub_questions"])
    assert trial["short_answer"] == "Lantern Fest"
    assert "Elm Road" not in trial["answer"]


def test_a_reader_that_cannot_cross_does_not_answer_for_the_first_link(research):
    pages = {"Ada Rook": "Ada Rook was born in 1901. Her father was Tom Vane."}

    trial = research(
        "When was Ada Rook's father born?",
        pages=pages,
        server=SmallOllama,
        options={"role_models": {"reader": "builtin"}},
    )

    assert "When was Ada Rook's father born?" in trial["plan"]["sub_questions"]
    assert trial["short_answer"] is None


def test_the_reading_model_crosses_for_quotes_only(tmp_path, monkeypatch):
    question = "How many staff work for the present employer of Ada Rook?"
    pages = {
        "Ada Rook": "Ada Rook is a miller, employed at the Alder Mill.",
        "Alder Mill": "The Alder Mill is in Kent. It gives work to 40 hands.",
    }
    assert quote_only(question, pages)["short_answer"] is None

    monkeypatch.setenv("RESEARCH_AGENT_READING_MODEL", str(write_reading_model(tmp_path / "r")))

    assert quote_only(question, pages)["short_answer"] == "40"


@pytest.mark.parametrize(
    ("name", "reply", "expected"),
    [
        ("Elm Vale", "Elm Vale", "Elm Vale"),
        ("Queen Eva of Elm", "Queen Eva of Elm", None),
        ("Queen Eva of Elm", "Elm", None),
    ],
)
def test_a_ruler_of_a_place_is_no_answer_to_where(ask, name, reply, expected):
    pages = PAGES | {"Night Ferry": f"Night Ferry is a 2018 film. It premiered before {name}."}

    trial = ask(reply, "Where was the 2018 movie starring Ada Rook first shown?", pages)

    assert trial["short_answer"] == expected


def test_a_page_that_was_passed_over_in_round_one_is_read_again_beside_its_link(research):
    pages = {
        "Ben Oake": "Ben Oake is a music promoter who lives in Leeds. "
        "He was charged with fraud over the Lantern Festival.",
        "Lantern Festival": "The Lantern Festival was to be held on the island of Great Tarn.",
        **{f"Lamp {n}": f"Lamp {n} is a paper lantern." for n in range(12)},
    }

    trial = research(
        "Where was the music festival Ben Oake was charged with fraud for supposed to take place?",
        pages=pages,
        server=SmallOllama,
        small_read={"answer": "Leeds"},
        small_cross={"answer": "Great Tarn"},
    )

    assert trial["reflections"][0]["draft"].count("Leeds") > 1
    assert trial["short_answer"] == "Great Tarn"


@pytest.mark.parametrize(("answer", "stands"), [("Elmwick", True), ("Mercer County", False)])
def test_a_county_is_not_taken_for_the_city_that_is_asked_for(ask, answer, stands):
    pages = PAGES | {
        "Night Ferry": "Night Ferry is a 2018 film. It premiered in Elmwick, in Mercer County."
    }

    trial = ask(answer, "In which city was the 2018 movie starring Ada Rook first shown?", pages)

    assert trial["short_answer"] == (answer if stands else None)
