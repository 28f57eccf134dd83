"""`export`."""

import argparse
import os
import sys
from pathlib import Path

from research_agent.commands import Commands, add_command, print_json
from research_agent.terminal import say

_FORMATS = ("md", "html", "pdf", "docx", "json", "csv")
_BINARY_FORMATS = ("pdf", "docx")


def add_commands(commands: Commands) -> None:
    summary = "save a run, a comparison or an experiment as a file"
    export = add_command(commands, "export", summary, _export)
    export.add_argument("id", metavar="ID")
    export.add_argument(
        "--format",
        required=True,
        type=str.lower,
        choices=_FORMATS,
        help="for a comparison or an experiment, html or csv; for a run, any but csv",
    )
    export.add_argument(
        "--output",
        metavar="FILE",
        help="without it, text is printed, and PDF and Word are saved in the current folder",
    )


def _export(arguments: argparse.Namespace) -> int:
    from core.evaluation.export import export_by_id
    from core.runs.workspace import open_workspace

    export = export_by_id(open_workspace(), arguments.id, arguments.format)
    # With --json, standard output may hold nothing else.
    is_printable = arguments.format not in _BINARY_FORMATS and (
        arguments.format == "json" or not arguments.json
    )
    if arguments.output == "-" or (arguments.output is None and is_printable):
        # As bytes, so that a redirected file is UTF-8 whatever the terminal's encoding.
        sys.stdout.buffer.write(export.content)
        return 0
    # Path drops a last slash, and would make a file of a folder that is missing.
    is_folder = (arguments.output or "/").endswith(("/", os.sep))
    path = export.save(Path(arguments.output or ".", export.file_name if is_folder else ""))
    if arguments.json:
        print_json({"id": arguments.id, "format": arguments.format, "path": str(path.absolute())})
    else:
        say(f"Saved {path}")
    return 0
