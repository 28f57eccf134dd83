from playwright.sync_api import expect

from tests.browser.dashboard import ask, badge
from tests.scripted import Script, plan_of
from tests.servers import OpenAIServer
from tests.sources.files import pdf

KEY = "sk-pasted-0123456789abcdef"
QUESTION = "How long is the Alder Bridge?"
SURVEY = pdf(
    "The harbour was surveyed in spring.",
    "The Alder Bridge is 410 m long.",
    "The Alder Bridge opened in 1932.\nThe ferry leaves at noon.",
)


def test_from_an_empty_data_folder_to_a_follow_up_with_no_terminal(start_dashboard, open_tab, home):
    script = Script(
        plan=[plan_of("Who paints it?", "How tall is the lighthouse?"), None],
        restate={"question": "When was the Alder Bridge opened?"},
    )
    with OpenAIServer(script) as model:
        page = open_tab(f"{start_dashboard(OPENAI_BASE_URL=f'{model.url}/v1')}/settings")
        page.get_by_role("textbox", name="OpenAI key").fill(KEY)
        page.locator(".st-key-save-openai button").click()
        expect(page.get_by_text("The key was accepted.")).to_be_visible()
        expect(page.get_by_role("textbox", name="OpenAI key")).to_be_empty()
        # The field that was typed into stays until Streamlit has finished redrawing.
        expect(page.locator(f'input[value="{KEY}"]')).to_have_count(0)
        assert KEY not in page.content()

        page.get_by_role("link", name="Library").click()
        expect(page.get_by_text("No documents yet")).to_be_visible()
        page.locator("input[type=file]").set_input_files(
            [
                {"name": "broken.pdf", "mimeType": "application/pdf", "buffer": SURVEY[:90]},
                {"name": "survey.pdf", "mimeType": "application/pdf", "buffer": SURVEY},
            ]
        )
        expect(page.get_by_role("alert")).to_contain_text("broken.pdf")
        expect(page.locator(".ra-row-question")).to_have_text(["survey.pdf"])

        page.get_by_role("button", name="Ask about it").click()
        expect(page.locator(".ra-leaving")).to_contain_text("Nothing.")
        page.get_by_text("Let me review the plan first").click()
        ask(page, QUESTION)

        expect(badge(page)).to_have_text("Waiting for you")
        page.get_by_role("textbox", name="Part 1").fill(QUESTION)
        page.locator(".st-key-remove-part-2 button").click()
        page.get_by_role("button", name="Add a part").click()
        page.get_by_role("textbox", name="Part 3").fill("When does the ferry leave?")
        page.get_by_role("button", name="Start the research").click()

        expect(badge(page)).to_have_text("Answered")
        expect(page.locator(".ra-answer").first).to_contain_text("The ferry leaves at noon")
        page.get_by_role("button", name="Quote 1").first.click()
        quote = page.get_by_role("dialog", name="Quote 1")
        expect(quote.locator("mark")).to_have_text("The Alder Bridge is 410 m long.")
        expect(quote).to_contain_text("page 2")
        quote.get_by_role("button", name="Close").click()

        page.get_by_role("textbox", name="Your follow-up question").fill("And when did it open?")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Understood as: When was the Alder Bridge opened?")).to_be_visible()
        expect(page.locator(".ra-answer").first).to_contain_text("opened in 1932")

        page.get_by_role("link", name="History").click()
        expect(page.get_by_text("Followed by: And when did it open?")).to_be_visible()

    assert {call.request.headers["authorization"] for call in model.calls} == {f"Bearer {KEY}"}
    assert not any("lighthouse" in call.prompt for call in model.calls)
    files = (path for path in home.rglob("*") if path.is_file())
    assert [path.name for path in files if KEY.encode() in path.read_bytes()] == ["settings.json"]
