"""The options of every command that starts runs."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.records.options import RunOptions

# Values stay text here: RunOptions checks them, in the same words as for the dashboard.
_LIMITS = [
    ("--max-iterations", "N", "search passes in each round (standard: 3)"),
    ("--max-plan-revisions", "N", "new plans after a rejected draft (standard: 2)"),
    ("--max-model-calls", "N", "model calls, retries included"),
    ("--max-searches", "N", "searches, retries included"),
    ("--max-tool-calls", "N", "calls to tools"),
    ("--max-tokens", "N", "tokens in and out"),
    ("--max-cost", "USD", "dollars spent on model calls"),
    ("--max-seconds", "N", "seconds of work"),
]


def add_run_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("run options").add_argument
    add("--model", metavar="M", help="openai:NAME, ollama:NAME, or builtin (quotes only)")
    add(
        "--search",
        action="append",
        metavar="SOURCE",
        help="a source, or mcp:NAME for tools; repeatable",
    )
    add(
        "--docs",
        action="append",
        metavar="PATH",
        help="a file or folder to search; repeatable; without --search, only these are searched",
    )
    add("--site", dest="sites", action="append", metavar="SITE", help="only this site; repeatable")
    add(
        "--exclude-site",
        dest="exclude_sites",
        action="append",
        metavar="SITE",
        help="never this site; repeatable",
    )
    add("--recency", metavar="R", help="only web pages from the last day, week, month or year")
    add("--depth", metavar="D", help="minimal, standard (the default) or deep: presets the limits")
    add("--length", metavar="L", help="auto (the default), brief or report")
    add(
        "--no-computation",
        dest="computation",
        action="store_false",
        default=None,
        help="never calculate",
    )
    limits = parser.add_argument_group("limits, which win over --depth")
    for flag, metavar, meaning in _LIMITS:
        limits.add_argument(flag, metavar=metavar, help=f"most {meaning}")


def run_options(arguments: argparse.Namespace) -> RunOptions:
    from core.records.options import RunOptions

    given = {name: getattr(arguments, name, None) for name in RunOptions.model_fields}
    return RunOptions.parse(**given)
