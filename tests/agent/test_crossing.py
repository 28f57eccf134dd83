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


def reads_two_pages(answer):
    """It is no use on a few sentences, and gives this answer once it has a page and its link."""

    def reply(call):
        shown = call.prompt.rpartition("Where does the Rhine begin?")[2]
        is_whole = "known for starring" in shown and "thriller film. It" in shown
        return {"answer": answer if is_whole else "unknown"}

    return reply


@pytest.fixture
def ask(research):
    def start(answer, question=QUESTION, pages=PAGES, **options):
        reply = reads_two_pages(answer)
        return research(
            question, pages=pages, server=SmallOllama, small_read=reply, options=options
        )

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


def test_with_the_link_withheld_a_page_that_merely_fits_is_not_read_whole(ask):
    trial = ask(
        "Lantern Fest", pages=PAGES | {"Ada Rook": "Ada Rook is known for starring in films."}
    )

    assert trial["status"] == "insufficient_evidence"
    assert not any(
        "thriller film. It" in one and "known for starring" in one
        for one in trial.prompts("small_read")
    )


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
def test_a_question_on_one_thing_does_not_get_its_neighbours_figure(research, question):
    pages = {
        "Elmwick": "Elmwick is a town in Harrow Vale.",
        "Harrow Vale": "Harrow Vale is a county. Its census gave a population of 9,000 residents.",
    }
    ask = partial(research, pages=pages, server=SmallOllama, options={"max_iterations": 1})

    def reply(call):
        return {"answer": "9,000" if "is a county. Its census" in call.prompt else "unknown"}

    described = ask("How many residents dwell in the county around Elmwick?", small_read=reply)

    assert described["short_answer"] == "9,000 residents"
    assert ask(question, small_read=reply)["short_answer"] is None


def test_two_pages_that_gave_nothing_are_not_paid_for_twice(ask):
    prompts = ask("unknown").prompts("small_read")

    assert sum("known for starring" in one and "thriller film. It" in one for one in prompts) == 1


def test_a_link_that_led_nowhere_is_left_out_of_the_answer(research):
    pages = PAGES | {"Tom Vane": "Tom Vane wrote of a 2018 movie starring Ada Rook, Elm Road."}

    def reply(call):
        if "What is the 2018 movie" in call.prompt:
            return {"answer": "Elm Road"}
        return reads_two_pages("Lantern Fest")(call)

    question = "At which fair was the 2018 movie that Ada Rook starred in shown?"
    trial = research(question, pages=pages, server=SmallOllama, small_read=reply)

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
