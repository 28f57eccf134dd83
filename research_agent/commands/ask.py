"""`ask`, `resume` and `cancel`."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from research_agent.commands import INTERRUPTED, Commands, add_command, report_run
from research_agent.commands.evaluate import run_and_report, stop_and_report
from research_agent.commands.run_options import add_run_options, run_options
from research_agent.terminal import ProgressPrinter, ReadingPrinter

if TYPE_CHECKING:
    from core.records.run import Run
    from core.runs.workspace import Workspace


def add_commands(commands: Commands) -> None:
    ask = add_command(commands, "ask", "research a question and print the answer", _ask)
    ask.add_argument("question", metavar="QUESTION", help="in quotation marks")
    ask.add_argument("--follow-up", metavar="ID", help="follow up this run, with its settings")
    ask.add_argument(
        "--review-plan", action="store_true", help="stop at the plan, until you resume the run"
    )
    add_run_options(ask)
    resume = add_command(commands, "resume", "go on with a run or an experiment", _resume)
    resume.add_argument("id", metavar="ID")
    resume.add_argument(
        "--sub-question",
        action="append",
        metavar="TEXT",
        help="for a run that waits for plan review: research these instead; repeatable",
    )
    cancel = add_command(
        commands, "cancel", "stop a run or an experiment; it keeps its work", _cancel
    )
    cancel.add_argument("id", metavar="ID")


def _ask(arguments: argparse.Namespace) -> int:
    options = run_options(arguments)

    from core.runs.follow_up import new_follow_up
    from core.runs.foreground import run_to_end
    from core.runs.library import read_documents
    from core.runs.start import new_run, new_run_id
    from core.runs.workspace import open_workspace

    workspace = open_workspace()
    if options.docs:
        read_documents(workspace, options.docs, ReadingPrinter())
    if arguments.follow_up is None:
        run = new_run(workspace, arguments.question, options, new_run_id())
    else:
        run = new_follow_up(
            workspace, arguments.follow_up, arguments.question, new_run_id(), options
        )
    return _report_ending(
        lambda: run_to_end(workspace, run, on_progress=ProgressPrinter()),
        workspace,
        run.id,
        as_json=arguments.json,
    )


def _resume(arguments: argparse.Namespace) -> int:
    from core.runs.foreground import resume_to_end
    from core.runs.review import review_to_end
    from core.runs.workspace import open_workspace

    workspace = open_workspace()
    if experiment := workspace.experiments.find(arguments.id):
        return run_and_report(workspace, experiment, as_json=arguments.json)

    def go_on() -> Run:
        edits, progress = arguments.sub_question, ProgressPrinter()
        if edits or workspace.history.get(arguments.id).state == "waiting":
            return review_to_end(workspace, arguments.id, edits, on_progress=progress)
        return resume_to_end(workspace, arguments.id, progress)

    return _report_ending(go_on, workspace, arguments.id, as_json=arguments.json)


def _cancel(arguments: argparse.Namespace) -> int:
    from core.runs.cancel import cancel_run
    from core.runs.workspace import open_workspace

    workspace = open_workspace()
    if workspace.experiments.find(arguments.id):
        return stop_and_report(workspace, arguments.id, as_json=arguments.json)
    return report_run(cancel_run(workspace, arguments.id), as_json=arguments.json)


def _report_ending(
    execute: Callable[[], Run], workspace: Workspace, run_id: str, *, as_json: bool
) -> int:
    try:
        run = execute()
    except KeyboardInterrupt:
        report_run(workspace.history.get(run_id), as_json=as_json)
        return INTERRUPTED
    return report_run(run, as_json=as_json)
