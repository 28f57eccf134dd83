"""`check`."""

import argparse
import sys
from pathlib import Path

from research_agent.commands import Commands, add_command, print_json
from research_agent.terminal import say


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "check", "check claims against their sources", _check)
    parser.add_argument("claims", metavar="CLAIMS", help="JSON Lines with id, claim and source")
    parser.add_argument("--model", metavar="M", help="openai:NAME, ollama:NAME, or builtin")


def _check(arguments: argparse.Namespace) -> int:
    from core.evaluation.claims import balanced_accuracy, load_claims
    from core.runs.check import check_claims
    from core.runs.workspace import open_workspace

    rows = load_claims(Path(arguments.claims))
    verdicts = check_claims(open_workspace(), [(r.claim, r.source) for r in rows], arguments.model)
    results = [{"id": row.id, **dict(verdict)} for row, verdict in zip(rows, verdicts, strict=True)]
    if arguments.json:
        print_json(results)
    else:
        for row, verdict in zip(rows, verdicts, strict=True):
            say(f"{row.id}  {'' if verdict.supported else 'not '}supported  {verdict.reason}")
    if (accuracy := balanced_accuracy(rows, verdicts)) is not None:
        print(f"Balanced accuracy against the file's labels: {accuracy:.1%}", file=sys.stderr)
    return 0
