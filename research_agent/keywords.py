"""Sorting a Python caller's keywords into plain options and their own objects."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.tools import BaseTool

from core.errors import InvalidInputError
from core.models.cast import RolePart
from core.ports import Search
from core.records.options import OWN_PREFIX, ROLE_NAMES, RoleName, RunOptions
from core.runs.parts import OwnParts


class DepthDefault(int):
    """A default that shows in a signature, yet gives way to `depth`."""


def sort_keywords(**keywords: Any) -> tuple[RunOptions, OwnParts]:
    """Raises InvalidInputError."""
    given = {
        name: value
        for name, value in keywords.items()
        if value is not None and not isinstance(value, DepthDefault)
    }
    model = given.pop("model") if isinstance(given.get("model"), BaseChatModel) else None
    route = given.pop("route", None)
    if route is not None and not callable(route):
        raise InvalidInputError("The option route is not a function", "pass one, or leave it out")
    role_names, roles = _sort_roles({role: given.pop(role) for role in ROLE_NAMES if role in given})
    # Anything but a dict is left as it is, to be refused below.
    if role_names and isinstance(named := given.get("role_models", {}), Mapping):
        given["role_models"] = {**named, **role_names}
    given["search"], sources = _sort_sources(_as_list(given.get("search", [])))
    tools = _sort_tools(_as_list(given.pop("tools", [])))
    given["docs"] = [
        os.fspath(path) if isinstance(path, os.PathLike) else path
        for path in _as_list(given.get("docs", []))
    ]
    return RunOptions.parse(**given), OwnParts(model, roles, sources, route, tools)


def _sort_roles(given: dict[RoleName, Any]) -> tuple[dict[RoleName, str], dict[RoleName, RolePart]]:
    names: dict[RoleName, str] = {}
    parts: dict[RoleName, RolePart] = {}
    for role, part in given.items():
        if isinstance(part, str):
            names[role] = part
        elif isinstance(part, BaseChatModel) or callable(part):
            parts[role] = part
        else:
            raise InvalidInputError(
                f"The {role} cannot be a {type(part).__name__}",
                "pass a model's name, a LangChain chat model or a function",
            )
    return names, parts


def _sort_sources(given: list[Any]) -> tuple[list[str], dict[str, Search]]:
    names: list[str] = []
    sources: dict[str, Search] = {}
    for position, source in enumerate(given, start=1):
        if isinstance(source, str):
            names.append(source)
        elif _is_source(source):
            name = f"{OWN_PREFIX}{type(source).__name__}"
            sources[f"{name}-{position}" if name in sources else name] = source
        else:
            raise InvalidInputError(
                f"A {type(source).__name__} cannot be searched",
                "pass a source's name, or an object with a search(query, *, limit) method",
            )
    return names, sources


def _sort_tools(given: list[Any]) -> dict[str, BaseTool]:
    tools: dict[str, BaseTool] = {}
    for tool in given:
        if not isinstance(tool, BaseTool):
            raise InvalidInputError(
                f"A {type(tool).__name__} is not a tool", "wrap it with LangChain's @tool"
            )
        if tools.setdefault(f"{OWN_PREFIX}{tool.name}", tool) is not tool:
            raise InvalidInputError(f"Two tools are called {tool.name}", "rename one of them")
    return tools


def _as_list(value: Any) -> list[Any]:
    several = isinstance(value, Iterable) and not isinstance(value, str | dict | BaseTool)
    return list(value) if several and not _is_source(value) else [value]


def _is_source(value: object) -> bool:
    return callable(getattr(value, "search", None))
