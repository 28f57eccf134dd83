import threading

from playwright.sync_api import expect

from tests.browser.dashboard import (
    SERVE,
    ask,
    ask_button,
    badge,
    choose_model,
    open_every_expander,
    question_box,
)
from tests.scripted import Script, plan_of
from tests.servers import LoopbackServer, OpenAIServer, Response, TavilyServer

QUESTION = "How long is the Alder Bridge, and when does the ferry leave?"
PAGES = {
    "Bridge survey": "It was measured in spring. The Alder Bridge is 410 m long. It has two lanes.",
    "Ferry guide": "The ferry leaves at noon.",
}


def test_a_run_outlives_its_tab_and_its_answer_can_be_checked(start_dashboard, open_tab):
    ferry_may_answer = threading.Event()

    def hold_the_ferry(request):
        if "ferry" in request.body["query"]:
            request.hold(until=ferry_may_answer)

    script = Script(plan=plan_of("How long is the Alder Bridge?", "When does the ferry leave?"))
    with (
        OpenAIServer(script) as model,
        TavilyServer(PAGES, hold_the_ferry) as web,
        LoopbackServer() as tracing,
    ):
        url = start_dashboard(
            **model.environment,
            **web.environment,
            LANGSMITH_TRACING="true",
            LANGSMITH_ENDPOINT=tracing.url,
            LANGSMITH_API_KEY="dummy",
        )
        page = open_tab(url)
        ask(page, QUESTION)

        expect(page.locator(".ra-step-answered")).to_contain_text("How long is the Alder Bridge?")
        expect(page.locator(".ra-step-waiting")).to_contain_text("When does the ferry leave?")
        expect(page.locator(".ra-chips")).to_contain_text("Bridge survey")
        bookmark = page.url
        page.close()

        page = open_tab(bookmark)
        expect(badge(page)).to_have_text("Researching")
        expect(page).to_have_title(f"{QUESTION} · Research Agent")
        page.set_viewport_size({"width": 390, "height": 500})
        stop, main = page.get_by_role("button", name="Stop"), page.get_by_test_id("stMain")
        stop.focus()
        main.evaluate("main => main.scrollTop = 120")
        figures = page.locator(".ra-figures")
        expect(figures).not_to_have_text(figures.text_content())
        expect(stop).to_be_focused()
        assert main.evaluate("main => main.scrollTop") == 120
        page.set_viewport_size({"width": 1280, "height": 720})
        ferry_may_answer.set()
        expect(badge(page)).to_have_text("Answered")

        page.get_by_role("button", name="Quote 1").first.click()
        quote = page.get_by_role("dialog", name="Quote 1")
        expect(quote.locator("mark")).to_have_text("The Alder Bridge is 410 m long.")
        expect(quote).to_contain_text("It was measured in spring.")
        expect(quote).to_contain_text("2026-03-01")
        expect(quote.get_by_role("link")).to_have_attribute(
            "href", "https://example.org/bridge-survey"
        )
        quote.get_by_role("button", name="Close").click()

        chart = page.locator(".js-plotly-plot").first
        expect(chart.locator(".scatterlayer .point")).to_be_visible()
        expect(chart).to_contain_text("Score to pass (0.7)")

        page.get_by_role("link", name="History").click()
        expect(page.locator(".ra-row-question")).to_have_text([QUESTION])
        expect(page.get_by_role("link", name="Open", exact=True)).to_be_visible()
        page.locator("[class*=st-key-row-]").click(position={"x": 40, "y": 25})
        expect(page).to_have_url(bookmark)
        expect(badge(page)).to_have_text("Answered")

        assert model.tasks().count("plan") == 1
        assert tracing.requests == []


def test_a_double_click_on_an_example_gives_one_answer_with_no_key(
    start_dashboard, open_tab, workspace
):
    page = open_tab(start_dashboard(SERVE))
    page.locator(".st-key-example-0 button").click()
    expect(question_box(page)).not_to_be_empty()

    ask_button(page).dblclick(delay=60)

    expect(page.get_by_role("button", name="Quote 1").first).to_be_visible()
    assert workspace.history.count() == 1


def test_mistakes_and_failures_get_a_remedy_and_never_lose_the_question(start_dashboard, open_tab):
    page = open_tab(start_dashboard())
    choose_model(page, "mystery")
    ask(page, QUESTION)
    expect(page.get_by_role("alert")).to_contain_text("There is no model called “mystery”; use")
    expect(question_box(page)).to_have_value(QUESTION)

    choose_model(page, "ollama:absent")
    page.get_by_text("Advanced").click()
    page.get_by_role("spinbutton", name="Second tries").fill("99")
    ask_button(page).click()
    expect(page.get_by_role("alert")).to_contain_text("use a whole number from 0 to 10")

    page.get_by_role("spinbutton", name="Second tries").fill("1")
    ask_button(page).click()
    expect(badge(page)).to_have_text("Could not finish")
    expect(page.get_by_role("alert")).to_contain_text("ollama serve")

    page.get_by_role("button", name="Change and ask again").click()
    expect(question_box(page)).to_have_value(QUESTION)
    choose_model(page, "builtin")
    ask_button(page).click()
    expect(badge(page)).to_have_text("Not found")


def test_a_run_is_stopped_then_fails_without_showing_the_key_then_finishes(
    start_dashboard, open_tab, tmp_path
):
    first_call = threading.Event()

    def never_reply(call):
        first_call.set()
        call.request.hold()

    def echo_the_key(call):
        message = f"Incorrect API key provided: {call.request.headers['authorization']}"
        return Response(401, {"error": {"message": message, "code": "invalid_api_key"}})

    with (
        OpenAIServer(Script(plan=[never_reply, echo_the_key, None])) as model,
        TavilyServer(PAGES) as web,
    ):
        key = model.environment["OPENAI_API_KEY"]
        page = open_tab(start_dashboard(**model.environment, **web.environment))
        ask(page, "How long is the Alder Bridge?")
        expect(badge(page)).to_have_text("Researching")
        assert first_call.wait(60)

        page.get_by_role("button", name="Stop").click()
        expect(badge(page)).to_have_text("Stopped")

        page.get_by_role("button", name="Resume").click()
        expect(page.get_by_role("alert")).to_contain_text("OPENAI_API_KEY")
        open_every_expander(page)
        expect(page.get_by_text("Run id")).to_be_visible()
        assert key not in page.content()

        page.get_by_role("button", name="Resume").click()
        expect(badge(page)).to_have_text("Answered")
        assert key not in page.content()
        assert key.encode() not in (tmp_path / "dashboard.log").read_bytes()
