from dataclasses import replace

import pytest
import streamlit as st

from core.errors import InvalidInputError
from core.records.visitor import Visitor
from core.runs.experiments import advance_experiments
from core.runs.past import delete_experiment, delete_run
from core.runs.setup import save_service
from core.runs.team import load_team
from core.runs.team_passwords import MOST_MISSES_FROM_ONE_ADDRESS, Passwords
from pages.sign_in.door import PASS_COOKIE, the_door
from tests.pages.examples import detailed_run
from tests.pages.test_ask import ask, only_run
from tests.pages.visit import text, visit

PASSWORD, ADMIN_PASSWORD = "low tide at noon", "keys to the lighthouse"
PASSWORDS = {"RESEARCH_AGENT_PASSWORD": PASSWORD, "RESEARCH_AGENT_ADMIN_PASSWORD": ADMIN_PASSWORD}


@pytest.fixture
def sign_in(monkeypatch):
    """Switches sign-in on, and gives a function that changes who is visiting."""
    for name, value in PASSWORDS.items():
        monkeypatch.setenv(name, value)
    cookies = {}
    monkeypatch.setattr(type(st.context), "cookies", cookies)

    def sign_in_as(name, password=PASSWORD):
        cookies[PASS_COOKIE] = the_door().passwords.sign_in(name, password, "127.0.0.1")

    the_door.cache_clear()
    yield sign_in_as
    the_door.cache_clear()


def test_a_page_draws_nothing_for_someone_who_has_not_signed_in(workspace, sign_in):
    workspace.history.add(detailed_run())

    assert text(visit()).endswith("You are not signed in; reload the page to sign in.")


def test_a_run_carries_its_author_and_only_they_or_an_admin_can_delete_it(workspace, sign_in):
    sign_in("Harbour office")
    ask(visit())
    run = only_run(workspace)
    assert "Your whole team can see the runs and documents" in text(visit())
    assert "Asked by Harbour office" in text(visit("history"))
    visit("run", id=run.id).button(key="stop").click().run()

    def can_confirm(name, password=PASSWORD):
        sign_in(name, password)
        app = visit("run", id=run.id).button(key="delete").click().run()
        return "confirm_deletion" in [button.key for button in app.button]

    assert can_confirm("harbour Office")
    assert can_confirm("Lighthouse", ADMIN_PASSWORD)
    assert not can_confirm("Ferry desk")
    with pytest.raises(InvalidInputError, match="Only Harbour office or an admin"):
        delete_run(replace(workspace, visitor=Visitor(name="Ferry desk")), run.id)


def test_an_experiment_passes_its_author_on_to_its_runs(workspace, sign_in):
    sign_in("Harbour office")
    app = visit("experiments", state={"questions": "How long is the pier?"})
    app.button(key="start").click().run()
    advance_experiments(workspace)

    runs = workspace.history.list()
    assert [run.author for run in runs] == ["Harbour office"] * 2
    someone_else = replace(workspace, visitor=Visitor(name="Ferry desk"))
    with pytest.raises(InvalidInputError, match="or an admin"):
        delete_experiment(someone_else, runs[0].experiment_id)


def test_a_vote_is_cast_under_the_name_signed_in_with(workspace, sign_in):
    workspace.history.add(detailed_run(id="one"))
    workspace.history.add(detailed_run(id="two", answer="The ferry is shorter.", claims=[]))
    sign_in("Ferry desk")
    app = visit("vote", id="one..two", state={"voter": "Harbour office"})

    app.button(key="vote-A").click().run()

    assert [vote.author for vote in workspace.votes.on_pair("one", "two")] == ["Ferry desk"]


def test_only_an_admin_changes_settings(workspace, sign_in):
    sign_in("Ferry desk")
    assert not visit("settings").text_input
    with pytest.raises(InvalidInputError, match="Only an admin"):
        save_service(replace(workspace, visitor=Visitor(name="Ferry desk")), "openai", key="sk-1")

    sign_in("Lighthouse", ADMIN_PASSWORD)
    assert visit("settings").text_input


def test_wrong_passwords_make_that_address_wait_a_minute(sign_in, home):
    now = 0
    passwords = Passwords(load_team(), home, clock=lambda: now)
    for _ in range(MOST_MISSES_FROM_ONE_ADDRESS):
        assert passwords.sign_in("Ferry desk", PASSWORD, "here")
        with pytest.raises(InvalidInputError, match="not the password"):
            passwords.sign_in("Ferry desk", "mistyped", "here")

    with pytest.raises(InvalidInputError, match="wait a minute"):
        passwords.sign_in("Ferry desk", ADMIN_PASSWORD, "here")
    assert passwords.sign_in("Harbour office", PASSWORD, "elsewhere")
    now = 60
    assert passwords.sign_in("Ferry desk", PASSWORD, "here")


def test_a_pass_outlives_a_restart_but_not_a_new_password(sign_in, home, monkeypatch):
    signed_pass = Passwords(load_team(), home).sign_in(" Ferry  desk ", PASSWORD, "here")

    assert Passwords(load_team(), home).holder_of(signed_pass) == Visitor(name="Ferry desk")
    assert Passwords(load_team(), home).holder_of(f"x{signed_pass}") is None
    monkeypatch.setenv("RESEARCH_AGENT_PASSWORD", "high tide at six")
    assert Passwords(load_team(), home).holder_of(signed_pass) is None


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"ADMIN_PASSWORD": ""}, "two different passwords"),
        ({"ADMIN_PASSWORD": PASSWORD}, "two different passwords"),
        ({"PASSWORD": "tide"}, "10 characters or more"),
        ({"ADMINS": "office@example.org"}, "Both OIDC and passwords"),
        ({"PASSWORD": "", "ADMIN_PASSWORD": "", "MEMBERS": "@example.org"}, "needs an admin"),
        ({"PASSWORD": "", "ADMIN_PASSWORD": "", "ADMINS": "office@example.org"}, "secrets.toml"),
    ],
)
def test_a_sign_in_that_is_half_set_up_is_refused(sign_in, monkeypatch, changes, sentence):
    for name, value in changes.items():
        monkeypatch.setenv(f"RESEARCH_AGENT_{name}", value)

    with pytest.raises(InvalidInputError, match=sentence):
        the_door()
