"""Running the manual's shell examples. The command is called in this process, which is quick."""

import contextlib
import importlib.util
import io
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from core.runs.team import Team, load_team
from core.settings import Settings, load_environment
from research_agent import cli
from tests.manual.pages import ROOT
from trials.__main__ import parser as trials_parser

SETTINGS = {name.upper() for name in (*Settings.model_fields, *Team.model_fields)}

_SPELLINGS = re.compile(r"^(research-agent|python -m research_agent|python run\.py(?! test))( |$)")
# These never end, so they are only parsed. tests/browser and tests/postgres start them.
_SERVERS = ("serve", "worker")
# CI runs these itself, around the tests.
_CHECKS = ("python run.py test", ".ci/run", "pip install .")
_FILE_TOOLS = ("grep", "head", "tail")
_ASSIGNMENTS = re.compile(r"""(?:export )?(?:[A-Z_]+=(?:"[^"]*"|\S*)\s*)+""")


def run_block(block):
    settings = {}
    for line in filter(None, map(str.strip, block.replace("\\\n", " ").splitlines())):
        if assigned := _ASSIGNMENTS.match(line):
            words = shlex.split(assigned[0].removeprefix("export "))
            settings |= dict(word.split("=", 1) for word in words)
            line = line[assigned.end() :]
        if words := shlex.split(line, comments=True):
            _run_line(line, words)
    _check_settings(settings)


def parse_command(words):
    """The command's name, from the real parser. Raises InvalidInputError."""
    with contextlib.suppress(SystemExit):  # `--help` and `--version` end there.
        return cli.parse(words).command


def _run_line(line, words):
    if spelling := _SPELLINGS.match(line):
        _run_command(words[len(spelling[1].split()) :])
    elif words[0] in _FILE_TOOLS:
        subprocess.run(line, shell=True, check=True)
    elif line.startswith("python -m trials"):  # Minutes. tests/test_trials.py runs them small.
        trials_parser().parse_args(words[3:])
    elif line.startswith(("python -m benchmarks", "python -m tests.")):  # Outside data, or writes.
        assert importlib.util.find_spec(words[2]), line
    elif line.startswith("python benchmarks/"):
        assert (ROOT / words[1]).is_file(), line
    else:
        assert line.startswith(_CHECKS), f"there is no way to run `{line}`"


def _run_command(words):
    *words, _, target = words if words[-2:-1] == [">"] else [*words, "", None]
    if parse_command(words) in (*_SERVERS, None):
        return
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as printed:
        assert cli.main(words) == 0, f"`research-agent {shlex.join(words)}` failed"
    assert printed.buffer.getvalue()
    if target:
        Path(target).write_bytes(printed.buffer.getvalue())


def _check_settings(settings):
    """Loaded but never used, since one may be the address of another machine."""
    compose = (ROOT / "compose.yaml").read_text(encoding="utf-8")
    assert [name for name in settings if name not in SETTINGS and f"${{{name}" not in compose] == []
    with pytest.MonkeyPatch.context() as patch:
        for name, value in settings.items():
            patch.setenv(name, value)
        load_environment()
        load_team()
