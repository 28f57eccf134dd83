"""A run's collaborators. Unlike the state, none of this is saved in a checkpoint."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, TypeVar

from pydantic import ValidationError
from pydantic_core import to_json

from core.budget import Meter
from core.calls import with_retries
from core.errors import UnreadableReplyError
from core.graph.state import State
from core.ports import Journal, Roles, Search, Toolbox
from core.records.base import content_id
from core.records.evidence import Hit, Passage
from core.records.options import RoleName, RunSettings
from core.records.run import Turn
from core.records.tools import Tool, ToolCall
from core.replay import adapter, journalled, place_in_run

T = TypeVar("T")

Route = Callable[[State], Literal["replan", "end"]]
"""Asked after each reflection. The run's limits win over it."""

HITS_PER_SEARCH = 8


@dataclass(frozen=True)
class Context:
    settings: RunSettings
    roles: Roles
    sources: Mapping[str, Search]
    meter: Meter
    today: date
    journal: Journal | None = None
    route: Route | None = None
    toolboxes: Mapping[str, Toolbox] = field(default_factory=dict)
    earlier_turns: Sequence[Turn] = ()
    """For a follow-up: the thread so far."""
    earlier_passages: Sequence[Passage] = ()
    """For a follow-up: what the thread's evidence was quoted from."""
    looks_ahead: bool = False
    """Whether the critic may be asked while the checker works. Needs a journal."""

    def ask(
        self,
        state: State,
        role: RoleName | Literal["restater", "filler"],
        request: object,
        reply: type[T],
    ) -> T:
        """Put a request to a role, and validate the reply whoever wrote the role."""

        def call() -> T:
            self.meter.raise_if_cancelled()
            try:
                answer: T = adapter(reply).validate_python(getattr(self.roles, role)(request))
            except ValidationError as error:
                problem = error.errors()[0]["msg"]
                raise UnreadableReplyError(f"The {role}'s reply was unusable ({problem})") from None
            return answer

        key = content_id(role, state.place, to_json(request).decode())
        with place_in_run(self.journal, key):
            return journalled(self.journal, key, call, reply)

    def search(self, source: str, query: str) -> list[Hit]:
        def attempt() -> list[Hit]:
            self.meter.count_search()
            return self.sources[source].search(query, limit=HITS_PER_SEARCH)

        key = content_id("search", source, query)
        return journalled(
            self.journal, key, lambda: with_retries(attempt, self.meter.check), list[Hit]
        )

    def call_tool(self, tool: Tool, call: ToolCall) -> list[str]:
        """Never retried: a tool may have done its work before it failed."""

        def attempt() -> list[str]:
            self.meter.count_tool_call()
            return self.toolboxes[tool.source].call(call)

        return journalled(self.journal, content_id("call", call.text), attempt, list[str])

    def already_called(self, call: ToolCall) -> bool:
        return self._is_journalled(content_id("call", call.text))

    def already_searched(self, source: str, query: str) -> bool:
        return self._is_journalled(content_id("search", source, query))

    def _is_journalled(self, key: str) -> bool:
        """True for a call that finished just before the run was interrupted."""
        return self.journal is not None and self.journal.recall(key) is not None
