"""Many questions: in the foreground, in the background, stopped, killed and voted on."""

import csv
import io
import json
from pathlib import Path

import pytest

from core.errors import InvalidInputError
from core.evaluation.export import export_by_id
from core.evaluation.results import experiment_progress, experiment_results, list_experiments
from core.evaluation.voting import awaiting_vote, cast_vote, open_ballot, tally
from core.records.experiment import Question
from core.records.history_search import RunFilter
from core.runs.compare import open_comparison
from core.runs.experiments import (
    most_experiment_cost_usd,
    new_experiment,
    resume_experiment,
    run_experiment,
    stop_experiment,
    submit_experiment,
)
from core.runs.past import delete_experiment, delete_run, preview_deletion
from core.runs.worker import running_worker, submit_run
from tests.evaluation.harbour import EASY, FLAGS, HARD, OPTIONS, QUESTIONS
from tests.runs.waiting import PATIENCE_SECONDS, ended, until
from tests.servers import Response


@pytest.fixture
def file():
    Path("set.jsonl").write_text("\n".join(q.model_dump_json() for q in QUESTIONS), "utf-8")
    return "set.jsonl"


def planned(model):
    return [call.field("Question") for call in model.calls if call.task == "plan"]


def submit(workspace, questions=QUESTIONS, experiment_id="x", **plan):
    experiment = new_experiment(workspace, questions, OPTIONS, experiment_id, **plan)
    submit_experiment(workspace, experiment, questions)


def run(workspace, questions=QUESTIONS, **plan):
    run_experiment(workspace, new_experiment(workspace, questions, OPTIONS, "x", **plan), questions)
    return experiment_results(workspace, "x")


def until_finished(workspace):
    until(lambda: experiment_progress(workspace, "x").experiment.state == "finished")
    return experiment_results(workspace, "x")


def test_eval_scores_both_arms_and_reports_what_was_really_spent(command, workspace, file, model):
    status, out, _ = command("eval", file, "--compare", *FLAGS, "--json")

    summary, runs = json.loads(out)["summary"], json.loads(out)["runs"]
    assert status == 0
    assert [(r["question_id"], r["settings"]["max_plan_revisions"]) for r in runs] == [
        (question.id, revisions) for question in QUESTIONS for revisions in (0, 2)
    ]
    assert [summary[arm]["right"]["value"] for arm in ("baseline", "measures")] == [0.5, 1]
    assert summary["measures"]["right_refusals"]["value"] == 1
    verdict = summary["verdict"]
    assert [verdict[key] for key in ("wins", "ties", "losses", "conclusion")] == [
        1,
        2,
        0,
        "too_few",
    ]
    assert summary["budget_used"]["input_tokens"] == model.input_tokens
    assert command("show", summary["id"], "--json")[1] == out
    totals = workspace.search.page(RunFilter()).totals
    assert (totals.runs, totals.tokens) == (6, model.input_tokens + model.output_tokens)


def test_repeats_come_after_every_question_and_count_once(command, workspace, file, model):
    _, out, progress = command("eval", file, "--limit", "2", "--repeats", "2", *FLAGS)

    assert planned(model) == [EASY, HARD, EASY, HARD]
    assert out.splitlines()[1].split()[:4] == ["Right", "answers", "2", "100%"]
    assert "4/4" in progress and "the most it can cost: $" in progress


@pytest.mark.parametrize(
    "flags", [("--limit", "0"), ("--repeats", "0"), ("--max-total-cost", "nan")], ids=str
)
def test_a_senseless_number_is_refused_before_any_call(command, workspace, file, model, flags):
    status, _, problem = command("eval", file, *FLAGS, *flags)

    assert (status, model.calls, list_experiments(workspace)) == (2, [], [])
    assert "cannot be" in problem


def test_a_failed_run_counts_as_a_failure_and_the_rest_go_on(workspace, model):
    model.script.replies["plan"] = [Response(401, {"error": {"message": "Bad key"}}), None]

    summary = run(workspace, [QUESTIONS[0], QUESTIONS[0].model_copy(update={"id": "2"})]).summary

    assert (summary.measures["failed"].value, summary.measures["right"].value) == (0.5, 0.5)


def test_a_killed_eval_goes_on_without_repeating_a_question(
    command, workspace, file, start_command, hang, model
):
    second_question = hang("write", 2)
    process = start_command("eval", file, "--compare", *FLAGS)
    assert second_question.wait(PATIENCE_SECONDS)
    process.kill()
    process.wait()
    [listed] = list_experiments(workspace)
    so_far = experiment_results(workspace, listed.experiment.id).summary

    summary = json.loads(command("resume", listed.experiment.id, "--json")[1])["summary"]

    assert (so_far.state, so_far.questions, so_far.left_out) == ("failed", 1, 1)
    assert (summary["state"], summary["questions"], summary["left_out"]) == ("finished", 3, 0)
    assert planned(model) == [question.question for question in QUESTIONS]
    assert summary["budget_used"]["model_calls"] == len(model.calls)


def test_in_the_background_it_lets_a_question_pass_and_can_be_stopped_and_resumed(
    workspace, hang, model
):
    second_question = hang("write", 2)
    with running_worker(workspace):
        submit(workspace, compare=True)
        submit(workspace, compare=True)
        assert second_question.wait(PATIENCE_SECONDS)
        live = experiment_progress(workspace, "x")
        submit_run(workspace, "How long is the pier?", OPTIONS, "single")
        assert ended(workspace, "single").status == "ok"

        stop_experiment(workspace, "x")
        ended(workspace, live.current_run_id)
        stopped = experiment_results(workspace, "x").summary
        resume_experiment(workspace, "x")
        done = until_finished(workspace).summary

    assert live.done == 1 and live.budget_used.cost_usd > 0
    assert (stopped.state, stopped.questions, done.questions) == ("cancelled", 1, 3)
    assert len(planned(model)) == len(set(planned(model))) == 4


def test_it_goes_on_by_itself_after_the_worker_restarts(workspace, hang, model):
    second_question = hang("write", 2)
    with running_worker(workspace):
        submit(workspace)
        assert second_question.wait(PATIENCE_SECONDS)

    with running_worker(workspace):
        summary = until_finished(workspace).summary

    assert summary.measures["right"].value == 1
    assert planned(model) == [question.question for question in QUESTIONS]


@pytest.mark.parametrize("limit", [0.0001, 0.02])
def test_the_total_limit_is_never_passed_and_harms_no_result(workspace, limit):
    summary = run(workspace, QUESTIONS[:1], repeats=20, max_total_cost=limit).summary

    assert (summary.state, summary.stop_reason) == ("finished", "budget:cost")
    assert summary.budget_used.cost_usd <= limit
    assert all(one.value == 1 for name, one in summary.measures.items() if name == "right")
    assert summary.questions == (limit > 0.001)
    assert most_experiment_cost_usd(workspace, OPTIONS, 20, max_total_cost=limit) == limit


def test_a_total_limit_needs_a_known_price(workspace):
    unpriced = OPTIONS.model_copy(update={"model": "openai:house-model"})

    with pytest.raises(InvalidInputError, match="price"):
        new_experiment(workspace, QUESTIONS, unpriced, "x", max_total_cost=1)
    assert most_experiment_cost_usd(workspace, unpriced, 3) is None


def test_a_blind_vote_joins_the_verdict_and_identical_answers_need_none(workspace):
    questions = [Question(id="pier", question=EASY), Question(id="mill", question=HARD)]
    results = run(workspace, questions, compare=True)
    same, different = (
        open_comparison(workspace, q.trials[0].comparison_id) for q in results.questions
    )
    assert open_ballot(same, "visit") is None
    assert awaiting_vote(results, "visit") == [different.id]

    ballot = open_ballot(different, "visit")
    first_round, second_try = ("B", "A") if "1887" in ballot.a.answer else ("A", "B")
    cast_vote(workspace, ballot, second_try, author="Harbour office")
    cast_vote(workspace, ballot, first_round, "<b>Shorter</b>", author="Harbour office")

    voted = experiment_results(workspace, "x")
    judgement, votes = voted.questions[1].judgement, tally(workspace, different)
    assert (judgement.result, judgement.decided_by) == ("loss", "votes")
    assert (votes.for_a, votes.for_b, votes.votes[0].comment) == (1, 0, "<b>Shorter</b>")
    assert awaiting_vote(voted, "another visit", "harbour office") == []
    assert b"&lt;b&gt;Shorter" in export_by_id(workspace, "x", "html").content
    orders = [open_ballot(different, f"visit {n}").run_ids[0] for n in range(1000)]
    assert 420 < orders.count(different.a.id) < 580
    assert open_ballot(different, "visit") == ballot


def test_deleting_a_run_takes_its_pair_and_votes_and_leaves_the_experiment_whole(workspace):
    before = run(workspace, compare=True, name="Harbour")
    comparison = open_comparison(workspace, before.questions[1].trials[0].comparison_id)
    ballot = open_ballot(comparison, "visit")
    cast_vote(workspace, ballot, "tie")

    preview = preview_deletion(workspace, comparison.a.id)
    delete_run(workspace, comparison.a.id)

    after = experiment_results(workspace, "x").summary
    assert preview.run_ids == [comparison.a.id, comparison.b.id]
    assert (preview.votes, preview.experiment_name) == (1, "Harbour")
    assert (after.questions, after.left_out, workspace.history.count()) == (2, 1, 4)
    assert after.budget_used == before.summary.budget_used
    assert workspace.votes.on_runs(preview.run_ids) == []
    with pytest.raises(InvalidInputError, match="deleted"):
        cast_vote(workspace, ballot, "A")
    delete_experiment(workspace, "x")
    assert (workspace.history.count(), list_experiments(workspace)) == (0, [])


def test_an_experiment_exports_one_row_for_each_run_with_no_formula(workspace):
    run(workspace, [Question(id="=1+1", question=f"@{EASY}", answers=["410 m"])], compare=True)

    text = export_by_id(workspace, "x", "csv").content.decode("utf-8-sig")

    rows = [
        (r["question_id"], r["question"], r["right"]) for r in csv.DictReader(io.StringIO(text))
    ]
    assert rows == [("'=1+1", f"'@{EASY}", "1")] * 2


def test_an_experiment_with_no_result_yet_can_be_shown_and_exported(workspace):
    submit(workspace, compare=True)

    assert experiment_results(workspace, "x").summary.verdict.conclusion == "too_few"
    assert b"0 of 3 questions" in export_by_id(workspace, "x", "html").content
