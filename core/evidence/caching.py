"""Parsing a sentence once, however many checks look at it."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

T = TypeVar("T")

# Together they bound the memory that a long-lived server gives to this.
_LONGEST_KEPT = 500
_MOST_KEPT = 512


def cached_for_short_texts(parse: Callable[[str], T]) -> Callable[[str], T]:
    """Callers share a result, so it must be immutable."""
    cached = lru_cache(maxsize=_MOST_KEPT)(parse)

    @wraps(parse)
    def parsed(text: str) -> T:
        return cached(text) if len(text) <= _LONGEST_KEPT else parse(text)

    return parsed
