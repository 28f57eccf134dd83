"""`history` and `show`."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from core.errors import InvalidInputError
from research_agent import terminal
from research_agent.commands import Commands, add_command, print_json, report_run
from research_agent.commands.compare import report_comparison
from research_agent.commands.evaluate import report_experiment

if TYPE_CHECKING:
    from core.runs.workspace import Workspace

_MOST_LISTED = 1_000_000


def add_commands(commands: Commands) -> None:
    history = add_command(commands, "history", "list past runs, newest first", _history)
    history.add_argument("--limit", type=int, metavar="N", help="list only the newest N")
    show = add_command(commands, "show", "print a past run, comparison or experiment", _show)
    show.add_argument("id", metavar="ID")


def _history(arguments: argparse.Namespace) -> int:
    if arguments.limit is not None and not 1 <= arguments.limit <= _MOST_LISTED:
        raise InvalidInputError(
            f"--limit cannot be {arguments.limit}", f"use a number from 1 to {_MOST_LISTED:,}"
        )
    runs = _open_workspace().history.list(limit=arguments.limit)
    if arguments.json:
        print_json([run.model_dump(mode="json") for run in runs])
    else:
        terminal.print_history(runs)
    return 0


def _show(arguments: argparse.Namespace) -> int:
    from core.runs.compare import is_comparison_id, open_comparison

    workspace = _open_workspace()
    if is_comparison_id(arguments.id):
        report_comparison(open_comparison(workspace, arguments.id), as_json=arguments.json)
        return 0
    if workspace.experiments.find(arguments.id):
        return report_experiment(workspace, arguments.id, as_json=arguments.json)
    return report_run(workspace.history.get(arguments.id), as_json=arguments.json)


def _open_workspace() -> Workspace:
    """With any run whose command has gone marked as failed, so that none looks under way."""
    from core.runs.cancel import fail_abandoned_runs
    from core.runs.workspace import open_workspace

    workspace = open_workspace()
    fail_abandoned_runs(workspace)
    return workspace
