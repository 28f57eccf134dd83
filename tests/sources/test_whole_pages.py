"""Fetching the pages behind search results. Every name here resolves to the test's own server."""

import gzip
import threading
from itertools import repeat

import pytest

from core.errors import RunCancelledError
from core.sources import download, whole_pages
from tests.servers import LoopbackServer, Response
from tests.servers.search import SearXNGServer, article
from tests.sources.conftest import HARBOUR, source
from tests.sources.files import pdf

WHOLE, SNIPPET = HARBOUR["Kestrel pier"], "The Kestrel pier stands in the bay."


@pytest.fixture(autouse=True)
def lookups(monkeypatch):
    asked = []

    async def resolve(host):
        asked.append(host)
        return ["127.0.0.1"]

    monkeypatch.setattr(download, "resolve", resolve)
    return asked


@pytest.fixture
def visit(serve, monkeypatch):
    """Finds one page at `host`, and gives its text and the requests that the site saw."""

    def search(respond, host="pier.test", **setup):
        site = serve(LoopbackServer(respond))
        search.site = site
        serve(SearXNGServer(HARBOUR, links={"Kestrel pier": site.url.replace("127.0.0.1", host)}))
        monkeypatch.setenv("RESEARCH_AGENT_PRIVATE_HOSTS", "quay.test, pier.test")
        [hit] = source("searxng", **setup).search("pier", limit=8)
        return hit.text, site.requests

    return search


def redirect(request, host, path="/moved"):
    port = request.headers["host"].rpartition(":")[2]
    return Response(302, headers={"Location": f"http://{host}:{port}{path}"})


def test_the_connection_goes_to_the_address_that_was_checked(visit, lookups):
    text, [request] = visit(lambda request: article(WHOLE))

    assert text == WHOLE
    assert lookups == ["pier.test"] and request.headers["host"].startswith("pier.test:")


@pytest.mark.parametrize("host", ["other.test", "localhost", "127.0.0.1"])
def test_a_hit_at_a_private_address_is_not_fetched_unless_its_host_is_allowed(visit, host):
    assert visit(lambda request: article(WHOLE), host) == (SNIPPET, [])


@pytest.mark.parametrize(("host", "expected"), [("quay.test", WHOLE), ("other.test", SNIPPET)])
def test_each_redirect_is_checked_like_the_first_address(visit, host, expected):
    text, requests = visit(lambda r: article(WHOLE) if r.path == "/moved" else redirect(r, host))

    assert text == expected and len(requests) == (2 if expected == WHOLE else 1)


def test_only_addresses_on_the_open_internet_count_as_public():
    private = "127.0.0.2 10.1.2.3 172.16.0.9 192.168.7.7 169.254.7.7 100.64.0.1 0.0.0.0 224.0.0.9"
    private += " :: ::1 fe80::1 fd00::1 fec0::1 ::ffff:10.1.2.3 64:ff9b::a01:203 2002:a01:203::"

    assert list(filter(download.is_public, private.split())) == []
    assert all(map(download.is_public, ["93.184.215.14", "2620:0:861::1", "::ffff:93.184.215.14"]))


def test_a_pdf_is_known_by_its_content_not_by_its_address_or_its_stated_type(visit):
    text, _ = visit(
        lambda request: Response(body=pdf(WHOLE), headers={"Content-Type": "text/html"})
    )

    assert text == WHOLE


TEXT = {"Content-Type": "text/plain"}
UNFETCHABLE = {
    "missing": lambda request: Response(404),
    "endless redirects": lambda request: redirect(request, "pier.test"),
    "another scheme": lambda request: Response(302, headers={"Location": "ftp://pier.test/"}),
    "endless body": lambda request: Response(body=repeat(b"pier " * 9999), headers=TEXT),
    "unpacks too far": lambda request: Response(
        body=gzip.compress(b"pier " * 400_000), headers={**TEXT, "Content-Encoding": "gzip"}
    ),
    "picture": lambda request: Response(
        body=b"\x89PNG" * 99, headers={"Content-Type": "image/png"}
    ),
    "scan": lambda request: Response(body=pdf(None)),
    "sign-in": lambda request: article("Please sign in."),
}


@pytest.mark.parametrize("trouble", UNFETCHABLE)
def test_a_page_that_cannot_be_had_falls_back_to_its_snippet(visit, monkeypatch, trouble):
    monkeypatch.setattr(download, "MOST_MEGABYTES", 1)

    text, requests = visit(UNFETCHABLE[trouble])

    assert text == SNIPPET and 1 <= len(requests) <= download.MOST_REDIRECTS + 1


def test_a_site_that_never_finishes_is_hung_up_on(visit, monkeypatch):
    monkeypatch.setattr(whole_pages, "PAGE_SECONDS", 1.5)

    text, [request] = visit(lambda request: request.hold() or Response())

    assert text == SNIPPET and request.hung_up.wait(30)


def test_stop_closes_a_page_that_is_being_fetched(visit):
    def stop_once_asked():
        if visit.site.requests:
            raise RunCancelledError

    with pytest.raises(RunCancelledError):
        visit(lambda request: request.hold() or Response(), check=stop_once_asked)

    assert visit.site.requests[0].hung_up.wait(30)


def test_pages_are_fetched_at_the_same_time(serve):
    both_asked = threading.Barrier(2, timeout=30)

    def wait_for_the_other(request):
        if not request.path.startswith("/search"):
            both_asked.wait()

    serve(SearXNGServer(HARBOUR, wait_for_the_other))

    assert {hit.text for hit in source("searxng").search("stands", limit=8)} == {*HARBOUR.values()}
