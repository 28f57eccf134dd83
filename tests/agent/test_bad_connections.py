"""Replies that never end, trickle or break off, on every protocol."""

from functools import partial

import pytest

from core.runs.cancel import cancel_run
from core.runs.workspace import open_workspace
from research_agent import run_research_v2
from tests.agent.conftest import QUESTION
from tests.servers import LoopbackServer, OllamaServer, OpenAIServer, Response
from tests.servers.bad_replies import broken_off, endless, silence, trickle

ask = partial(run_research_v2, QUESTION, verbose=False, show_trace=False)


@pytest.mark.parametrize("status", [200, 500])
def test_a_models_reply_that_never_ends_is_hung_up_on(research, protocol, status):
    trial = research(server=protocol, plan=lambda call: endless(status))

    assert trial["state"] == "failed" and "a reply of over 20 MB" in trial["errors"][0]
    assert trial.model.calls[0].request.hung_up.wait(10)


@pytest.mark.parametrize("source", ["tavily", "wikipedia", "duckduckgo", "searxng"])
def test_a_search_reply_that_never_ends_is_hung_up_on(source, monkeypatch):
    with LoopbackServer(lambda request: endless()) as server:
        monkeypatch.setenv(f"{source.upper()}_BASE_URL", server.url)
        monkeypatch.setenv("TAVILY_API_KEY", "test")
        run = ask(model="builtin", search=[source])

        assert run["status"] == "tool_error" and "a reply of over 20 MB" in run["errors"][0]
        assert server.requests[0].hung_up.wait(10)


def test_a_trickle_is_ended_by_the_deadline(research, protocol, monkeypatch):
    monkeypatch.setenv("RESEARCH_AGENT_REPLY_SECONDS", "2")
    trial = research(server=protocol, plan=lambda call: trickle())

    assert "did not finish its reply in time" in trial["errors"][0]
    assert trial.model.calls[0].request.hung_up.wait(10)


def test_a_reply_that_breaks_off_is_charged_and_a_refusal_is_not(research, protocol):
    broken, refused = (
        research(server=protocol, plan=reply)["budget_used"]
        for reply in (lambda call: broken_off(), Response(404, {"error": "No."}))
    )

    assert broken["output_tokens"] > 0 and broken["tokens_estimated"]
    assert (refused["model_calls"], refused["input_tokens"], refused["cost_usd"]) == (1, 0, 0)


@pytest.mark.parametrize("ending", ["cancelled", "budget:seconds"])
@pytest.mark.parametrize("model", ["openai:house-model", "ollama:house-model"])
def test_looking_a_model_up_obeys_stop_and_the_limit_on_seconds(model, ending, monkeypatch):
    def stall(request):
        if ending == "cancelled":
            workspace = open_workspace()
            cancel_run(workspace, workspace.history.open_runs()[0].id)
        return silence(request)

    with LoopbackServer(stall) as server:
        for protocol in (OpenAIServer(), OllamaServer()):
            protocol.url = server.url
            for name, value in protocol.environment.items():
                monkeypatch.setenv(name, value)
        limits = {} if ending == "cancelled" else {"max_seconds": 2}
        run = ask(model=model, search=["sample"], **limits)

        assert (run["stop_reason"], run["errors"]) == (ending, [])
        assert not any("chat" in request.path for request in server.requests)
        assert all(request.hung_up.wait(10) for request in server.requests)
