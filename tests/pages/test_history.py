from datetime import timedelta

from tests.pages.examples import ASKED_AT, detailed_run
from tests.pages.visit import text, visit


def test_an_empty_history_invites_a_first_question():
    app = visit("history")

    assert "No runs yet" in text(app)
    assert [link.label for link in app.page_link] == ["Ask your first question"]


def test_runs_are_listed_newest_first_a_page_at_a_time(workspace):
    for day in range(22):
        asked = ASKED_AT + timedelta(days=day)
        workspace.history.add(detailed_run(id=f"r{day}", question=f"Day {day}?", created_at=asked))

    app = visit("history")
    assert "22 runs, newest first. Day 21? Partly answered" in text(app)
    assert len(app.page_link) == 20

    app.pagination(key="page").set_value(2).run()
    assert [link.proto.query_string for link in app.page_link] == ["id=r1", "id=r0"]
