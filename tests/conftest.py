"""Every test gets its own data folder, no keys, and no way to reach a real service."""

import os
import socket
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from core.runs.workspace import open_workspace

ROOT = Path(__file__).parent.parent
_OUR_SETTINGS = ("OPENAI_", "OLLAMA_", "TAVILY_", "RESEARCH_AGENT_", "LANGSMITH_", "LANGCHAIN_")

# No test may pass or fail by the speed of the machine, or by chance.
settings.register_profile(
    "untimed", deadline=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("untimed")


@pytest.fixture(scope="session")
def closed_url():
    """A loopback address that refuses connections."""
    # Bound but not listening, so that nothing else can take the port.
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


@pytest.fixture(scope="session", autouse=True)
def isolated_session(tmp_path_factory, closed_url):
    """Also covers fixtures that outlive a test. Subprocesses inherit all of it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.upper().startswith(_OUR_SETTINGS) and name != "RESEARCH_AGENT_REQUIRE_BROWSER":
                patch.delenv(name)
        patch.setenv("OLLAMA_HOST", closed_url)
        patch.setenv("OPENAI_BASE_URL", f"{closed_url}/v1")
        for name in ("TAVILY_BASE_URL", "WIKIPEDIA_BASE_URL", "DUCKDUCKGO_BASE_URL"):
            patch.setenv(name, closed_url)
        patch.setenv("HF_ENDPOINT", closed_url)
        patch.delenv("SEARXNG_BASE_URL", raising=False)
        for name in ("NO_PROXY", "no_proxy"):
            patch.setenv(name, "127.0.0.1,localhost", prepend=",")
        patch.setenv("PYTHONPATH", str(ROOT))
        folder = tmp_path_factory.mktemp("session")
        patch.setenv("RESEARCH_AGENT_HOME", str(folder / "home"))
        patch.chdir(folder)
        yield


@pytest.fixture(autouse=True)
def home(isolated_session, tmp_path, monkeypatch):
    """The test's data folder, not yet made. The current folder is `tmp_path`, with no .env."""
    monkeypatch.setenv("RESEARCH_AGENT_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def workspace(home):
    return open_workspace()
