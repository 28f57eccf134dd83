"""A stand-in for Tavily whose every reply, good or bad, the test decides."""

import threading
from contextlib import contextmanager

from tests.servers.loopback import Response
from tests.servers.tavily import KEY, TavilyServer

__all__ = ["FOUND", "HANG", "KEY", "refusal", "standing_in_for_tavily"]

PAGES = [
    {"title": "Pier", "url": "https://pier.example/", "content": "The Kestrel pier is 410 m long."},
    {"title": "Mill", "url": "https://mill.example/", "content": "The Alder mill opened in 1820."},
]
FOUND = Response(body={"results": PAGES})
HANG = object()


class FaultySearch(TavilyServer):
    """Gives `replies` in turn, and the last for ever. Each is HANG or a Response."""

    def __init__(self):
        super().__init__(intercept=self._next_reply)
        self.replies = [FOUND]
        # Parallel requests may be recorded in one order and given their replies in another.
        self.first_served = None
        self.hanging = threading.Event()
        self.hung_up = threading.Event()

    def _next_reply(self, request):
        with self.lock:
            self.first_served = self.first_served or request.body["query"]
            reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        if reply is not HANG:
            return reply
        self.hanging.set()
        request.hung_up = self.hung_up
        request.hold()
        return Response(504)


def refusal(status, message="no", **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Response(status, {"detail": {"error": message}}, named)


@contextmanager
def standing_in_for_tavily(monkeypatch):
    with FaultySearch() as service:
        for name, value in service.environment.items():
            monkeypatch.setenv(name, value)
        yield service
