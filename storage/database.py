"""Connections to the main database, which many threads and processes share."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from core.errors import InvalidInputError
from core.settings import Settings
from storage.failures import damaged, explained

BUSY_TIMEOUT_SECONDS = 60


class Database:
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
        """One transaction: all of it is saved, or none."""
        with explained(self.path), self._engine.begin() as connection:
            # A transaction that reads before it takes the write lock cannot wait for that lock.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def verify(self) -> None:
        """Read every page, and raise StorageError if one is damaged."""
        with self.reading() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise damaged(self.path)

    def close(self) -> None:
        self._engine.dispose()


def database_path(settings: Settings) -> Path:
    if settings.research_agent_database_url is None:
        return settings.home / "research-agent.db"
    url = settings.research_agent_database_url.get_secret_value()
    path = url.removeprefix("sqlite:///")
    if path in (url, "", ":memory:"):
        raise InvalidInputError(
            "RESEARCH_AGENT_DATABASE_URL does not name a SQLite file",
            "write it as sqlite:///PATH, or leave it out",
        )
    return Path(path).expanduser().absolute()


def _prepare(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    # With a write-ahead log this survives any crash of ours, and saves a disk flush per call.
    connection.execute("PRAGMA synchronous = NORMAL")
