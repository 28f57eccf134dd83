"""Whole runs through the real client libraries, against loopback servers."""

import csv
from contextlib import ExitStack
from dataclasses import dataclass
from importlib import import_module

import pytest

from research_agent import run_research_v2
from tests.scripted import Script, draft_of, fact
from tests.servers import OllamaServer, OpenAIServer, TavilyServer

# Whichever test a process runs first must not spend a short deadline on loading a client.
for client in ("langchain_ollama", "langchain_openai", "openai.resources.chat"):
    import_module(client)

BRIDGES = {
    "Harbour Bridge": "The Harbour Bridge is 410 m long. It opened in May 1932.",
    "Valley Viaduct": "The Valley Viaduct is 950 m long. It carries a railway.",
    "Town ferry": "The town ferry sails every hour from the Old Quay.",
}
QUESTION = "How long is the Harbour Bridge?"


@dataclass
class Trial:
    run: dict
    model: object
    tavily: TavilyServer

    def __getitem__(self, field):
        return self.run[field]

    def decisions(self, *nodes):
        trace = self.run["reasoning_trace"]
        return [entry["decision"] for entry in trace if entry["node"] in nodes]

    def prompts(self, task):
        return [call.prompt for call in self.model.calls if call.task == task]


@pytest.fixture(params=[OpenAIServer, OllamaServer], ids=["openai", "ollama"])
def protocol(request):
    return request.param


@pytest.fixture
def research(monkeypatch):
    """Keywords that name a task script the model; `options` go to the run."""
    with ExitStack() as servers:

        def start(question=QUESTION, *, pages=BRIDGES, server=OpenAIServer, options=None, **script):
            intercept = script.pop("intercept", None)
            model = servers.enter_context(server(Script(**script)))
            tavily = servers.enter_context(TavilyServer(pages, intercept))
            for name, value in (model.environment | tavily.environment).items():
                monkeypatch.setenv(name, value)
            chosen = {"model": model.model, "search": ["tavily"], **(options or {})}
            run = run_research_v2(question, verbose=False, show_trace=False, **chosen)
            return Trial(run, model, tavily)

        yield start


@pytest.fixture
def compute(research):
    """A run on one page, whose model does one calculation and reports it in one sentence."""

    def ask(question, page, expression, sentence, label="Result"):
        calculation = {"name": "it", "label": label, "expression": expression}
        return research(
            question,
            pages={"Elmwood": page},
            options={"max_plan_revisions": 0},
            read={"findings": [], "calculations": [calculation], "answered": True},
            write=draft_of(fact(sentence, "C1", kind="computed")),
        )

    return ask


@pytest.fixture
def saved(tmp_path):
    def save(rows, name="staff.csv"):
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        return tmp_path / name

    return save
