"""Runs as text for a terminal.

`core` is imported where it is used, so that `--help` stays quick.
"""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from core.records.history import RunSummary
    from core.records.run import Run

# Text from a page or a model could otherwise move the cursor, or reorder what is shown.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MARKDOWN_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")


def say(text: str = "", stream: TextIO | None = None) -> None:
    print(_CONTROL.sub("", text), file=stream or sys.stdout, flush=True)


def print_reasoning_trace(trace: Iterable[Mapping[str, Any]]) -> None:
    """Print a run's `reasoning_trace`, one numbered step on each line."""
    for number, entry in enumerate(trace, start=1):
        say(f"{number:>3}. {_step(dict(entry))}")


class ReadingPrinter:
    """Prints how far the reading of documents has got, once a second, to standard error."""

    def __init__(self) -> None:
        self._next_at = time.monotonic() + 1

    def __call__(self, place: str) -> None:
        if time.monotonic() >= self._next_at:
            self._next_at = time.monotonic() + 1
            say(f"Reading {place}", sys.stderr)


class ProgressPrinter:
    """Prints each step once, to standard error."""

    def __init__(self) -> None:
        self._printed: int | None = None

    def __call__(self, run: Run) -> None:
        if self._printed is None:
            sources = ", ".join(run.settings.sources)
            say(f"Run {run.id}: {run.settings.model}, searching {sources}", sys.stderr)
            self._printed = len(run.reasoning_trace)
        if run.state == "queued":
            say("  Waiting for another run to finish with Ollama", sys.stderr)
        for entry in run.reasoning_trace[self._printed :]:
            say(f"  {_step(dict(entry))}", sys.stderr)
        self._printed = len(run.reasoning_trace)


def print_run(run: Run) -> None:
    from core.evidence.lists import quote_under_lead_in

    if run.state == "waiting":
        _print_plan(run)
        return
    if run.answer:
        say(_MARKDOWN_ESCAPE.sub(r"\1", run.answer).rstrip() + "\n")
    if run.supporting_evidence:
        say("## Sources\n")
    for number, evidence in enumerate(run.supporting_evidence, start=1):
        where = evidence.url or evidence.location or evidence.source_id
        say(_one_line(f"[{number}] {evidence.title} ({where})"))
        say(f'    "{_one_line(quote_under_lead_in(evidence))}"\n')
    if worked := [one for one in run.computations if one.result]:
        say("## Working\n")
        say("".join(_one_line(f"- {one}") + "\n" for one in worked))
    _print_ending(run)


def _print_ending(run: Run) -> None:
    from core.runs import wording

    used = run.budget_used
    tool_calls = f"tool calls: {used.tool_calls}, " if used.tool_calls else ""
    say(f"Run {run.id}: {wording.status_words(run).lower()}{_limit_reached(run)}.")
    say(
        f"Model calls: {used.model_calls}, searches: {used.retrieval_calls}, {tool_calls}"
        f"tokens: {wording.tokens(used)}, cost: {wording.dollars(used.cost_usd).lower()}, "
        f"time: {used.seconds:.1f} s."
    )
    if run.state in ("cancelled", "failed"):
        say(f"To go on: research-agent resume {run.id}")


def _print_plan(run: Run) -> None:
    say(f"Run {run.id} is waiting for you to review its plan.\n")
    for number, step in enumerate(run.plan.steps, start=1):
        say(_one_line(f"{number}. {step.question}"))
        for call in step.calls:
            say(f"   calls {_one_line(call.text)}")
    say(f"\nTo go on with it: research-agent resume {run.id}")
    say('To change it, add --sub-question "TEXT" for each sub-question to research.')


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for row in (header, *rows):
        say("  ".join(map(str.ljust, row, widths)).rstrip())


def print_problems(run: Run) -> None:
    for problem in run.errors:
        say(problem, sys.stderr)


def print_history(runs: Sequence[RunSummary]) -> None:
    from core.runs import wording

    if not runs:
        say('No runs yet. Start one with: research-agent ask "QUESTION"')
    for run in runs:
        when = f"{run.created_at.astimezone():%Y-%m-%d %H:%M}"
        ending = wording.standing(run.state, run.status).lower()
        follows = f"  (follows {run.parent_id})" if run.parent_id else ""
        say(f"{run.id}  {when}  {ending:<16}  {wording.shorten(run.question, 70)}{follows}")


def _limit_reached(run: Run) -> str:
    reason, _, limit = (run.stop_reason or "").partition(":")
    return f"; the limit on {limit.replace('_', ' ')} was reached" if reason == "budget" else ""


def _step(entry: Mapping[str, Any]) -> str:
    node, decision = entry.get("node", "?"), entry.get("decision", "?")
    return _one_line(f"{node} ({decision}): {entry.get('reasoning', '')}")


def _one_line(text: str) -> str:
    return " ".join(text.split())
