"""Where a chain breaks off, a re-plan may try another name for the link before the break."""

from tests.agent.test_small_steps import SmallOllama

SIBLINGS = {
    "Ada Rook": "Ada Rook was a poet. Her siblings were Eva Rook and Tom Rook.",
    "Tom Rook": "Tom Rook was a painter. He was educated at Talca College.",
}
QUESTION = "Where was Ada Rook's sibling educated?"


def choosing(*preferred):
    """A model that takes the first of these that it is offered."""

    def reply(call):
        offered = call.request.body["format"]["properties"]["answer"].get("enum", [])
        return {"answer": next((name for name in preferred if name in offered), "unknown")}

    return reply


def test_a_second_name_closes_the_chain_that_the_first_could_not(research):
    model = {"server": SmallOllama, "small_read": choosing("Eva Rook", "Tom Rook", "Talca College")}
    once = research(QUESTION, pages=SIBLINGS, options={"max_plan_revisions": 0}, **model)
    again = research(QUESTION, pages=SIBLINGS, **model)

    assert once["status"] == "insufficient_evidence"
    assert (again["short_answer"], again["knowledge_gaps"]) == ("Talca College", [])
    assert "Eva Rook educated" not in again["answer"]


def test_a_second_name_that_leads_nowhere_is_no_finding_and_no_gap(research):
    trial = research(
        QUESTION,
        pages={"Ada Rook": SIBLINGS["Ada Rook"]},
        server=SmallOllama,
        small_read=choosing("Eva Rook"),
    )

    assert any("other than Eva Rook" in one for one in trial["plan"]["sub_questions"])
    assert trial["status"] == "insufficient_evidence"
    assert trial["knowledge_gaps"] == ["Not found in the sources: Where was Eva Rook educated?"]
    assert "other than" not in trial["answer"]


def test_a_second_name_is_not_borne_out_by_a_passing_mention(research):
    pages = {
        "Ada Rook": SIBLINGS["Ada Rook"],
        "Ben Oake": "Ben Oake, a friend of Tom Rook, was educated at Talca College.",
    }
    reply = choosing("Eva Rook", "Tom Rook", "Talca College")
    trial = research(QUESTION, pages=pages, server=SmallOllama, small_read=reply)

    assert "Where was Tom Rook educated?" in trial["plan"]["sub_questions"]
    assert trial["status"] == "insufficient_evidence"


def test_nobody_is_given_a_second_mother(research):
    pages = {
        "Ada Rook": "Ada Rook was a poet. Tom Rook and her mother Eva Rook raised her.",
        "Tom Rook": SIBLINGS["Tom Rook"],
    }
    trial = research(
        "Where was Ada Rook's mother educated?",
        pages=pages,
        server=SmallOllama,
        small_read=choosing("Eva Rook", "Tom Rook", "Talca College"),
    )

    assert "Where was Eva Rook educated?" in trial["plan"]["sub_questions"]
    assert trial["status"] == "insufficient_evidence"


def test_the_second_name_is_one_that_the_next_page_has_too(research):
    pages = {
        "Blue Elm": "Blue Elm is a film. The actors who starred in it were Ivo Senn, Eva Rook and "
        "Ben Oake.",
        "Red Oak": "Red Oak is a film. Ben Oake plays the character Captain Marsh.",
    }
    trial = research(
        "Which character does the actor who starred in Blue Elm play in Red Oak?",
        pages=pages,
        server=SmallOllama,
        small_read=lambda call: (
            {"answer": "Captain Marsh"}
            if "does Ben Oake play" in call.prompt
            else choosing("Ivo Senn", "Eva Rook", "Ben Oake")(call)
        ),
    )

    assert trial["short_answer"] == "Captain Marsh"
    assert not any("Eva Rook" in one for one in trial["plan"]["sub_questions"])
