"""Connections to the main database, which many threads and processes share."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import sqlalchemy as sa

from core.errors import InvalidInputError
from core.settings import Settings
from storage.failures import damaged, explained

BUSY_TIMEOUT_SECONDS = 60


class Database(ABC):
    @abstractmethod
    def reading(self) -> AbstractContextManager[sa.Connection]: ...

    @abstractmethod
    def writing(self) -> AbstractContextManager[sa.Connection]:
        """One transaction: all of it is saved, or none. No other `writing` goes on meanwhile."""

    def updating(self) -> AbstractContextManager[sa.Connection]:
        """A transaction that is right whatever runs beside it, so it need not wait its turn."""
        return self.writing()

    @abstractmethod
    def verify(self) -> None:
        """Raise StorageError if the database is damaged or out of reach."""

    @abstractmethod
    def close(self) -> None: ...


class SqliteDatabase(Database):
    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(path)),
            # The driver's own transactions leave out schema changes, so `writing` begins them.
            connect_args={"timeout": BUSY_TIMEOUT_SECONDS, "isolation_level": None},
            max_overflow=-1,
            hide_parameters=True,
        )
        sa.event.listen(self._engine, "connect", _prepare)

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with explained(self.path), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        with explained(self.path), self._engine.begin() as connection:
            # A transaction that reads before it takes the write lock cannot wait for that lock.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def verify(self) -> None:
        with self.reading() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise damaged(self.path)

    def close(self) -> None:
        self._engine.dispose()


def postgres_address(settings: Settings) -> str | None:
    secret = settings.research_agent_database_url
    url = secret.get_secret_value().strip() if secret else ""
    return url if url.startswith(("postgres://", "postgresql://", "postgresql+")) else None


def database_path(settings: Settings) -> Path:
    if settings.research_agent_database_url is None:
        return settings.home / "research-agent.db"
    url = settings.research_agent_database_url.get_secret_value()
    path = url.removeprefix("sqlite:///")
    if path in (url, "", ":memory:"):
        raise InvalidInputError(
            "RESEARCH_AGENT_DATABASE_URL names neither a SQLite file nor a PostgreSQL database",
            "write it as sqlite:///PATH or postgresql://USER:PASSWORD@HOST/DATABASE",
        )
    return Path(path).expanduser().absolute()


def _prepare(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    # With a write-ahead log this survives any crash of ours, and saves a disk flush per call.
    connection.execute("PRAGMA synchronous = NORMAL")
    # Or the log would stay as large as the largest document ever stored.
    connection.execute("PRAGMA journal_size_limit = 8000000")
