"""One run, saved as two."""

import csv
import io
import json

import pytest

from core.errors import InvalidInputError
from core.records.options import RunSettings
from core.runs.cancel import cancel_run
from core.runs.compare import (
    comparison_id,
    comparison_id_of,
    list_comparisons,
    open_comparison,
    submit_comparison,
)
from core.runs.compare_differences import differences
from core.runs.foreground import resume_to_end
from core.runs.worker import resume_in_background, running_worker
from tests.evaluation.harbour import EASY, FLAGS, HARD, OPTIONS
from tests.runs.waiting import PATIENCE_SECONDS, ended, until
from tests.servers import Response
from tests.storage.test_database import a_run


def compare(command, question, *flags):
    return json.loads(command("compare", question, *FLAGS, *flags, "--json")[1])


def test_both_arms_share_round_one_and_the_spend_is_what_the_servers_saw(
    command, workspace, model, search
):
    printed = compare(command, HARD)

    a, b, used = printed["a"], printed["b"], printed["budget_used"]
    assert a["reflections"] == b["reflections"][:1] and len(b["reflections"]) == 2
    assert [run["settings"]["max_plan_revisions"] for run in (a, b)] == [0, 2]
    assert "1887" in b["answer"] and "1887" not in a["answer"]
    assert (used["model_calls"], used["retrieval_calls"]) == (len(model.calls), len(search.queries))
    assert (used["input_tokens"], used["output_tokens"]) == (
        model.input_tokens,
        model.output_tokens,
    )
    assert len(search.queries) == len(set(search.queries))
    assert a["budget_used"]["model_calls"] == model.tasks().index("replan")
    assert json.loads(command("show", a["id"], "--json")[1]) == a
    assert json.loads(command("show", printed["id"], "--json")[1]) == printed
    assert [one.id for one in list_comparisons(workspace)] == [printed["id"]]
    assert comparison_id_of(workspace, a["id"]) == printed["id"]


def test_the_first_arm_is_what_a_run_with_no_revisions_gives(command, workspace):
    a = compare(command, HARD)["a"]

    alone = json.loads(command("ask", HARD, *FLAGS, "--max-plan-revisions", "0", "--json")[1])

    for run in (a, alone):
        del run["id"], run["created_at"], run["budget_used"]["seconds"]
        for entry in run["reasoning_trace"]:
            del entry["timestamp"]
    assert a == alone


def test_it_says_so_when_round_one_was_approved(command, workspace):
    status, out, _ = command("compare", EASY, *FLAGS, "--depth", "minimal")

    assert status == 0
    assert "no second try was needed" in out and "Up to 2 second tries" in out


def test_there_is_nothing_to_compare_with_no_revisions(command, workspace, model):
    status, _, problem = command("compare", EASY, *FLAGS, "--max-plan-revisions", "0")

    assert (status, model.calls) == (2, []) and "nothing to compare" in problem


def test_round_one_is_finished_while_the_second_try_goes_on_and_outlives_a_stop(workspace, hang):
    replanning = hang("replan")
    with running_worker(workspace):
        started = submit_comparison(workspace, HARD, OPTIONS, "run")
        assert submit_comparison(workspace, HARD, OPTIONS, "run") == started
        assert replanning.wait(PATIENCE_SECONDS)
        live = open_comparison(workspace, started)

        cancel_run(workspace, "run")
        assert ended(workspace, "run").state == "cancelled"
        resume_in_background(workspace, "run")
        ended(workspace, "run")

    done = open_comparison(workspace, started)
    assert (live.a.state, live.b.state, done.b.status) == ("finished", "running", "ok")
    assert done.a == live.a and workspace.history.count() == 2


def test_before_the_first_reflection_either_half_stops_and_resumes_both(workspace, hang, model):
    writing = hang("write")
    with running_worker(workspace):
        started = submit_comparison(workspace, HARD, OPTIONS, "run")
        assert writing.wait(PATIENCE_SECONDS)
        a = open_comparison(workspace, started).a
        assert a.state == "running" and a.plan.steps

        cancel_run(workspace, a.id)
        assert ended(workspace, "run").state == ended(workspace, a.id).state == "cancelled"
        resume_in_background(workspace, a.id)
        ended(workspace, "run")

    done = open_comparison(workspace, started)
    assert (done.a.stop_reason, done.b.stop_reason) == ("revisions_used", "approved")
    assert model.tasks().count("plan") == 1


def test_a_failure_in_round_one_fails_both_until_it_is_resumed(command, workspace, search):
    search.intercept = lambda request: Response(401, {"detail": {"error": "Bad key"}})
    status, out, _ = command("compare", HARD, *FLAGS, "--json")
    failed = json.loads(out)
    search.intercept = lambda request: None

    a = resume_to_end(workspace, failed["a"]["id"])

    assert (status, failed["a"]["status"], failed["b"]["status"]) == (1, "tool_error", "tool_error")
    assert (a.id, a.state, len(a.reflections)) == (failed["a"]["id"], "finished", 1)
    assert workspace.history.get(failed["b"]["id"]).status == "ok"


def test_a_killed_comparison_goes_on_without_paying_twice(
    workspace, start_command, hang, model, search
):
    judging = hang("critique")
    process = start_command("compare", HARD, *FLAGS)
    assert judging.wait(PATIENCE_SECONDS)
    until(lambda: "check" in model.tasks())
    process.kill()
    process.wait()
    [listed] = until(lambda: list_comparisons(workspace))

    resume_to_end(workspace, open_comparison(workspace, listed.id).b.id)

    done = open_comparison(workspace, listed.id)
    assert done.a.reflections == done.b.reflections[:1] and done.b.status == "ok"
    assert done.budget_used.model_calls == len(model.calls)
    assert len(search.queries) == len(set(search.queries))


def test_two_separate_runs_add_up_and_list_their_settings(command, workspace):
    a, b = (
        json.loads(command("ask", EASY, *FLAGS, "--length", length, "--json")[1])
        for length in ("auto", "brief")
    )

    comparison = open_comparison(workspace, comparison_id(a["id"], b["id"]))

    assert "by chance" in comparison.note
    assert [change.name for change in comparison.differences.settings] == ["length"]
    assert comparison.budget_used.model_calls == 2 * a["budget_used"]["model_calls"]
    with pytest.raises(InvalidInputError, match="with itself"):
        open_comparison(workspace, comparison_id(a["id"], a["id"]))


def test_two_documents_of_one_name_are_told_apart():
    paths = ("/2023/report.pdf", "/2024/report.pdf")

    [change] = differences(*(a_run(settings=RunSettings(docs=[path])) for path in paths)).settings

    assert (change.a, change.b) == paths


def test_a_comparison_exports_as_a_page_and_as_rows(command, workspace):
    exported = compare(command, HARD)["id"]

    page = command("export", exported, "--format", "html")[1]
    rows = list(csv.DictReader(io.StringIO(command("export", exported, "--format", "csv")[1])))
    status, _, problem = command("export", exported, "--format", "pdf")

    assert "<ins>Reportedly, The Alder mill opened in 1887." in page and "<svg" in page
    assert [row["max_plan_revisions"] for row in rows] == ["0", "2"]
    assert status == 2 and "use html or csv" in problem


def test_the_export_command_saves_files_and_refuses_plainly(command, workspace, tmp_path):
    run_id = json.loads(command("ask", EASY, *FLAGS, "--json")[1])["id"]

    saved = json.loads(command("export", run_id, "--format", "pdf", "--json")[1])
    unknown = command("export", "nothing", "--format", "md")
    unwritable = command("export", run_id, "--format", "md", "--output", "missing/a.md")

    assert (tmp_path / saved["path"]).read_bytes().startswith(b"%PDF")
    assert json.loads(command("export", run_id, "--format", "json")[1])["id"] == run_id
    assert unknown[0] == 2 and "There is no run with the id nothing" in unknown[2]
    assert unwritable[0] == 2 and "cannot be written" in unwritable[2]
