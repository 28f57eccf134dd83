"""The command, settings and Python references say what the code has: no less, and no more."""

import inspect
import re
from typing import get_args

import pytest

import research_agent
from core.evaluation.results import Summary
from core.records import roles
from core.records.options import DEPTH_PRESETS, LIMIT_RANGES, ROLE_NAMES, RunOptions
from core.records.run import Run, RunState, Status
from core.runs.team import Team
from core.settings import Settings
from research_agent import MemorySearch, run_research_v2
from tests.interface.parser import commands
from tests.manual.pages import PAGES, code_in

COMMAND, SETTINGS, PYTHON = PAGES["command.md"], PAGES["settings.md"], PAGES["python.md"]


def flags_in(text):
    return set(re.findall(r"--[a-z-]+", text))


def names_in(rows):
    return {name for row in rows for name in code_in(row[0])}


def test_each_command_is_listed_with_exactly_its_flags():
    run_options = " ".join(names_in(COMMAND.table("Option") + COMMAND.table("Limit")))
    listed = {
        re.search(r"\w+", usage)[0]: flags_in(usage.replace("RUN OPTIONS", run_options))
        for usage in names_in(COMMAND.table("Command"))
    }

    assert listed == {
        name: flags_in(" ".join(parser._option_string_actions)) - {"--help", "--json"}
        for name, parser in commands().items()
    }


def test_each_limit_has_its_real_range_and_presets():
    for limit, listed_range, *presets in COMMAND.table("Limit", "Range"):
        name = code_in(limit)[0].removeprefix("--").replace("-", "_")

        assert listed_range == "{1:,} to {2:,}".format(*LIMIT_RANGES[name])
        assert [preset.split()[0] for preset in presets] == [
            str(limits.get(name, "none")) for limits in DEPTH_PRESETS.values()
        ]


def test_every_field_of_the_json_is_listed():
    rows = COMMAND.table("Field", "Content")
    meanings = {row[0]: code_in(row[1]) for row in rows}

    assert names_in(rows) == set(Run.model_fields)
    assert names_in(COMMAND.table("In `summary`")) == set(Summary.model_fields)
    assert meanings["`state`"] == list(get_args(RunState))
    assert meanings["`status`"] == list(get_args(Status))


def test_every_setting_is_listed_with_its_default():
    fields = Settings.model_fields | Team.model_fields
    listed = {code_in(name)[0].lower(): default for name, _, default in SETTINGS.table("Variable")}

    assert set(listed) == set(fields)
    for name, field in fields.items():
        if field.default and not field.default_factory:
            assert listed[name].strip("`") == str(field.default)


def test_every_export_is_listed():
    assert names_in(PYTHON.table("Name")) == set(research_agent.__all__)


def test_the_signature_and_every_keyword_are_listed():
    *named, _ = inspect.signature(run_research_v2).parameters.values()
    signature = ", ".join(str(one.replace(annotation=one.empty)) for one in named)
    keywords = {*RunOptions.model_fields, *ROLE_NAMES, "tools", "route", "follow_up"}

    assert f"run_research_v2({signature}, ...)" in PYTHON.code_spans
    assert names_in(PYTHON.table("Keyword")) == keywords - {one.name for one in named}


def test_every_field_of_the_result_is_listed():
    using = {"model": "builtin", "search": MemorySearch({"Pier": "The pier is 410 m long."})}

    result = run_research_v2("How long is the pier?", **using)

    assert names_in(PYTHON.table("Field")) - {"plan"} == set(result) - set(Run.model_fields)


@pytest.mark.parametrize(
    ("role", "record"),
    [
        ("planner", roles.PlanRequest),
        ("reader", roles.ReadRequest),
        ("writer", roles.WriteRequest),
        ("checker", roles.ClaimToCheck),
        ("critic", roles.CritiqueRequest),
    ],
)
def test_a_role_is_given_what_is_listed(role, record):
    [given] = [row[1] for row in PYTHON.table("Role") if row[0] == f"`{role}`"]

    assert {name.removeprefix(".") for name in code_in(given)} <= set(record.model_fields)
