"""One module for each group of commands, with an `add_commands` that `cli` calls.

Each imports `core.runs` only inside its handlers, so that `--help` answers at once.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from core.errors import ResearchError
from research_agent import terminal

if TYPE_CHECKING:
    from core.records.run import Run

Commands: TypeAlias = "argparse._SubParsersAction[Any]"

_EXIT_STATUSES: dict[str | None, int] = {"tool_error": 1, "invalid_input": 2}
INTERRUPTED = 130


def add_command(
    commands: Commands,
    name: str,
    summary: str,
    handle: Callable[[argparse.Namespace], int],
    *,
    reports: bool = True,
) -> argparse.ArgumentParser:
    """`handle` returns the exit status. A command that reports takes `--json`."""
    # No abbreviations: a later flag could make one ambiguous, and break a script.
    parser: argparse.ArgumentParser = commands.add_parser(
        name, help=summary, description=summary, allow_abbrev=False
    )
    parser.set_defaults(handle=handle)
    if reports:
        parser.add_argument("--json", action="store_true", help="print only JSON")
    return parser


def print_json(value: object) -> None:
    # Escaped to ASCII, so it survives any encoding and cannot steer a terminal.
    print(json.dumps(value, indent=2))


def report_run(run: Run, *, as_json: bool) -> int:
    if as_json:
        print_json(run.model_dump(mode="json"))
    else:
        terminal.print_run(run)
    terminal.print_problems(run)
    return _EXIT_STATUSES.get(run.status, 0)


def report_refusal(error: ResearchError, question: str, *, as_json: bool) -> int:
    from research_agent.results import refused_run

    run = refused_run(error, question)
    if as_json:
        print_json(run.model_dump(mode="json"))
    terminal.print_problems(run)
    return _EXIT_STATUSES[run.status]
