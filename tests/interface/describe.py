"""The public interface, as one fact on each line. A later release may add lines, and lose none.

python -m tests.interface.describe > tests/interface/VERSION.txt
"""

import contextlib
import inspect
import io
import json
import os
import socket
import tempfile
from pathlib import Path
from unittest.mock import patch

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

import research_agent
from core.evaluation.measures import LABELS
from core.evaluation.results import Summary
from core.records import roles
from core.records.history import RunSummary
from core.records.options import RunOptions, RunSettings
from core.records.run import Run
from core.records.saved import Saved
from core.runs.team import Team
from core.settings import Settings
from core.sources.catalog import SOURCES
from core.sources.mcp_servers import McpServer
from research_agent import cli
from tests.interface.parser import commands

QUESTION = "How long is the Kestrel Bay pier?"
PAGE = "The Kestrel Bay pier is 410 m long."

# What a caller is handed, besides the exported records. The records inside them are followed.
_HANDED_OUT = [
    *(roles.PlanRequest, roles.ReadRequest, roles.WriteRequest),
    *(roles.ClaimToCheck, roles.CritiqueRequest, Run, RunSummary, Summary),
]
# What a caller writes, and whose defaults they therefore rely on.
_HANDED_IN = [RunOptions, RunSettings, Settings, Team, Saved, McpServer]
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "minItems", "format")
_RUN_FIELDS = set(Run.model_fields)


def describe():
    """Makes runs in the data folder, and files in the current folder."""
    parts = (_exports, _records, _names, _command_line, _printed_json, _python_results)
    return {fact for part in parts for fact in part()}


def _exported():
    return {name: getattr(research_agent, name) for name in research_agent.__all__}


def _is_record(value):
    return inspect.isclass(value) and issubclass(value, BaseModel)


def _exports():
    for name, value in _exported().items():
        yield f"export {name}"
        if inspect.isclass(value) and issubclass(value, Exception):
            yield from (f"export {name} is a {base.__name__}" for base in value.__mro__[1:-2])
        if callable(value) and not _is_record(value):
            yield from signature_facts(name, value)
    yield from signature_facts("MemorySearch.search", research_agent.MemorySearch.search)


def signature_facts(name, function):
    required = []
    for place, parameter in enumerate(inspect.signature(function).parameters.values(), 1):
        by_place = parameter.kind is parameter.POSITIONAL_OR_KEYWORD
        how = f"at place {place}" if by_place else parameter.kind.description
        has_default = parameter.default is not parameter.empty
        default = f", default {parameter.default!r}" if has_default else ""
        yield f"call {name} takes {parameter.name} {how}{default}"
        if not has_default and parameter.kind is not parameter.VAR_KEYWORD:
            required.append(parameter.name)
    yield f"call {name} needs only {required}"


def _records():
    handed_in = [*filter(_is_record, _exported().values()), *_HANDED_IN]
    return record_facts(handed_in, _HANDED_OUT)


def record_facts(handed_in, handed_out=()):
    written = {record.__name__ for record in handed_in}
    _, schemas = models_json_schema([(one, "validation") for one in (*handed_in, *handed_out)])
    for schema in schemas["$defs"].values():
        name = schema["title"]
        if name in written:
            yield f"record {name} needs only {sorted(schema.get('required', []))}"
        for field, shape in schema["properties"].items():
            choices = []
            yield f"record {name}.{field}: {_type(shape, choices)}"
            yield from (f"record {name}.{field} can be {choice}" for choice in choices)
            if name in written and not isinstance(shape.get("default", {}), dict):
                yield f"record {name}.{field} defaults to {shape['default']!r}"


def _type(shape, choices):
    """A fixed set of values goes into `choices`, so that one can be added."""
    choices += shape.get("enum", []) + shape.get("propertyNames", {}).get("enum", [])
    if "anyOf" in shape:
        return " or ".join(_type(one, choices) for one in shape["anyOf"])
    if "$ref" in shape:
        return shape["$ref"].rpartition("/")[2].rpartition("__")[2]
    inner = shape.get("items") or shape.get("additionalProperties")
    words = [shape.get("type", "any")]
    words += [f"of {_type(inner, choices)}"] if isinstance(inner, dict) else []
    return " ".join([*words, *(f"{bound}={shape[bound]}" for bound in _BOUNDS if bound in shape)])


def _names():
    yield from (f"source {name}" for name in SOURCES)
    yield from (f"measure {name}" for name in LABELS)


def _command_line():
    for name, parser in commands().items():
        needed = [one.option_strings or [one.metavar] for one in parser._actions if one.required]
        yield f"command {name} needs only {[names[0] for names in needed]}"
        for action in parser._actions:
            kind = "switch" if action.nargs == 0 else type(action).__name__.strip("_")
            for flag in action.option_strings:
                default = f", default {action.default}" if action.nargs != 0 else ""
                yield f"command {name} {flag}: {kind}{default.removesuffix(', default None')}"
                yield from (f"command {name} {flag} can be {one}" for one in action.choices or ())


def _printed(*words):
    with (
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()),
    ):
        cli.main([*words, "--json"])
    return json.loads(out.getvalue())


def _keys(what, value):
    """A whole run is one fact, since its record is described already."""
    keys = set(value)
    if keys >= _RUN_FIELDS:
        keys = keys - _RUN_FIELDS | {"every field of Run"}
    return [f"json {what} has {key}" for key in keys]


def _printed_json():
    Path("pier.md").write_text(PAGE, encoding="utf-8")
    Path("questions.txt").write_text(f"{QUESTION} | 410 m", encoding="utf-8")
    Path("claims.jsonl").write_text(json.dumps({"claim": PAGE, "source": PAGE}), encoding="utf-8")
    using = ["--model", "builtin", "--docs", "pier.md"]
    run = _printed("ask", QUESTION, *using)
    pair = _printed("compare", QUESTION, *using)
    experiment = _printed("eval", "questions.txt", "--compare", *using)
    printed = {
        "ask": run,
        "refusal": _printed("ask", ""),
        **{name: _printed(name, run["id"]) for name in ("show", "resume", "cancel")},
        "history[]": _printed("history")[0],
        "compare": pair,
        "compare.a": pair["a"],
        "compare.b": pair["b"],
        "eval": experiment,
        "eval.summary": experiment["summary"],
        "eval.runs[]": experiment["runs"][0],
        "check[]": _printed("check", "claims.jsonl", "--model", "builtin")[0],
        "doctor[]": _printed("doctor")[0],
        "export": _printed("export", run["id"], "--format", "md"),
    }
    for what, value in printed.items():
        yield from _keys(what, value)
    for what, record_id in (
        ("comparison", pair["id"]),
        ("experiment", experiment["summary"]["id"]),
    ):
        path = Path(_printed("export", record_id, "--format", "csv")["path"])
        header = path.read_text(encoding="utf-8-sig").splitlines()[0]
        yield from (f"csv {what} has {column}" for column in json.loads(f"[{header}]"))


def _python_results():
    using = {"model": "builtin", "search": research_agent.MemorySearch({"Pier": PAGE})}
    result = research_agent.run_research_v2(QUESTION, verbose=False, show_trace=False, **using)
    yield from _keys("result", result)
    yield from (
        fact for key in ("plan", "metadata") for fact in _keys(f"result.{key}", result[key])
    )
    graph = research_agent.build_research_agent_v2(**using)
    yield from (f"graph has the node {name}" for name in graph.nodes)
    state = graph.compile().invoke({"messages": [QUESTION]})
    # The rest of the state is the graph's own working notes.
    yield from (f"graph state has {name}" for name in state if name in result)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        socket.socket() as closed,
    ):
        # With no key, and a port that refuses, `doctor` reaches no service.
        closed.bind(("127.0.0.1", 0))
        ollama = f"127.0.0.1:{closed.getsockname()[1]}"
        with patch.dict(os.environ, RESEARCH_AGENT_HOME=folder, OLLAMA_HOST=ollama, clear=True):
            print("\n".join(sorted(describe())))
