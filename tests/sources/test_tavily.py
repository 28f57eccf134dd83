"""Tavily's real client, against a loopback service."""

import traceback

import pytest

from core.errors import InvalidInputError, SearchError
from core.sources.whole_pages import MOST_PAGE_CHARACTERS
from tests.agent.test_computing import sum_of, write_last_result
from tests.scripted import Script
from tests.servers import OpenAIServer, Response, TavilyServer
from tests.servers.faulty_search import HANG, KEY, refusal, standing_in_for_tavily
from tests.sources.conftest import ask, quotes, source


@pytest.fixture
def service(monkeypatch):
    with standing_in_for_tavily(monkeypatch) as service:
        yield service


def search():
    return source("tavily").search("pier", limit=5)


def test_hits_carry_the_whole_page_and_its_date_and_only_web_addresses(service):
    page = {"title": "Pier", "url": "https://pier.example/", "content": "A snippet."}
    results = [
        {**page, "raw_content": "The page.", "published_date": "Tue, 03 Mar 2026 10:00:00 GMT"},
        {**page, "url": "https://pier.example/2", "raw_content": None, "published_date": None},
        {**page, "url": "javascript:alert(1)"},
        {**page, "url": "https://pier.example/3", "content": f"Sent with {KEY}\0\ud800"},
    ]
    service.replies = [Response(body={"results": results})]

    hits = search()

    assert [(hit.text, hit.published) for hit in hits] == [
        ("The page.", "2026-03-03"),
        ("A snippet.", None),
        ("Sent with [hidden]?", None),
    ]
    [sent] = service.requests
    assert (sent.body["max_results"], sent.body["include_raw_content"]) == (5, "markdown")
    assert sent.headers["authorization"] == f"Bearer {KEY}"


def page_read_from(service, markdown):
    result = {"url": "https://pier.example/", "content": "A snippet.", "raw_content": markdown}
    service.replies = [Response(body={"results": [result]})]
    return search()[0].text


def test_link_addresses_do_not_count_towards_the_length_of_a_page(service):
    words = "The pier is long. " * 20
    paragraph = f"[{words}Yes.](https://pier.example/{'a' * 500})\n\n"

    page = page_read_from(service, paragraph * 600)

    assert page == (f"{words}Yes.\n\n" * 600)[:MOST_PAGE_CHARACTERS].strip()


def test_a_page_of_only_pictures_gives_way_to_its_snippet(service):
    assert page_read_from(service, "![The pier](pier.png)") == "A snippet."


def test_a_key_is_hidden_even_when_it_arrives_escaped(service):
    assert page_read_from(service, KEY.replace("-", "\\-")) == "[hidden]"


def test_a_linked_and_bolded_table_is_added_up_and_quoted_without_its_markup(serve):
    page = """## [Harbour](/harbour) landings

|  |  |
| --- | --- |
| **Boat** | **Catch** |
| [Kestrel](https://boats.example/17 "Kestrel (1998)") | **1,200**[[1]](#cite_note-1) |
| ![flag](/flags/40.png) [Alder](https://boats.example/Alder_(boat)) | 350 |
| *Wren* | [75](/landings/2024) |
Figures come from the [harbour office](/office).
"""
    serve(TavilyServer({"Harbour landings": page}))
    sums = [sum_of("catch", "Catch in all", 'sum(column("Catch"))')]
    reading = {"findings": [], "calculations": sums, "answered": True}
    model = serve(OpenAIServer(Script(read=reading, write=write_last_result)))

    run = ask("What is the total catch?", model=model.model, search=["tavily"])

    assert [claim["text"] for claim in run["claims"]] == ["It comes to 1,625."]
    assert run["status"] == "ok"
    assert "| Kestrel | 1,200 |" in quotes(run)
    assert not any(mark in quotes(run) for mark in ("[", "](", "http", "*", "#"))


@pytest.mark.parametrize(
    ("reply", "cause", "wait"),
    [
        (refusal(400, f"Too long for {KEY}"), "refused the query (Too long for [hidden])", None),
        (refusal(401, f"Unknown key {KEY}"), "rejected the key; check TAVILY_API_KEY", None),
        (refusal(403), "does not allow", None),
        (Response(422, {"detail": []}), "refused the query (HTTP 422)", None),
        (refusal(429, Retry_After=7), "rate-limited", 7),
        (refusal(432), "no credits left", None),
        (refusal(433), "pay-as-you-go", None),
    ],
)
def test_each_failure_is_told_apart_and_never_shows_the_key(service, reply, cause, wait):
    service.replies = [reply]

    with pytest.raises(SearchError) as failure:
        search()

    assert cause in str(failure.value) and failure.value.retry_after_seconds == wait
    assert KEY not in "".join(traceback.format_exception(failure.value))
    assert len(service.requests) == 1


def test_a_service_that_never_answers_is_given_up_on(service, monkeypatch):
    monkeypatch.setattr("core.sources.tavily.TIMEOUT_SECONDS", 0.5)
    service.replies = [HANG]

    with pytest.raises(SearchError, match="took too long"):
        search()


def test_a_service_that_is_down_is_named(monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", KEY)

    with pytest.raises(SearchError, match="could not be reached"):
        search()


@pytest.mark.parametrize("key", ["", "  ", "tvly-“pasted”"])
def test_without_a_usable_key_nothing_is_sent(service, monkeypatch, key):
    monkeypatch.setenv("TAVILY_API_KEY", key)

    with pytest.raises(InvalidInputError, match="TAVILY_API_KEY"):
        search()

    assert service.requests == []
