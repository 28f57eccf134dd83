"""Build a wheel from the last commit, install it into a new environment, and use it."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import zipfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).absolute().parent.parent
SETTINGS = ("OPENAI_", "OLLAMA_", "TAVILY_", "SEARXNG_", "RESEARCH_AGENT_", "PYTHONPATH")
APP = ("app.py", ".streamlit/config.toml", "core", "pages", "storage")
# What may lie in someone's clone when they run `pip install .`.
LEFT_LYING = (".env", ".streamlit/secrets.toml", "core/.env", "storage/research-agent.db")
SHIPPED_KINDS = {".py", ".typed", ".md", ".json", ".html", ".css", ".js", ".svg", ".typ", ".toml"}
KEY = re.compile(rb"\b(sk|tvly)-[\w-]{16,}|PRIVATE KEY-----")
FIRST_BYTES = {"pdf": b"%PDF", "docx": b"PK", "html": b"<!doctype"}
# Most are loaded late, so using the app would not show that one lacks a dependency.
IMPORT_EVERYTHING = """
import importlib, pkgutil, research_agent
for name in ("core", "pages", "research_agent", "storage"):
    for module in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}."):
        if not module.name.endswith("migrations.env"):
            importlib.import_module(module.name)
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, socket.socket() as closed:
        venv, empty = Path(scratch, "venv"), Path(scratch, "empty")
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        pip = [str(venv / "bin/pip"), "--quiet", "--disable-pip-version-check"]
        wheel = build_wheel(pip, Path(scratch))
        check_contents(wheel)
        subprocess.run([*pip, "install", wheel], check=True)

        empty.mkdir()
        os.chdir(empty)
        closed.bind(("127.0.0.1", 0))
        for name in [name for name in os.environ if name.startswith(SETTINGS)]:
            del os.environ[name]
        for name in ("OLLAMA_HOST", "WIKIPEDIA_BASE_URL", "DUCKDUCKGO_BASE_URL"):
            os.environ[name] = f"http://127.0.0.1:{closed.getsockname()[1]}"
        os.environ["RESEARCH_AGENT_HOME"] = str(Path(scratch, "home"))
        question = json.loads((ROOT / "core/sources/sample/examples.json").read_bytes())[0]
        subprocess.run([venv / "bin/python", "-c", IMPORT_EVERYTHING], check=True)
        check_ask_and_export(venv / "bin/research-agent", question)
        check_dashboard(venv / "bin/research-agent", question)
        assert not list(empty.iterdir()), "it wrote to the folder that it was started in"
    print(f"{wheel.name} installs, answers, exports and serves the dashboard.")


def build_wheel(pip: list[str], folder: Path) -> Path:
    clone = folder / "clone"
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    for name in LEFT_LYING:
        (clone / name).write_text("private", encoding="utf-8")
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, clone], check=True)
    return next(folder.glob("*.whl"))


def check_contents(wheel: Path) -> None:
    expected = {
        *committed("research_agent"),
        *(f"research_agent/_app/{n}" for n in committed(*APP)),
    }
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
        with_keys = [name for name in archive.namelist() if KEY.search(archive.read(name))]
    assert shipped == expected, f"missing or stray files: {shipped ^ expected}"
    # These two would catch a file that was committed by mistake.
    data = [name for name in shipped if Path(name).suffix not in SHIPPED_KINDS]
    assert not data, f"not code, a template or a sample: {data}"
    assert not with_keys, f"these seem to hold a key: {with_keys}"


def committed(*paths: str) -> list[str]:
    listing = ["git", "ls-tree", "-r", "--name-only", "HEAD", *paths]
    return subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()


def check_ask_and_export(command: Path, question: str) -> None:
    def output_of(*words: str) -> bytes:
        return subprocess.check_output([command, *words], timeout=120)

    run = json.loads(output_of("ask", question, "--json"))
    assert run["status"] in ("ok", "partial") and run["supporting_evidence"], run
    for kind, opening in FIRST_BYTES.items():
        assert output_of("export", run["id"], "--format", kind, "--output", "-").startswith(opening)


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
