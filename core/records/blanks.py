"""A request to fill in a draft's figures afresh. It is not in the public interface."""

from core.records.base import Record
from core.records.evidence import Hit


class FillRequest(Record):
    passages: list[Hit]
    question: str
    text: str
    """With [1], [2], … where its figures stood."""
    blanks: int


Filled = dict[int, list[str]]
"""By blank, each figure that the passages give for it."""
