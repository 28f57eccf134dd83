import pytest

from core.records.options import LIMIT_RANGES
from core.runs.choices import EXAMPLE_SOURCES, example_questions
from tests.pages.visit import text, visit

QUESTION = "How long is the bridge?"


def ask(app, question=QUESTION):
    app.text_area(key="question").set_value(question)
    return app.button(key="ask").click().run()


def only_run(workspace):
    (listed,) = workspace.history.list()
    return workspace.history.get(listed.id)


def test_asking_queues_a_run_and_opens_its_page(workspace):
    app = ask(visit())

    run = only_run(workspace)
    assert (run.question, run.settings.model) == (QUESTION, "builtin")
    assert run.id in app.query_params["id"]
    assert "Waiting to start" in text(app)


def test_a_rerun_starts_nothing_but_asking_again_does(workspace):
    app = ask(visit()).run()
    assert workspace.history.count() == 1

    ask(app.switch_page("pages/ask.py").run())
    assert workspace.history.count() == 2


def test_a_second_click_that_arrives_late_opens_the_same_run(workspace):
    app = visit()
    app.text_area(key="question").set_value(QUESTION)
    button = app.button(key="ask")
    button.click().run()

    app.switch_page("pages/ask.py")
    button.click().run()

    assert only_run(workspace).id in app.query_params["id"]


def test_an_example_uses_the_sample_library_even_when_the_web_is_the_default(monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", "tvly-dummy")
    app = visit()
    assert "Tavily credits" in text(app)

    app.button(key="example-0").click().run()

    assert app.text_area(key="question").value == example_questions()[0]
    assert app.multiselect(key="sources").value == EXAMPLE_SOURCES
    assert "Looks in: Sample library AI cost: none" in text(app)
    assert "Tavily credits" not in text(app)


def test_the_button_comes_right_after_the_question():
    fields = [element.key for element in visit().main if element.type in ("text_area", "button")]

    assert fields[:2] == ["question", "ask"]


@pytest.mark.parametrize(
    ("typed", "chosen"), [("Qwen3", "ollama:qwen3"), ("quotes", "builtin"), ("qwen", "qwen")]
)
def test_a_typed_model_name_becomes_the_one_listed_model_that_it_can_mean(typed, chosen):
    listed = ["ollama:qwen3", "ollama:qwen3:4b", "builtin"]

    app = visit(state={"model_names": listed, "model": typed})

    assert app.selectbox(key="model").value == chosen
    assert ("is not in the list" in text(app)) == (chosen not in listed)


@pytest.mark.parametrize(
    ("address", "server"),
    [("", "OpenAI"), ("http://localhost:8080/v1", "local server"), ("https://a.test/v1", "a.test")],
)
def test_a_model_is_offered_under_the_server_that_it_is_on(monkeypatch, address, server):
    monkeypatch.setenv("OPENAI_BASE_URL", address)
    listed = {"model_names": ["openai:granite"]}  # So that no server is asked for its list.

    assert visit(state=listed).selectbox(key="model").options[0] == f"granite ({server})"


def test_a_typed_limit_beats_the_depth_and_the_rest_follow_it(workspace):
    app = visit()
    app.segmented_control(key="depth").set_value("deep")
    app.segmented_control(key="length").set_value("brief")
    app.number_input(key="max_plan_revisions").set_value(0)
    ask(app)

    settings = only_run(workspace).settings
    assert (settings.max_plan_revisions, settings.max_branches, settings.length) == (0, 3, "brief")


def test_every_budget_has_a_field_in_plain_words_with_its_name_in_the_help():
    fields = {field.key: field for field in visit().number_input}

    assert fields.keys() == LIMIT_RANGES.keys()
    assert fields["max_plan_revisions"].label == "Second tries"
    assert "max_plan_revisions" in fields["max_plan_revisions"].help


@pytest.mark.parametrize(
    ("question", "fields", "sentence"),
    [
        ("  ", {}, "The question is empty; type what"),
        ("why " * 2000, {}, "shorten it to 4,000"),
        (QUESTION, {"max_plan_revisions": 99}, "cannot be 99; use a whole number from 0 to 10"),
        (QUESTION, {"model": "mystery"}, "mystery"),
        (QUESTION, {"sources": ["tavily"]}, "TAVILY_API_KEY"),
    ],
    ids=["blank", "too long", "out of range", "unknown model", "missing key"],
)
def test_bad_input_gets_a_sentence_and_keeps_the_question(workspace, question, fields, sentence):
    app = ask(visit(state=fields), question)

    assert sentence in text(app)
    assert app.text_area(key="question").value == question
    assert not app.exception
    assert workspace.history.count() == 0


def test_the_most_a_run_can_cost_is_free_a_sum_or_unknown(monkeypatch):
    assert "AI cost: none" in text(visit())

    monkeypatch.setenv("OPENAI_API_KEY", "sk-dummy")
    app = visit(state={"model": "openai:gpt-5-mini"})
    assert "AI cost: at most $" in text(app)
    app.number_input(key="max_cost").set_value(0.05).run()
    assert "at most $0.05" in text(app)

    assert "AI cost: unknown" in text(visit(state={"model": "openai:homemade"}))


def test_a_data_folder_that_cannot_be_used_gets_a_sentence(home):
    home.write_text("a file where the folder should be", encoding="utf-8")

    assert str(home) in text(visit())
