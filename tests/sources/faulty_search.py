"""A loopback search service whose every reply, good or bad, the test decides."""

import json
import select
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "tvly-dummy-key-for-tests"
PAGES = [
    {"title": "Pier", "url": "https://pier.example/", "content": "The Kestrel pier is 410 m long."},
    {"title": "Mill", "url": "https://mill.example/", "content": "The Alder mill opened in 1820."},
]
FOUND = (200, {"results": PAGES}, {})
HANG = object()


class FaultySearch(ThreadingHTTPServer):
    """Gives `replies` in turn, and the last for ever. Each is HANG or (status, body, headers)."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies = [FOUND]
        self.requests = []
        self.lock = threading.Lock()
        self.hanging = threading.Event()
        self.hung_up = threading.Event()

    @property
    def queries(self):
        return [request["query"] for request in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with service.lock:
            service.requests.append({**request, "authorization": self.headers["Authorization"]})
            reply = service.replies.pop(0) if len(service.replies) > 1 else service.replies[0]
        if reply is HANG:
            service.hanging.set()
            if select.select([self.connection], [], [], 120)[0]:
                service.hung_up.set()
            return
        status, body, headers = reply
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(content)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


def refusal(status, message="no", **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return status, {"detail": {"error": message}}, named


@contextmanager
def standing_in_for_tavily(monkeypatch):
    with FaultySearch() as service:
        threading.Thread(target=service.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("TAVILY_BASE_URL", f"http://127.0.0.1:{service.server_port}")
        monkeypatch.setenv("TAVILY_API_KEY", KEY)
        try:
            yield service
        finally:
            service.shutdown()
