import json

from tests.agent.tooling import OVER_STDIO, configure
from tests.pages.test_ask import ask, only_run
from tests.pages.visit import text, visit
from tests.reading_model import write_reading_model
from tests.servers import OllamaServer, OpenAIServer, Response

KEY = "sk-pasted-0123456789abcdef"


def field(app, label):
    return next(one for one in app.text_input if one.label == label)


def save_key(app, key):
    field(app, "OpenAI key").set_value(key)
    return app.button(key="save-openai").click().run()


def test_a_key_is_saved_tested_never_shown_again_and_can_be_forgotten(workspace, monkeypatch):
    with OpenAIServer() as model:
        monkeypatch.setenv("OPENAI_BASE_URL", f"{model.url}/v1")
        app = save_key(visit("settings"), KEY)

        assert "Key saved" in text(app)
        assert "The key was accepted" in text(app)
        assert KEY not in text(app) + str([one.value for one in app.text_input])
        assert app.switch_page("pages/ask.py").run().selectbox(key="model").value == model.model

        app.switch_page("pages/settings.py").run().button(key="forget-openai").click().run()

    assert "Key saved" not in text(app)
    assert workspace.saved.keys == {}


def test_a_key_with_stray_words_is_refused_and_one_that_fails_its_test_says_so(workspace):
    app = save_key(visit("settings"), f"my key: {KEY}")
    assert "paste the key alone" in text(app)
    assert workspace.saved.keys == {}

    assert "OpenAI does not work yet" in text(save_key(app, KEY))


def test_a_key_from_the_environment_cannot_be_changed(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    app = visit("settings")

    assert field(app, "OpenAI key").disabled
    assert field(app, "A compatible server's address").disabled
    assert KEY not in text(app)


class Downloads(OllamaServer):
    def respond(self, request):
        if request.path != "/api/pull":
            return super().respond(request)
        if request.body["model"] != "harbour":
            return Response(500, {"error": "file does not exist"})
        self.installed["harbour"] = ["completion"]
        steps = [{"status": "pulling", "total": 4, "completed": 1}, {"status": "success"}]
        return Response(body=iter(json.dumps(step).encode() + b"\n" for step in steps))


def test_ollama_is_shown_down_then_up_and_a_model_is_downloaded(monkeypatch):
    assert "Not running" in text(visit("settings"))

    with Downloads() as ollama:
        monkeypatch.setenv("OLLAMA_HOST", ollama.url)
        app = visit("settings")
        assert "test-model" in text(app)

        app.text_input(key="model_to_pull").set_value("misspelt")
        assert "could not download misspelt" in text(app.button(key="pull_model").click().run())

        app.text_input(key="model_to_pull").set_value("harbour")
        assert "harbour is ready to use" in text(app.button(key="pull_model").click().run())


def test_a_tool_server_of_the_operator_can_be_tested_and_chosen(workspace, home):
    configure(home, OVER_STDIO)
    tested = text(visit("settings").button(key="test_tools").click().run())
    assert "revenue" in tested
    assert "does not work" not in tested

    app = visit()
    app.multiselect(key="sources").set_value(["mcp:sales"]).run()
    assert "go to the tool server sales" in text(app)
    ask(app)

    assert only_run(workspace).settings.sources == ["mcp:sales"]


def test_saved_defaults_and_a_model_for_a_role_reach_the_next_question(workspace, monkeypatch):
    with OllamaServer() as ollama:
        monkeypatch.setenv("OLLAMA_HOST", ollama.url)
        app = visit("settings")
        app.selectbox(key="default-reader").set_value("builtin")
        app.multiselect(key="default-sources").set_value(["sample"])
        app.segmented_control(key="default-depth").set_value("minimal")
        assert "Saved." in text(app.button(key="save-defaults").click().run())

        ask(app.switch_page("pages/ask.py").run())

    used = only_run(workspace).settings
    assert (used.sources, used.depth) == (["sample"], "minimal")
    assert used.role_models == {"reader": "builtin"}


def test_the_reading_model_is_saved_only_once_it_works(workspace, tmp_path, monkeypatch):
    folder = write_reading_model(tmp_path / "reader")
    monkeypatch.setattr("pages.components.reading_model.SUGGESTED_READING_MODEL", str(folder))
    weights = (folder / "model.safetensors").rename(tmp_path / "elsewhere")

    app = visit("settings").button(key="use_reading_model").click().run()
    assert "has no model.safetensors" in text(app)
    assert workspace.settings.research_agent_reading_model is None

    weights.rename(folder / "model.safetensors")
    assert "In use" in text(app.button(key="use_reading_model").click().run())
    assert workspace.settings.research_agent_reading_model == str(folder)

    assert "Not in use" in text(app.button(key="drop_reading_model").click().run())
    assert workspace.settings.research_agent_reading_model is None
