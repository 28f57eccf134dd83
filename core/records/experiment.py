"""Sets of questions, the experiments that run them, and votes on their answers."""

from core.records.base import Record


class Question(Record):
    id: str
    question: str
    answers: list[str] = []
    """Any one is accepted. Empty when nothing is expected."""
    answerable: bool = True
    """False when the right thing to do is to decline."""
    supporting: list[str] = []
    """The `source_id` of every passage that the answer needs."""
    has_conflict: bool | None = None
    """Whether the sources disagree, where the set says."""
