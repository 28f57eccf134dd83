"""The History page, with its charts and filters, at 100 runs and at 10,000."""

import logging
import shutil
import statistics
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from benchmarks.scale.measuring import Timing, timed, workspace_at
from benchmarks.scale.prose import WORDS, Prose
from core.records.experiment import Experiment
from core.records.history_search import RunFilter
from core.records.options import RunSettings
from core.records.run import Run, Usage
from core.runs.compare_first_round import first_round_run
from core.runs.workspace import Workspace
from storage.history import insert_run
from tests.pages.visit import text, visit
from tests.sample_runs import finished_run, reflection

FEW, MANY, MOST_GROWTH = 100, 10_000, 1.5
REPEATS = 15
RARE_WORD = "kestrel"
VIEWS = {
    "Open": {},
    "Search, a rare word": {"q": RARE_WORD},
    "Search, a middling word": {"q": WORDS[150]},
    "Search, a common word": {"q": WORDS[0]},
    "Filter by model": {"model": "builtin"},
}
_MODELS = ["builtin", "openai:gpt-5.4-mini", "ollama:qwen3:8b"]
_NEWEST = datetime(2026, 6, 1, tzinfo=UTC)
# The same runs at both sizes, so that the page has the same to draw.
_WITH_RARE_WORD = (7, 31, 66)

Action = Callable[[], object]


def measure(folder: Path) -> Iterator[str]:
    """Prints the figures, and yields each target that is missed."""
    # AppTest warns of itself each time that it is made.
    logging.disable(logging.WARNING)
    homes = [_filled(folder / f"history-{count}", count) for count in (FEW, MANY)]
    print(f"\nHistory: median ms of {REPEATS} at {FEW} runs, at {MANY:,}, and the ratio")
    print(f"{'':<24}{'The page':>24}{'by processor time':>24}{'Its list and chart queries':>30}")
    for name, address in VIEWS.items():
        wanted = RunFilter(text=address.get("q", ""), models=address.get("model", "").split())
        page = _in_turn(homes, partial(_drawing, address))
        queries = _in_turn(homes, partial(_querying, wanted))
        print(
            f"{name:<24}{_growth(page, 'clock_ms'):>24}{_growth(page, 'processor_ms'):>24}"
            f"{_growth(queries, 'clock_ms'):>30}"
        )
        few, many = _medians(page, "clock_ms")
        if many > MOST_GROWTH * few:
            yield f"History ({name}) grows more than {MOST_GROWTH} times"


def _drawing(address: dict[str, str], workspace: Workspace) -> Action:
    app = visit("history", **address)
    assert "newest first" in text(app) and app.get("plotly_chart"), text(app)
    return lambda: app.run()


def _querying(wanted: RunFilter, workspace: Workspace) -> Action:
    return lambda: workspace.search.page(wanted, charted=200)


def _in_turn(homes: Sequence[Path], prepare: Callable[[Workspace], Action]) -> list[list[Timing]]:
    """The sizes take turns, so that a busy moment slows both."""
    actions = {home: prepare(workspace_at(home)) for home in homes}
    timings: dict[Path, list[Timing]] = {home: [] for home in homes}
    for _ in range(REPEATS):
        for home in homes:
            workspace_at(home)
            timings[home].append(timed(actions[home]))
    return list(timings.values())


def _medians(timings: list[list[Timing]], kind: str) -> list[float]:
    return [statistics.median(getattr(one, kind) for one in size) for size in timings]


def _growth(timings: list[list[Timing]], kind: str) -> str:
    few, many = _medians(timings, kind)
    return f"{few:5.0f} {many:5.0f} {many / few:6.2f}"


def _filled(home: Path, count: int) -> Path:
    """A tenth are follow-ups, a tenth comparisons, and a tenth belong to experiments."""
    ready = home / "ready"
    if ready.exists():
        return home
    shutil.rmtree(home, ignore_errors=True)
    workspace, prose = workspace_at(home), Prose(1)
    stored = number = 0
    with workspace.database.writing() as connection:
        while stored < count:
            run = _run(prose, number)
            compared = number % 20 == 3 and stored + 1 < count
            first_round = first_round_run(run, f"{run.id}-first") if compared else None
            experiment_id = f"experiment{number // 100}" if number % 100 // 10 == 4 else None
            insert_run(connection, run, first_round, background=True, experiment_id=experiment_id)
            stored, number = stored + 1 + compared, number + 1
    for at in range(number // 100 + 1):
        experiment = Experiment(
            id=f"experiment{at}",
            name=prose.title(),
            state="finished",
            created_at=_NEWEST,
            settings=RunSettings(),
            question_count=10,
        )
        workspace.experiments.add(experiment, [])
    workspace.database.close()
    ready.touch()
    return home


def _run(prose: Prose, number: int) -> Run:
    """Counted back from the newest. One in ten is a report of 900 words; the rest have 140."""
    chance = prose.chance
    sentences = [prose.sentence() for _ in range(45 if number % 10 == 9 else 7)]
    if number in _WITH_RARE_WORD:
        sentences.append(f"It names the {RARE_WORD}.")
    model = chance.choice(_MODELS)
    parent_id = f"run{number + 1}" if number % 10 == 5 else None
    run: Run = finished_run(
        *sentences,
        id=f"run{number}",
        question=prose.question_about(sentences[0]),
        created_at=_NEWEST - timedelta(minutes=50 * number),
        status=chance.choice(["ok", "ok", "ok", "partial", "insufficient_evidence"]),
        settings=RunSettings(model=model, max_plan_revisions=chance.choice([0, 1, 2, 2])),
        reflections=[reflection(n + 1, chance.random()) for n in range(chance.randint(1, 3))],
        budget_used=Usage(
            input_tokens=chance.randint(2000, 30_000),
            output_tokens=chance.randint(200, 3000),
            cost_usd=chance.random() / 20 if model.startswith("openai") else 0.0,
            seconds=chance.uniform(2, 120),
        ),
        parent_id=parent_id,
        thread_id=parent_id,
    )
    return run
