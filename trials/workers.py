"""Workers on PostgreSQL: killing one loses and doubles nothing, and more of them go faster."""

import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar
from unittest.mock import patch

from core.records.options import RunOptions
from core.runs.worker import submit_run
from core.runs.workspace import open_workspace
from tests.postgres.cluster import MISSING, Cluster, find_programs
from tests.servers import LoopbackServer, OpenAIServer, Request, TavilyServer
from trials.bench import Bench, Result, wait_until

ROOT = Path(__file__).parent.parent
LEAST_SPEED_UP = 2.5
KILL_RUNS, TIMED_RUNS = 100, 24
# Slow enough that the services set the pace, although all the workers share one machine.
SLOW_CALL_SECONDS = 15
LONGEST_WAIT_SECONDS = 900
MOST_WARM_UPS = 10
_PAGES = {"Pier": "The Kestrel pier is 410 m long."}

_Server = TypeVar("_Server", bound=LoopbackServer)


@dataclass(frozen=True)
class Call:
    """Each worker has a key of its own, and each question names its run."""

    run_id: str
    worker: int
    body: str
    began: float


@dataclass(frozen=True)
class Findings:
    seconds: float
    finished_by_worker: list[int]
    calls: int
    taken_over: int
    repeated_calls: int
    problems: list[str] = field(repr=False)


class Crew:
    def __init__(self, url: str, workers: int, delay_seconds: float, stack: ExitStack) -> None:
        self.calls: list[Call] = []
        self.killed_at = math.inf
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        model = stack.enter_context(self._watched(OpenAIServer()))
        search = stack.enter_context(self._watched(TavilyServer(_PAGES)))
        own = {"RESEARCH_AGENT_DATABASE_URL": url, "RESEARCH_AGENT_HOME": str(self._folder / "app")}
        stack.enter_context(patch.dict(os.environ, model.environment | search.environment | own))
        self.workers = [stack.enter_context(self._worker(number)) for number in range(workers)]
        self.workspace = open_workspace()
        stack.callback(self.workspace.database.close)
        _until(lambda: all("Taking runs" in self.log(number) for number in range(workers)))
        self._warm_up()
        model.delay_seconds = search.delay_seconds = delay_seconds

    def log(self, worker: int) -> str:
        path = self._folder / str(worker) / "research-agent.log"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    def submit(self, run_ids: Iterable[str]) -> None:
        options = RunOptions(model=OpenAIServer.model, search=["tavily"])
        for run_id in run_ids:
            submit_run(self.workspace, f"How long is the Kestrel pier {run_id}?", options, run_id)

    def wait(self) -> None:
        _until(lambda: not self.workspace.history.open_runs())

    def kill(self, worker: int) -> None:
        self.killed_at = time.monotonic()
        self.workers[worker].kill()

    def _warm_up(self) -> None:
        """A worker's first run also loads the client libraries."""
        for batch in range(MOST_WARM_UPS):
            if all("] finished" in self.log(number) for number in range(len(self.workers))):
                return
            self.submit(f"warm{batch}-{number}" for number in range(len(self.workers)))
            self.wait()

    def _watched(self, server: _Server) -> _Server:
        respond: Callable[[Request], object] = server.respond

        def record(request: Request) -> object:
            body, key = json.dumps(request.body), request.headers.get("authorization", "")
            if run_id := re.search(r"run\d{3}", body):
                self.calls.append(Call(run_id[0], int(key[-1]), body, time.monotonic()))
            return respond(request)

        server.respond = record  # type: ignore[method-assign]
        return server

    @contextmanager
    def _worker(self, number: int) -> Iterator[subprocess.Popen[bytes]]:
        environment = os.environ | {
            "RESEARCH_AGENT_HOME": str(self._folder / str(number)),
            "OPENAI_API_KEY": f"sk-dummy-worker-{number}",
            "TAVILY_API_KEY": f"tvly-dummy-worker-{number}",
            "PYTHONPATH": str(ROOT),
        }
        command = [sys.executable, "-m", "research_agent", "worker"]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, env=environment, cwd=self._folder, stderr=quiet) as process:
            try:
                yield process
            finally:
                process.kill()


def _until(condition: Callable[[], object]) -> None:
    wait_until(condition, "the workers", 0.2, LONGEST_WAIT_SECONDS)


def kill_one(url: str, runs: int, delay_seconds: float) -> Findings:
    """Three workers. The one that feeds the queue is killed with calls in flight."""
    with ExitStack() as stack:
        crew = Crew(url, 3, delay_seconds, stack)
        began, run_ids = time.monotonic(), _run_ids(runs)
        crew.submit(run_ids)
        victim = next(number for number in range(3) if "Feeding the queue" in crew.log(number))
        _until(lambda: sum(call.worker == victim for call in crew.calls) >= runs // 2)
        crew.kill(victim)
        crew.wait()
        return _judge(crew, run_ids, time.monotonic() - began, victim)


def unharmed(url: str, workers: int, runs: int, delay_seconds: float) -> Findings:
    """Timed from the first submission to the last ending, with the workers warmed up."""
    with ExitStack() as stack:
        crew = Crew(url, workers, delay_seconds, stack)
        began, run_ids = time.monotonic(), _run_ids(runs)
        crew.submit(run_ids)
        crew.wait()
        return _judge(crew, run_ids, time.monotonic() - began, None)


def _run_ids(runs: int) -> list[str]:
    return [f"run{number:03}" for number in range(runs)]


def _judge(crew: Crew, run_ids: list[str], seconds: float, victim: int | None) -> Findings:
    time.sleep(1)  # An ending is logged just after it is saved.
    logs = [crew.log(number) for number in range(len(crew.workers))]
    endings = [re.findall(r"\[(run\d+)\] finished", log) for log in logs]
    ended = Counter(run_id for one in endings for run_id in one)
    calls_of = defaultdict(list)
    for call in crew.calls:
        calls_of[call.run_id].append(call)
    problems = ["a worker logged a traceback" for log in logs if "Traceback" in log]
    for run_id in run_ids:
        run, calls = crew.workspace.history.get(run_id), calls_of[run_id]
        steps = [(entry.node, entry.round) for entry in run.reasoning_trace]
        executors = {call.worker for call in calls}
        others = [call for call in calls if call.worker != victim]
        overlap = victim in executors and any(call.began < crew.killed_at for call in others)
        checks = {
            f"ended as {run.state}, {run.status}": (run.state, run.status) != ("finished", "ok"),
            "finished more than once": ended[run_id] > 1,
            "has a step twice in its trace": len(steps) != len(set(steps)),
            "had two executors at once": overlap or len(executors - {victim}) > 1,
            "repeated a call on a live worker": len(others) != len({one.body for one in others}),
            "made a call that was not counted": len(calls)
            > run.budget_used.model_calls + run.budget_used.retrieval_calls,
        }
        problems += [f"{run_id} {problem}" for problem, found in checks.items() if found]
    return Findings(
        problems=problems,
        seconds=round(seconds, 1),
        finished_by_worker=[len(one) for one in endings],
        calls=len(crew.calls),
        taken_over=sum(len({call.worker for call in calls}) > 1 for calls in calls_of.values()),
        repeated_calls=len(crew.calls) - len({call.body for call in crew.calls}),
    )


def run(bench: Bench) -> Result:
    if find_programs() is None:
        return Result(problems=[MISSING])
    with Cluster() as cluster:
        killed = kill_one(cluster.new_database(), 9 if bench.small else KILL_RUNS, delay_seconds=1)
        result = Result({"3 workers, one killed": killed}, list(killed.problems))
        result.expect(killed.taken_over, "no run was taken over")
        if bench.small:
            return result
        three, one = (
            unharmed(cluster.new_database(), workers, TIMED_RUNS, SLOW_CALL_SECONDS)
            for workers in (3, 1)
        )
    speed_up = round(one.seconds / three.seconds, 2)
    result.figures |= {"3 workers": three, "1 worker": one, "times the throughput": speed_up}
    result.problems += [*three.problems, *one.problems]
    result.expect(speed_up >= LEAST_SPEED_UP, f"3 workers are not {LEAST_SPEED_UP} times as fast")
    return result
