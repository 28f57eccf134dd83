"""Loopback services that the product is pointed at, and its sources opened as a run opens them."""

from contextlib import ExitStack

import pytest

from core.runs.workspace import open_workspace
from core.sources.catalog import open_source
from core.sources.setup import SourceSetup
from research_agent import run_research_v2

HARBOUR = {
    "Kestrel pier": "The Kestrel pier stands in the bay. The Kestrel pier is 410 m long.",
    "Alder mill": "The Alder mill stands by the bay. The Alder mill opened in 1820.",
}
QUESTION = "How long is the Kestrel pier?"


@pytest.fixture
def serve(monkeypatch):
    with ExitStack() as servers:

        def start(server):
            servers.enter_context(server)
            for name, value in getattr(server, "environment", {}).items():
                monkeypatch.setenv(name, value)
            return server

        yield start


def source(name, **setup):
    workspace = open_workspace()
    return open_source(name, SourceSetup(workspace.settings, workspace.library, **setup))


def ask(question=QUESTION, model="builtin", **options):
    return run_research_v2(question, verbose=False, show_trace=False, model=model, **options)


def quotes(run):
    return " ".join(evidence["quote"] for evidence in run["supporting_evidence"])
