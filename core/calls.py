"""Waiting on a service: Stop closes the connection, and retries and replies are bounded."""

import asyncio
import concurrent.futures
import ssl
import threading
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import aclosing, suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, TypeVar

import httpx

from core.errors import ReplyTooLargeError, ServiceError

T = TypeVar("T")

MOST_ATTEMPTS = 3
LONGEST_WAIT_SECONDS = 30.0
MOST_REPLY_MEGABYTES = 20
_POLL_SECONDS = 0.1

_loop: asyncio.AbstractEventLoop | None = None
_loop_lock = threading.Lock()


def wait_for(call: Coroutine[Any, Any, T], check: Callable[[], None], timeout_seconds: float) -> T:
    """Run a call to its end, or abandon it when `check` raises or time is up (TimeoutError).

    Calls are coroutines because only cancelling one closes its connection at once.
    """
    deadline = time.monotonic() + timeout_seconds
    future = asyncio.run_coroutine_threadsafe(call, _shared_loop())
    try:
        while not concurrent.futures.wait([future], _POLL_SECONDS).done:
            check()
            if time.monotonic() > deadline:
                raise TimeoutError
        return future.result()
    finally:
        future.cancel()


def with_retries(attempt: Callable[[], T], check: Callable[[], None]) -> T:
    """Repeat an attempt whose failure waiting can cure. Each attempt must pass the meter."""
    for number in range(1, MOST_ATTEMPTS):
        try:
            return attempt()
        except ServiceError as error:
            wait = error.retry_after_seconds
            if wait is None or wait > LONGEST_WAIT_SECONDS:
                raise
        resume_at = time.monotonic() + min(wait * number, LONGEST_WAIT_SECONDS)
        while (left := resume_at - time.monotonic()) > 0:
            check()
            time.sleep(min(left, _POLL_SECONDS))
    return attempt()


def retry_after_seconds(header: str | None) -> float:
    """The wait that a `Retry-After` header asks for, or a second if it names none."""
    with suppress(ValueError):
        return max(0.0, float(header or ""))
    with suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(header or "").timestamp() - time.time())
    return 1.0


async def limit_reply(response: Any) -> None:
    """A response hook for httpx and httpx2, whose users read a body or a line whole, however long.

    Reading past the limit raises ReplyTooLargeError.
    """
    unlimited = response.aiter_bytes

    async def limited(chunk_size: int | None = None) -> AsyncIterator[bytes]:
        size = 0
        async with aclosing(unlimited(chunk_size)) as chunks:
            async for chunk in chunks:
                size += len(chunk)
                if size > MOST_REPLY_MEGABYTES * 1_000_000:
                    raise ReplyTooLargeError(*too_large("A service"))
                yield chunk

    # Every way of reading goes through this method, and it sees the bytes once unpacked.
    response.aiter_bytes = limited


def too_large(service: str) -> tuple[str, str]:
    """The cause and the remedy."""
    return f"{service} sent a reply of over {MOST_REPLY_MEGABYTES} MB", "check its address"


@cache
def trust() -> ssl.SSLContext:
    # Loading the certificates takes longer than all the rest of making a client.
    return httpx.create_ssl_context()


def _shared_loop() -> asyncio.AbstractEventLoop:
    # Async clients keep connections that belong to one loop, so all calls share it.
    global _loop
    with _loop_lock:
        if _loop is None:
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="service-calls", daemon=True).start()
        return _loop
