"""The real dashboard in a process of its own, and the steps that many journeys share."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

APP = Path(__file__).parents[2] / "app.py"
STREAMLIT_RUN = ["streamlit", "run", str(APP), "--server.headless=true", "--server.port"]
SERVE = ["research_agent", "serve", "--no-browser", "--port"]
_START_SECONDS = 120


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running_dashboard(log_path, command=STREAMLIT_RUN, port=None, **environment):
    """Yields the address. Only the health check is called, so the test makes the first visit."""
    port = port or free_port()
    url = f"http://127.0.0.1:{port}"
    with log_path.open("ab") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", *command, str(port)],
            env=os.environ | environment,
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + _START_SECONDS
        while not _is_healthy(url):
            starting = server.poll() is None and time.monotonic() < deadline
            assert starting, log_path.read_text(encoding="utf-8", errors="replace")
            time.sleep(0.1)
        yield url
    finally:
        server.kill()
        server.wait()


def _is_healthy(url):
    try:
        return httpx.get(f"{url}/_stcore/health", trust_env=False).is_success
    except httpx.TransportError:
        return False


def question_box(page):
    return page.get_by_role("textbox", name="Your question")


def ask_button(page):
    return page.get_by_role("button", name="Find the answer")


def ask(page, question):
    """Types and clicks at once, without leaving the box first."""
    question_box(page).fill(question)
    ask_button(page).click()


def choose_model(page, name):
    box = page.get_by_role("combobox", name="Model")
    box.click()
    box.fill(name)
    box.press("Enter")


def badge(page):
    return page.locator(".ra-title .ra-badge")


def open_every_expander(page):
    for summary in page.locator("[data-testid=stExpander] > details > summary").all():
        summary.click()
