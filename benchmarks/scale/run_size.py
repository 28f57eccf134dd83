"""What a finished run adds to the data folder, with its queue entry, checkpoints and journal."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from unittest import mock

from benchmarks.scale.measuring import workspace_at
from benchmarks.scale.prose import Prose
from core.evidence.text import sentences
from core.records.options import RunOptions
from core.records.run import Run
from core.runs.start import new_run_id
from core.runs.worker import running_worker, submit_run
from core.runs.workspace import Workspace
from tests.scripted import Call, Script, plan_of, score_of
from tests.servers import OpenAIServer, TavilyServer

MOST_KILOBYTES = 300
RUNS, PAGES, PARAGRAPHS_PER_PAGE, QUOTES_PER_READING = 10, 40, 30, 4
_PATIENCE_SECONDS = 600


def measure(_folder: Path) -> Iterator[str]:
    """Prints the figures, and yields each target that is missed."""
    prose = Prose(4)
    pages = {
        prose.title(): "\n\n".join(prose.paragraph() for _ in range(PARAGRAPHS_PER_PAGE))
        for _ in range(PAGES)
    }

    def question() -> str:
        paragraphs = prose.chance.choice(list(pages.values())).split("\n\n")
        return prose.question_about(prose.chance.choice(paragraphs))

    def plan(call: Call) -> object:
        return plan_of(question(), question(), question())

    def read(call: Call) -> object:
        best = list(call.quoted.items())[:QUOTES_PER_READING]
        findings = [{"passage": label, "quote": sentences(text)[0]} for label, text in best]
        return {"findings": findings, "answered": True}

    def reject(call: Call) -> object:
        return score_of(0.4, question())

    cases = {
        "builtin": ("builtin", Script()),
        "Scripted, approved": (OpenAIServer.model, Script(plan=plan, read=read)),
        "Scripted, never approved": (
            OpenAIServer.model,
            Script(plan=plan, replan=plan, read=read, critique=reject),
        ),
    }
    print(f"\nStorage for a finished run: mean of {RUNS}, over web pages of 3,000 words")
    for number, (name, (model, script)) in enumerate(cases.items()):
        with (
            OpenAIServer(script) as openai,
            TavilyServer(pages) as tavily,
            mock.patch.dict(os.environ, openai.environment | tavily.environment),
        ):
            workspace = workspace_at(Path(f"run-size-{number}").absolute())
            options = RunOptions(model=model, search=["tavily"])
            _answer(workspace, [], options)
            empty = _kilobytes(workspace)
            runs = _answer(workspace, [question() for _ in range(RUNS)], options)
            each = (_kilobytes(workspace) - empty) / RUNS
        rounds = sum(len(run.reflections) for run in runs) / RUNS
        quotes = sum(len(run.evidence_by_id()) for run in runs) / RUNS
        record = sum(len(run.model_dump_json()) for run in runs) / RUNS / 1e3
        print(
            f"{name:<26}{each:4.0f} kB, of which the record is {record:.0f} "
            f"({rounds:.1f} rounds, {quotes:.0f} quotes)"
        )
        if each > MOST_KILOBYTES:
            yield f"a run ({name}) takes over {MOST_KILOBYTES} kB"


def _answer(workspace: Workspace, questions: list[str], options: RunOptions) -> list[Run]:
    """One at a time through the queue, as the dashboard does."""
    run_ids = [new_run_id() for _ in questions]
    news: list[str] = []
    with running_worker(workspace, news.append):
        _wait_until(lambda: news)
        for question, run_id in zip(questions, run_ids, strict=True):
            submit_run(workspace, question, options, run_id)
            _wait_until(lambda: not workspace.history.open_runs())
    runs = [workspace.history.get(run_id) for run_id in run_ids]
    assert all(run.state == "finished" and run.passages_read for run in runs)
    return runs


def _wait_until(done: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not done():
        assert time.monotonic() < deadline, "the worker is stuck"
        time.sleep(0.05)


def _kilobytes(workspace: Workspace) -> float:
    """Every file, as closing the dashboard leaves it. Free space in a database counts too."""
    home = workspace.settings.home
    for path in home.glob("*.db"):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return sum(path.stat().st_size for path in home.rglob("*") if path.is_file()) / 1e3
