"""What every checkpoint saver of ours does before it writes."""

from collections.abc import Sequence
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver


class SafeSaver(BaseCheckpointSaver[str]):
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
