import json

import pytest

from core.records.options import RunSettings
from core.records.run import Usage
from tests.pages.examples import FERRY, SURVEY, detailed_run
from tests.pages.visit import expander, markup, text, visit


@pytest.fixture
def page_of(workspace):
    def store_and_visit(**changes):
        run = detailed_run(**changes)
        workspace.history.add(run, background=True)
        return visit("run", id=run.id)

    return store_and_visit


def test_a_stored_run_does_not_say_that_its_model_was_openais(page_of):
    said = text(page_of(settings=RunSettings(model="openai:granite")))

    assert "granite" in said and "OpenAI" not in said


def test_a_finished_run_shows_its_answer_and_all_that_is_behind_it(page_of):
    app = page_of()

    assert "The bridge is the shorter crossing" in text(app)
    assert "a second plan looked for it" in text(app)
    assert "self-assessment" in text(app)
    assert "Accuracy Not scored 0.95" in text(app)
    assert "What does the ferry cost?" in text(expander(app, "Still unanswered"))
    dispute = text(expander(app, "Where sources disagree"))
    assert "410 m" in dispute
    assert "430 m" in dispute
    assert "650 - 410 = 240" in text(expander(app, "Calculations"))
    removed = text(expander(app, "Claims removed"))
    assert "950 is not in the quote" in removed
    assert SURVEY.passage in removed
    assert "Planned a second try at 1 min 0 s" in text(expander(app, "Step by step"))
    assert "shorter" not in text(expander(app, "Draft from round 1"))
    assert "Find the ferry's fare" in text(expander(app, "Draft from round 2 (the answer given)"))
    assert "Model calls 12 60" in text(expander(app, "Settings and usage"))


def test_a_missing_score_is_a_gap_in_the_chart(page_of):
    scores, measured = (json.loads(chart.proto.spec) for chart in page_of().get("plotly_chart"))

    assert scores["data"][0]["y"] == [None, 0.6]
    assert scores["layout"]["shapes"][0]["y0"] == 0.7
    assert [bars["y"] for bars in measured["data"]] == [[0.5, 1], [0.33, 0.67]]


def test_estimates_are_labelled_and_an_unknown_cost_is_not_zero(page_of):
    app = page_of(budget_used=Usage(input_tokens=1200, tokens_estimated=True, cost_usd=None))

    usage = text(expander(app, "Settings and usage"))
    assert "Tokens (estimated) 1,200" in usage
    assert "Cost Unknown" in usage


@pytest.mark.parametrize("url", ["javascript:alert(1)", "data:text/html,x", "//x", "http://["])
def test_only_a_web_address_becomes_a_link(page_of, url):
    app = page_of(supporting_evidence=[SURVEY, FERRY.model_copy(update={"url": url})])

    assert markup(app).count("href=") == markup(app).count(f'href="{SURVEY.url}"') > 0


@pytest.mark.parametrize(
    ("changes", "badge", "explanation"),
    [
        ({}, "Partly answered", "No second tries were left"),
        ({"status": "insufficient_evidence", "claims": []}, "Not found", "no guess is given"),
        ({"status": "insufficient_evidence"}, "Not found", "It looked in: "),
        ({"status": None, "stop_reason": "budget:cost"}, "Out of budget", "limit on dollars"),
        ({"state": "cancelled"}, "Stopped", "What it had found is kept"),
        ({"state": "failed", "errors": ["It is down; start it."]}, "Could not", "down; start it"),
        ({"state": "queued"}, "Waiting to start", "In the queue"),
        ({"state": "running"}, "Researching", "Round 2 of up to 2 Sources found 3 Time 1 min"),
    ],
)
def test_each_state_is_said_in_words(page_of, changes, badge, explanation):
    said = text(page_of(**changes))

    assert said.startswith(badge)
    assert explanation in said


def test_a_failure_sets_its_command_apart_and_leads_to_settings(page_of):
    app = page_of(state="failed", errors=["It is down; run `serve <b>`."])

    assert "run <code>serve &lt;b&gt;</code>." in markup(app)
    assert "Open Settings" in [link.proto.label for link in app.page_link]


def test_the_plan_is_ticked_off_while_the_run_is_under_way(page_of):
    said = text(page_of(state="running"))

    assert "How long is the bridge? Answered" in said
    assert "How far does the ferry go? To do" in said


def test_a_run_can_be_stopped_and_resumed(workspace):
    app = visit()
    app.button(key="example-0").click().run().button(key="ask").click().run()

    app.button(key="stop").click().run()
    assert workspace.history.list()[0].state == "cancelled"

    app.button(key="resume").click().run()
    assert workspace.history.list()[0].state == "queued"


def test_a_failed_run_leads_back_to_ask_with_its_question_and_settings(page_of):
    app = page_of(state="failed").button(key="ask_again").click().run()

    assert app.text_area(key="question").value == detailed_run().question
    assert app.selectbox(key="model").value == "ollama:small"
    assert app.number_input(key="max_plan_revisions").value == 1
    assert app.number_input(key="max_searches").value is None


@pytest.mark.parametrize("query", [{}, {"id": "nothing"}, {"id": "<b>\0"}])
def test_an_unknown_id_gets_a_page_that_says_so(query):
    assert "There is no run at this address" in text(visit("run", **query))
