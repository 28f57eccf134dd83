"""Locks that are freed when their holder dies."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Protocol

from filelock import FileLock, Timeout

from storage.database import Database
from storage.failures import explained


class Locks(Protocol):
    def hold(self, name: str, wait_seconds: float = 0) -> AbstractContextManager[bool]:
        """Yield whether the lock was got. It shuts out other threads as well as processes."""

    def discard(self, name: str) -> None:
        """Remove what is left of a lock that no longer guards anything."""

    def confirm(self, *names: str) -> None:
        """Raise DisconnectedError if one of these locks, held by this process, has been lost."""

    def guarded_by(self, name: str, database: Database) -> Database:
        """The database, for a lock's holder: every use of it fails once that lock is lost."""


class FileLocks:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @contextmanager
    def hold(self, name: str, wait_seconds: float = 0) -> Iterator[bool]:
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
        with suppress(OSError):
            self._path(name).unlink()

    def confirm(self, *names: str) -> None:
        """A process cannot outlive its file locks."""

    def guarded_by(self, name: str, database: Database) -> Database:
        return database

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.lock"
