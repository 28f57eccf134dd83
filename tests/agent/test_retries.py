"""A retry waits as long as the service asked, but never long, and never past Stop."""

from email.utils import formatdate
from types import SimpleNamespace

import pytest

from core import calls
from core.errors import RunCancelledError, SearchError


@pytest.fixture
def clock(monkeypatch):
    """Time passes only by sleeping."""
    clock = SimpleNamespace(now=0.0)
    clock.monotonic = clock.time = lambda: clock.now
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + max(seconds, 0.001))
    monkeypatch.setattr(calls, "time", clock)
    return clock


def throttled(clock, header, tries):
    def attempt():
        tries.append(round(clock.now))
        raise SearchError("Busy", retry_after_seconds=calls.retry_after_seconds(header))

    return attempt


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("4", [0, 4, 12]), ("soon", [0, 1, 3]), (formatdate(5, usegmt=True), [0, 5, 5]), ("90", [0])],
)
def test_each_try_comes_when_the_service_asked_for_it(clock, header, seconds):
    tries = []

    with pytest.raises(SearchError):
        calls.with_retries(throttled(clock, header, tries), lambda: None)

    assert tries == seconds


def test_stop_ends_the_wait(clock):
    def check():
        if clock.now > 1:
            raise RunCancelledError

    with pytest.raises(RunCancelledError):
        calls.with_retries(throttled(clock, "20", []), check)

    assert clock.now < 2
