"""The seams between the graph and whatever does its work."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from core.records.answer import Draft
from core.records.evidence import Hit
from core.records.history import Document, IndexedPassage
from core.records.options import RoleName
from core.records.roles import (
    ClaimToCheck,
    Critique,
    CritiqueRequest,
    PlanRequest,
    ProposedStep,
    Reading,
    ReadRequest,
    Verdict,
    WriteRequest,
)


class Search(Protocol):
    def search(self, query: str, *, limit: int) -> list[Hit]:
        """Return the best hits first. Raise SearchError if the search failed."""


class Journal(Protocol):
    """Finished calls of one run, so that resuming it does not pay for them again."""

    def recall(self, key: str) -> str | None: ...

    def remember(self, key: str, value: str) -> None: ...


class Index(Protocol):
    def best(self, terms: Sequence[str], limit: int) -> list[Hit]:
        """The passages that best match any of the terms."""


class Library(Protocol):
    """Documents that were read once and cut into passages."""

    def holds(self, document: Document) -> bool: ...

    def store(self, document: Document, passages: Sequence[IndexedPassage]) -> None:
        """Replace whatever was stored under the document's id."""

    def index(self, documents: Sequence[Document]) -> Index:
        """An index of these documents alone: no other is found, or sways the ranking."""


@dataclass(frozen=True)
class Room:
    """How much quoted material a role can take in one call."""

    tokens: int = 6000
    passages: int = 8


@dataclass(frozen=True)
class Roles:
    planner: Callable[[PlanRequest], list[ProposedStep]]
    reader: Callable[[ReadRequest], Reading]
    writer: Callable[[WriteRequest], Draft]
    checker: Callable[[list[ClaimToCheck]], list[Verdict]]
    critic: Callable[[CritiqueRequest], Critique]
    rooms: Mapping[RoleName, Callable[[], Room]] = field(default_factory=dict)

    def room(self, role: RoleName) -> Room:
        return self.rooms.get(role, Room)()
