"""The MCP servers that the operator named in `mcp.json`, and the tools allowed on each."""

import os
import re
from pathlib import Path
from typing import Self
from urllib.parse import parse_qsl, urlsplit

from pydantic import BaseModel, Field, ValidationError, model_validator

from core.errors import InvalidInputError
from core.settings import Settings
from core.sources.cleaning import web_address
from core.sources.tool_results import TIMEOUT_SECONDS

MCP_PREFIX = "mcp:"

_SECRET_NAME = re.compile("key|token|secret|pass|auth|cred|cookie", re.IGNORECASE)
_SHORTEST_SECRET, _SHORTEST_UNNAMED_SECRET = 6, 16


class McpServer(BaseModel, frozen=True, coerce_numbers_to_str=True):
    """Its fields may hold keys, so only its name is ever shown or stored."""

    tools: list[str] = Field(min_length=1)
    command: str | None = None
    args: list[str] = []
    env: dict[str, str] = {}
    cwd: str | None = None
    url: str | None = None
    headers: dict[str, str] = {}
    timeout_seconds: float = Field(default=TIMEOUT_SECONDS, gt=0, le=3600)

    @model_validator(mode="after")
    def _is_reached_one_way(self) -> Self:
        if bool(self.command) == bool(self.url) or (self.url and not web_address(self.url)):
            raise ValueError("give it either a command or an http(s) url")
        return self

    def redact(self, text: str) -> str:
        """The text without anything from this entry that may be a key."""
        address = urlsplit(self.url or "")
        named = [*self.env.items(), *self.headers.items(), *parse_qsl(address.query)]
        named += [("password", address.password or ""), *(("", p) for p in address.path.split("/"))]
        for before, argument in zip(["", *self.args], self.args, strict=False):
            flag, _, value = argument.partition("=")
            named += [(before if before.startswith("-") else "", argument), (flag, value)]
        secrets = {part for name, value in named for part in _secret_parts(name, value)}
        for secret in sorted(secrets, key=len, reverse=True):
            text = text.replace(secret, "[hidden]")
        return text


class _File(BaseModel):
    servers: dict[str, McpServer] = Field(alias="mcpServers")


def servers_path(settings: Settings) -> Path:
    return settings.home / "mcp.json"


def load_servers(settings: Settings) -> dict[str, McpServer]:
    """By source name. Raises InvalidInputError for a file that cannot be used."""
    path = servers_path(settings)
    try:
        listed = _File.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, UnicodeDecodeError):
        raise InvalidInputError(
            f"{path} cannot be read", "check that you may read it, and save it as UTF-8"
        ) from None
    except ValidationError as error:
        # Without pydantic's own text, which repeats the file's values.
        first = error.errors()[0]
        where = f" at {'.'.join(map(str, first['loc']))}" if first["loc"] else ""
        fix = first["msg"].removeprefix("Value error, ")
        if first["loc"][-1:] == ("tools",):
            fix = "list the names of the tools that may be called"
        elif first["type"] != "value_error":
            fix = f"correct it ({fix})"
        raise InvalidInputError(f"{path} is not valid{where}", fix) from None
    return {f"{MCP_PREFIX}{name}": server for name, server in listed.servers.items()}


def find_server(settings: Settings, source: str) -> McpServer:
    servers = load_servers(settings)
    if source not in servers:
        others = f", or use {' or '.join(servers)}" if servers else ""
        raise InvalidInputError(
            f"There is no tool server called {source}",
            f"name it in {servers_path(settings)}{others}",
        )
    return servers[source]


def _secret_parts(name: str, value: str) -> list[str]:
    """The last word counts too, as in "Bearer KEY"."""
    last_word = value.rpartition(" ")[2]
    if _SECRET_NAME.search(name):
        return [part for part in (value, last_word) if len(part) >= _SHORTEST_SECRET]
    is_path = os.path.exists(value)  # noqa: PTH110 (Path's own raises for a long name.)
    return [last_word] if len(last_word) >= _SHORTEST_UNNAMED_SECRET and not is_path else []
