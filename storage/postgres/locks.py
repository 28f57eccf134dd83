"""Advisory locks. Each has a connection of its own, and dies with it."""

import hashlib
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import sqlalchemy as sa

from core.errors import StorageError
from storage.database import Database
from storage.postgres.database import SILENCE_SECONDS, PostgresDatabase
from storage.postgres.failures import disconnected, explained

_RETRY_SECONDS = 0.1
_HEARTBEAT_SECONDS = 5


class PostgresLocks:
    def __init__(self, database: PostgresDatabase) -> None:
        self._database = database
        self._held: dict[str, _Session] = {}

    @contextmanager
    def hold(self, name: str, wait_seconds: float = 0) -> Iterator[bool]:
        with explained(self._database.url):
            connection = self._database.engine.connect()
        with connection:
            session = _Session(self._database, connection)
            if not session.take(name, wait_seconds):
                yield False
                return
            self._held[name] = session
            try:
                with session.kept_alive():
                    yield True
            finally:
                if self._held.get(name) is session:
                    del self._held[name]

    def discard(self, name: str) -> None:
        """An advisory lock leaves nothing behind."""

    def confirm(self, *names: str) -> None:
        for name in names:
            self.guarded_by(name, self._database).verify()

    def guarded_by(self, name: str, database: Database) -> Database:
        # One that is guarded already must not pass to the lock's next holder.
        if isinstance(database, _Session):
            return database
        if session := self._held.get(name):
            return session
        raise disconnected(self._database.url)


class _Session(PostgresDatabase):
    """The database through one connection, which is never replaced."""

    def __init__(self, database: PostgresDatabase, connection: sa.Connection) -> None:
        super().__init__(database.url, database.engine)
        self._connection = connection
        self._driver = connection.connection.driver_connection
        self._one_thread = threading.RLock()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with self._one_thread, explained(self.url):
            # SQLAlchemy would connect again, without the lock.
            if self._driver is None or self._driver.closed or self._connection.closed:
                raise disconnected(self.url)
            with self._connection.begin():
                yield self._connection

    def take(self, name: str, wait_seconds: float) -> bool:
        key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
        attempt = sa.select(sa.func.pg_try_advisory_lock(sa.cast(key, sa.BigInteger)))
        deadline = time.monotonic() + wait_seconds
        # Polled, because a query that waits would deadlock with the holder's index building.
        with self.reading() as connection:
            while not connection.scalar(attempt):
                if time.monotonic() >= deadline:
                    return False
                time.sleep(_RETRY_SECONDS)
        return True

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        """So that a frozen or vanished machine loses its lock, although its socket stays open."""
        released = threading.Event()

        def beat() -> None:
            with suppress(StorageError):
                while not released.wait(_HEARTBEAT_SECONDS):
                    self.verify()

        try:
            self._execute(f"SET idle_session_timeout = '{SILENCE_SECONDS}s'")
            threading.Thread(target=beat, name="lock-heartbeat", daemon=True).start()
            yield
        finally:
            released.set()
            with self._one_thread:
                try:
                    self._execute("RESET idle_session_timeout; SELECT pg_advisory_unlock_all()")
                except StorageError:
                    self._connection.invalidate()
                self._driver = None

    def _execute(self, statement: str) -> None:
        with self.reading() as connection:
            connection.exec_driver_sql(statement)
