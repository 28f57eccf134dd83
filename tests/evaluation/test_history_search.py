"""Finding, grouping, adding up, repeating and deleting past runs."""

import csv
import io
from datetime import UTC, datetime, timedelta, timezone

import pytest

from core.records.history_search import RunFilter
from core.records.options import RunSettings
from core.records.run import Usage
from core.runs.compare import list_comparisons, new_first_round, submit_comparison
from core.runs.experiments import new_experiment, run_experiment
from core.runs.past import delete_run, export_history, run_again
from core.runs.worker import running_worker, submit_run
from tests.evaluation.harbour import EASY, HARD, OPTIONS, QUESTIONS
from tests.runs.waiting import PATIENCE_SECONDS
from tests.sample_runs import finished_run


def day(number):
    return datetime(2026, 3, number, 12, tzinfo=UTC)


@pytest.fixture
def past(workspace):
    ollama = RunSettings(model="ollama:small", max_plan_revisions=1)
    for run in (
        finished_run("Tolls rose 5% in ZÜRICH.", id="tolls", created_at=day(1)),
        finished_run(
            "这座桥很长。Мост <длинный>.", id="scripts", created_at=day(2), settings=ollama
        ),
        finished_run(id="failed", question="=Why?", created_at=day(3), state="failed", status=None),
    ):
        workspace.history.add(run)
    return workspace


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ({}, ["failed", "scripts", "tolls"]),
        ({"text": "zurich BRIDGE"}, ["tolls"]),
        ({"text": "桥"}, ["scripts"]),
        ({"text": "МОСТ <длинный>"}, ["scripts"]),
        ({"text": "%"}, ["tolls"]),
        ({"text": "t_lls"}, []),
        ({"text": "tolls " * 2000 + "\0\ud800"}, ["tolls"]),
        ({"since": day(2).astimezone(timezone(timedelta(hours=9))), "before": day(3)}, ["scripts"]),
        ({"models": ["ollama:small"]}, ["scripts"]),
        ({"statuses": ["failed"]}, ["failed"]),
        ({"statuses": ["ok"], "revisions": [2]}, ["tolls"]),
    ],
)
def test_runs_are_found_by_words_in_any_script_and_by_filters(past, wanted, found):
    page = past.search.page(RunFilter(**wanted))

    assert ([entry.id for entry in page.entries], page.totals.runs) == (found, len(found))


def test_a_page_is_a_slice_but_its_count_is_of_all(past):
    page = past.search.page(RunFilter(), limit=1, offset=1)

    assert ([entry.id for entry in page.entries], page.entry_count) == (["scripts"], 3)
    assert (past.search.models(), past.search.revisions()) == (["builtin", "ollama:small"], [1, 2])


def test_totals_count_a_shared_round_once_and_an_unknown_price_apart(workspace):
    b = finished_run(budget_used=Usage(cost_usd=3, input_tokens=30))
    a = new_first_round(b).model_copy(update={"budget_used": Usage(cost_usd=1, input_tokens=10)})
    workspace.history.add(b, first_round=a)
    workspace.history.add(finished_run(budget_used=Usage(cost_usd=None, output_tokens=5)))

    every = workspace.search.page(RunFilter()).totals
    first_rounds = workspace.search.page(RunFilter(revisions=[0])).totals

    assert (every.runs, every.cost_usd, every.unpriced_runs, every.tokens) == (3, 3, 1, 35)
    assert first_rounds.cost_usd == 1


def test_an_experiments_runs_are_one_entry_that_opens(past):
    experiment = new_experiment(past, QUESTIONS[:2], OPTIONS, "x", name="Harbour")
    run_experiment(past, experiment, QUESTIONS[:2])

    [group] = past.search.page(RunFilter(text="410")).entries
    inside = past.search.page(RunFilter(experiment_id="x")).entries

    assert (group.name, group.totals.runs) == ("Harbour", 2)
    assert [run.question for run in inside] == [HARD, EASY]
    assert past.search.page(RunFilter()).entry_count == 4


@pytest.mark.parametrize("fetched_by_id", [0, 500])
def test_pages_follow_one_another_with_an_experiment_among_the_runs(
    past, monkeypatch, fetched_by_id
):
    monkeypatch.setattr("storage.history_page._MOST_FETCHED_BY_ID", fetched_by_id)
    experiment = new_experiment(past, QUESTIONS[:2], OPTIONS, "x")
    past.experiments.add(experiment, QUESTIONS[:2])
    for number, hours in enumerate((-30, -1)):
        run = finished_run(id=f"trial{number}", created_at=day(2) + timedelta(hours=hours))
        past.experiments.add_trial(experiment, number, run, None)

    pages = [past.search.page(RunFilter(text="bridge"), 1, at, charted=3) for at in range(4)]

    listed = [getattr(entry, "id", "group") for page in pages for entry in page.entries]
    assert (listed, pages[0].entry_count) == (["scripts", "group", "tolls"], 3)
    assert [run.id for run in pages[0].charted] == ["scripts", "trial1", "tolls"]


def test_totals_follow_the_spend_of_a_run_under_way(workspace):
    workspace.history.add(finished_run(id="run", state="running"))
    workspace.history.save_usage("run", Usage(cost_usd=2, output_tokens=7, seconds=1.5))

    totals = workspace.search.page(RunFilter()).totals

    assert (totals.cost_usd, totals.tokens, totals.seconds) == (2, 7, 1.5)


def test_the_download_holds_the_runs_shown(past):
    text = export_history(past, RunFilter(since=day(2))).content.decode("utf-8-sig")

    rows = [(row["id"], row["question"]) for row in csv.DictReader(io.StringIO(text))]

    assert rows == [("failed", "'=Why?"), ("scripts", "How long is the bridge?")]


def test_running_again_keeps_the_question_and_the_settings(workspace):
    options = OPTIONS.model_copy(update={"depth": "deep", "max_cost": 2.0, "computation": False})
    first = submit_run(workspace, EASY, options, "first")

    again = run_again(workspace, "first", "second")

    assert (again.id, again.question, again.settings) == ("second", EASY, first.settings)


def test_deleting_a_running_comparison_stops_it_and_leaves_nothing(workspace, hang, home):
    writing = hang("write")
    with running_worker(workspace):
        submit_comparison(workspace, HARD, OPTIONS, "run")
        assert writing.wait(PATIENCE_SECONDS)

        delete_run(workspace, "run")
        delete_run(workspace, "run")

    assert (workspace.history.count(), list_comparisons(workspace)) == (0, [])
    assert list(home.glob("checkpoints/*")) == []
