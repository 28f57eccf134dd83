"""`doctor`."""

import argparse

from research_agent.commands import Commands, add_command, print_json
from research_agent.terminal import say


def add_commands(commands: Commands) -> None:
    add_command(commands, "doctor", "check the data folder, keys, models and sources", _doctor)


def _doctor(arguments: argparse.Namespace) -> int:
    from core.runs.doctor import diagnose_back_ends, diagnose_data_folder
    from core.settings import load_settings

    folder = diagnose_data_folder()
    findings = [folder, *diagnose_back_ends(load_settings())]
    if arguments.json:
        print_json([finding.model_dump(mode="json") for finding in findings])
    else:
        for finding in findings:
            say(f"{'ready' if finding.ok else 'not ready':<10} {finding.name}: {finding.detail}")
    # Every back end is optional. Only the data folder is not.
    return 0 if folder.ok else 1
