"""What every source promises, through its real client."""

import pytest

from core.errors import RunCancelledError, SearchError
from core.sources.catalog import SOURCES
from tests.scripted import Script
from tests.servers import OpenAIServer, Response, TavilyServer
from tests.servers.search import DuckDuckGoServer, SearXNGServer, WikipediaServer, html
from tests.sources.conftest import HARBOUR, QUESTION, ask, quotes, source

SERVERS = {
    "tavily": TavilyServer,
    "wikipedia": WikipediaServer,
    "duckduckgo": DuckDuckGoServer,
    "searxng": SearXNGServer,
}
on_the_web = pytest.mark.parametrize("name", SERVERS)


@pytest.fixture(params=SOURCES)
def harbour(request, serve, tmp_path, monkeypatch):
    """Each source in the catalogue, holding the same two pages."""
    if request.param in SERVERS:
        serve(SERVERS[request.param](HARBOUR))
    for title, text in HARBOUR.items():
        (tmp_path / f"{title}.md").write_text(text, encoding="utf-8")
    monkeypatch.setattr("core.sources.documents.SAMPLE_FOLDER", tmp_path)
    return source(request.param, docs=[str(path) for path in tmp_path.glob("*.md")])


def test_the_best_hit_comes_first_with_its_whole_text_and_where_it_is_from(harbour):
    best, other = harbour.search("Kestrel pier stands", limit=8)

    assert (best.title, best.text) == ("Kestrel pier", HARBOUR["Kestrel pier"])
    assert best.source_id != other.source_id
    assert best.location or (best.url == best.source_id and best.published == "2026-03-01")
    assert len(harbour.search("stands", limit=1)) == 1


@pytest.mark.parametrize("query", ["volcano", '火山 "&q=#?*'])
def test_finding_nothing_is_not_an_error(harbour, query):
    assert harbour.search(query, limit=8) == []


@on_the_web
@pytest.mark.parametrize(
    ("reply", "cause", "wait"),
    [
        (Response(429, headers={"Retry-After": "7"}), "rate-limited", 7),
        (Response(503), "having trouble", 1),
        (html("<p>Sign in to use this network</p>"), "could not be read", None),
        (Response(body={"welcome": "guest"}), "could not be read", None),
    ],
    ids=["throttled", "down", "portal", "strange"],
)
def test_a_failure_is_never_taken_for_finding_nothing(serve, name, reply, cause, wait):
    serve(SERVERS[name](HARBOUR, lambda request: reply))

    with pytest.raises(SearchError, match=cause) as failure:
        source(name).search("pier", limit=8)

    assert failure.value.retry_after_seconds == wait


@on_the_web
def test_stop_closes_the_connection(serve, name):
    server = serve(SERVERS[name](HARBOUR, lambda request: request.hold()))

    def stop_once_asked():
        if server.requests:
            raise RunCancelledError

    with pytest.raises(RunCancelledError):
        source(name, check=stop_once_asked).search("pier", limit=8)

    assert server.requests[0].hung_up.wait(30)


@on_the_web
def test_a_long_question_goes_out_in_short_queries_and_is_answered(serve, name):
    server = serve(SERVERS[name](HARBOUR))
    found = {"findings": [{"quote": "The Kestrel pier is 410 m long."}], "answered": True}
    model = serve(OpenAIServer(Script(read=lambda call: found)))
    background = " ".join(f"consideration{number}" for number in range(58))

    run = ask(f"{background}. {QUESTION}", model.model, search=name)

    assert len(run["question"]) > 900 and max(map(len, server.queries)) <= 400
    assert run["status"] == "ok" and "410 m" in quotes(run)
