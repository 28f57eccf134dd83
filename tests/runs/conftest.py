"""A search service to script, and processes that end with the test."""

import signal
import subprocess
import sys

import pytest

from core.runs.workspace import open_workspace
from tests.servers.faulty_search import standing_in_for_tavily


@pytest.fixture
def service(monkeypatch):
    with standing_in_for_tavily(monkeypatch) as service:
        yield service


@pytest.fixture
def workspace(service):
    """Opened after the service, so that Tavily is its default source."""
    return open_workspace()


@pytest.fixture
def start_python(service):
    started = []
    # A test run that was started in the background ignores Ctrl-C, and its children would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def start(*arguments):
        command = [sys.executable, *arguments]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8"))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
