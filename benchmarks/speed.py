"""How fast the dashboard starts and answers. Run it on an idle machine, with the test tools.

python benchmarks/speed.py CORPUS QUESTIONS
"""

import argparse
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).absolute().parent.parent
sys.path.insert(0, str(ROOT))

from core.records.options import RunOptions  # noqa: E402
from core.runs.choices import example_questions  # noqa: E402
from core.runs.foreground import run_to_end  # noqa: E402
from core.runs.start import new_run, new_run_id, resolve_settings  # noqa: E402
from core.runs.worker import submit_run  # noqa: E402
from core.runs.workspace import Workspace, open_workspace  # noqa: E402
from tests.browser.chromium import OFFLINE_FLAGS, find_chromium  # noqa: E402
from tests.browser.dashboard import SERVE, ask, badge, question_box, running_dashboard  # noqa: E402

STARTS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--limit", type=int, default=30, help="questions to time (default: 30)")
    arguments = parser.parse_args()
    rows = arguments.questions.read_text(encoding="utf-8").strip().split("\n")
    questions = [json.loads(row)["question"] for row in rows[: arguments.limit]]
    options = RunOptions(model="builtin", docs=[str(arguments.corpus.absolute())])

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, socket.socket() as closed:
        # No .env, no key and no Ollama: the dashboard then offers `builtin`, and finds no web.
        os.chdir(home)
        closed.bind(("127.0.0.1", 0))
        os.environ.update(
            RESEARCH_AGENT_HOME=home,
            RESEARCH_AGENT_DATABASE_URL="",
            OLLAMA_HOST=f"127.0.0.1:{closed.getsockname()[1]}",
            OPENAI_API_KEY="",
            OPENAI_BASE_URL="",
            TAVILY_API_KEY="",
            WIKIPEDIA_BASE_URL=f"http://127.0.0.1:{closed.getsockname()[1]}",
            DUCKDUCKGO_BASE_URL=f"http://127.0.0.1:{closed.getsockname()[1]}",
            SEARXNG_BASE_URL="",
            PYTHONPATH=str(ROOT),
        )
        workspace = open_workspace()
        help_command = [sys.executable, "-m", "research_agent", "--help"]
        report("--help", [seconds(subprocess.check_output, help_command) for _ in range(5)])
        report("Indexing the corpus", [seconds(resolve_settings, workspace, options)])
        report("A builtin run", [seconds(answer, workspace, one, options) for one in questions])
        measure_dashboard(workspace)
        os.chdir(ROOT)


def answer(workspace: Workspace, question: str, options: RunOptions) -> None:
    run = run_to_end(workspace, new_run(workspace, question, options, new_run_id()))
    assert run.state == "finished", run.errors


def measure_dashboard(workspace: Workspace) -> None:
    serving, drawn, clicks, submits, megabytes = [], [], [], [], []
    question = example_questions()[0]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE_FLAGS)
        for _ in range(STARTS):
            page = browser.new_page()
            started = time.perf_counter()
            with running_dashboard(Path("dashboard.log"), SERVE) as url:
                serving.append(time.perf_counter() - started)
                page.goto(url)
                question_box(page).wait_for()
                drawn.append(time.perf_counter() - started)
                clicks.append(seconds(click_to_progress, page, question))
                submits.append(seconds(submit_to_progress, workspace, question))
                time.sleep(3)
                [server] = [p for p in psutil.Process().children() if "serve" in p.cmdline()]
                megabytes.append(server.memory_info().rss / 1e6)
            page.close()
    report("Warm start until serving", serving)
    report("Warm start until Ask is drawn", drawn)
    report("Click until the run's page shows", clicks)
    report("Submit until the first step is saved", submits)
    report("Idle memory after two runs", megabytes, "MB")


def click_to_progress(page: Page, question: str) -> None:
    ask(page, question)
    badge(page).wait_for()


def submit_to_progress(workspace: Workspace, question: str) -> None:
    run = submit_run(workspace, question, RunOptions(model="builtin"), new_run_id())
    deadline = time.monotonic() + 60
    while not workspace.history.get(run.id).reasoning_trace:
        assert time.monotonic() < deadline, "the run never started"
        time.sleep(0.02)


def seconds(action: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def report(what: str, values: Sequence[float], unit: str = "s") -> None:
    middle, worst = statistics.median(values), max(values)
    print(
        f"{what:<38} median {middle:7.2f} {unit:<2}  worst {worst:7.2f} {unit:<2}  n={len(values)}"
    )


if __name__ == "__main__":
    main()
