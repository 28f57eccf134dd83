"""Every test here has an empty PostgreSQL database in place of SQLite."""

import os
import subprocess
import sys

import pytest

from core.runs.workspace import open_workspace
from tests.postgres.cluster import MISSING, Cluster, find_programs, sql
from tests.runs.conftest import service, start_python  # noqa: F401
from tests.runs.waiting import until

# Read now, because the fixtures that isolate a test take it out of the environment.
_REQUIRED = bool(os.environ.get("RESEARCH_AGENT_REQUIRE_POSTGRES"))


@pytest.fixture(scope="package")
def cluster():
    if find_programs() is None:
        (pytest.fail if _REQUIRED else pytest.skip)(MISSING)
    with Cluster() as cluster:
        yield cluster


@pytest.fixture(autouse=True)
def url(cluster, monkeypatch):
    url = cluster.new_database()
    monkeypatch.setenv("RESEARCH_AGENT_DATABASE_URL", url)
    yield url
    sql(cluster.url("postgres"), f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")


@pytest.fixture
def workspace(service):  # noqa: F811
    return open_workspace()


@pytest.fixture
def start_worker(tmp_path):
    """As on another machine: with a data folder of its own. Returns once it takes runs."""
    started = []

    def start(**environment):
        home = tmp_path / f"worker-{len(started)}"
        environment = {**os.environ, "RESEARCH_AGENT_HOME": str(home), **environment}
        worker = subprocess.Popen(
            [sys.executable, "-m", "research_agent", "worker"], env=environment
        )
        started.append(worker)
        log = home / "research-agent.log"
        worker.log = lambda: log.read_text(encoding="utf-8") if log.exists() else ""
        until(lambda: "Taking runs" in worker.log())
        return worker

    yield start
    for worker in started:
        worker.kill()
        worker.wait()
