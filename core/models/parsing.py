"""From a reply model to the schema that a service enforces, and from a reply's text back."""

import json
import re
from functools import cache
from typing import Any, TypeVar

import json_repair
from pydantic import BaseModel

R = TypeVar("R", bound=BaseModel)

_THINKING = re.compile(r"^\s*<(think|thinking|reasoning)>.*?</\1>|^[^{]*?</think>", re.DOTALL)
_OPEN_THINKING = re.compile(r"^\s*<(?:think|thinking|reasoning)>")
_FENCED = re.compile(r"```(?:json)?\s*(\{.*?)(?:```|\Z)", re.DOTALL)


@cache
def strict_schema(reply: type[BaseModel]) -> dict[str, Any]:
    """Every field required and nothing referenced: the form that all the servers accept."""
    schema = reply.model_json_schema()
    definitions = schema.pop("$defs", {})

    def tighten(node: Any) -> Any:
        if isinstance(node, list):
            return [tighten(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return tighten(definitions[node["$ref"].rpartition("/")[2]])
        tight = {
            k: tighten(v) for k, v in node.items() if k not in ("title", "default", "properties")
        }
        if "properties" in node:
            fields = {name: tighten(field) for name, field in node["properties"].items()}
            tight |= {"properties": fields, "required": list(fields), "additionalProperties": False}
        return tight

    result: dict[str, Any] = tighten(schema)
    return result


def parse_reply(text: str, reply: type[R]) -> R | None:
    """The reply's JSON, found among thinking, fences and chatter. None if there is none."""
    text = _THINKING.sub("", text)
    if _OPEN_THINKING.match(text):
        # Thinking that never closed: only JSON that ends the text can be the real reply.
        candidates = _final_object(text)
    else:
        fenced = [] if text.lstrip().startswith("{") else _FENCED.findall(text)
        candidates = _whole_objects(text) or _repaired(fenced[-1] if fenced else text)
    for candidate in reversed(candidates):
        try:
            return reply.model_validate(_storable(candidate))
        except (ValueError, OverflowError, RecursionError):
            continue
    return None


def _storable(value: Any) -> Any:
    """JSON can spell half a character, or a null one, and no database takes those."""
    if isinstance(value, dict):
        return {_storable(name): _storable(part) for name, part in value.items()}
    if isinstance(value, list):
        return [*map(_storable, value)]
    if isinstance(value, str):
        return value.encode(errors="replace").decode().replace("\0", "")
    return value


def _whole_objects(text: str) -> list[Any]:
    """Empty if one needs repair. Tried first, since repair may misread a fence inside a string."""
    objects, end = [], 0
    while (start := text.find("{", end)) >= 0:
        try:
            value, end = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError):
            return []
        objects.append(value)
    return objects


def _repaired(text: str) -> list[Any]:
    try:
        value = json_repair.loads(text)
    except (ValueError, RecursionError):
        return []
    return value if isinstance(value, list) else [value]


def _final_object(text: str) -> list[Any]:
    text = text.rstrip().removesuffix("```").rstrip()
    for opening in re.finditer(r"\{", text):
        try:
            return [json.loads(text[opening.start() :])]
        except (ValueError, RecursionError):
            continue
    return []
