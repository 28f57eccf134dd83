"""A model and a search service on loopback, where only a second try finds the mill."""

import subprocess
import sys
import threading

import pytest

from core.runs.workspace import open_workspace
from research_agent.cli import main
from tests.evaluation.harbour import PAGES, replan_for_the_mill, score_by_coverage, write_short
from tests.scripted import Script, plan_of
from tests.servers import OpenAIServer, TavilyServer


def plan_with_a_poor_query_for_the_mill(call):
    parts = [f"{part.strip()}?" for part in call.field("Question").split("?")[:-1]]
    return plan_of(*({"question": p, "queries": ["zzzz" if "mill" in p else p]} for p in parts))


@pytest.fixture
def model(monkeypatch):
    script = Script(
        plan=plan_with_a_poor_query_for_the_mill,
        replan=replan_for_the_mill,
        write=write_short,
        critique=score_by_coverage,
    )
    with OpenAIServer(script) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def search(monkeypatch):
    with TavilyServer(PAGES) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def workspace(model, search):
    return open_workspace()


@pytest.fixture
def hang(model):
    """Makes the n-th call of a task hang until its caller hangs up. The event says it began."""

    def hang(task, number=1):
        began, usual = threading.Event(), model.script.replies.get(task)

        def hold(call):
            began.set()
            call.request.hold()

        model.script.replies[task] = [*[usual] * (number - 1), hold, usual]
        return began

    return hang


@pytest.fixture
def command(capsys):
    return lambda *words: (main(words), *capsys.readouterr())


@pytest.fixture
def start_command(model, search):
    started = []

    def start(*words):
        started.append(subprocess.Popen([sys.executable, "-m", "research_agent", *words]))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
