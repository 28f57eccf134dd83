import re

from playwright.sync_api import expect

from tests.browser.dashboard import ask, badge, choose_model, open_every_expander
from tests.pages.examples import SURVEY, detailed_run, garbled
from tests.servers import LoopbackServer, OpenAIServer, TavilyServer


def test_a_citation_opens_by_keyboard_and_by_touch(start_dashboard, open_tab, workspace):
    run = detailed_run()
    workspace.history.add(run)
    address = f"{start_dashboard()}/run?id={run.id}"

    page = open_tab(address)
    quote = page.get_by_role("dialog", name="Quote 1")
    page.get_by_role("button", name="Quote 1").first.press("Enter")
    expect(quote.locator("mark")).to_have_text(SURVEY.quote)
    page.keyboard.press("Escape")
    expect(quote).to_be_hidden()

    phone = open_tab(address, viewport={"width": 360, "height": 740}, has_touch=True)
    phone.get_by_role("button", name="Quote 1").first.tap()
    expect(phone.get_by_role("dialog", name="Quote 1")).to_be_in_viewport(ratio=1)
    assert phone.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_untrusted_text_is_shown_as_typed_and_fetches_nothing(start_dashboard, open_tab):
    with LoopbackServer() as images:
        typed = garbled(images.url)
        question, title, quote = f"Toll {typed}?", f"Tolls {typed}", f"The toll is {typed} today."
        # Tavily sends Markdown, in which a page's own stars and brackets are escaped.
        markdown = re.sub(r"[*\[\]]", r"\\\g<0>", quote)
        with OpenAIServer() as model, TavilyServer({title: markdown}) as web:
            page = open_tab(start_dashboard(**model.environment, **web.environment))
            choose_model(page, typed)
            ask(page, question)
            expect(page.get_by_role("alert")).to_contain_text(typed)

            choose_model(page, model.model)
            ask(page, question)
            expect(badge(page)).to_have_text("Answered")

        expect(page.get_by_role("heading", level=1)).to_have_text(question)
        expect(page.locator(".ra-answer").first).to_contain_text(typed)
        open_every_expander(page)
        expect(page.locator(".ra-plan")).to_contain_text(typed)
        page.get_by_role("button", name="Quote 1").first.click()
        opened = page.get_by_role("dialog", name="Quote 1")
        expect(opened.locator("strong")).to_have_text(title)
        expect(opened.locator("blockquote")).to_have_text(quote)
        page.keyboard.press("Escape")
        page.get_by_role("link", name="History").click()
        expect(page.locator(".ra-row-question")).to_have_text(question)

        assert images.requests == []
