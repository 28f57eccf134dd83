"""Naming the sales server in the operator's file, and planning calls to it."""

import json
import sys

from tests.servers import sales

OVER_STDIO = {"command": sys.executable, "args": [sales.__file__], "env": {"SALES_KEY": sales.KEY}}


def configure(home, how, tools=("targets", "revenue"), **more):
    home.mkdir(exist_ok=True)
    servers = {"mcpServers": {"sales": {**how, "tools": tools, **more}}}
    (home / "mcp.json").write_text(json.dumps(servers), encoding="utf-8")
    return {"search": ["mcp:sales"]}


def calling(question, *calls, **fields):
    """A planned step. Each call is (tool, arguments)."""
    planned = [{"tool": tool, "arguments": json.dumps(arguments)} for tool, arguments in calls]
    return {"question": question, "queries": [], "calls": planned, **fields}


def quote_all(call):
    """A reading that quotes the last line of every passage."""
    lines = {label: text.splitlines()[-1] for label, text in call.quoted.items()}
    findings = [{"passage": label, "quote": line} for label, line in lines.items()]
    return {"findings": findings, "answered": True}
