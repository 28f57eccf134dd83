"""How a question that only describes something is split, so that it is looked up first."""

from datetime import date

import pytest

from core.models.stepwise.planner import plan
from core.records.roles import PlanRequest
from tests.agent.test_small_steps import SmallOllama, quote_only


def steps(question):
    request = PlanRequest(question=question, today=date(2026, 1, 1), sources=[])
    return [step.question for step in plan(request, most_new_steps=1)]


@pytest.mark.parametrize(
    "chain",
    [
        "Where was the Blue Elm performer born? > Who is the performer of Blue Elm? "
        "> Where was #1 born?",
        "Who founded Ada Rook's record label? > What is Ada Rook's record label? > Who founded #1?",
        "Ada Rook's father was born in what year? > Who is Ada Rook's father? "
        "> What year was #1 born in?",
        "The author of Blue Elm was born in what city? > Who is the author of Blue Elm? "
        "> What city was #1 born in?",
        "When did the father of the Welsh poet Ada Rook die? "
        "> Who is the father of the Welsh poet Ada Rook? > When did #1 die?",
        "What year was the band that released Blue Elm formed? "
        "> What is the band that released Blue Elm? > What year was #1 formed?",
        "When was the university Ada Rook attended founded? "
        "> What is the university that Ada Rook attended? > When was #1 founded?",
        "Which ground does the team Ben Oake plays for use? "
        "> What is the team that Ben Oake plays for? > Which ground does #1 use?",
        "What is the mouth of the river crossed by the Elm Bridge? "
        "> What is the river crossed by the Elm Bridge? > What is the mouth of #1?",
        "The hall where the Elm Rooks played can seat how many? "
        "> What is the hall where the Elm Rooks played? > #1 can seat how many?",
        "Blue Elm is an album by a band formed in what year? "
        "> What is the band that Blue Elm is an album by? > What year was #1 formed in?",
        "Blue Elm was directed by a man who was born when? "
        "> Who is the man that Blue Elm was directed by? > When was #1 born?",
        "When was the actress who plays Tom Elm's wife in Red Oak born? "
        "> Who is the actress who plays Tom Elm's wife in Red Oak? > When was #1 born?",
        "Ada Rook tried to rescue a man born on what date? "
        "> Who is the man that Ada Rook tried to rescue? > What date was #1 born on?",
        "Elm Peak is in a province with what capital? "
        "> What is the province that Elm Peak is in? > #1 has what capital?",
        "Elm lies in a county whose highest point is what? "
        "> What is the county that Elm lies in? > What is the highest point of #1?",
        "Ada Rook won a prize for a 1986 comedy. Who directed it? "
        "> What is the 1986 comedy that Ada Rook won a prize for? > Who directed #1?",
        "How many comets has the man who spotted Comet Elm found? "
        "> Who is the man who spotted Comet Elm? > How many comets has #1 found?",
        "Where was the singer of Far from Me born? > Who is the singer of Far from Me? "
        "> Where was #1 born?",
        "The author of Blue Elm is what Nationality? > Who is the author of Blue Elm? "
        "> What nationality is #1?",
        "What is the capital of the country Ada Rook is from? "
        "> What is the country that Ada Rook is from? > What is the capital of #1?",
        "Who governs the state where Ada Rook lived when she died? "
        "> What is the state where Ada Rook lived when she died? > Who governs #1?",
    ],
)
def test_a_description_is_asked_for_first(chain):
    question, *expected = chain.split(" > ")

    assert steps(question) == expected


@pytest.mark.parametrize(
    "question",
    [
        "When was the mill built by Elm Ltd?",
        "What city was the singer Ada Rook born in?",
        "Who is the Hollywood actor known for Blue Elm?",
        "How much did the team led by Ada Rook bring in?",
        "Explain the theory behind Elm Sampling.",
        "Ada Rook received a medal in what year?",
        "Elm Ltd was hit by a lawsuit in which year?",
        "Payment is made by a transfer in which currency?",
        "Can you point me to the section that explains what the notice period is?",
        "Who approved the budget proposed by Finance?",
        "What is the Tier 1 capital ratio?",
        "How does the LIKE operator work?",
        "When did the Sales director resign?",
        "Blue Elm was sung by Ada Rook and which Welsh tenor?",
        "If Jenkins reports a failure, who fixes it?",
        "Redis is a database that listens on which port?",
        "I need a new laptop. Who approves it?",
        "Is there a policy that says how many days I get?",
        "Dana sent an expense claim. How long does it take to get paid?",
        "Blue Elm starred the actress who had a role as whom on Red Oak?",
        "Dana hired a contractor. What is her budget?",
    ],
)
def test_what_only_looks_like_a_chain_is_asked_whole(question):
    assert steps(question) == [question]


def test_a_comparison_with_no_noun_keeps_its_passive():
    asked = steps("Which was fought earlier, the Elm War or the Oak War?")

    assert asked[:2] == ["When was the Elm War fought?", "When was the Oak War fought?"]


PAGES = {
    "Blue Elm": "Blue Elm is a 1999 film set against the backdrop of a war, and is about Ben Oake.",
    "Ben Oake": "Ben Oake is an Irish singer from Cork, Munster. He was in Blue Elm.",
    "Ada Rook": "Ada Rook (1901 – 1980) was a Welsh poet and author, daughter of Dr. Emil Rook.",
    "Elm Point": "Elm Point is a rocky headland on Oak Island.",
    "Rook Point": "Rook Point is a rocky slope on Oak Island.",
}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Which city is Ben Oake from?", "Cork, Munster"),
        ("Who is the father of Ada Rook?", "Emil Rook"),
        ("Against the backdrop of which war was Ben Oake in a 1999 film?", None),
        ("Elm Point and Rook Point are both on which island?", None),
    ],
)
def test_code_names_only_a_thing_of_the_kind_that_was_asked_for(question, answer):
    assert quote_only(question, PAGES)["short_answer"] == answer


def test_a_source_that_never_names_the_owner_is_asked_again_about_what_the_owner_did(research):
    pages = {"Minutes": "At the spring meeting, the owner of Elm Mill promised a new wheel."}
    trial = research(
        "What did the owner of Elm Mill promise?",
        pages=pages,
        server=SmallOllama,
        small_read=lambda call: {
            "answer": "a new wheel" if "promise?" in call.prompt else "unknown"
        },
    )

    assert (trial["short_answer"], len(trial["reflections"])) == ("a new wheel", 2)
    assert (trial["status"], trial["knowledge_gaps"]) == ("ok", [])


def test_the_second_link_must_be_read_on_a_page_that_names_the_first(research):
    pages = {
        "Elm Books": "Elm Books was purchased by Oak Gifts in 1999.",
        "Birch Toys": "Birch Toys has 179 stores in Wales and Scotland.",
    }
    trial = research(
        "Elm Books was purchased by a firm that has how many stores in Wales and Scotland?",
        pages=pages,
        server=SmallOllama,
        small_read=lambda call: {"answer": "179" if "179" in call.prompt else "Oak Gifts"},
    )

    assert trial["plan"]["sub_questions"][1].startswith("Oak Gifts has how many")
    assert trial["status"] == "insufficient_evidence"


def test_a_name_may_be_typed_in_small_letters():
    assert quote_only("who is the father of ada rook?", PAGES)["short_answer"] == "Emil Rook"


def test_a_heading_with_capitals_is_no_name():
    pages = {
        "Pension Scheme": "This page covers contributions. It replaced a plan launched in 1985.",
        "News": "The pension scheme was launched in 2019.",
    }

    assert quote_only("when was the pension scheme launched?", pages)["short_answer"] == "2019"


@pytest.mark.parametrize(
    ("question", "sentence", "answer"),
    [
        ("When is the invoice due?", "The invoice is due on 1 March.", "1 March"),
        ("How many sites does Acme have?", "Acme has 2000 sites.", "2000 sites"),
        ("How long does the query take?", "The query takes 1 second.", "1 second"),
    ],
)
def test_a_small_model_is_shown_any_kind_of_date_or_count(research, question, sentence, answer):
    trial = research(
        question, pages={"Notes": sentence}, server=SmallOllama, small_read={"answer": answer}
    )

    assert trial["short_answer"] == answer
