"""`compare`, and what `show` does with a comparison."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from research_agent import terminal
from research_agent.commands import INTERRUPTED, Commands, add_command, print_json
from research_agent.commands.run_options import add_run_options, run_options
from research_agent.terminal import say

if TYPE_CHECKING:
    from core.runs.compare import Comparison


def add_commands(commands: Commands) -> None:
    summary = "answer with 0 revisions beside 2, for the price of one run"
    compare = add_command(commands, "compare", summary, _compare)
    compare.add_argument("question", metavar="QUESTION", help="in quotation marks")
    add_run_options(compare)


def _compare(arguments: argparse.Namespace) -> int:
    options = run_options(arguments)

    from core.runs.compare import new_comparison, open_comparison
    from core.runs.foreground import run_to_end
    from core.runs.start import new_run_id
    from core.runs.workspace import open_workspace

    workspace = open_workspace()
    new = new_comparison(workspace, arguments.question, options, new_run_id())
    try:
        run = run_to_end(
            workspace, new.b, on_progress=terminal.ProgressPrinter(), first_round=new.a
        )
        status = 1 if run.status == "tool_error" else 0
    except KeyboardInterrupt:
        status = INTERRUPTED
    report_comparison(open_comparison(workspace, new.id), as_json=arguments.json)
    return status


def report_comparison(comparison: Comparison, *, as_json: bool) -> None:
    if as_json:
        records = {"a": comparison.a, "b": comparison.b, "budget_used": comparison.budget_used}
        fields = {name: record.model_dump(mode="json") for name, record in records.items()}
        print_json({"id": comparison.id, **fields})
    else:
        _print_comparison(comparison)
    terminal.print_problems(comparison.b)


def _print_comparison(comparison: Comparison) -> None:
    from core.runs import wording
    from core.runs.export.comparison import change_lists, figure_table, side_names

    found = comparison.differences
    sides = list(zip(side_names(comparison), (comparison.a, comparison.b), strict=True))
    for name, run in [("Both answers", comparison.b)] if found.identical else sides:
        say(f"# {name}\n")
        terminal.print_run(run)
        say()
    say(f"# What the second tries changed\n\n{comparison.note}\n")
    terminal.print_table(*figure_table(comparison))
    for heading, items in change_lists(found).items():
        if items:
            say("\n  - ".join([f"\n{heading}:", *items]))
    say(f"\nComparison {comparison.id}. Spent in all: {wording.spend(comparison.budget_used)}.")
