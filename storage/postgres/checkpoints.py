"""LangGraph checkpoints in PostgreSQL, where any worker can go on from them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import Checkpoint
from langgraph.checkpoint.postgres import PostgresSaver

from storage.database import Database
from storage.postgres.database import without_nul
from storage.safe_saver import SafeSaver


class PostgresCheckpoints(SafeSaver, PostgresSaver):
    def __init__(self, database: Database) -> None:
        no_connection_yet: Any = None
        super().__init__(no_connection_yet)
        self._database = database

    @contextmanager
    def _cursor(self, *, pipeline: bool = False) -> Iterator[Any]:
        # Borrowed each time: the executor's other threads write through the same connection.
        with self._database.reading() as connection:
            driver: Any = connection.connection.driver_connection
            self.conn = driver
            with super()._cursor(pipeline=pipeline) as cursor:
                yield cursor

    def put(
        self, config: RunnableConfig, checkpoint: Checkpoint, metadata: Any, new_versions: Any
    ) -> RunnableConfig:
        values = {name: without_nul(one) for name, one in checkpoint["channel_values"].items()}
        return super().put(config, {**checkpoint, "channel_values": values}, metadata, new_versions)
