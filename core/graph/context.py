"""A run's collaborators. Unlike the state, none of this is saved in a checkpoint."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from core.budget import Meter
from core.calls import with_retries
from core.errors import UnreadableReplyError
from core.graph.state import State
from core.ports import Journal, Roles, Search
from core.records.base import content_id
from core.records.evidence import Hit
from core.records.options import RoleName, RunSettings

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

    def ask(self, state: State, role: RoleName, request: object, reply: type[T]) -> T:
        """Put a request to a role, and validate the reply whoever wrote the role."""

        def call() -> T:
            self.meter.raise_if_cancelled()
            try:
                answer: T = _adapter(reply).validate_python(getattr(self.roles, role)(request))
            except ValidationError as error:
                problem = error.errors()[0]["msg"]
                raise UnreadableReplyError(f"The {role}'s reply was unusable ({problem})") from None
            return answer

        position = str(len(state.reasoning_trace))
        return self._once(content_id(role, position, to_json(request).decode()), call, reply)

    def search(self, source: str, query: str) -> list[Hit]:
        def attempt() -> list[Hit]:
            self.meter.count_search()
            return self.sources[source].search(query, limit=HITS_PER_SEARCH)

        key = content_id("search", source, query)
        return self._once(key, lambda: with_retries(attempt, self.meter.check), list[Hit])

    def already_searched(self, source: str, query: str) -> bool:
        """True for a search that finished just before the run was interrupted."""
        key = content_id("search", source, query)
        return self.journal is not None and self.journal.recall(key) is not None

    def _once(self, key: str, call: Callable[[], T], reply: type[T]) -> T:
        stored = self.journal.recall(key) if self.journal else None
        result: T = _adapter(reply).validate_json(stored) if stored else call()
        if self.journal and not stored:
            self.journal.remember(key, to_json(result).decode())
        return result


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
