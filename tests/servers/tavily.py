"""Tavily's search endpoint over a few pages."""

import re
import time

from tests.servers.loopback import LoopbackServer, Response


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
        return {"TAVILY_BASE_URL": self.url, "TAVILY_API_KEY": "tvly-dummy-0123456789abcdef"}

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
        shared = {t: len(_words(query) & _words(f"{t} {text}")) for t, text in self.pages.items()}
        results = [
            {
                "title": title,
                "url": f"https://example.org/{'-'.join(sorted(_words(title)))}",
                "content": self.pages[title][:500],
                "raw_content": self.pages[title],
                "published_date": "2026-03-01",
                "score": 0.5,
            }
            for title in sorted(shared, key=lambda title: -shared[title])
            if shared[title]
        ]
        return Response(
            body={"query": query, "results": results[: request.body.get("max_results")]}
        )


def _words(text):
    return set(re.findall(r"\w{4,}", text.lower())) - {"what", "which", "with", "that"}
