"""Right answers and what they cost. Each is saved as it comes, so that a run can resume."""

import json
import sys
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean, median
from typing import Any

from benchmarks.designs import catalog
from benchmarks.designs.catalog import DESIGNS, Setup
from benchmarks.designs.tables import markdown
from core.errors import InvalidInputError
from core.evaluation import intervals
from core.evaluation.matching import is_right
from core.records.experiment import Question

Results = dict[str, dict[str, Any]]
"""A design's saved answers, by the text of the question."""


def saved_results(folder: Path, design: str, model: str) -> Results:
    path = _path(folder, design)
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    rows = [json.loads(line) for line in lines]
    if other := next((row["model"] for row in rows if row["model"] != model), None):
        raise InvalidInputError(f"{path} holds results of {other}", "choose another folder")
    return {row["question"]: row for row in rows}


def answer_all(design: str, questions: Sequence[str], setup: Setup, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _read_documents(setup)
    for number, question in enumerate(questions, 1):
        started = time.monotonic()
        given = catalog.answer(design, question, setup)
        seconds = time.monotonic() - started
        row = {"question": question, "model": setup.model, "seconds": seconds}
        row |= {"megabytes": catalog.peak_megabytes(), **asdict(given)}
        with _path(folder, design).open("a", encoding="utf-8") as file:
            print(json.dumps(row), file=file)
        shown = "(declined)" if given.declined else given.short_answer
        print(f"{design} {number}/{len(questions)}, {seconds:.0f} s: {shown}", file=sys.stderr)


def table(questions: Sequence[Question], folder: Path, model: str) -> str:
    saved = {design: saved_results(folder, design, model) for design in DESIGNS}
    return markdown(
        {"Design": catalog.label(design), **_figures(asked, results, saved["one-call"])}
        for design, results in saved.items()
        if (asked := [one for one in questions if one.question in results])
    )


def _figures(asked: list[Question], results: Results, one_call: Results) -> dict[str, str]:
    rows = [results[one.question] for one in asked]
    answerable = [one for one in asked if one.answerable]
    right = [_is_right(one, results) for one in answerable]
    gains = [
        _is_right(one, results) - _is_right(one, one_call)
        for one in answerable
        if one.question in one_call and results is not one_call
    ]
    spent = sum(results[one.question]["tokens"] for one in answerable)
    return {
        "Right": _share(right),
        "Points over one call": _gain(gains),
        "Rightly declined": _share(
            [results[one.question]["declined"] for one in asked if not one.answerable]
        ),
        "Wrongly declined": str(sum(results[one.question]["declined"] for one in answerable)),
        "Model calls": f"{fmean(row['model_calls'] for row in rows):.1f}",
        "Searches": f"{fmean(row['searches'] for row in rows):.1f}",
        "Tokens": f"{fmean(row['tokens'] for row in rows):,.0f}",
        "Tokens per right answer": f"{spent / sum(right):,.0f}" if any(right) else "",
        "Median time": f"{median(row['seconds'] for row in rows):.0f} s",
        "Peak memory": f"{max(row['megabytes'] for row in rows):.0f} MB",
    }


def _is_right(question: Question, results: Results) -> bool:
    row = results[question.question]
    return not row["declined"] and is_right(row["short_answer"], question.answers)


def _share(outcomes: list[bool]) -> str:
    if not outcomes:
        return ""
    share = intervals.share(outcomes)
    ends = (100 * (end or 0) for end in (share.low, share.high))
    return "{} of {}, {:.0%} ({:.0f}–{:.0f})".format(sum(outcomes), share.n, share.value, *ends)


def _gain(differences: list[int]) -> str:
    if not differences:
        return ""
    gain = intervals.gain(differences)
    points = (100 * (value or 0) for value in (gain.value, gain.low, gain.high))
    return "{:+.0f} ({:+.0f} to {:+.0f})".format(*points)


def _read_documents(setup: Setup) -> None:
    """Before any clock starts."""
    # Imported late, since a new process starts with its parent's peak of memory.
    from core.records.options import RunOptions
    from core.runs.start import resolve_settings
    from core.runs.workspace import open_workspace

    options = RunOptions(model=setup.model, search=list(setup.search), docs=list(setup.docs))
    resolve_settings(open_workspace(), options)


def _path(folder: Path, design: str) -> Path:
    return folder / f"{design}.jsonl"
