"""Several web sources in one run: defaults, blocking, duplicates and filters."""

import json
from datetime import date

import pytest

from core.errors import InvalidInputError, SearchError
from core.records.options import RunOptions
from core.runs.choices import example_questions
from core.sources.filters import WebFilter
from core.sources.seen import page_key
from research_agent.cli import main
from tests.servers import Response, TavilyServer
from tests.servers.search import DuckDuckGoServer, SearXNGServer, WikipediaServer, article, html
from tests.sources.conftest import HARBOUR, QUESTION, ask, quotes, source

BLOCKED = {
    "by status": ("duckduckgo", DuckDuckGoServer, html("", 202)),
    "by a puzzle": ("duckduckgo", DuckDuckGoServer, html('<div class="anomaly-modal">Ducks</div>')),
    "behind a server": (
        "searxng",
        SearXNGServer,
        Response(body={"results": [], "unresponsive_engines": [["brave", "too many requests"]]}),
    ),
}


@pytest.mark.parametrize("how", BLOCKED)
def test_a_blocked_engine_says_so_and_the_other_sources_answer(serve, how):
    name, kind, reply = BLOCKED[how]
    serve(kind(HARBOUR, lambda request: reply))
    serve(WikipediaServer(HARBOUR))

    alone, together = ask(search=name), ask(search=[name, "wikipedia"])

    assert alone["status"] == "tool_error"
    assert together["status"] == "ok" and "410 m" in quotes(together)
    assert all("block" in "".join(run["errors"]) for run in (alone, together))


def test_a_searxng_server_without_json_or_without_an_address_says_what_to_do(serve):
    with pytest.raises(InvalidInputError, match="SEARXNG_BASE_URL"):
        source("searxng")
    serve(SearXNGServer(intercept=lambda request: Response(403)))

    with pytest.raises(SearchError, match=r"add json to search\.formats"):
        source("searxng").search("pier", limit=8)


def test_with_no_key_and_no_network_the_examples_are_still_answered():
    for question in example_questions():
        run = ask(question)

        assert run["settings"]["sources"] == ["documents", "wikipedia", "duckduckgo"]
        assert run["status"] in ("ok", "partial") and run["supporting_evidence"], question
        assert any("Wikipedia could not be reached" in error for error in run["errors"])


def test_a_page_that_two_engines_find_is_fetched_once_and_cited_once(serve):
    first = serve(DuckDuckGoServer(HARBOUR))
    tracked = {"Kestrel pier": f"{first.url}/Kestrel%20pier?utm_source=feed#top"}
    serve(SearXNGServer(HARBOUR, links=tracked))

    run = ask(search=["duckduckgo", "searxng"])

    assert len({passage["source_id"] for passage in run["passages_read"]}) == 1
    assert sum(request.path.startswith("/Kestrel") for request in first.requests) == 1


def test_only_trivial_differences_make_two_addresses_one_page():
    same = ["https://example.org/a?x=1&y=2", "http://WWW.example.org:80/a/?y=2&x=1&gclid=3#top"]
    others = ["https://example.org/a?x=2&y=2", "https://example.org/A?x=1&y=2"]

    assert len(set(map(page_key, same))) == 1
    assert len(set(map(page_key, same + others))) == 3


def test_filters_reach_each_service_in_its_own_terms(serve, capsys):
    kinds = (TavilyServer, DuckDuckGoServer, SearXNGServer, WikipediaServer)
    tavily, duckduckgo, searxng, wikipedia = (serve(kind()) for kind in kinds)
    sources = [f"--search={name}" for name in ("tavily", "duckduckgo", "searxng", "wikipedia")]
    filters = ["--site=https://www.Pier.example/a", "--exclude-site=old.pier.example"]

    main(["ask", QUESTION, "--model=builtin", "--json", "--recency=week", *sources, *filters])

    assert json.loads(capsys.readouterr().out)["settings"]["sites"] == ["pier.example"]
    sent = tavily.requests[0].body
    assert (sent["include_domains"], sent["time_range"]) == (["pier.example"], "week")
    assert sent["exclude_domains"] == ["old.pier.example"]
    assert duckduckgo.queries[0].endswith(" site:pier.example -site:old.pier.example")
    assert (duckduckgo.searches[0]["df"], searxng.searches[0]["time_range"]) == ("w", "week")
    assert wikipedia.requests == []


def test_filters_hold_even_when_the_service_ignores_them(serve):
    def dated(request):
        if request.path.startswith("/Alder"):
            return article(HARBOUR["Alder mill"], date.today().isoformat())
        return article(HARBOUR["Kestrel pier"], "2019-01-01") if "/Kes" in request.path else None

    serve(DuckDuckGoServer(HARBOUR, dated))

    def titles(**wanted):
        hits = source("duckduckgo", web_filter=WebFilter(**wanted)).search("stands", limit=8)
        return [hit.title for hit in hits]

    assert titles(recency="month") == ["Alder mill"]
    assert titles(sites=["pier.example"]) == titles(exclude_sites=["127.0.0.1"]) == []


@pytest.mark.parametrize("site", ["", "two sites.org", "a.org,b.org"])
def test_what_is_not_a_site_is_refused(site):
    with pytest.raises(InvalidInputError, match="is not a site"):
        RunOptions.parse(sites=[site])
