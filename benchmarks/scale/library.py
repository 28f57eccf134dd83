"""A library of 100,000 passages: the dashboard's memory, and the time of a search."""

import json
import sqlite3
import statistics
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.scale.measuring import timed, workspace_at
from benchmarks.scale.prose import WORDS, Prose
from core.evidence.text import terms
from core.graph.context import HITS_PER_SEARCH
from core.ports import Search
from core.records.evidence import Hit
from core.records.saved import Defaults, Saved
from core.runs.workspace import Workspace
from core.saved_settings import write_saved
from core.sources.catalog import open_source
from core.sources.setup import SourceSetup
from tests.browser.chromium import OFFLINE_FLAGS, find_chromium
from tests.browser.dashboard import SERVE, ask, running_dashboard

PASSAGES, MOST_MS, MOST_MEGABYTES = 100_000, 100, 600
SEARCHES, QUESTIONS_ASKED = 200, 3
_PATIENCE_SECONDS = 1200
_PLAIN_BM25 = """
    SELECT hit FROM (
        SELECT rowid AS id, bm25(passages, 4, 1) AS score FROM passages
        WHERE passages MATCH ? ORDER BY score, id LIMIT ?
    ) CROSS JOIN passages ON passages.rowid = id ORDER BY score, id
"""


def measure(folder: Path) -> Iterator[str]:
    """Prints the figures, and yields each target that is missed."""
    home = folder / "library"
    workspace = workspace_at(home)
    questions = _questions(_corpus(home))
    print(f"\nA library of {PASSAGES:,} passages of 100 words, in one file")
    if _ask_in_dashboard(workspace, questions[:QUESTIONS_ASKED]) > MOST_MEGABYTES:
        yield f"the dashboard takes over {MOST_MEGABYTES} MB"

    source = open_source("documents", SourceSetup(workspace.settings, workspace.library))
    commonest = [f"What is the {' '.join(WORDS[at : at + 9])}?" for at in range(40)]
    for name, queries in (("Questions", questions), ("Common words only", commonest)):
        assert len(source.search(queries[0], limit=HITS_PER_SEARCH)) == HITS_PER_SEARCH
        timings = [timed(partial(source.search, one, limit=HITS_PER_SEARCH)) for one in queries]
        clock, processor = (statistics.quantiles(ms, n=20) for ms in zip(*timings, strict=True))
        print(
            f"{name:<26}median {clock[9]:.0f} ms, 95th percentile {clock[18]:.0f} ms "
            f"(processor: {processor[9]:.0f} and {processor[18]:.0f}), n={len(queries)}"
        )
        if clock[18] > MOST_MS:
            yield f"a search ({name}) takes over {MOST_MS} ms"
    index = max(home.glob("indexes/*.db"), key=lambda path: path.stat().st_mtime)
    print(f"{'The index':<26}{index.stat().st_size / 1e6:.0f} MB on disk")
    _compare_with_plain_bm25(source, index, questions)


def _compare_with_plain_bm25(source: Search, index: Path, questions: list[str]) -> None:
    same = 0
    with closing(sqlite3.connect(index)) as connection:
        for question in questions:
            match = " OR ".join(f'"{term}"' for term in dict.fromkeys(terms(question)))
            rows = connection.execute(_PLAIN_BM25, (match, HITS_PER_SEARCH))
            plain = [Hit.model_validate_json(hit) for (hit,) in rows]
            same += plain == source.search(question, limit=HITS_PER_SEARCH)
    print(f"{'As plain BM25 ranks':<26}the same hits in the same order for {same} of {SEARCHES}")


def _corpus(home: Path) -> Path:
    """One file, because that is the hardest on memory."""
    path = home / "library" / "corpus.jsonl"
    if not path.exists():
        prose, unfinished = Prose(2), home / "corpus.part"
        with unfinished.open("w", encoding="utf-8") as file:
            for number in range(PASSAGES):
                row = {"id": number, "title": prose.title(), "text": prose.paragraph()}
                print(json.dumps(row), file=file)
        path.parent.mkdir(exist_ok=True)
        unfinished.replace(path)
    return path


def _questions(corpus: Path) -> list[str]:
    prose = Prose(3)
    with corpus.open(encoding="utf-8") as file:
        rows = [line for at, line in enumerate(file) if at % (PASSAGES // SEARCHES) == 0]
    return [prose.question_about(json.loads(row)["text"]) for row in rows]


def _ask_in_dashboard(workspace: Workspace, questions: list[str]) -> float:
    """The most memory it used, in MB. It executes its own runs, and reads a new library itself."""
    home = workspace.settings.home
    write_saved(home, Saved(defaults=Defaults(model="builtin", sources=["documents"])))
    peaks = []
    with sync_playwright() as playwright, running_dashboard(Path("dashboard.log"), SERVE) as url:
        [server] = [child for child in psutil.Process().children() if "serve" in child.cmdline()]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE_FLAGS)
        page = browser.new_page()
        page.set_default_timeout(1000 * _PATIENCE_SECONDS)
        for question in questions:
            name = "A question" if any(home.glob("indexes/*.db")) else "Indexing, then a question"
            page.goto(url)
            started, runs_before = time.monotonic(), workspace.history.count()
            with _memory_samples(server) as megabytes:
                ask(page, question)
                while workspace.history.count() == runs_before or workspace.history.open_runs():
                    assert time.monotonic() - started < _PATIENCE_SECONDS, "no answer came"
                    page.wait_for_timeout(250)
                seconds = time.monotonic() - started
                assert not server.children(), "the memory of its other processes is not counted"
                # The finished page, with its chart, is part of answering.
                page.wait_for_timeout(3000)
            run = workspace.history.get(workspace.history.list(1)[0].id)
            assert run.state == "finished" and run.passages_read, run.errors
            peaks.append(max(megabytes))
            print(f"{name:<26}{seconds:.1f} s, with the dashboard at {peaks[-1]:.0f} MB at most")
    return max(peaks)


@contextmanager
def _memory_samples(server: psutil.Process) -> Iterator[list[float]]:
    """Resident memory in MB, 20 times a second."""
    samples: list[float] = []
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.05):
            samples.append(server.memory_info().rss / 1e6)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        done.set()
        watcher.join()
