"""Install the last commit from its git URL into a new environment, and use it as a user would."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).absolute().parent.parent
SETTINGS = ("OPENAI_", "OLLAMA_", "TAVILY_", "SEARXNG_", "RESEARCH_AGENT_", "PYTHONPATH")
APP_FOLDERS = ("core", "pages", "storage")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, socket.socket() as closed:
        venv, empty = Path(scratch, "venv"), Path(scratch, "empty")
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        pip = [venv / "bin/pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, f"git+{ROOT.as_uri()}"], check=True)
        app = next(venv.glob("lib/*/site-packages/research_agent/_app"))
        check_contents(app)

        empty.mkdir()
        os.chdir(empty)
        closed.bind(("127.0.0.1", 0))
        for name in [name for name in os.environ if name.startswith(SETTINGS)]:
            del os.environ[name]
        for name in ("OLLAMA_HOST", "WIKIPEDIA_BASE_URL", "DUCKDUCKGO_BASE_URL"):
            os.environ[name] = f"http://127.0.0.1:{closed.getsockname()[1]}"
        os.environ["RESEARCH_AGENT_HOME"] = str(Path(scratch, "home"))
        question = json.loads((app / "core/sources/sample/examples.json").read_bytes())[0]
        check_ask(venv / "bin/research-agent", question)
        check_dashboard(venv / "bin/research-agent", question)
        assert not list(empty.iterdir()), "it wrote to the folder that it was started in"
    print("The installed package answers and serves the dashboard.")


def check_contents(app: Path) -> None:
    listing = subprocess.check_output(
        ["git", "ls-tree", "-r", "--name-only", "HEAD", *APP_FOLDERS], cwd=ROOT, text=True
    )
    expected = {"app.py", ".streamlit/config.toml", *listing.splitlines()}
    files = (file for file in app.rglob("*") if file.is_file() and file.suffix != ".pyc")
    shipped = {file.relative_to(app).as_posix() for file in files}
    assert shipped == expected, f"missing or stray files: {shipped ^ expected}"
    assert not any((app.parent.parent / name).exists() for name in APP_FOLDERS)


def check_ask(command: Path, question: str) -> None:
    run = json.loads(subprocess.check_output([command, "ask", question, "--json"], timeout=120))
    assert run["status"] in ("ok", "partial") and run["supporting_evidence"], run


def check_dashboard(command: Path, question: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"http://127.0.0.1:{port}"
    with subprocess.Popen([command, "--port", str(port), "--no-browser"]) as server:
        try:
            wait_until_serving(address)
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(
                    executable_path="/usr/bin/chromium", args=["--disable-background-networking"]
                )
                page = browser.new_page()
                page.goto(f"{address}/history")
                page.get_by_text(question).first.wait_for(timeout=60_000)
        finally:
            server.terminate()


def wait_until_serving(address: str) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(600):
        try:
            direct.open(f"{address}/_stcore/health", timeout=5).close()
            return
        except OSError:
            time.sleep(0.2)
    sys.exit("The dashboard did not start.")


if __name__ == "__main__":
    main()
