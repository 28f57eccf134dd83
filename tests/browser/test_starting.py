import time

from playwright.sync_api import expect

from core.records.options import RunOptions
from core.runs.choices import example_questions
from core.runs.worker import submit_run


def test_the_worker_starts_before_any_visitor_and_a_deep_link_gets_the_whole_app(
    start_dashboard, open_tab, workspace
):
    run = submit_run(workspace, example_questions()[0], RunOptions(), "left-waiting")
    url = start_dashboard()
    deadline = time.monotonic() + 120
    while workspace.history.get(run.id).under_way:
        assert time.monotonic() < deadline, "nothing took the run from the queue"
        time.sleep(0.1)

    page = open_tab(f"{url}/run?id={run.id}")

    expect(page.get_by_role("heading", level=1)).to_have_text(run.question)
    expect(page.get_by_test_id("stTopNavLink").first).to_have_text("Ask")


def test_a_data_folder_that_cannot_be_used_is_explained_even_at_a_deep_link(
    start_dashboard, open_tab, home
):
    home.write_text("a file where the folder should be", encoding="utf-8")

    page = open_tab(f"{start_dashboard()}/history")

    expect(page.get_by_role("alert")).to_contain_text("Research Agent could not start")
    expect(page.get_by_role("alert")).to_contain_text(str(home))
