"""Twenty runs at once on one SQLite file, from two processes, while History is polled."""

import threading
from concurrent.futures import ThreadPoolExecutor

import psutil

from core.records.options import RunOptions
from core.records.run import Run
from core.runs.foreground import run_to_end
from core.runs.queue import RUNS_AT_ONCE
from core.runs.start import new_run
from core.runs.worker import submit_run
from trials.bench import PATIENCE_SECONDS, QUESTION, Bench, Result, wait_until

_MOST_MEGABYTES = 1000


def run(bench: Bench) -> Result:
    result, workspace = Result(), bench.workspace
    queued, count = (2, 4) if bench.small else (RUNS_AT_ONCE, 20)
    # No run gets its plan until all have asked, so they really are under way together.
    together = threading.Barrier(count, timeout=PATIENCE_SECONDS)
    plan = bench.openai.script.replies["plan"]
    bench.openai.script.replies["plan"] = lambda call: (together.wait(), plan)[1]
    options = RunOptions(model=bench.openai.model, max_plan_revisions=1)
    ids = [f"crowd-{number}" for number in range(count)]
    megabytes: list[float] = []

    def poll_history() -> bool:
        listed = [workspace.history.get(one.id) for one in workspace.history.list()]
        family = [psutil.Process(), psutil.Process(worker.pid)]
        megabytes.append(sum(one.memory_info().rss for one in family) / 1e6)
        return len(listed) == count and not any(one.under_way for one in listed)

    def ask(run_id: str) -> Run:
        if run_id in ids[:queued]:
            return submit_run(workspace, QUESTION, options, run_id)
        return run_to_end(workspace, new_run(workspace, QUESTION, options, run_id))

    worker = bench.start_worker()
    with ThreadPoolExecutor(count) as pool:
        asked = pool.map(ask, ids)
        wait_until(poll_history, "all the runs to end", 0.25)
        list(asked)

    runs = [workspace.history.get(run_id) for run_id in ids]
    result.problems += [f"{one.id}: {one.errors}" for one in runs if one.errors or not one.claims]
    counted = sum(one.budget_used.model_calls for one in runs)
    result.expect(counted == len(bench.openai.calls), "the saved counts differ from the server's")
    result.expect(max(megabytes) < _MOST_MEGABYTES, "it took too much memory")
    result.figures = {
        "runs saved": sum(one.state == "finished" for one in runs),
        "polls of History": len(megabytes),
        "most megabytes": round(max(megabytes)),
    }
    return result
