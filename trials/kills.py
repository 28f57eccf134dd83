"""Kill the worker at random moments. No run, trace entry or finished call may be lost."""

import json
import re
import time
from collections import Counter
from collections.abc import Mapping

from core.records.options import RunOptions
from core.records.run import Run
from core.runs.worker import submit_run
from trials.bench import PARTS, QUESTION, Bench, Result, wait_until

_ROUND = "(research analysis )+synthesis verification reflection "
_WHOLE_TRACE = re.compile(f"planning {_ROUND}(replan {_ROUND})*(replan )?")
# An unharmed run fits these limits, and one that pays for calls twice soon does not.
_TIGHT: list[dict[str, float]] = [
    {"max_model_calls": 18},
    {"max_searches": 4},
    {"max_tokens": 20_000},
    {"max_cost": 0.03},
]


def run(bench: Bench) -> Result:
    result, most_kills = Result(), 3 if bench.small else 50
    bench.openai.delay_seconds = bench.tavily.delay_seconds = 0.03
    bench.start_worker()
    unharmed = bench.ended(_submit(bench, "unharmed", {}))
    needed = _calls(bench)
    totals = Counter[str]()
    while totals["kills"] < most_kills:
        totals["runs"] += 1
        limits = bench.chance.choice(_TIGHT) if totals["runs"] % 2 == 0 else {}
        run_id = _submit(bench, f"killed-{totals['runs']}", limits)
        in_flight, shown = Counter[str](), []
        while totals["kills"] < most_kills and _kill_at_random(bench, run_id):
            totals["kills"] += 1
            in_flight += _calls(bench, last=len(PARTS))
            shown.append(_trace(bench.workspace.history.get(run_id)))
            bench.start_worker()
        ended = bench.ended(run_id)

        trace = _trace(ended)
        nodes = "".join(f"{node} " for node, _ in trace)
        result.expect(ended.state == "finished", f"{run_id} is {ended.state}: {ended.errors}")
        result.expect(_WHOLE_TRACE.fullmatch(nodes), f"{run_id} has the trace {nodes}")
        result.problems += bench.limits_passed(ended)
        used = ended.budget_used
        counted = used.model_calls + used.retrieval_calls
        result.expect(counted >= _calls(bench).total(), f"{run_id} did not count every call")
        if not limits:
            again = _calls(bench) - needed
            totals["calls made again"] += again.total()
            totals["calls needed"] += needed.total()
            same = (trace, ended.answer) == (_trace(unharmed), unharmed.answer)
            result.expect(same, f"{run_id} differs from the unharmed run")
            result.expect(all(trace[: len(one)] == one for one in shown), f"{run_id} lost a step")
            result.expect(not again - in_flight, f"{run_id} paid again for a finished call")
    result.figures = dict(totals)
    return result


def _submit(bench: Bench, run_id: str, limits: Mapping[str, float]) -> str:
    bench.forget_requests()
    options = RunOptions.parse(
        model=bench.openai.model, length="report", max_plan_revisions=1, **limits
    )
    return submit_run(bench.workspace, QUESTION, options, run_id).id


def _kill_at_random(bench: Bench, run_id: str) -> bool:
    """False if the run ended first. With no call to wait for, it may strike during start-up."""

    def is_open() -> bool:
        return any(one.id == run_id for one in bench.workspace.history.open_runs())

    moment = len(bench.requests) + bench.chance.randint(0, 7)
    wait_until(lambda: len(bench.requests) >= moment or not is_open(), "the next call", 0.02)
    time.sleep(bench.chance.uniform(0, 0.15))
    if not is_open():
        return False
    bench.kill_workers()
    return True


def _calls(bench: Bench, last: int = 0) -> Counter[str]:
    """Each service's calls, or only its last few: no more than that are ever in flight."""
    prompts = [json.dumps(call.messages) for call in bench.openai.calls]
    return Counter([*prompts[-last:], *bench.tavily.queries[-last:]])


def _trace(run: Run) -> list[tuple[str, int]]:
    return [(entry.node, entry.round) for entry in run.reasoning_trace]
