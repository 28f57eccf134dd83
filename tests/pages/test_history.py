from datetime import UTC, datetime, timedelta

import pytest

from core.records.options import RunSettings
from tests.pages.examples import ASKED_AT, detailed_run, stored_pair
from tests.pages.visit import text, visit
from tests.sample_runs import finished_run


def test_an_empty_history_invites_a_first_question():
    app = visit("history")

    assert "No runs yet" in text(app)
    assert [link.label for link in app.page_link] == ["Ask your first question"]


def test_runs_are_listed_newest_first_a_page_at_a_time(workspace):
    for day in range(22):
        asked = ASKED_AT + timedelta(days=day)
        workspace.history.add(detailed_run(id=f"r{day}", question=f"Day {day}?", created_at=asked))

    app = visit("history")
    assert "22 runs, newest first." in text(app)
    assert "Day 21? Partly answered" in text(app)
    assert len(app.page_link) == 20

    app.pagination(key="page-1").set_value(2).run()
    assert [link.proto.query_string for link in app.page_link] == ["id=r1", "id=r0"]


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ({"q": "TOLL"}, ["pair-b"]),
        ({"status": "partial"}, ["pair-a"]),
        ({"status": "failed"}, ["ferry"]),
        ({"revisions": "0"}, ["pair-a"]),
        ({"model": "ollama:small"}, ["ferry"]),
        ({"from": "2026-03-03"}, ["ferry"]),
        ({"to": "2026-03-02"}, ["pair-a", "pair-b"]),
        ({"q": "lighthouse"}, []),
        ({"to": "soon", "status": "?", "revisions": "x"}, ["ferry", "pair-a", "pair-b"]),
    ],
)
def test_the_address_holds_the_filters(workspace, address, expected):
    stored_pair(workspace)
    ferry = finished_run(
        id="ferry",
        status="tool_error",
        created_at=datetime(2026, 3, 3, tzinfo=UTC),
        settings=RunSettings(model="ollama:small"),
    )
    workspace.history.add(ferry)

    links = visit("history", **address).page_link

    assert [link.proto.query_string for link in links] == [f"id={name}" for name in expected]


def test_choosing_a_filter_changes_the_address_and_clearing_undoes_it(workspace):
    stored_pair(workspace)
    app = visit("history")

    app.multiselect(key="filter-revisions").set_value([0]).run()
    assert "0" in app.query_params["revisions"]
    assert "1 run, newest first" in text(app)

    assert "2 runs, newest first" in text(app.button(key="clear").click().run())


def test_a_stopped_run_is_found_under_stopped_alone(workspace):
    workspace.history.add(finished_run(state="cancelled", status="partial"))

    assert "1 run," in text(visit("history", status="cancelled"))
    assert "No runs match" in text(visit("history", status="partial"))


def test_a_page_past_the_end_still_shows_runs(workspace):
    for number in range(21):
        workspace.history.add(finished_run(id=f"r{number}"))

    assert visit("history", page="9").page_link


def test_totals_count_a_shared_round_once(workspace):
    stored_pair(workspace)

    assert "In all: 25 s, 1,600 tokens, $0.75." in text(visit("history"))


def test_run_again_asks_the_same_question_afresh(workspace):
    workspace.history.add(finished_run(id="old"))

    app = visit("history").menu_button(key="more-old").click("Run again").run()

    new, old = workspace.history.list()
    assert (new.question, new.state) == (old.question, "queued")
    assert new.id in app.query_params["id"]


def test_delete_asks_first_and_names_the_pair(workspace):
    stored_pair(workspace)

    app = visit("history").menu_button(key="more-pair-a").click("Delete").run()

    assert any("The other run of its comparison" in html.proto.body for html in app.get("html"))
    assert workspace.history.count() == 2
