"""Runs that a command executes itself: failing services, Stop, Ctrl-C and kills."""

import json
import os
import signal

import pytest

from core.errors import InvalidInputError
from core.records.options import RunOptions
from core.runs.cancel import cancel_run
from core.runs.foreground import resume_to_end, run_to_end
from core.runs.start import new_run
from core.runs.worker import resume_in_background, running_worker
from research_agent.cli import main
from tests.runs.waiting import (
    PATIENCE_SECONDS,
    TWO_PART_QUESTION,
    ended,
    journal,
    until_one_search_is_done_and_one_hangs,
)
from tests.servers.faulty_search import FOUND, HANG, KEY, refusal

QUESTION = "How long is the Kestrel pier?"


def ask(workspace, **options):
    return run_to_end(workspace, new_run(workspace, QUESTION, RunOptions(**options), "run"))


@pytest.fixture
def hanging_command(workspace, service, start_python):
    """`ask` in another process, in the middle of a search, and the id of its run."""
    service.replies = [FOUND, HANG]
    process = start_python("-m", "research_agent", "ask", TWO_PART_QUESTION, "--json")
    until_one_search_is_done_and_one_hangs(workspace, service)
    return process, workspace.history.list()[0].id


def test_a_finished_run_leaves_no_checkpoint_journal_or_lock(workspace, service, home):
    run = ask(workspace)

    assert run.status == "ok" and run.supporting_evidence[0].url == "https://pier.example/"
    assert run.budget_used.retrieval_calls == len(service.requests)
    assert journal(workspace) == [] == [*home.glob("checkpoints/*"), *home.glob("locks/*")]


def test_a_bad_key_stops_the_run_at_once_and_is_shown_nowhere(workspace, service, home, capfd):
    service.replies = [refusal(401, f"Invalid key: {KEY}")]

    status = main(["ask", QUESTION, "--json"])

    out, err = capfd.readouterr()
    run = json.loads(out)
    assert (status, run["state"], run["status"]) == (1, "failed", "tool_error")
    assert "TAVILY_API_KEY" in run["errors"][0]
    assert [entry["node"] for entry in run["reasoning_trace"]] == ["planning"]
    assert len(service.queries) == len(set(service.queries))
    assert KEY not in out + err
    files = [file for file in home.rglob("*") if file.is_file()]
    assert {"research-agent.db", "research-agent.log", f"{run['id']}.db"} <= {f.name for f in files}
    assert not [file for file in files if KEY.encode() in file.read_bytes()]


def test_a_failed_run_goes_on_once_its_cause_is_mended(workspace, service):
    service.replies = [refusal(432)]
    assert ask(workspace).state == "failed"
    service.replies = [FOUND]

    run = resume_to_end(workspace, "run")

    assert (run.status, run.errors) == ("ok", [])
    assert run.budget_used.retrieval_calls == len(service.requests)


def test_throttling_is_waited_out_and_each_try_is_counted(workspace, service):
    service.replies = [refusal(429, Retry_After=0), refusal(429, Retry_After=0), FOUND]

    run = ask(workspace)

    assert run.status == "ok"
    assert run.budget_used.retrieval_calls == len(service.requests) >= 3


def test_endless_throttling_is_never_called_nothing_found(workspace, service):
    service.replies = [refusal(429, Retry_After=0)]

    run = ask(workspace)

    assert run.status == "tool_error" and "rate-limited" in run.errors[0]
    assert service.queries.count(service.first_served) == 3


def test_a_run_has_one_executor_and_can_be_cancelled_from_elsewhere(
    workspace, service, hanging_command
):
    process, run_id = hanging_command
    with pytest.raises(InvalidInputError, match="still going"):
        resume_to_end(workspace, run_id)

    cancel_run(workspace, run_id)

    printed = json.loads(process.communicate(timeout=PATIENCE_SECONDS)[0])
    assert (process.returncode, printed["state"]) == (0, "cancelled")


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process on Windows")
def test_ctrl_c_cancels_the_run_and_prints_what_it_had(hanging_command):
    process, _ = hanging_command

    process.send_signal(signal.SIGINT)

    printed = json.loads(process.communicate(timeout=PATIENCE_SECONDS)[0])
    assert (process.returncode, printed["state"]) == (130, "cancelled")


def test_a_killed_command_can_be_resumed_by_another(workspace, service, hanging_command):
    process, run_id = hanging_command
    process.kill()
    process.wait()
    service.replies = [FOUND]

    run = resume_to_end(workspace, run_id)

    assert run.status == "ok" and service.queries.count(service.first_served) == 1


def test_the_dashboard_marks_a_killed_commands_run_as_failed(workspace, service, hanging_command):
    process, run_id = hanging_command
    with running_worker(workspace):
        process.kill()
        abandoned = ended(workspace, run_id)
        service.replies = [FOUND]
        resume_in_background(workspace, run_id)
        resumed = ended(workspace, run_id)

    assert abandoned.state == "failed" and "resume the run" in abandoned.errors[0]
    assert (resumed.status, resumed.errors) == ("ok", [])
