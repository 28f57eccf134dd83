"""Connections to PostgreSQL."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError

from core.errors import InvalidInputError
from storage.database import Database
from storage.postgres.failures import SETTING, disconnected, explained

SILENCE_SECONDS = 30
"""The server frees the locks of a connection that has said nothing for this long."""

# Well inside that, so a machine that is cut off has stopped before another takes over its runs.
_TIMEOUTS = {
    "connect_timeout": 10,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "keepalives_count": 5,
}
# In the two-number form, so it cannot collide with a named lock.
_BEGIN_ALONE = "BEGIN; SELECT pg_advisory_xact_lock(1, 1)"


class PostgresDatabase(Database):
    def __init__(self, url: sa.URL, engine: sa.Engine) -> None:
        self.url = url
        self.engine = engine

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with explained(self.url), self.engine.begin() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        with self.reading() as connection:
            connection.exec_driver_sql(_BEGIN_ALONE)
            yield connection

    @contextmanager
    def updating(self) -> Iterator[sa.Connection]:
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    def verify(self) -> None:
        with self.reading() as connection:
            connection.exec_driver_sql("SELECT 1")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def queue_engine(self, shutdown: threading.Event) -> Iterator[sa.Engine]:
        """For DBOS, which expects a driver that begins transactions by itself."""
        # DBOS polls for the end of a run that another worker took over, in a thread that outlives
        # the queue and keeps the process alive. Only a refused connection ends it.
        closed = threading.Event()

        # DBOS's own retries grow to a minute apart and never end, so the process could not exit.
        def connect_when_up(_dialect: object, _record: object, args: Any, options: Any) -> Any:
            while not closed.is_set():
                try:
                    return psycopg.connect(*args, **options)
                except psycopg.OperationalError:
                    if shutdown.wait(1):
                        break
            raise disconnected(self.url)

        engine = _engine(self.url, autocommit=False, kept=2)
        sa.event.listen(engine, "do_connect", connect_when_up)
        try:
            yield engine
        finally:
            closed.set()
            engine.dispose()


def connect(address: str) -> PostgresDatabase:
    """Makes no connection yet. Raises InvalidInputError."""
    try:
        url = sa.make_url(address).set(drivername="postgresql+psycopg")
    except (ArgumentError, ValueError):
        url = None
    # With a second @, part of the password would be taken for the host, and be shown.
    if url is None or not url.database or address.count("@") > 1:
        raise InvalidInputError(
            f"{SETTING} is not a PostgreSQL address",
            "write it as postgresql://USER:PASSWORD@HOST/DATABASE, with %40 for an @ in a password",
        )
    engine = _engine(url, autocommit=True, kept=5)
    sa.event.listen(engine, "before_cursor_execute", _without_nuls, retval=True)
    return PostgresDatabase(url, engine)


def without_nul(value: Any) -> Any:
    """PostgreSQL's text cannot hold that character, though a model or a page may send it."""
    return value.replace("\0", "\ufffd") if isinstance(value, str) else value


def _engine(url: sa.URL, *, autocommit: bool, kept: int) -> sa.Engine:
    engine = sa.create_engine(
        url,
        connect_args={**_TIMEOUTS, "autocommit": autocommit, "client_encoding": "utf8"},
        pool_size=kept,
        max_overflow=-1,
        pool_pre_ping=True,
        hide_parameters=True,
    )
    sa.event.listen(engine, "connect", _prepare)
    return engine


def _prepare(connection: psycopg.Connection[Any], _record: object) -> None:
    connection.execute(
        f"SET timezone = 'UTC'; SET idle_in_transaction_session_timeout = '{SILENCE_SECONDS}s'"
    )
    connection.commit()


def _without_nuls(
    _connection: object, _cursor: object, statement: str, parameters: Any, *_rest: object
) -> tuple[str, Any]:
    def clean(row: dict[str, Any]) -> dict[str, Any]:
        return {name: without_nul(value) for name, value in row.items()}

    if isinstance(parameters, dict):
        return statement, clean(parameters)
    return statement, [clean(row) for row in parameters] or parameters
