"""Tavily's search endpoint over a few pages."""

import re
import time

from tests.servers.loopback import LoopbackServer, Response

KEY = "tvly-dummy-0123456789abcdef"


class TavilyServer(LoopbackServer):
    """`pages` maps a title to its text. A page is found by any long word that it shares.

    `intercept(request)` may return a Response to send in place of the results.
    """

    def __init__(self, pages=None, intercept=None, delay_seconds=0):
        super().__init__(delay_seconds=delay_seconds)
        self.pages = pages or {}
        self.intercept = intercept or (lambda request: None)

    @property
    def environment(self):
        return {"TAVILY_BASE_URL": self.url, "TAVILY_API_KEY": KEY}

    @property
    def queries(self):
        return [request.body["query"] for request in self.requests if request.path == "/search"]

    def respond(self, request):
        time.sleep(self.delay_seconds)
        if instead := self.intercept(request):
            return instead
        query = request.body.get("query", "")
        if len(query) > 400:
            return Response(400, {"detail": {"error": "Query is too long."}})
        results = [
            {
                "title": title,
                "url": self._address(title),
                "content": self.pages[title][:500],
                "raw_content": self.pages[title],
                "published_date": "2026-03-01",
                "score": 0.5,
            }
            for title in best_titles(query, self.pages)
        ]
        return Response(
            body={"query": query, "results": results[: request.body.get("max_results")]}
        )

    def _address(self, title):
        # Results with one address are merged, so titles with the same long words are numbered.
        place = [other for other in self.pages if _words(other) == _words(title)].index(title)
        return f"https://example.org/{'-'.join(sorted(_words(title)))}{place or ''}"


def best_titles(query, pages):
    shared = {
        title: len(_words(query) & _words(f"{title} {text}")) for title, text in pages.items()
    }
    return sorted(filter(shared.get, shared), key=lambda title: -shared[title])


def _words(text):
    return set(re.findall(r"\w{4,}", text.lower())) - {"what", "which", "with", "that"}
