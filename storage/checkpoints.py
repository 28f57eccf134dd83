"""LangGraph checkpoints, in one disposable file for each unfinished run."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite import SqliteSaver

from storage.failures import explained


class _Saver(SqliteSaver):
    path: Path

    @contextmanager
    def cursor(self, transaction: bool = True) -> Iterator[sqlite3.Cursor]:
        with explained(self.path), super().cursor(transaction) as cursor:
            yield cursor

    def put_writes(
        self,
        config: RunnableConfig,
        writes: Sequence[tuple[str, Any]],
        task_id: str,
        task_path: str = "",
    ) -> None:
        # LangGraph saves the exception of a failed node, and its text may quote a key.
        safe = [(to, type(v).__name__ if isinstance(v, BaseException) else v) for to, v in writes]
        super().put_writes(config, safe, task_id, task_path)


@contextmanager
def open_checkpoints(home: Path, run_id: str) -> Iterator[SqliteSaver]:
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


def delete_checkpoints(home: Path, run_id: str) -> None:
    for suffix in ("", "-wal", "-shm"):
        with suppress(OSError):
            Path(f"{_path(home, run_id)}{suffix}").unlink()


def _path(home: Path, run_id: str) -> Path:
    return home / "checkpoints" / f"{run_id}.db"
