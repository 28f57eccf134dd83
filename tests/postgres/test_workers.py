"""Workers that share nothing but the database."""

import json
import os
import signal

import pytest

from core.errors import StorageError
from core.records.experiment import Question
from core.records.options import RunOptions
from core.records.run import Usage
from core.runs import library
from core.runs.experiments import new_experiment, submit_experiment
from core.runs.worker import running_worker, submit_run
from tests.postgres.cluster import sql
from tests.runs.test_worker import (  # noqa: F401
    submit,
    test_stop_closes_the_call_keeps_what_was_found_and_can_be_undone,
)
from tests.runs.waiting import (
    PATIENCE_SECONDS,
    ended,
    steps,
    until,
    until_one_search_is_done_and_one_hangs,
)
from tests.servers.faulty_search import FOUND, HANG
from trials import workers

CUT_OFF_LOCK_HOLDERS = (
    "SELECT pg_terminate_backend(pid, 9000) FROM pg_locks WHERE locktype = 'advisory'"
)


def went_on_where_it_was(workspace, service):
    run = ended(workspace, "run")
    assert run.status == "ok" and len(steps(run)) == len(set(steps(run)))
    assert service.queries.count(service.first_served) == 1


def test_another_machine_searches_uploads_and_uses_its_own_key(
    workspace, service, start_worker, home
):
    notes = [("pier.md", b"The Kestrel pier is 410 m long."), ("mill.md", b"The mill is red.")]
    library.upload_files(workspace, notes)
    mill, pier = library.list_files(workspace)
    start_worker(TAVILY_API_KEY="tvly-the-workers-own")

    def ask(run_id, **options):
        question = "How long is the Kestrel pier?"
        submit_run(workspace, question, RunOptions(model="builtin", **options), run_id)
        return ended(workspace, run_id)

    assert "410 m" in ask("all", search=["documents"]).answer
    assert "410 m" in ask("chosen", docs=[pier.path]).answer
    assert "410 m" not in ask("other", docs=[mill.path]).answer
    assert ask("web", search=["tavily"]).status == "ok"
    assert {"tvly-the-workers-own" in json.dumps(r.headers) for r in service.requests} == {True}
    assert not list(home.parent.glob("*/library")) and not list(home.parent.glob("*/*.db"))


def test_an_upload_can_be_replaced_and_removed(workspace, url):
    def upload(text):
        return library.upload_files(workspace, [("pier.md", text)])[0].outcome

    outcomes = [upload(b"It is 410 m."), upload(b"It is 410 m."), upload(b"It is 420 m.")]
    library.remove_file(workspace, "pier.md")

    assert outcomes == ["added", "unchanged", "replaced"]
    assert library.list_files(workspace) == sql(url, "SELECT * FROM passages") == []


def test_whoever_has_lost_a_lock_can_write_nothing_more(workspace, url):
    submit(workspace)
    with workspace.locks.hold("run"):
        holder = workspace.as_holder_of("run")
        with workspace.locks.hold("run") as second:
            assert not second

        sql(url, CUT_OFF_LOCK_HOLDERS)

        with workspace.locks.hold("run") as second:
            assert second
            for _ in range(2):
                with pytest.raises(StorageError):
                    holder.history.save_usage("run", Usage(model_calls=9))
    assert workspace.history.get("run").budget_used.model_calls == 0


def test_when_the_database_goes_down_calls_are_closed_and_the_run_goes_on_afterwards(
    workspace, service, cluster, url
):
    service.replies = [FOUND, HANG]
    with running_worker(workspace):
        submit(workspace)
        until_one_search_is_done_and_one_hangs(workspace, service)

        cluster.stop()
        try:
            assert service.hung_up.wait(PATIENCE_SECONDS / 3)
            service.replies = [FOUND]
        finally:
            cluster.start()

        went_on_where_it_was(workspace, service)
    assert sql(url, "SELECT * FROM checkpoints") == []


@pytest.fixture
def busy_worker(workspace, service, start_worker):
    """A worker in another process, in the middle of a search, for a test to send signals to."""
    if os.name == "nt":
        pytest.skip("Windows can only kill a process")
    service.replies = [FOUND, HANG]
    worker = start_worker()
    submit(workspace)
    until_one_search_is_done_and_one_hangs(workspace, service)
    return worker


def test_a_worker_that_is_asked_to_stop_hands_its_run_on(workspace, service, busy_worker):
    service.replies = [FOUND]

    with running_worker(workspace):
        busy_worker.terminate()
        went_on_where_it_was(workspace, service)
    assert busy_worker.wait(PATIENCE_SECONDS) == 0


def test_a_worker_that_lost_its_run_stops_without_waiting_for_the_run(
    workspace, service, busy_worker, start_worker, url
):
    service.replies = [HANG]

    busy_worker.send_signal(signal.SIGSTOP)
    sql(url, CUT_OFF_LOCK_HOLDERS)
    service.hanging.clear()
    start_worker()
    assert service.hanging.wait(PATIENCE_SECONDS)
    busy_worker.send_signal(signal.SIGCONT)
    until(lambda: "[run] let go" in busy_worker.log())

    busy_worker.terminate()

    assert busy_worker.wait(PATIENCE_SECONDS / 3) == 0
    assert workspace.history.get("run").under_way


def test_a_worker_can_be_stopped_while_the_database_is_down(
    workspace, service, busy_worker, cluster
):
    cluster.stop()
    try:
        until(lambda: "[run] let go" in busy_worker.log())
        busy_worker.terminate()
        assert busy_worker.wait(PATIENCE_SECONDS) == 0
    finally:
        cluster.start()

    service.replies = [FOUND]
    with running_worker(workspace):
        went_on_where_it_was(workspace, service)
    assert cluster.password not in busy_worker.log()


def test_two_workers_ask_each_question_of_an_experiment_once(workspace, service, start_worker):
    questions = [Question(id=str(n), question=f"How long is pier {n}?") for n in range(5)]
    experiment = new_experiment(workspace, questions, RunOptions(model="builtin"), "piers")
    start_worker()

    with running_worker(workspace):
        submit_experiment(workspace, experiment, questions)
        until(lambda: workspace.experiments.get("piers").state == "finished")

    asked = [run.question for run in reversed(workspace.history.list())]
    assert asked == [question.question for question in questions]


def test_a_killed_workers_runs_each_finish_exactly_once(url):
    result = workers.kill_one(url, runs=9, delay_seconds=1)

    assert result.problems == [] and result.taken_over > 0
