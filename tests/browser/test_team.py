import subprocess
import sys

import httpx
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.chromium import TEAM_HOST
from tests.browser.dashboard import SERVE, STREAMLIT_RUN, ask_button, badge, free_port
from tests.pages.examples import detailed_run
from tests.pages.test_team import ADMIN_PASSWORD, PASSWORD, PASSWORDS
from tests.servers.identity import IdentityServer

PAGES = ["compare", "comparison", "experiment", "experiments", "history", "library", "settings"]


@pytest.fixture
def run(workspace):
    stored = detailed_run()
    workspace.history.add(stored, background=True)
    return stored


def expect_nothing_before_sign_in(page, url, run):
    for path in [f"run?id={run.id}", *PAGES, "vote", "ask", ""]:
        page.goto(f"{url}/{path}")
        expect(page.get_by_role("heading")).to_have_text(["Sign in to Research Agent"])
        assert run.question not in page.content()
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"{url.replace('http', 'ws')}/_stcore/stream", proxy=None)


def download_address(page):
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Markdown").click()
    return download.value.url


def sign_in(page, name, password):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("password").fill(password)
    page.get_by_role("button", name="Sign in").click()


def test_with_passwords_nothing_is_shown_before_sign_in_and_a_bookmark_opens_after(
    start_dashboard, open_tab, run
):
    url = start_dashboard(**PASSWORDS)
    expect_nothing_before_sign_in(open_tab(f"{url}/history"), url, run)

    team_url = url.replace("127.0.0.1", TEAM_HOST)
    page = open_tab(f"{team_url}/run?id={run.id}")
    sign_in(page, "Harbour office", "not the password")
    expect(page.get_by_role("alert")).to_contain_text("That is not the password")
    sign_in(page, "Harbour office", PASSWORD)
    expect(page.get_by_role("heading", level=1)).to_have_text(run.question)
    page.reload()
    expect(page.get_by_text("Signed in as Harbour office.")).to_be_visible()

    address = download_address(page).replace(team_url, url)
    assert httpx.get(address, trust_env=False).status_code == 401

    page.get_by_role("link", name="Ask", exact=True).click()
    page.locator(".st-key-example-0 button").click()
    ask_button(page).click()
    expect(page.locator(".ra-title")).to_contain_text("Asked by Harbour office")
    expect(badge(page)).to_have_text("Answered")

    page.get_by_role("button", name="Sign out").click()
    sign_in(page, "Lighthouse", ADMIN_PASSWORD)
    page.get_by_role("link", name="Settings").click()
    expect(page.get_by_role("textbox", name="OpenAI key")).to_be_visible()


def test_with_oidc_only_the_team_gets_in_and_the_list_names_the_admins(
    start_dashboard, open_tab, run, tmp_path
):
    port = free_port()
    with IdentityServer() as provider:
        (tmp_path / ".streamlit").mkdir()
        secrets = provider.secrets_toml(f"http://127.0.0.1:{port}")
        (tmp_path / ".streamlit" / "secrets.toml").write_text(secrets, encoding="utf-8")
        url = start_dashboard(
            SERVE,
            port,
            RESEARCH_AGENT_ADMINS="Office@example.org",
            RESEARCH_AGENT_MEMBERS="@example.org",
        )
        page = open_tab(f"{url}/history", also_calls=provider.url)
        expect_nothing_before_sign_in(page, url, run)

        def sign_in_as(path, **claims):
            provider.claims = claims
            page.goto(f"{url}/{path}")
            page.get_by_role("button", name="Sign in").click()

        sign_in_as("history", email="office@example.net")
        expect(page.get_by_role("alert")).to_contain_text("is not in this team")
        page.get_by_role("link", name="Sign out").click()

        sign_in_as("history", email="office@example.org", email_verified=False)
        expect(page.get_by_role("alert")).to_contain_text("no confirmed e-mail address")
        page.get_by_role("link", name="Sign out").click()

        sign_in_as(f"run?id={run.id}", email="desk@example.org")
        expect(page.get_by_role("heading", level=1)).to_have_text(run.question)
        assert httpx.get(download_address(page), trust_env=False).status_code == 401
        page.get_by_role("link", name="Settings").click()
        expect(page.get_by_text("Only an admin can change Settings")).to_be_visible()
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_role("button", name="Sign in")).to_be_visible()

        sign_in_as("settings", email="office@example.org", email_verified=True)
        expect(page.get_by_role("textbox", name="OpenAI key")).to_be_visible()


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        (SERVE, ["--host=0.0.0.0"]),
        (STREAMLIT_RUN, ["--server.address=0.0.0.0", "--browser.serverAddress=localhost"]),
    ],
    ids=["serve", "streamlit run"],
)
def test_listening_beyond_this_computer_with_no_sign_in_is_refused(command, flags):
    words = [sys.executable, "-m", *command, str(free_port()), *flags]

    ended = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=120, check=False)

    assert ended.returncode != 0
    assert "would let in anyone who reaches it; set RESEARCH_AGENT_PASSWORD" in ended.stderr
    assert "Traceback" not in ended.stderr


def test_the_explicit_flag_opens_it_under_any_name_and_the_pages_say_so(start_dashboard, open_tab):
    url = start_dashboard([*SERVE[:2], "--no-sign-in", *SERVE[2:]])

    page = open_tab(url.replace("127.0.0.1", TEAM_HOST))

    expect(page.get_by_text("There is no sign-in. Anyone who reaches")).to_be_visible()
