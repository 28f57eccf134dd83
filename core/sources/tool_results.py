"""Waiting for a tool, and turning what it returns into text that can be quoted row by row."""

import json
import textwrap
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from core.calls import wait_for
from core.errors import ToolError
from core.evidence.cutting import text_pieces
from core.sources.cleaning import storable

T = TypeVar("T")

TIMEOUT_SECONDS = 60.0
MOST_RESULT_CHARACTERS = 50_000
_LONGEST_ERROR = 300


def wait_for_tool(
    call: Coroutine[Any, Any, T], name: str, check: Callable[[], None], timeout_seconds: float
) -> T:
    try:
        return wait_for(call, check, timeout_seconds)
    except TimeoutError:
        cause = f"{name} did not answer within {timeout_seconds:g} s"
        raise ToolError(cause, "check that it works, and try again") from None


def quotable(name: str, parts: list[str], *, failed: bool = False) -> list[str]:
    """The passages of a result that came in these parts. Raises ToolError for a failure."""
    if failed:
        raise tool_failure(name, " ".join(parts))
    # Refused, not cut: a sum over the first rows would pass for the sum of them all.
    if sum(map(len, parts)) > MOST_RESULT_CHARACTERS:
        cause = f"{name} returned more than {MOST_RESULT_CHARACTERS:,} characters"
        raise ToolError(cause, "ask it for less at a time")
    values = [_parsed(part) for part in parts]
    # Many tools return their failure as if it were a result.
    if len(values) == 1 and isinstance(values[0], dict) and values[0].get("error"):
        raise tool_failure(name, _cell(values[0]["error"]))
    try:
        text = _as_text(values)
    except RecursionError:
        text = "\n\n".join(parts)
    return [piece for _, piece in text_pieces(storable(text).strip())]


def tool_failure(name: str, reason: str) -> ToolError:
    reason = textwrap.shorten(storable(reason[:5000]), _LONGEST_ERROR, placeholder="…")
    return ToolError(f"{name} failed ({reason.rstrip('.') or 'it gave no reason'})")


def _parsed(text: str) -> object:
    try:
        # Numbers stay as the tool wrote them.
        value = json.loads(text, parse_float=str, parse_int=str)
    except (ValueError, RecursionError):
        return text
    return value if isinstance(value, dict | list) else text


def _as_text(value: object) -> str:
    if isinstance(value, dict):
        simple = {name: part for name, part in value.items() if _fits_a_cell(part)}
        nested = (f"{n}:\n\n{_as_text(part)}" for n, part in value.items() if n not in simple)
        return "\n\n".join([_table([simple]), *nested]).strip()
    if isinstance(value, list):
        return _list_as_text(value)
    return "" if value is None else str(value)


def _list_as_text(items: list[object]) -> str:
    rows = [row for row in items if isinstance(row, dict) and all(map(_fits_a_cell, row.values()))]
    return _table(rows) if len(rows) == len(items) else "\n\n".join(map(_as_text, items))


def _fits_a_cell(value: object) -> bool:
    return not isinstance(value, dict | list) and len(str(value)) <= 200


def _table(rows: list[dict[str, object]]) -> str:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    lines = [[_cell(name) for name in columns], ["---"] * len(columns)]
    lines += [[_cell(row.get(name)) for name in columns] for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines if line)


def _cell(value: object) -> str:
    return "" if value is None else " ".join(str(value).replace("|", "/").split())
