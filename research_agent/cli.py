"""The `research-agent` command: parse, call, and turn a refusal into a sentence."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from core import __version__
from core.errors import InvalidInputError, ResearchError
from research_agent.commands import (
    INTERRUPTED,
    ask,
    check,
    compare,
    doctor,
    evaluate,
    export,
    history,
    report_refusal,
    serve,
    worker,
)

COMMAND_GROUPS = (serve, worker, ask, compare, evaluate, check, history, export, doctor)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InvalidInputError(message[0].upper() + message[1:], f"see `{self.prog} --help`")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # An answer may be in a script that this terminal's encoding lacks.
        sys.stdout.reconfigure(errors="replace")
    question = ""
    try:
        arguments = parse(words)
        question = getattr(arguments, "question", "")
        status: int = arguments.handle(arguments)
        sys.stdout.flush()
    except ResearchError as error:
        return report_refusal(error, question, as_json="--json" in words)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would try to flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def parse(words: Sequence[str]) -> argparse.Namespace:
    """With no command, it is `serve`. Raises InvalidInputError."""
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["serve", *words]
    parser = _parser()
    arguments, unknown = parser.parse_known_args(words)
    if unknown and "question" in arguments and not any(one.startswith("-") for one in unknown):
        raise InvalidInputError("The question came in several pieces", "put it in quotation marks")
    if unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    return arguments


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="research-agent",
        description="Ask a question and get an answer you can check. "
        "With no command, it opens the dashboard.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(
        title="commands", dest="command", metavar="COMMAND", required=True
    )
    for group in COMMAND_GROUPS:
        group.add_commands(commands)
    return parser
