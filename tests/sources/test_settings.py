"""Saved keys, addresses and defaults, and what a run sends away."""

import json
import os

import pytest

from core.errors import InvalidInputError, ModelError
from core.records.options import RunOptions
from core.records.saved import Defaults
from core.runs import setup
from core.runs.setup_privacy import what_leaves
from core.runs.start import fill_in_defaults
from core.runs.worker import running_worker, submit_run
from core.runs.workspace import open_workspace
from tests.runs.waiting import ended
from tests.scripted import Script
from tests.servers import LoopbackServer, OllamaServer, Response, TavilyServer
from tests.sources.conftest import HARBOUR, QUESTION

KEY = "sk-dummy-saved-0123456789"


@pytest.fixture
def compatible(serve, monkeypatch):
    """A workspace whose OpenAI address is saved as the first of two servers."""
    monkeypatch.delenv("OPENAI_BASE_URL")
    servers = [serve(LoopbackServer(lambda request: Response(body={"data": []}))) for _ in "ab"]
    workspace = open_workspace()
    setup.save_service(workspace, "openai", key=f" {KEY}\n", address=servers[0].url)
    return workspace, *servers


def keys_sent(server):
    return {request.headers["authorization"].removeprefix("Bearer ") for request in server.requests}


def test_a_saved_key_reaches_a_running_worker_and_is_kept_in_one_private_file(
    serve, monkeypatch, home
):
    tavily = serve(TavilyServer(HARBOUR))
    monkeypatch.delenv("TAVILY_API_KEY")
    workspace = open_workspace()

    with running_worker(workspace):
        setup.save_service(workspace, "tavily", key=KEY)
        submit_run(workspace, QUESTION, RunOptions(model="builtin"), "run")
        run = ended(workspace, "run")

    assert (run.status, run.settings.sources, keys_sent(tavily)) == ("ok", ["tavily"], {KEY})
    assert setup.check_service(workspace, "tavily").ok
    [file] = [
        path for path in home.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()
    ]
    assert file.name == "settings.json" and (os.name == "nt" or file.stat().st_mode & 0o077 == 0)
    assert KEY not in repr([setup.service_status(workspace, "tavily"), workspace, workspace.saved])


def test_a_rejected_key_is_reported_without_being_shown(serve, monkeypatch):
    serve(TavilyServer(intercept=lambda request: Response(401, {"detail": {"error": KEY}})))
    monkeypatch.delenv("TAVILY_API_KEY")
    workspace = open_workspace()
    setup.save_service(workspace, "tavily", key=KEY)

    found = setup.check_service(workspace, "tavily")

    assert not found.ok and "rejected the key" in found.detail and KEY not in found.detail
    setup.forget_key(workspace, "tavily")
    assert setup.service_status(workspace, "tavily").key == "missing"


@pytest.mark.parametrize("changed_in", ["the page", "the environment", "the file"])
def test_a_saved_key_goes_to_a_new_address_only_once_it_is_entered_again(
    compatible, monkeypatch, home, changed_in
):
    workspace, first, second = compatible
    assert setup.check_service(workspace, "openai").ok and keys_sent(first) == {KEY}

    if changed_in == "the page":
        setup.save_service(workspace, "openai", address=second.url)
    elif changed_in == "the environment":
        monkeypatch.setenv("OPENAI_BASE_URL", second.url)
    else:
        saved = json.loads((home / "settings.json").read_bytes())
        saved["addresses"]["openai"] = second.url
        (home / "settings.json").write_text(json.dumps(saved), encoding="utf-8")
    workspace = open_workspace()
    fill_in_defaults(workspace, RunOptions())

    assert setup.service_status(workspace, "openai").key == "enter_again"
    assert not setup.check_service(workspace, "openai").ok and KEY not in keys_sent(second)
    setup.save_service(workspace, "openai", key=KEY)
    assert setup.check_service(workspace, "openai").ok and KEY in keys_sent(second)


def test_a_key_from_the_environment_wins_and_never_goes_to_a_saved_address(compatible, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-dummy-operator-0123456789")
    workspace = open_workspace()

    status = setup.service_status(workspace, "openai")

    assert (status.key, status.address, status.address_fixed) == ("environment", "", True)
    assert workspace.settings.openai_base_url is None and "OPENAI_API_KEY" in status.note
    for change in ({"key": KEY}, {"address": compatible[2].url}):
        with pytest.raises(InvalidInputError, match="OPENAI_API_KEY is set in the environment"):
            setup.save_service(workspace, "openai", **change)


@pytest.mark.parametrize(
    "change",
    [{"key": "sk-“pasted”"}, {"address": "my server"}, {"address": "http://a:b@localhost"}],
)
def test_what_cannot_be_a_key_or_an_address_changes_nothing(compatible, change):
    workspace = compatible[0]
    before = workspace.saved

    with pytest.raises(InvalidInputError):
        setup.save_service(workspace, "openai", **change)

    assert workspace.saved == before


def test_a_damaged_file_is_reported_and_saving_mends_it(workspace, home):
    (home / "settings.json").write_text("{", encoding="utf-8")
    assert "cannot be read" in setup.saved_settings_problem(workspace)

    setup.save_defaults(workspace, Defaults(depth="deep"))

    assert setup.saved_settings_problem(workspace) is None


def test_runs_use_the_saved_defaults_unless_they_choose(workspace):
    roles = {"writer": "ollama:large"}
    saved = Defaults(model="ollama:small", role_models=roles, sources=["sample"], depth="deep")
    setup.save_defaults(workspace, saved)

    usual = fill_in_defaults(workspace, RunOptions.parse(depth=None))
    own = fill_in_defaults(workspace, RunOptions(model="builtin", depth="standard", docs=["a"]))

    assert (usual.model, usual.role_models, usual.sources) == ("ollama:small", roles, ["sample"])
    assert (usual.depth, usual.max_branches) == ("deep", 3)
    assert (own.role_models, own.sources, own.depth) == ({}, ["documents"], "standard")
    with pytest.raises(InvalidInputError, match="Tavily needs a key"):
        setup.save_defaults(workspace, Defaults(sources=["tavily"]))


@pytest.mark.parametrize(
    ("ending", "problem"),
    [
        ({"status": "success"}, None),
        ({"error": "file does not exist"}, "could not download tern"),
        ({"status": "verifying"}, "broke off"),
    ],
)
def test_pulling_a_model_shows_progress_and_how_it_ended(serve, monkeypatch, ending, problem):
    steps = [{"status": "pulling manifest"}, {"status": "pulling", "total": 8, "completed": 2}]
    lines = "".join(f"{json.dumps(step)}\n" for step in [*steps, ending]).encode()
    server = serve(LoopbackServer(lambda request: Response(body=lines)))
    monkeypatch.delenv("OLLAMA_HOST")
    workspace, shares = open_workspace(), []
    setup.save_service(workspace, "ollama", address=server.url.removeprefix("http://"))

    def pull():
        setup.pull_ollama_model(workspace, "tern", lambda share, stage: shares.append(share))

    if problem:
        with pytest.raises(ModelError, match=problem):
            pull()
    else:
        pull()
    assert shares[:2] == [None, 0.25] and server.requests[0].body["model"] == "tern"


def test_ollama_is_reported_as_down_or_with_its_models(serve):
    assert not setup.ollama_status(open_workspace()).up
    serve(OllamaServer(Script()))

    status = setup.ollama_status(open_workspace())

    assert (status.up, status.models) == (True, ["test-model"])


def test_what_leaves_the_machine_is_listed_for_every_model_and_source(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "https://models.example/v1")
    workspace = open_workspace()

    def leaving(**options):
        return list(map(str, what_leaves(workspace, RunOptions(model="ollama:tern", **options))))

    assert leaving(docs=["a.txt"]) == []
    [model] = leaving(docs=["a.txt"], role_models={"writer": "openai:gull"})
    assert "your documents" in model and model.endswith("go to models.example.")
    [added] = leaving(docs=["a.txt"], role_models={"writer": "elsewhere:gull"})
    assert added.endswith("go to elsewhere:gull.")
    words, pages = leaving(search=["duckduckgo"])
    assert "DuckDuckGo" in words and "sites that hold them" in pages
