"""Fixtures for journeys through the real dashboard in a real browser."""

import os
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import OFFLINE_FLAGS, find_chromium
from tests.browser.dashboard import running_dashboard
from tests.evaluation.conftest import model, search

__all__ = ["model", "search"]

PATIENCE_MS = 60_000


# Not for the whole session: Playwright keeps an event loop running in the main thread.
@pytest.fixture(scope="package")
def browser():
    path = find_chromium()
    if path is None:
        required = os.environ.get("RESEARCH_AGENT_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)("Chromium or Chrome is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE_FLAGS)


@pytest.fixture
def start_dashboard(browser, tmp_path):
    """Starts a fresh server on the test's data folder. Keywords are environment variables."""
    with ExitStack() as servers:
        log_path = tmp_path / "dashboard.log"
        yield lambda *command, **environment: servers.enter_context(
            running_dashboard(log_path, *command, **environment)
        )


@pytest.fixture
def open_tab(browser):
    """Opens an address as a new visitor. The test fails if a page calls any other address."""
    contexts, foreign_requests = [], []

    def open_address(url, also_calls="", **context_options):
        expected = {urlsplit(one).netloc for one in (url, also_calls or url)}

        def note(request):
            address = urlsplit(request.url)
            if address.scheme not in ("data", "blob") and address.netloc not in expected:
                foreign_requests.append(request.url)

        context = browser.new_context(**context_options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", note)
        page = context.new_page()
        page.on("websocket", note)
        page.goto(url)
        return page

    yield open_address
    for context in contexts:
        context.close()
    assert foreign_requests == []
