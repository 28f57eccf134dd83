"""What a small model is offered as an answer, and what code makes of its reply."""

import pytest

from core.evidence.passages import passages_of
from core.graph.assignment import Report
from core.graph.findings import quote_as_evidence
from core.graph.reading import keep_reading
from core.graph.state import State
from core.models.stepwise.focus import asking_clause
from core.models.stepwise.kinds import asked_kind
from core.records.evidence import Source
from core.records.plan import SubQuestion
from core.records.roles import Finding, Reading, ReadRequest
from tests.agent.test_small_steps import SmallOllama, quote_only

TEXT = "Elm is a town. It makes glass."


def offered(trial):
    return trial.model.calls[0].request.body["format"]["properties"]["answer"]["enum"][:-1]


@pytest.mark.parametrize(
    ("question", "clause", "kind"),
    [
        ("Which 1964 film starred Ada Rook?", "Which 1964 film starred Ada Rook?", "1964 film"),
        ("Which company owns Elm Mill?", "Which company owns Elm Mill?", "company"),
        ("Elm lies in a land whose highest point is what?", "highest point is what?", ""),
        ("Ada Rook wrote a play. Who directed it?", "Who directed it?", ""),
        ("Where did the plague that reached Elm begin?", "Where did the plague begin?", ""),
    ],
)
def test_the_part_of_a_question_that_asks(question, clause, kind):
    assert (asking_clause(question), asked_kind(question)) == (clause, kind)


@pytest.mark.parametrize(
    ("question", "text", "names"),
    [
        (
            "Which company bought Elm Mill?",
            "In 2004 Elm Mill was bought by Leeds-based Oak Gifts.",
            ["Oak Gifts"],
        ),
        (
            "Who is the author of Blue Elm?",
            "Senn's Blue Elm was a book much read in the Muslim world.",
            ["Senn"],
        ),
        (
            "Who is the author of Blue Elm?",
            "The book Blue Elm was written in about 350 BCE by the poet Senn.",
            ["Senn"],
        ),
        (
            "Which film was Blue Elm remade as?",
            'Ivo Senn remade Blue Elm as the film "Gone by the Spring".',
            ["Gone by the Spring"],
        ),
        (
            "What song did Ben Oake audition with?",
            """At his audition Ben Oake sang Ivo Senn's "Red Oak".""",
            ["Red Oak"],
        ),
        (
            "Where was Ben Oake married?",
            "Ben Oake was married to Duchess Ada of Elm on Prince Edward Island.",
            ["Prince Edward Island"],
        ),
        (
            "Where did Ben Oake study?",
            "Ben Oake studied at Queen Ada University of Elmton.",
            ["Queen Ada University of Elmton"],
        ),
        (
            "Where did Ben Oake settle?",
            "Ben Oake and his wife, Ada Rook, settled in Elmton.",
            ["Elmton"],
        ),
        (
            "In which county did Ben Oake write his songs?",
            "Ben Oake wrote his songs for Ivo Senn in Elm County.",
            ["Elm County"],
        ),
        (
            "Which state was Ben Oake a senator for?",
            "Ben Oake was a senator for Elmland.",
            ["Elmland"],
        ),
        (
            "In which city did Ben Oake settle?",
            "Ben Oake settled in Oakley, Elm County, Ohio.",
            ["Oakley"],
        ),
        (
            "In which county did Ben Oake settle?",
            "Ben Oake settled near Oakley, Ohio, in Elm County.",
            ["Elm County"],
        ),
        (
            "Which country music star recorded Blue Elm?",
            "Blue Elm was recorded by the country music star Ben Oake, who lives in Canada.",
            ["Ben Oake"],
        ),
        (
            "What is the company that Ben Oake was the head and CEO of?",
            "Ben Oake, a friend of Ivo Senn, was the head and CEO of Oak Gifts.",
            ["Oak Gifts"],
        ),
        (
            "Who is the leader of Elm Hall?",
            "The leader of Elm Hall is Hon. Ada Rook.",
            ["Ada Rook"],
        ),
    ],
)
def test_only_names_that_could_be_the_answer_are_offered(research, question, text, names):
    reply = {"answer": names[0]}
    trial = research(question, pages={"Notes": text}, server=SmallOllama, small_read=reply)

    assert (offered(trial), trial["short_answer"]) == (names, names[0])


@pytest.mark.parametrize(
    ("question", "title", "text", "reply"),
    [
        (
            "Who is the father of Ben Oake?",
            "Tom Oake",
            "Tom was a son of Ben Oake. Oake formed a bank with Ivo Senn.",
            "Ivo Senn",
        ),
        (
            "What is the city where Ben from Elmland died?",
            "Ben of Elmland",
            "Ben (1356 – 1410) was King of Elmland, Oakton and Rookby.",
            "Oakton",
        ),
    ],
)
def test_a_name_that_only_stands_nearby_is_no_answer(research, question, title, text, reply):
    trial = research(
        question, pages={title: text}, server=SmallOllama, small_read={"answer": reply}
    )

    assert trial["short_answer"] is None


def test_a_page_that_says_he_means_its_subject(research):
    pages = {"Ben Oake": "Ben Oake is a fighter. He lost his belt to Ivo Senn at Elm Hall."}
    trial = research(
        "Who is the fighter that lost his belt to Ivo Senn?",
        pages=pages,
        server=SmallOllama,
        small_read={"answer": "Ben Oake"},
    )

    assert ("Ben Oake" in offered(trial), trial["short_answer"]) == (True, "Ben Oake")


@pytest.mark.parametrize(
    ("question", "text", "reply", "answer"),
    [
        (
            "Who was executive producer of Blue Elm?",
            "Blue Elm is a film with a story by Ivo Senn. Senn was executive producer.",
            "Senn",
            "Ivo Senn",
        ),
        (
            "Who was executive producer of Blue Elm?",
            "Blue Elm is a film by Ivo Senn and Eva Senn. Senn was executive producer.",
            "Senn",
            "Senn",
        ),
        (
            "Which group got funds from Blue Elm?",
            "Blue Elm gave funds to groups such as Oak Aid and the Rook Trust.",
            "Oak Aid",
            "Oak Aid and the Rook Trust",
        ),
        (
            "When did Blue Elm open?",
            "It opened on May 3, 2007 or May 4, 2007.",
            "May 3",
            "May 3, 2007",
        ),
        (
            "Which artist wrote for Blue Elm?",
            "Blue Elm is a play about Ivo Senn. Senn, an artist, wrote for it.",
            "Senn",
            "Ivo Senn",
        ),
        (
            "Which league does Blue Elm play in?",
            "Blue Elm plays in the Oak Hockey League (OHL).",
            "OHL",
            "Oak Hockey League (OHL)",
        ),
        ("Which month is Blue Elm held in?", "It is held in May and June.", "May", "May and June"),
        ("Which month is Blue Elm held in?", "The fair is held in May.", "May", "May"),
        (
            "When was Blue Elm rehearsed?",
            "Blue Elm was rehearsed between 1901 and 1904.",
            "1901 and 1904",
            "between 1901 and 1904",
        ),
        (
            "How many towns has Blue Elm toured?",
            "Blue Elm has toured more than 70 towns.",
            "70",
            "more than 70 towns",
        ),
        ("Which team won Blue Elm?", "The 2007 Rooks team won Blue Elm.", "2007", None),
        ("Blue Elm was started when?", "Blue Elm was started by Ivo Senn.", "Ivo Senn", None),
        ("Which month did Blue Elm open in?", "It opened in June 2007.", "June", "June"),
        ("How long did Blue Elm run?", "Blue Elm ran long at Oak Hall in 1990.", "Oak Hall", None),
    ],
)
def test_a_reply_is_completed_from_its_page_or_dropped(research, question, text, reply, answer):
    trial = research(
        question, pages={"Blue Elm": text}, server=SmallOllama, small_read={"answer": reply}
    )

    assert trial["short_answer"] == answer


def test_an_answer_on_a_page_that_was_read_for_an_earlier_link_keeps_its_quote():
    known = quote_as_evidence(Source(source_id="s", title="Elm"), TEXT, "Elm is a town.", 1)
    step = SubQuestion(id="q2", question="What does Elm make?", round=2)
    request = ReadRequest(question="?", sub_question=step.question, passages=[], known=[known])
    finding = Finding(passage_id=passages_of([known])[0].id, quote="It makes glass.")
    report = Report(step)

    reading = Reading(answered=True, answer="glass", findings=[finding])
    keep_reading(request.model_copy(update={"can_compute": False}), reading, State(), None, report)

    assert [item.quote for item in report.findings.evidence] == ["It makes glass."]


def test_a_page_on_a_child_does_not_give_the_parents_mother(research):
    pages = {"Ada Rook": "Ada Rook was a poet. She was the daughter of Emil Rook and Eva Senn."}
    trial = research(
        "Who is the mother of Emil Rook?",
        pages=pages,
        server=SmallOllama,
        small_read={"answer": "Eva Senn"},
    )

    assert trial["status"] == "insufficient_evidence"


def test_the_last_link_does_not_lead_back_to_what_the_question_names():
    pages = {
        "Blue Elm": "Blue Elm is a comic written by Ivo Senn.",
        "Ivo Senn": "Ivo Senn is an Irish writer.",
    }

    result = quote_only("Which comic was also written by the writer of Blue Elm?", pages)

    assert result["plan"]["steps"][0]["answer"] == "Ivo Senn"
    assert result["short_answer"] is None


def test_the_last_link_may_be_a_part_of_a_name_in_the_question():
    pages = {
        "Leeds Bakery": "Leeds Bakery is a shop founded by Ada Rook.",
        "Ada Rook": "Ada Rook is a baker. She was born in Leeds.",
    }

    result = quote_only("In which city was the founder of Leeds Bakery born?", pages)

    assert result["short_answer"] == "Leeds"


def test_a_copied_title_loses_the_bracket_that_tells_namesakes_apart(research):
    title = "Ada Rook (rower)"
    pages = {title: "Ada Rook is a rower. She held the record for the longest race."}

    trial = research(
        "Who held the record for the longest race?",
        pages=pages,
        server=SmallOllama,
        small_read={"answer": title},
    )

    assert trial["short_answer"] == "Ada Rook"


def test_a_song_is_not_the_answer_for_being_tied_to_the_show():
    pages = {
        "Blue Elm": "Blue Elm is a song by a winner of Star Night.",
        "Star Night": "Star Night is a show. Ben Oake came to audition with a song of his own.",
    }
    run = quote_only("What song did Ben Oake audition with on Star Night?", pages)

    assert run["short_answer"] != "Blue Elm"


@pytest.mark.parametrize(
    ("question", "text", "wrong"),
    [
        ("Which team runs billing?", "The platform team runs billing on Kubernetes.", "Kubernetes"),
        ("Which company audits the accounts?", "Dana audits the accounts in Excel.", "Excel"),
        ("Who owns Acme?", "Acme is a firm. Its subsidiary Bolt Ltd makes screws.", "Bolt Ltd"),
        ("When was Acme founded?", "Acme discovered a leak in 2019.", "2019"),
        (
            "Who approves expenses, other than Dana Reed, for the Berlin office?",
            "Expenses for the Paris office are approved by Tom Hale.",
            "Tom Hale",
        ),
    ],
)
def test_code_does_not_take_a_nearby_name_for_the_answer(question, text, wrong):
    assert quote_only(question, {"Notes": text})["short_answer"] != wrong


def test_a_handbook_is_no_she(research):
    text = "The Handbook is a guide. Dana Reed is the manager. She approved the budget as manager."
    trial = research(
        "Who is the manager who approved the budget?",
        pages={"Handbook": text},
        server=SmallOllama,
        small_read={"answer": "Dana Reed"},
    )

    assert offered(trial) == ["Dana Reed"]
