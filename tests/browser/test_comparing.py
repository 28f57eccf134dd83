import csv
import json
import re
import threading

from playwright.sync_api import expect

from tests.browser.dashboard import badge, question_box
from tests.evaluation.harbour import EASY, HARD
from tests.scripted import plan_of

SIGNATURES = {"md": b"# ", "html": b"<!", "pdf": b"%PDF", "docx": b"PK", "json": b"{"}


def button(page, name):
    return page.get_by_role("button", name=name)


def go_to(page, name):
    page.get_by_test_id("stHeader").get_by_role("link", name=name).click()


def open_and_click(page, opener, item):
    """A list closes when the page scrolls, as it may while it is still being drawn."""
    for _ in range(5):
        opener.click()
        page.wait_for_timeout(1000)
        if item.is_visible():
            break
    item.click()


def pick(page, label, choice):
    box = page.get_by_role("combobox", name=label)
    open_and_click(page, box, page.get_by_role("option", name=choice))


def pick_from_more(page, action):
    open_and_click(page, button(page, "More"), page.get_by_role("menuitem", name=action))


def save(page, name):
    with page.expect_download() as started:
        button(page, name).click()
    return started.value.path().read_bytes()


def download(page, *formats):
    button(page, "Download").click()
    files = [save(page, f"(.{format})") for format in formats]
    page.keyboard.press("Escape")
    return files


def rows_of(content):
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))


def vote_for_the_answer_with(page, words, comment):
    answers = page.locator(".ra-answer")
    expect(page.get_by_role("heading", name="Answer B")).to_be_visible()
    expect(page.get_by_test_id("stMain")).not_to_contain_text(re.compile("second tr|round", re.I))
    side = "A" if words in answers.first.inner_text() else "B"
    page.get_by_role("textbox", name="Why?").fill(comment)
    button(page, f"{side} is better").click()
    expect(page.get_by_role("heading", name="Your vote is saved")).to_be_visible()


def test_a_comparison_is_live_then_marked_voted_on_and_downloaded(
    model, search, start_dashboard, open_tab, workspace
):
    may_replan = threading.Event()

    def replan_when_told(call):
        call.request.hold(until=may_replan)
        return plan_of({"question": "When did the Alder mill open?", "queries": ["Alder mill"]})

    model.script.replies["replan"] = replan_when_told
    page = open_tab(f"{start_dashboard()}/compare")
    question_box(page).fill(HARD)
    page.get_by_text("Quick", exact=True).click()
    page.get_by_text("Advanced").click()
    page.get_by_role("spinbutton", name="Model calls").fill("60")
    button(page, "Compare the answers").dblclick()

    sides = page.locator(".ra-side")
    expect(sides.first).to_contain_text("Partly answered")
    expect(sides.last).to_contain_text("Researching")
    may_replan.set()
    expect(badge(page)).to_have_text("Finished")
    assert workspace.history.count() == 2
    expect(page.locator(".ra-changes")).to_contain_text("The Alder mill opened in 1887.")
    gained = page.locator(".ra-answer ins", has_text="1887").first
    gained.get_by_role("button").first.click()
    expect(page.get_by_role("dialog").locator("mark")).to_contain_text("1887")
    page.keyboard.press("Escape")

    button(page, "Vote blind").click()
    vote_for_the_answer_with(page, "1887", "It has the *year*")
    page.get_by_role("link", name="Open the comparison").click()
    expect(page.get_by_text("Up to 2 second tries: It has the *year*")).to_be_visible()
    html, table = download(page, "html", "csv")
    assert b"It has the *year*" in html
    assert [row["votes_won"] for row in rows_of(table)] == ["0", "1"]

    page.get_by_role("link", name="Open this run").last.click()
    expect(page.get_by_role("link", name="Its comparison")).to_be_visible()
    files = dict(zip(SIGNATURES, download(page, *SIGNATURES), strict=True))
    assert all(files[format].startswith(start) for format, start in SIGNATURES.items())
    assert json.loads(files["json"])["question"] == HARD

    button(page, "Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text("1 blind vote")
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_role("heading", name="No runs yet")).to_be_visible()


def test_an_experiment_is_run_voted_on_and_found_again_in_history(
    model, search, start_dashboard, open_tab
):
    page = open_tab(f"{start_dashboard()}/experiments")
    saved = f"Question;Answer\r\n{EASY};410 m\r\n{HARD};1887\r\n".encode("utf-16")
    page.locator("input[type=file]").set_input_files(
        {"name": "harbour.csv", "mimeType": "text/csv", "buffer": saved}
    )
    expect(page.get_by_text("2 questions, 2 with an expected answer")).to_be_visible()
    page.get_by_text("Advanced").click()
    page.get_by_role("spinbutton", name="Search passes").fill("1")
    page.get_by_role("textbox", name="Name").fill("Harbour")
    button(page, "Start the experiment").click()

    expect(page.locator(".ra-verdict")).to_contain_text("too few questions to tell")
    button(page, "Vote blind").click()
    vote_for_the_answer_with(page, "1887", "Fuller")
    page.get_by_role("link", name="See the results").click()
    expect(page.get_by_text("Voted on: 1.")).to_be_visible()
    html, table = download(page, "html", "csv")
    assert b"Fuller" in html
    assert [row["replanning"] for row in rows_of(table)] == ["tie", "tie", "win", "win"]
    page.get_by_text("Wins", exact=True).last.click()
    questions = page.locator(".ra-row-question")
    expect(questions).to_have_text([HARD])
    page.get_by_role("link", name="Open", exact=True).click()
    expect(page.locator(".ra-side h2")).to_have_text(["No second tries", "Up to 2 second tries"])
    page.go_back()
    expect(questions).to_have_text([HARD])

    go_to(page, "History")
    expect(questions).to_have_text(["Harbour"])
    page.get_by_role("textbox", name="Search").fill("mill")
    page.keyboard.press("Enter")
    expect(page.get_by_text("2 runs, newest first.")).to_be_visible()
    pick_from_more(page, "List its runs")
    expect(questions).to_have_text([HARD, HARD])
    page.get_by_text("Filters", exact=True).click()
    pick(page, "Status", "Partly answered")
    expect(page).to_have_url(re.compile("status=partial"))

    bookmark = open_tab(page.url)
    expect(bookmark.locator(".ra-row-question")).to_have_text([HARD])
    (listed,) = rows_of(save(bookmark, "Download as CSV"))
    assert (listed["question"], listed["max_plan_revisions"]) == (HARD, "0")
    button(bookmark, "Clear the filters").click()
    expect(bookmark.locator(".ra-row-question")).to_have_text(["Harbour"])
    pick_from_more(bookmark, "Delete")
    expect(bookmark.get_by_role("dialog")).to_contain_text("Its 4 runs.")
    button(bookmark.get_by_role("dialog"), "Delete").click()
    expect(bookmark.get_by_role("heading", name="No runs yet")).to_be_visible()
