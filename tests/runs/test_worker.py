"""Background runs: queueing, Stop, crashes and restarts."""

import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.errors import InvalidInputError
from core.records.options import RunOptions
from core.runs.cancel import cancel_run
from core.runs.worker import resume_in_background, running_worker, submit_run
from tests.runs.waiting import (
    PATIENCE_SECONDS,
    TWO_PART_QUESTION,
    ended,
    steps,
    until,
    until_one_search_is_done_and_one_hangs,
)
from tests.servers.faulty_search import FOUND, HANG

WORKER = """
import time
from core.runs.worker import running_worker
from core.runs.workspace import open_workspace
with running_worker(open_workspace()):
    time.sleep(300)
"""


def submit(workspace, run_id="run"):
    return submit_run(workspace, TWO_PART_QUESTION, RunOptions(model="builtin"), run_id)


def test_the_same_id_submitted_twice_runs_once(workspace, service):
    with running_worker(workspace), ThreadPoolExecutor() as clicks:
        list(clicks.map(submit, [workspace, workspace]))
        run = ended(workspace, "run")
        assert submit(workspace) == run

    assert run.status == "ok" and workspace.history.count() == 1
    assert len(service.queries) == len(set(service.queries)) == run.budget_used.retrieval_calls


def test_an_id_cannot_name_a_path(workspace):
    with pytest.raises(InvalidInputError, match="cannot be a run's id"):
        submit(workspace, "../run")


def test_eight_runs_at_once_are_all_saved_while_history_is_polled(workspace, service):
    def all_ended():
        return not any(workspace.history.get(run.id).under_way for run in workspace.history.list())

    with running_worker(workspace), ThreadPoolExecutor(8) as pool:
        list(pool.map(submit, [workspace] * 8, "abcdefgh"))
        list(pool.map(until, [all_ended] * 3))

    runs = [workspace.history.get(run_id) for run_id in "abcdefgh"]
    assert [(run.status, run.errors) for run in runs] == [("ok", [])] * 8
    assert sum(run.budget_used.retrieval_calls for run in runs) == len(service.requests)


def test_stop_closes_the_call_keeps_what_was_found_and_can_be_undone(workspace, service):
    service.replies = [FOUND, HANG]
    with running_worker(workspace):
        submit(workspace)
        until_one_search_is_done_and_one_hangs(workspace, service)

        cancel_run(workspace, "run")

        stopped = ended(workspace, "run")
        assert service.hung_up.wait(PATIENCE_SECONDS)
        assert (stopped.state, stopped.stop_reason) == ("cancelled", "cancelled")
        assert stopped.plan.steps and stopped.budget_used.retrieval_calls == len(service.requests)

        service.replies = [FOUND]
        resume_in_background(workspace, "run")
        resume_in_background(workspace, "run")
        resumed = ended(workspace, "run")

    assert resumed.status == "ok" and len(steps(resumed)) == len(set(steps(resumed)))
    assert service.queries.count(service.first_served) == 1


def test_a_run_stopped_in_the_queue_never_starts(workspace, service):
    submit(workspace)

    stopped = cancel_run(workspace, "run")

    with running_worker(workspace):
        submit(workspace, "later")
        ended(workspace, "later")
    assert (stopped.state, stopped.status) == ("cancelled", None)
    assert workspace.history.get("run") == stopped


def test_a_second_worker_stands_by_and_takes_over_when_the_first_is_killed(
    workspace, service, start_python
):
    service.replies = [FOUND, HANG]
    first = start_python("-c", WORKER)
    submit(workspace)
    until_one_search_is_done_and_one_hangs(workspace, service)

    with running_worker(workspace):
        service.replies = [FOUND]
        submit(workspace, "beside")
        assert ended(workspace, "beside").status == "ok"
        assert workspace.history.get("run").state == "running"
        first.kill()
        assert ended(workspace, "run").status == "ok"


def test_after_a_kill_mid_search_the_run_goes_on_and_repeats_nothing_finished(
    workspace, service, start_python
):
    service.replies = [FOUND, HANG]
    worker = start_python("-c", WORKER)
    submit(workspace)
    until_one_search_is_done_and_one_hangs(workspace, service)
    planned = workspace.history.get("run").reasoning_trace[0]
    worker.kill()
    worker.wait()
    service.replies = [FOUND]

    with running_worker(workspace):
        run = ended(workspace, "run")

    assert run.status == "ok" and run.reasoning_trace[0] == planned
    assert len(steps(run)) == len(set(steps(run)))
    assert service.queries.count(service.first_served) == 1
    assert run.budget_used.retrieval_calls >= len(service.requests)


def test_closing_the_dashboard_closes_its_calls_and_the_run_goes_on_later(workspace, service):
    service.replies = [FOUND, HANG]
    with running_worker(workspace):
        submit(workspace)
        until_one_search_is_done_and_one_hangs(workspace, service)

    assert service.hung_up.wait(PATIENCE_SECONDS)
    until(lambda: workspace.history.get("run").state == "queued")
    service.replies = [FOUND]
    with running_worker(workspace):
        assert ended(workspace, "run").status == "ok"


def test_a_damaged_queue_fails_the_run_with_a_remedy(workspace, home):
    (home / "queue.db").write_bytes(b"junk" * 999)
    submit(workspace)

    with running_worker(workspace):
        run = ended(workspace, "run")

    assert run.state == "failed" and "queue.db cannot be used; delete" in run.errors[0]


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process on Windows")
def test_ctrl_c_ends_the_server_without_waiting_for_its_runs(
    workspace, service, start_python, capfd
):
    service.replies = [FOUND, HANG]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = start_python("-m", "research_agent", "--no-browser", "--port", str(port))
    submit(workspace)
    until_one_search_is_done_and_one_hangs(workspace, service)

    server.send_signal(signal.SIGINT)

    assert server.wait(PATIENCE_SECONDS) == 130
    assert "Traceback" not in capfd.readouterr().err
    assert workspace.history.get("run").state == "queued"
