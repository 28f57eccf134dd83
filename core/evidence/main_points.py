"""The sub-question that has a file read as a whole, where any other would have it searched."""

import re
from collections.abc import Sequence
from typing import TypeVar

from core.records.evidence import Source

T = TypeVar("T")

A_SUMMARY_WAS_ASKED = "What the file says, in brief"
"""The success criterion where code saw that the user's own question is about the whole file."""
_ASKED = re.compile(r"What are the main points of [“\"']?(.+?)[”\"']?\?", re.DOTALL)


def main_points_of(name: str) -> str:
    return f"What are the main points of “{name}”?"


def file_asked_for(sub_question: str) -> str | None:
    asked = _ASKED.fullmatch(sub_question)
    return asked[1] if asked else None


def is_about_their_file(sub_question: str, sources: Sequence[Source]) -> bool:
    """Whether it asks for the main points of the file that all these come from."""
    name = file_asked_for(sub_question)
    files = (f"{one.location}," for one in sources)
    return bool(name and sources) and all(one.startswith(f"{name},") for one in files)


def spread(items: Sequence[T], most: int) -> list[T]:
    """The first, the last, and others at even steps between them."""
    if len(items) <= most:
        return list(items)
    return [items[at * (len(items) - 1) // max(1, most - 1)] for at in range(most)]
