"""The designs by name, and what each is given and gives back."""

import multiprocessing
import os
import resource
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from importlib import import_module
from typing import Any

# name: (label, module, keywords of its `answer`)
DESIGNS: dict[str, tuple[str, str, dict[str, object]]] = {
    "one-call": ("One search, one call", "one_call", {}),
    "react": ("ReAct loop", "react", {}),
    "serial": ("Serial loop", "serial", {}),
    "ours-0": ("Ours, 0 revisions", "ours", {"revisions": 0}),
    "ours-2": ("Ours, 2 revisions", "ours", {"revisions": 2}),
    "no-planner": ("Ours, with code as planner", "ours", {"planner": "builtin"}),
    "no-checker": ("Ours, with code as checker", "ours", {"checker": "builtin"}),
    "no-critic": ("Ours, with code as critic", "ours", {"critic": "builtin"}),
}
USUAL = [name for name in DESIGNS if not name.startswith("no-")]


@dataclass(frozen=True)
class Setup:
    model: str
    search: tuple[str, ...] = ()
    docs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Answer:
    short_answer: str
    declined: bool
    model_calls: int
    searches: int
    tokens: int
    steps: list[str]
    """What it did, for whoever reads the saved results."""


def label(design: str) -> str:
    return DESIGNS[design][0]


def answer(design: str, question: str, setup: Setup) -> Answer:
    _, module, keywords = DESIGNS[design]
    # Imported late, so that a design's memory holds only what it uses.
    given: Answer = import_module(f"{__package__}.{module}").answer(question, setup, **keywords)
    return given


def in_own_process(work: Callable[..., Any], *arguments: object) -> Any:
    """With an empty data folder too, so that no design gains from another or from saved choices."""
    spawn = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        ProcessPoolExecutor(1, spawn, initializer=_move_into, initargs=(home,)) as process,
    ):
        return process.submit(work, *arguments).result()


def peak_megabytes() -> float:
    units_per_megabyte = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / units_per_megabyte


def _move_into(home: str) -> None:
    os.environ.update(RESEARCH_AGENT_HOME=home, RESEARCH_AGENT_DATABASE_URL="")
