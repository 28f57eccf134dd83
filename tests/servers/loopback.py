"""A small HTTP server on a free loopback port, which records what it is sent."""

import json
import select
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

LONGEST_HOLD_SECONDS = 60


@dataclass
class Request:
    method: str
    path: str
    headers: dict
    body: dict
    connection: socket.socket = field(repr=False)
    hung_up: threading.Event = field(default_factory=threading.Event)

    def hold(self, until=None):
        """Keep the client waiting until the event is set, or until it closes the connection."""
        deadline = time.monotonic() + LONGEST_HOLD_SECONDS
        while time.monotonic() < deadline and not (until and until.is_set()):
            if select.select([self.connection], [], [], 0.02)[0]:
                self.hung_up.set()
                return


@dataclass
class Response:
    """`body` is JSON, bytes, or an iterator of bytes to stream."""

    status: int = 200
    body: object = field(default_factory=dict)
    headers: dict = field(default_factory=dict)


class LoopbackServer:
    def __init__(self, respond=None, delay_seconds=0):
        self.requests = []
        self.delay_seconds = delay_seconds
        self.lock = threading.Lock()
        self._respond = respond

    def respond(self, request):
        return self._respond(request) if self._respond else Response()

    def __enter__(self):
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *details):
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128
    block_on_close = False


class _Handler(BaseHTTPRequestHandler):
    def handle(self):
        with suppress(ConnectionResetError):
            super().handle()

    def do_POST(self):
        owner = self.server.owner
        length = int(self.headers.get("Content-Length") or 0)
        raw = self.rfile.read(length)
        if len(raw) < length:  # A run that is stopped or killed may hang up halfway through.
            return
        is_json = raw and "json" in self.headers.get("Content-Type", "")
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = json.loads(raw) if is_json else dict(parse_qsl(raw.decode(errors="replace")))
        request = Request(self.command, self.path, headers, body, self.connection)
        owner.requests.append(request)
        try:
            self._send(owner.respond(request))
        except OSError:
            request.hung_up.set()

    do_GET = do_HEAD = do_PATCH = do_POST

    def _send(self, response):
        body = response.body
        self.send_response(response.status)
        for name, value in {"Content-Type": "application/json", **response.headers}.items():
            self.send_header(name, value)
        if not isinstance(body, Iterator):
            content = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_header("Content-Length", str(len(content)))
            body = [content]
        self.end_headers()
        for chunk in [] if self.command == "HEAD" else body:
            self.wfile.write(chunk)

    def log_message(self, *details):
        pass
