"""The keyless search services, over a few pages that each server also hosts itself."""

from html import escape
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from tests.servers.loopback import LoopbackServer, Response
from tests.servers.tavily import best_titles


def html(body, status=200):
    return Response(status, body.encode(), {"Content-Type": "text/html; charset=utf-8"})


def article(text, published="2026-03-01"):
    return html(
        f'<html><head><meta property="article:published_time" content="{published}"></head><body>'
        f'<nav><a href="/">Home</a> <a href="/shop">Shop</a></nav><article><p>{text}</p></article>'
        "<footer>All rights reserved</footer></body></html>"
    )


class SearchServer(LoopbackServer):
    """`pages` maps a title to its text, whose first sentence is the snippet.

    `links` gives a title another address. `intercept(request)` may answer in the server's place.
    """

    def __init__(self, pages=None, intercept=None, links=None):
        super().__init__()
        self.pages = pages or {}
        self.links = links or {}
        self.intercept = intercept or (lambda request: None)

    @property
    def environment(self):
        return {self.variable: self.url, "RESEARCH_AGENT_PRIVATE_HOSTS": "127.0.0.1"}

    @property
    def searches(self):
        return [fields for fields in map(_fields, self.requests) if self.query_field in fields]

    @property
    def queries(self):
        return [fields[self.query_field] for fields in self.searches]

    def respond(self, request):
        if instead := self.intercept(request):
            return instead
        fields = _fields(request)
        if self.query_field not in fields:
            return self.page(fields.get("titles") or unquote(urlsplit(request.path).path[1:]))
        return self.results(
            (title, self.links.get(title, f"{self.url}/{quote(title)}"), self._snippet(title))
            for title in best_titles(fields[self.query_field], self.pages)
        )

    def page(self, title):
        return article(self.pages[title]) if title in self.pages else html("Not found", 404)

    def _snippet(self, title):
        return "".join(self.pages[title].partition(".")[:2])


class WikipediaServer(SearchServer):
    variable, query_field = "WIKIPEDIA_BASE_URL", "srsearch"

    def results(self, found):
        marked = '<span class="searchmatch">{}</span>'
        search = [
            {"title": title, "snippet": marked.format(text), "timestamp": "2026-03-01T10:00:00Z"}
            for title, _, text in found
        ]
        return Response(body={"batchcomplete": True, "query": {"search": search}})

    def page(self, title):
        return Response(body={"query": {"pages": [{"title": title, "extract": self.pages[title]}]}})


class DuckDuckGoServer(SearchServer):
    variable, query_field = "DUCKDUCKGO_BASE_URL", "q"

    def results(self, found):
        listed = "".join(
            f'<div class="result web-result"><h2><a class="result__a" '
            f'href="//duckduckgo.com/l/?uddg={quote(url, safe="")}&amp;rut=0">'
            f'{escape(title)}</a></h2><a class="result__snippet">{escape(text)}</a></div>'
            for title, url, text in found
        )
        nothing = '<div class="no-results">No results.</div>'
        return html(f'<html><body><div id="links">{listed or nothing}</div></body></html>')


class SearXNGServer(SearchServer):
    variable, query_field = "SEARXNG_BASE_URL", "q"

    def results(self, found):
        results = [{"title": title, "url": url, "content": text} for title, url, text in found]
        return Response(body={"results": results, "unresponsive_engines": []})


def _fields(request):
    return {**dict(parse_qsl(urlsplit(request.path).query)), **request.body}
