import pytest

from core.runs.execute import execute_run
from core.runs.library import list_files, remove_file, upload_files
from tests.pages.test_ask import ask, only_run
from tests.pages.visit import text, visit

FILES = [("bridge.md", b"The bridge is 410 m long."), ("ferry.md", b"The ferry leaves at noon.")]


@pytest.fixture
def paths(workspace):
    upload_files(workspace, FILES)
    return {file.name: file.path for file in list_files(workspace)}


def test_a_refused_file_is_named_and_the_others_are_added(workspace):
    app = visit("library")
    assert "No documents yet" in text(app)

    files = [(name, content, "text/plain") for name, content in [("song.mp3", b"ID3"), *FILES]]
    app.file_uploader[0].set_value(files).run()

    assert "2 files added" in text(app)
    assert "1 file could not be added" in text(app)
    assert "song.mp3" in text(app)
    assert [file.name for file in list_files(workspace)] == ["bridge.md", "ferry.md"]


def test_a_file_is_removed_only_after_asking(workspace, paths):
    app = visit("library")
    app.menu_button(key="more-ferry.md").click("Remove").run()

    assert len(list_files(workspace)) == 2

    app.menu_button(key="more-ferry.md").click("Remove")
    app.button(key="confirm_deletion").click().run()

    assert [file.name for file in list_files(workspace)] == ["bridge.md"]


def test_asking_about_one_file_searches_only_that_one(workspace, paths):
    app = visit("library")
    app.menu_button(key="more-ferry.md").click("Ask about it").run()
    ask(app.switch_page("pages/ask.py").run())

    assert only_run(workspace).settings.docs == [paths["ferry.md"]]


def test_asking_again_restores_documents_sites_dates_and_plan_review(workspace, paths):
    app = visit(state={"sources": ["documents"]})
    app.multiselect(key="docs").set_value([paths["bridge.md"]])
    app.text_input(key="sites").set_value("https://www.example.org/a, example.net")
    app.selectbox(key="recency").set_value("year")
    ask(app)
    run = execute_run(workspace, only_run(workspace).id)
    assert (run.settings.sites, run.settings.recency) == (["example.org", "example.net"], "year")

    app = visit("run", id=run.id, state={"review_plan": True})
    app.button(key="ask_again").click().run()

    assert app.multiselect(key="docs").value == [paths["bridge.md"]]
    assert app.text_input(key="sites").value == "example.org, example.net"
    assert app.selectbox(key="recency").value == "year"
    assert app.checkbox(key="review_plan").value is False


def test_a_chosen_file_that_is_removed_does_not_widen_the_question(workspace, paths):
    app = visit()
    app.multiselect(key="docs").set_value([paths["bridge.md"]]).run()
    remove_file(workspace, "bridge.md")

    ask(app)

    assert "bridge.md" in text(app)
    assert workspace.history.count() == 0


def test_a_visitor_cannot_name_a_path_on_the_server(workspace, paths, tmp_path):
    (tmp_path / "private.md").write_text("The bridge is private.", encoding="utf-8")

    ask(visit(state={"sources": ["documents"], "docs": [str(tmp_path / "private.md")]}))

    assert only_run(workspace).settings.docs == []


def test_what_would_leave_the_machine_is_said_before_a_run():
    assert "What leaves this computer Nothing." in text(visit(state={"sources": ["sample"]}))
    assert "go to Wikipedia" in text(visit(state={"sources": ["wikipedia"]}))
