"""Locks that the operating system frees when their holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from storage.failures import explained


class Locks:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @contextmanager
    def hold(self, name: str, wait_seconds: float = 0) -> Iterator[bool]:
        """Yield whether the lock was got. It shuts out other threads as well as processes."""
        with explained(self._folder):
            self._folder.mkdir(exist_ok=True)
            lock = FileLock(self._path(name))
            with suppress(Timeout):
                lock.acquire(timeout=wait_seconds)
        try:
            yield lock.is_locked
        finally:
            lock.release()

    def discard(self, name: str) -> None:
        """Remove the file of a lock that no longer guards anything."""
        with suppress(OSError):
            self._path(name).unlink()

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.lock"
