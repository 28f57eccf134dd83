"""What the trials share: scripted services, a scratch data folder, and workers to kill."""

import multiprocessing
import os
import random
import re
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from multiprocessing.context import ForkServerContext, SpawnContext
from multiprocessing.process import BaseProcess
from pathlib import Path
from unittest.mock import patch

from core.records.run import Run
from core.runs.worker import running_worker
from core.runs.workspace import Workspace, open_workspace
from tests.scripted import Call, Script, draft_of, fact, plan_of, score_of
from tests.servers import OllamaServer, OpenAIServer, Request, TavilyServer

PAGES = {
    "Kestrel pier": "The Kestrel pier is 410 m long.",
    "Alder mill": "The Alder mill opened in 1887.",
    "Town ferry": "The town ferry sails every hour.",
}
PARTS = [
    "How long is the Kestrel pier?",
    "When did the Alder mill open?",
    "When does the town ferry sail?",
]
QUESTION = " ".join(PARTS)
PATIENCE_SECONDS = 120
# Dollars per million tokens, in and out.
_PRICE = (1, 4)
_OUR_SETTINGS = ("OPENAI_", "OLLAMA_", "TAVILY_", "SEARXNG_", "RESEARCH_AGENT_", "LANGSMITH_")
_SLOW_IMPORTS = [
    "trials.bench",
    "core.models.openai",
    "core.models.ollama",
    "langchain_openai",
    "langchain_ollama",
    "openai.resources.chat",
    "tavily",
]


@dataclass
class Result:
    figures: dict[str, object] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    def expect(self, holds: object, problem: str) -> None:
        if not holds:
            self.problems.append(problem)


@dataclass
class Bench:
    workspace: Workspace
    openai: OpenAIServer
    ollama: OllamaServer
    tavily: TavilyServer
    chance: random.Random
    small: bool
    """Fewer runs, and no demand on speed, so that a busy machine passes too."""
    workers: list[BaseProcess] = field(default_factory=list)

    @property
    def requests(self) -> list[Request]:
        return [*self.openai.requests, *self.ollama.requests, *self.tavily.requests]

    def start_worker(self) -> BaseProcess:
        worker = _processes().Process(target=_work, args=[dict(os.environ)], daemon=True)
        worker.start()
        self.workers.append(worker)
        return worker

    def kill_workers(self) -> None:
        while self.workers:
            worker = self.workers.pop()
            worker.kill()
            worker.join()

    def forget_requests(self) -> None:
        for server in (self.openai, self.ollama, self.tavily):
            server.requests = []
        for model in (self.openai, self.ollama):
            model.calls, model.input_tokens, model.output_tokens = [], 0, 0

    def ended(self, run_id: str) -> Run:
        wait_until(lambda: not self.workspace.history.get(run_id).under_way, f"{run_id} to end")
        return self.workspace.history.get(run_id)

    def limits_passed(self, run: Run) -> list[str]:
        """By what the servers saw, since they were last told to forget."""
        models = (self.openai, self.ollama)
        tokens = sum(m.input_tokens for m in models), sum(m.output_tokens for m in models)
        seen = {
            "max_model_calls": sum(len(model.calls) for model in models),
            "max_searches": len(self.tavily.queries),
            "max_computations": len(run.computations),
            "max_tokens": sum(tokens),
            "max_cost": (tokens[0] * _PRICE[0] + tokens[1] * _PRICE[1]) / 1e6,
        }
        return [
            f"{run.id}: {name} was {limit}, and the servers saw {amount}"
            for name, amount in seen.items()
            if (limit := getattr(run.settings, name)) is not None and amount > limit
        ]


@contextmanager
def open_bench(folder: Path, seed: int, small: bool, **settings: str) -> Iterator[Bench]:
    """Takes over this process's environment, so that no real service or key is in reach."""
    rest = {k: v for k, v in os.environ.items() if not k.upper().startswith(_OUR_SETTINGS)}
    with patch.dict(os.environ, rest, clear=True), ExitStack() as stack:
        servers = (OpenAIServer(script()), OllamaServer(script()), TavilyServer(PAGES))
        for server in servers:
            os.environ.update(stack.enter_context(server).environment)
        prices = (f"{model.model}={_PRICE[0]}/{_PRICE[1]}" for model in servers[:2])
        os.environ.update(
            settings,
            RESEARCH_AGENT_HOME=str(folder),
            RESEARCH_AGENT_PRICES=",".join(prices),
            NO_PROXY="127.0.0.1",
            no_proxy="127.0.0.1",
        )
        bench = Bench(open_workspace(), *servers, random.Random(seed), small)
        stack.callback(bench.kill_workers)
        yield bench


def script() -> Script:
    """A model whose critic is never content. Each reply follows from its prompt alone."""

    def replan(call: Call) -> object:
        angle = len(re.findall(r"angle \d", call.prompt))
        return plan_of({"question": f"Is the Kestrel pier long, by angle {angle}?"})

    def outline(call: Call) -> object:
        sections = [{"heading": f"Part {label}", "uses": [label]} for label in call.quoted]
        return draft_of(*restated(call), outline=sections[: len(PARTS)])

    def restated(call: Call) -> list[object]:
        return [fact(f"Reportedly, {text}", label) for label, text in call.quoted.items()]

    return Script(
        plan=plan_of(*PARTS),
        replan=replan,
        outline=outline,
        section=lambda call: {"paragraphs": [restated(call)]},
        critique=score_of(0.5),
    )


def wait_until(
    condition: Callable[[], object],
    what: str,
    poll_seconds: float = 0.05,
    most_seconds: float = PATIENCE_SECONDS,
) -> None:
    deadline = time.monotonic() + most_seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {most_seconds} s for {what}")
        time.sleep(poll_seconds)


def _processes() -> SpawnContext | ForkServerContext:
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    # Each worker is a copy of a process that has done the imports, which take most of a start.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_SLOW_IMPORTS)
    return context


def _work(environment: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(environment)
    parent = multiprocessing.parent_process()
    assert parent is not None
    with running_worker(open_workspace()):
        parent.join()
