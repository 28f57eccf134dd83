"""Waiting on a service: Stop closes the connection, and retries are bounded."""

import asyncio
import concurrent.futures
import threading
import time
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from core.errors import ServiceError

T = TypeVar("T")

MOST_ATTEMPTS = 3
LONGEST_WAIT_SECONDS = 30.0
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
    try:
        return max(0.0, float(header or ""))
    except ValueError:
        return 1.0


def _shared_loop() -> asyncio.AbstractEventLoop:
    # Async clients keep connections that belong to one loop, so all calls share it.
    global _loop
    with _loop_lock:
        if _loop is None:
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="service-calls", daemon=True).start()
        return _loop
