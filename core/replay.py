"""Going over a step again after a crash, without paying again for what it had finished."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from core.ports import Journal

T = TypeVar("T")

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)

# Not an argument, because roles are plain functions of a request, and callers write their own.
_place: ContextVar[tuple[Journal | None, str]] = ContextVar("place", default=(None, ""))


def journalled(journal: Journal | None, key: str, call: Callable[[], T], shape: Any) -> T:
    """The call's stored result if it has one. `shape` is the result's type."""
    if journal is None:
        return call()
    if stored := journal.recall(key):
        # Another release may have stored it in another shape.
        with suppress(ValidationError):
            recalled: T = adapter(shape).validate_json(stored)
            return recalled
    result = call()
    journal.remember(key, to_json(result).decode())
    return result


@contextmanager
def place_in_run(journal: Journal | None, name: str) -> Iterator[None]:
    """Name a piece of work, so that `once` tells its calls from the same ones made elsewhere."""
    token = _place.set((journal, f"{_place.get()[1]}/{name}"))
    try:
        yield
    finally:
        _place.reset(token)


def once(name: str, call: Callable[[], T], shape: Any) -> T:
    """For a paid call, and for a figure that shapes one and would differ the second time."""
    journal, place = _place.get()
    return journalled(journal, f"{place}/{name}", call, shape)
