"""Every example in the manual is run, page by page and from top to bottom."""

import importlib
import json
import re
import shlex
import sys
import tomllib
from types import ModuleType

import pytest

from core.errors import InvalidInputError
from core.evaluation.questions import parse_questions
from core.sources.mcp_servers import McpServer
from tests.interface.parser import commands
from tests.manual.pages import PAGES, ROOT
from tests.manual.shell import parse_command, run_block
from tests.manual.stand_ins import RUN_IDS, standing_in

# Elsewhere a question only shows the form of a command, and the stand-ins cannot answer it.
ANSWERED = ("README.md", "extending.md", "python.md")


def run_python(code, names, monkeypatch):
    """A block that opens with a path is a new file there, or rows for that file's table."""
    path = re.match(r"# (\S+)\.py\n", code)
    if path is None:
        exec(code, names)
        return
    module_name = path[1].replace("/", ".")
    if not (ROOT / f"{path[1]}.py").exists():
        monkeypatch.setitem(sys.modules, module_name, ModuleType(module_name))
        exec(code, vars(sys.modules[module_name]))
        return
    module, added = importlib.import_module(module_name), {}
    exec(code, dict(vars(module)), added)
    for table, rows in added.items():
        for key in rows if isinstance(rows, dict) else ():
            monkeypatch.setitem(getattr(module, table), key, rows[key])


def read_json(code):
    for server in json.loads(code).get("mcpServers", {}).values():
        McpServer.model_validate(server, extra="forbid")


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if page.examples])
def test_the_examples_run(name, home, monkeypatch):
    names = {}
    runners = {
        "sh": run_block,
        "python": lambda code: run_python(code, names, monkeypatch),
        "csv": parse_questions,
        "json": read_json,
        "toml": tomllib.loads,
        "text": lambda code: None,
    }

    with standing_in(PAGES[name], home, monkeypatch) as workspace:
        for language, code in PAGES[name].examples:
            runners[language](code)

    runs = [workspace.history.get(one.id) for one in workspace.history.list(None)]
    assert [run.errors for run in runs if run.errors] == []
    if name in ANSWERED:
        assert {run.status for run in runs if run.id not in RUN_IDS} == {"ok"}
        # Bad input from Python raises nothing, and leaves no run in the history.
        results = [one for one in names.values() if isinstance(one, dict) and "status" in one]
        assert all(result["status"] == "ok" for result in results)


@pytest.mark.parametrize("name", PAGES)
def test_a_command_in_a_sentence_is_one_that_the_parser_takes(name):
    spans = [span for span in PAGES[name].code_spans if span.startswith("research-agent ")]

    for _, *words in map(shlex.split, spans):
        if " ".join(words) not in commands():
            parse_command(words)


@pytest.mark.parametrize(
    "example",
    [
        "research-agent serve --prot 8080",
        'research-agent ask "Why?" --docs gone/ --model builtin',
        "RESEARCH_AGENT_PROMPT=small",
        "RESEARCH_AGENT_PASSWORD=short",
        "python -m benchmarks.gone",
        "make answers",
    ],
)
def test_a_broken_example_fails(example):
    with pytest.raises((AssertionError, InvalidInputError)):
        run_block(example)
