"""Tools, as a planner sees them and calls them."""

import json
from typing import Any

from core.records.base import Record


class Tool(Record):
    name: str
    source: str
    """The run's source that offers it, such as "mcp:sales"."""
    description: str = ""
    parameters: dict[str, Any] = {}
    """The JSON schema of its arguments."""
    changes_things: bool = False
    """It says so itself. Such a tool is called only when a planner asks for it by name."""

    def argument_type(self, name: str) -> object:
        schema = self.parameters.get("properties", {}).get(name)
        return schema.get("type") if isinstance(schema, dict) else None


class ToolCall(Record):
    tool: str
    arguments: dict[str, Any] = {}

    @property
    def text(self) -> str:
        """As it is cited. Two calls with the same text are the same call."""
        given = (
            f"{name}={json.dumps(value, ensure_ascii=False, sort_keys=True)}"
            for name, value in sorted(self.arguments.items())
        )
        return f"{self.tool}({', '.join(given)})"
