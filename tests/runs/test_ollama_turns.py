"""Runs take turns at an Ollama server, and other runs pass them."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.records.options import RunOptions
from core.runs.cancel import cancel_run
from core.runs.foreground import run_to_end
from core.runs.queue import RUNS_AT_ONCE
from core.runs.start import new_run
from core.runs.worker import running_worker, submit_run
from core.runs.workspace import open_workspace
from research_agent.terminal import ProgressPrinter
from tests.runs.waiting import ended, until
from tests.servers import OllamaServer

QUESTION = "How long is the Kestrel pier?"
OPTIONS = RunOptions(model=OllamaServer.model)


class StalledOllama(OllamaServer):
    def __init__(self):
        super().__init__()
        self.go_on = threading.Event()
        self.waiting = []

    def chat(self, request, cap):
        self.waiting.append(request)
        request.hold(self.go_on)
        return super().chat(request, cap)


@pytest.fixture
def ollama(service, monkeypatch):
    with StalledOllama() as server:
        monkeypatch.setenv("OLLAMA_HOST", server.url)
        yield server


def test_runs_wait_for_ollama_without_holding_up_others(ollama):
    workspace = open_workspace()
    in_line = [f"local-{number}" for number in range(RUNS_AT_ONCE + 1)]
    with running_worker(workspace), ThreadPoolExecutor() as script:
        for run_id in in_line:
            submit_run(workspace, QUESTION, OPTIONS, run_id)
        until(lambda: ollama.waiting)
        own = script.submit(run_to_end, workspace, new_run(workspace, QUESTION, OPTIONS, "own"))
        submit_run(workspace, QUESTION, RunOptions(model="builtin"), "other")

        assert ended(workspace, "other").status == "ok"
        assert len(ollama.waiting) == 1 and workspace.history.get("own").state == "queued"

        for run_id in in_line[2:]:
            cancel_run(workspace, run_id)
        ollama.go_on.set()
        assert own.result().state == "finished"
        assert [ended(workspace, run_id).state for run_id in in_line[:2]] == ["finished"] * 2


def test_a_run_that_waits_for_its_turn_can_be_stopped_and_makes_no_call(ollama, capsys):
    workspace = open_workspace()
    first, second = (new_run(workspace, QUESTION, OPTIONS, name) for name in ("first", "second"))
    with ThreadPoolExecutor() as scripts:
        scripts.submit(run_to_end, workspace, first)
        until(lambda: ollama.waiting)
        waiting = scripts.submit(run_to_end, workspace, second, on_progress=ProgressPrinter())
        until(lambda: "Waiting for another run" in capsys.readouterr().err)

        cancel_run(workspace, "second")

        assert waiting.result().state == "cancelled" and len(ollama.waiting) == 1
        ollama.go_on.set()
