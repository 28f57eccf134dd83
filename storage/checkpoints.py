"""LangGraph checkpoints: beside SQLite, one disposable file for each unfinished run."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from langgraph.checkpoint.sqlite import SqliteSaver

from storage.database import Database, SqliteDatabase
from storage.failures import explained
from storage.safe_saver import SafeSaver


class _Saver(SafeSaver, SqliteSaver):
    path: Path

    @contextmanager
    def cursor(self, transaction: bool = True) -> Iterator[sqlite3.Cursor]:
        with explained(self.path), super().cursor(transaction) as cursor:
            yield cursor


@contextmanager
def open_checkpoints(database: Database, home: Path, run_id: str) -> Iterator[SafeSaver]:
    if not isinstance(database, SqliteDatabase):
        yield _in_postgres(database)
        return
    path = _path(home, run_id)
    with explained(path):
        path.parent.mkdir(exist_ok=True)
        connection = sqlite3.connect(path, check_same_thread=False)
    with closing(connection):
        with explained(path):
            connection.execute("PRAGMA synchronous = NORMAL")
        saver = _Saver(connection)
        saver.path = path
        yield saver


def delete_checkpoints(database: Database, home: Path, run_id: str) -> None:
    if not isinstance(database, SqliteDatabase):
        _in_postgres(database).delete_thread(run_id)
        return
    for suffix in ("", "-wal", "-shm"):
        with suppress(OSError):
            Path(f"{_path(home, run_id)}{suffix}").unlink()


def _in_postgres(database: Database) -> SafeSaver:
    # Imported late, so that SQLite users never load its driver.
    from storage.postgres.checkpoints import PostgresCheckpoints

    return PostgresCheckpoints(database)


def _path(home: Path, run_id: str) -> Path:
    return home / "checkpoints" / f"{run_id}.db"
