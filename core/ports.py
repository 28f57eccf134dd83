"""The seams between the graph and whatever does its work."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from core.records.answer import Draft
from core.records.blanks import Filled, FillRequest
from core.records.evidence import Hit
from core.records.history import Document, IndexedPassage, Omission, SharedFile
from core.records.options import RoleName
from core.records.roles import (
    ClaimToCheck,
    Critique,
    CritiqueRequest,
    PlanRequest,
    ProposedStep,
    Reading,
    ReadRequest,
    RestateRequest,
    Verdict,
    WriteRequest,
)
from core.records.tools import Tool, ToolCall


class Search(Protocol):
    def search(self, query: str, *, limit: int) -> list[Hit]:
        """Return the best hits first. Raise SearchError if the search failed."""


@runtime_checkable
class KeepsTables(Protocol):
    """A source on this machine whose hits may be only some of a table's rows."""

    def table_of(self, hit: Hit, *, limit: int) -> list[Hit]:
        """The pieces of the table that the hit is from."""


@runtime_checkable
class KeepsFiles(Protocol):
    """A source on this machine whose files can be read from start to end."""

    def titles(self) -> Mapping[str, str]:
        """By each file's name. Empty where the name says as much, or the files are very many."""

    def spread_through(self, name: str, *, limit: int) -> tuple[list[Hit], int]:
        """Passages at even steps from its start to its end, and how many it has in all."""


class Toolbox(Protocol):
    """Tools that share a connection, which is opened when it is first needed."""

    def tools(self) -> list[Tool]:
        """Raise ToolError if they cannot be listed."""

    def call(self, call: ToolCall) -> list[str]:
        """The result, cut into passages. Raise ToolError if the call failed."""

    def close(self) -> None:
        """Let go of the connection, until it is needed again."""


class Journal(Protocol):
    """Finished calls of one run, so that resuming it does not pay for them again."""

    def recall(self, key: str) -> str | None: ...

    def remember(self, key: str, value: str) -> None: ...


class Index(Protocol):
    def best(self, terms: Sequence[str], limit: int) -> list[Hit]:
        """The passages that best match any of the terms."""


class SharedFiles(Protocol):
    def files(self) -> list[SharedFile]: ...

    def content(self, name: str) -> bytes: ...


class Library(Protocol):
    """Documents that were read once and cut into passages."""

    @property
    def shared(self) -> SharedFiles | None:
        """The uploads, if they are kept in the database rather than in the data folder."""

    def find(self, document: Document) -> Document | None:
        """The document as it was stored, unless it is new or has changed."""

    def store(self, document: Document, parts: Iterable[IndexedPassage | Omission]) -> Document:
        """Replace whatever was stored under its id. Nothing changes if `parts` raises."""

    def length(self, document: Document) -> int:
        """In passages."""

    def passages(self, document: Document, positions: Sequence[int]) -> list[Hit]:
        """In the document's order. Positions count from 0."""

    def index(self, documents: Sequence[Document]) -> Index:
        """An index of these documents alone: no other is found, or sways the ranking."""


@dataclass(frozen=True)
class Room:
    """How much quoted material a role can take in one call."""

    tokens: int = 6000
    passages: int = 8
    passages_alone: int | None = None
    """For a question that was not split, if that may have more."""
    rereads: bool = False
    """Whether, after a re-plan, it reads old passages in a new way."""
    whole_tables: bool = False
    """Whether it is given all of a table from the start, as reading costs it nothing."""

    def for_whole_question(self) -> "Room":
        passages = self.passages_alone or self.passages
        return Room(self.tokens, passages, whole_tables=self.whole_tables)


@dataclass(frozen=True)
class Roles:
    planner: Callable[[PlanRequest], list[ProposedStep]]
    reader: Callable[[ReadRequest], Reading]
    writer: Callable[[WriteRequest], Draft]
    checker: Callable[[list[ClaimToCheck]], list[Verdict]]
    critic: Callable[[CritiqueRequest], Critique]
    rooms: Mapping[RoleName, Callable[[], Room]] = field(default_factory=dict)
    data_room: Callable[[], Room] = lambda: Room(tokens=50_000, passages=60)
    """The reader's room for tool results and whole tables, where every row counts."""
    plans_calls: Callable[[], bool] = lambda: True
    """Whether the planner can choose tools and fill in their arguments."""
    restater: Callable[[RestateRequest], str] = lambda request: ""
    """Makes a follow-up stand alone. An empty reply leaves that to code."""
    filler: Callable[[FillRequest], Filled] = lambda request: {}
    """The checker, putting figures into a draft that has blanks for them."""

    def room(self, role: RoleName) -> Room:
        return self.rooms.get(role, Room)()
