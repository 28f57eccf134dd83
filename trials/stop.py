"""Stop, from another process, during a slow reply. The line must close, and nothing follow."""

import itertools
import queue
import threading
import time
from collections.abc import Callable

from core.records.options import RunOptions
from core.runs.cancel import cancel_run
from core.runs.worker import submit_run
from tests.servers import Request
from tests.servers.bad_replies import silence, trickle
from trials.bench import PARTS, PATIENCE_SECONDS, Bench, Result, script, wait_until

_MOST_SECONDS = 2
_SENT_TOGETHER = {"check", "critique"}
_SlowReply = Callable[[Request], object]
_SLOW_REPLIES: dict[str, _SlowReply] = {"silence": silence, "trickle": lambda request: trickle()}


def run(bench: Bench) -> Result:
    result, delays = Result(), []
    bench.start_worker()
    cases = list(itertools.product(["openai", "ollama", "tavily"], _SLOW_REPLIES))
    for number, (service, slowness) in enumerate(cases * (1 if bench.small else 4)):
        run_id = f"{service}-{slowness}-{number}"
        request = _start_slow_run(bench, run_id, service, _SLOW_REPLIES[slowness])
        time.sleep(bench.chance.uniform(0.05, 0.4))
        calls, pressed = len(bench.requests), time.monotonic()

        threading.Thread(target=cancel_run, args=[bench.workspace, run_id]).start()

        result.expect(request.hung_up.wait(30), f"{run_id} kept its connection open")
        delays.append(time.monotonic() - pressed)
        result.expect(bench.ended(run_id).state == "cancelled", f"{run_id} was not stopped")
        time.sleep(0.2 if bench.small else 1)
        result.expect(len(bench.requests) == calls, f"{run_id} made a call after Stop")
    result.expect(bench.small or max(delays) <= _MOST_SECONDS, "a connection closed too late")
    result.figures = {"stops": len(delays), "most seconds to close": round(max(delays), 2)}
    return result


def _start_slow_run(bench: Bench, run_id: str, service: str, slow_reply: _SlowReply) -> Request:
    """Gives the request that is being kept waiting. The run has no other on its way."""
    waiting: queue.Queue[Request] = queue.Queue()

    def stall(request: Request) -> object:
        waiting.put(request)
        return slow_reply(request)

    model = bench.ollama if service == "ollama" else bench.openai
    model.script = script()
    model.script.replies["plan"] = None
    bench.tavily.intercept = stall if service == "tavily" else lambda request: None
    task, before = "", len(model.calls)
    if service != "tavily":
        task = bench.chance.choice(["plan", "read", "write", "check", "critique"])
        model.script.replies[task] = lambda call: stall(call.request)
    submit_run(bench.workspace, PARTS[0], RunOptions(model=model.model), run_id)
    request = waiting.get(timeout=PATIENCE_SECONDS)
    if service == "openai" and task in _SENT_TOGETHER:
        wait_until(lambda: set(model.tasks()[before:]) >= _SENT_TOGETHER, "both calls")
    return request
