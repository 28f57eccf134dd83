"""A data folder from each release opens whole, and its unfinished runs go on."""

import shutil

import pytest
import sqlalchemy as sa

from core.errors import StorageError
from core.evaluation.export import export_by_id
from core.evaluation.results import experiment_results, list_experiments
from core.evaluation.voting import tally
from core.records.history_search import RunFilter
from core.records.options import RunOptions
from core.runs.compare import comparison_id_of, open_comparison
from core.runs.foreground import resume_to_end, run_to_end
from core.runs.library import list_files
from core.runs.review import review_to_end
from core.runs.start import new_run
from core.runs.workspace import open_workspace
from storage.tables import experiments
from tests.evaluation.harbour import PAGES
from tests.servers import OpenAIServer, TavilyServer
from tests.storage.write_release import RELEASES, UPLOAD, UPLOAD_QUESTION

ENDINGS = {
    "answered": ("finished", "ok"),
    "partial": ("finished", "partial"),
    "not-found": ("finished", "insufficient_evidence"),
    "out-of-budget": ("finished", None),
    "failed": ("failed", "tool_error"),
    "stopped": ("cancelled", "partial"),
    "waiting": ("waiting", None),
    "queued": ("queued", None),
}


@pytest.fixture
def model(monkeypatch):
    with OpenAIServer() as model, TavilyServer(PAGES) as search:
        for name, value in (model.environment | search.environment).items():
            monkeypatch.setenv(name, value)
        yield model


@pytest.fixture(params=["0.1.0", "0.2.0", "0.4.0"])
def workspace(request, home, model):
    shutil.unpack_archive(RELEASES / f"{request.param}.zip", home)
    return open_workspace()


def test_every_run_is_listed_found_read_and_exported(workspace):
    runs = {one.id: workspace.history.get(one.id) for one in workspace.history.list(None)}

    assert len(runs) == 18
    assert {name: (runs[name].state, runs[name].status) for name in ENDINGS} == ENDINGS
    assert runs["answered"].supporting_evidence[0].quote == PAGES["Kestrel pier"]
    assert [one.id for one in workspace.search.thread("next")] == ["answered", "next"]
    assert [one.id for one in workspace.search.runs(RunFilter(text="marram"))] == ["from-upload"]
    for run in runs.values():
        if not run.under_way:
            assert run.question.encode() in export_by_id(workspace, run.id, "md").content


def test_the_list_shows_what_each_run_spent(workspace):
    listed = workspace.history.list(None)

    assert any(run.cost_usd and run.tokens for run in listed)
    for run in listed:
        used = workspace.history.get(run.id).budget_used
        assert run.tokens == used.input_tokens + used.output_tokens
        assert (run.cost_usd, run.seconds) == pytest.approx((used.cost_usd, used.seconds))


def test_the_comparison_its_vote_and_the_experiment_are_whole(workspace):
    comparison = open_comparison(workspace, comparison_id_of(workspace, "compared"))
    votes = tally(workspace, comparison)
    summary = experiment_results(workspace, "experiment").summary

    assert "1887" in comparison.b.answer and "1887" not in comparison.a.answer
    assert (votes.for_b, votes.votes[0].author) == (1, "Harbour office")
    assert (summary.state, summary.questions) == ("finished", 3)


def test_the_upload_can_still_be_searched(workspace):
    options = RunOptions(model="builtin", search=["documents"])

    run = run_to_end(workspace, new_run(workspace, UPLOAD_QUESTION, options, "again"))

    assert [file.name for file in list_files(workspace)] == [UPLOAD[0]]
    assert "31 m" in run.answer


def test_unfinished_runs_go_on_from_where_they_were(workspace, model):
    runs = [resume_to_end(workspace, run_id) for run_id in ("failed", "stopped", "queued")]
    runs.append(review_to_end(workspace, "waiting", None))

    assert [run.status for run in runs] == ["ok"] * 4
    assert "plan" not in model.tasks()


def test_an_experiment_from_a_newer_release_is_not_guessed_at(workspace):
    with workspace.database.writing() as connection:
        connection.execute(sa.update(experiments).values(record={"format_version": 99}))

    with pytest.raises(StorageError, match=r"experiment.*newer release"):
        experiment_results(workspace, "experiment")
    assert list_experiments(workspace) == []
