"""`history` and `show`."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from core.errors import InvalidInputError
from research_agent import terminal
from research_agent.commands import Commands, add_command, print_json, report_run

if TYPE_CHECKING:
    from storage.history import History

_MOST_LISTED = 1_000_000


def add_commands(commands: Commands) -> None:
    history = add_command(commands, "history", "list past runs, newest first", _history)
    history.add_argument("--limit", type=int, metavar="N", help="list only the newest N")
    show = add_command(commands, "show", "print a past run", _show)
    show.add_argument("id", metavar="ID")


def _history(arguments: argparse.Namespace) -> int:
    if arguments.limit is not None and not 1 <= arguments.limit <= _MOST_LISTED:
        raise InvalidInputError(
            f"--limit cannot be {arguments.limit}", f"use a number from 1 to {_MOST_LISTED:,}"
        )
    runs = _open_history().list(limit=arguments.limit)
    if arguments.json:
        print_json([run.model_dump(mode="json") for run in runs])
    else:
        terminal.print_history(runs)
    return 0


def _show(arguments: argparse.Namespace) -> int:
    return report_run(_open_history().get(arguments.id), as_json=arguments.json)


def _open_history() -> History:
    from core.runs.cancel import fail_abandoned_runs
    from core.runs.workspace import open_workspace

    workspace = open_workspace()
    fail_abandoned_runs(workspace)
    return workspace.history
