"""Random faults under random budgets. Every run must end in good order, within its limits."""

import json
import os
import random
import threading
from collections import Counter
from collections.abc import Callable, Sequence

from core.records.options import RunOptions
from core.records.run import Run
from core.runs.foreground import run_to_end
from core.runs.start import new_run
from core.runs.workspace import Workspace
from tests.scripted import Call, Text
from tests.servers import Request, Response
from tests.servers.bad_replies import broken_off, endless, silence, trickle
from trials.bench import PATIENCE_SECONDS, QUESTION, Bench, Result, script

SETTINGS = {"RESEARCH_AGENT_REPLY_SECONDS": "1.5"}
_FIELDS = ["sub_questions", "question", "queries", "findings", "quote", "summary", "text", "score"]

_Fault = Callable[[], object]


def run(bench: Bench) -> Result:
    result, endings = Result(), Counter[str | None]()
    keys = [os.environ["OPENAI_API_KEY"], os.environ["TAVILY_API_KEY"]]
    struck: list[_Fault] = []
    most_overrun = 0.0
    for number in range(8 if bench.small else 200):
        options = _random_options(bench)
        bench.forget_requests()
        _Saboteur(bench, options, keys, struck).take_over()
        ended = _execute(bench.workspace, new_run(bench.workspace, QUESTION, options, f"f{number}"))

        endings[ended.stop_reason] += 1
        result.problems += bench.limits_passed(ended)
        result.expect(ended.state in ("finished", "failed"), f"{ended.id} hangs")
        result.expect(ended.state != "failed" or ended.errors, f"{ended.id} gives no cause")
        bugs = [one for one in ended.errors if "unexpected problem" in one or "Traceback" in one]
        result.expect(not bugs, f"{ended.id}: {bugs}")
        if options.max_seconds:
            most_overrun = max(most_overrun, ended.budget_used.seconds - options.max_seconds)

    for path in filter(os.path.isfile, bench.workspace.settings.home.rglob("*")):
        stored = path.read_bytes()
        result.expect(not any(key.encode() in stored for key in keys), f"{path.name} holds a key")
    result.expect(bench.small or not most_overrun, "a run passed its limit on seconds")
    result.figures = {
        "runs": endings.total(),
        "faults": len(struck),
        "endings": dict(endings.most_common()),
        "most seconds over a limit": round(most_overrun, 2),
    }
    return result


def _execute(workspace: Workspace, run: Run) -> Run:
    thread = threading.Thread(target=run_to_end, args=[workspace, run], daemon=True)
    thread.start()
    thread.join(PATIENCE_SECONDS)
    return workspace.history.get(run.id)


def _random_options(bench: Bench) -> RunOptions:
    chance = bench.chance
    limits = {
        "max_model_calls": chance.randint(1, 20),
        "max_searches": chance.randint(1, 6),
        "max_tokens": chance.randint(500, 25_000),
        "max_cost": round(chance.uniform(0, 0.04), 4),
        "max_seconds": chance.randint(2, 4),
    }
    return RunOptions.parse(
        model=chance.choice([bench.openai.model, bench.ollama.model]),
        length=chance.choice(["auto", "brief", "report"]),
        max_plan_revisions=chance.randint(0, 2),
        **{name: limit for name, limit in limits.items() if chance.random() < 0.35},
    )


class _Saboteur:
    """Stands between a run and its services, and spoils some of their replies."""

    def __init__(
        self, bench: Bench, options: RunOptions, keys: list[str], struck: list[_Fault]
    ) -> None:
        self._bench, self._options, self._struck = bench, options, struck
        self._model_key, self._search_key = keys
        self._chance = random.Random(bench.chance.random())
        self._rate = self._chance.choice([0.05, 0.15, 0.4])
        self._honest = script()

    def take_over(self) -> None:
        for model in (self._bench.openai, self._bench.ollama):
            model.script = self
            model.reports_usage = self._chance.random() < 0.8
        self._bench.tavily.intercept = self._search

    def reply(self, call: Call) -> object:
        honest = self._honest.reply(call)
        # Ollama is sent no key, so it has none to give back.
        key = self._model_key if self._options.model == self._bench.openai.model else ""
        mishaps: list[_Fault] = [
            lambda: Text(""),
            lambda: Text(honest.content[:40], finish="length"),
            lambda: Text(honest.content[: len(honest.content) // 2]),
            lambda: Text(f"<think>{key} {{}}</think>```json\n{honest.content}\n```"),
            lambda: Text(honest.content.replace("Reportedly", key)),
            lambda: Text("and so on " * 9000),
            lambda: Text(json.dumps(self._nonsense(3))),
        ]
        slow: list[_Fault] = [trickle, lambda: silence(call.request)]
        return self._strike([*mishaps * 4, *_failures(key), *slow]) or honest

    def _search(self, request: Request) -> object:
        echo = {"url": "https://example.org/", "content": f"The Kestrel pier {self._search_key}."}
        mishaps: list[_Fault] = [
            lambda: Response(body={"results": []}),
            lambda: Response(body={"results": [echo, {"url": None}]}),
            lambda: Response(body={"results": self._nonsense(2)}),
        ]
        # Its own deadline is a minute, which would make the trial take hours.
        slow: list[_Fault] = (
            [trickle, lambda: silence(request)] if self._options.max_seconds else []
        )
        return self._strike([*mishaps * 2, *_failures(self._search_key), *slow])

    def _strike(self, faults: Sequence[_Fault]) -> object:
        if self._chance.random() >= self._rate:
            return None
        self._struck.append(self._chance.choice(faults))
        return self._struck[-1]()

    def _nonsense(self, depth: int) -> object:
        chance = self._chance
        if not depth:
            return chance.choice([None, "", "pier", -1, 1e308, True, "\ud800", "\0"])
        parts = [self._nonsense(chance.randrange(depth)) for _ in range(chance.randint(0, 4))]
        return chance.choice([parts, dict(zip(chance.sample(_FIELDS, 4), parts, strict=False))])


def _failures(key: str) -> list[_Fault]:
    def refusal(status: int) -> _Fault:
        said = f"Refused for {key}"
        body = {"error": {"message": said} if key else said, "detail": {"error": said}}
        return lambda: Response(status, body, {"Retry-After": "0"})

    statuses = [400, 401, 404, 429, 429, 429, 432, 500, 500, 503]
    return [*map(refusal, statuses), broken_off, endless, lambda: Response(body=b"<html>Hello")]
