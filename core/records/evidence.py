"""What searching and reading produce."""

from core.records.base import Record
from core.records.working import in_brief

_LONGEST_WORKING = 600


class Source(Record):
    """Where some text came from."""

    source_id: str
    """A web address, a file name, or the `id` of a JSON Lines row."""
    title: str = ""
    url: str | None = None
    location: str | None = None
    """Where in the user's files, such as "notes.md, line 40"."""
    published: str | None = None


class Hit(Source):
    """One search result, of any length."""

    text: str


class Passage(Hit):
    """A piece of a hit, short enough to read beside others."""

    id: str


class PassageRead(Record):
    id: str
    source_id: str
    title: str


class Evidence(Source):
    """A verbatim quote, with the passage around it."""

    id: str
    claim: str
    """What the quote was kept for."""
    quote: str
    passage: str
    """Always contains `quote` exactly."""
    answers: list[str] = []
    """Ids of the sub-questions it answers. Empty when it is only related to them."""
    round: int = 1


class Contradiction(Record):
    description: str
    evidence_ids: list[str]


class Computation(Record):
    id: str
    label: str
    expression: str
    result: str | None = None
    error: str | None = None
    evidence_ids: list[str] = []
    answers: list[str] = []
    selections: list[str] = []
    """For each column that code filled in from a table, which rows it took."""

    @property
    def working(self) -> str:
        """The expression as it is shown."""
        return (
            in_brief(self.expression)
            if len(self.expression) > _LONGEST_WORKING
            else self.expression
        )

    def __str__(self) -> str:
        taken = f" (from {'; '.join(self.selections)})" if self.selections else ""
        return f"{self.label}{taken}: {self.working} = {self.result}"
