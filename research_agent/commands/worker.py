"""`worker`: execute queued runs, with no dashboard."""

import argparse
import signal
import sys
import time

from research_agent.commands import INTERRUPTED, Commands, add_command
from research_agent.terminal import say


def add_commands(commands: Commands) -> None:
    add_command(commands, "worker", "execute queued runs until stopped", _work, reports=False)


def _work(arguments: argparse.Namespace) -> int:
    from core.runs.worker import running_worker
    from core.runs.workspace import open_workspace

    workspace = open_workspace()
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _frame: signals.append(received))
    say(f"Ctrl-C stops this worker. Its log is {workspace.log_path}", sys.stderr)
    with running_worker(workspace, lambda news: say(news, sys.stderr)):
        while not signals:
            time.sleep(0.2)
    # A service manager's request to stop is no failure.
    return INTERRUPTED if signals[0] == signal.SIGINT else 0
