"""The tools of one MCP server, through the official SDK, over stdio or HTTP."""

import asyncio
import json
import logging
import os
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import httpx2
from mcp import Client, MCPError, StdioServerParameters, stdio_client, types
from mcp.client.streamable_http import streamable_http_client

from core.calls import wait_for
from core.errors import ToolError
from core.records.backends import Diagnosis
from core.records.tools import Tool, ToolCall
from core.sources.mcp_servers import MCP_PREFIX, McpServer
from core.sources.tool_results import quotable, tool_failure, wait_for_tool

T = TypeVar("T")

_MOST_PAGES_OF_TOOLS = 50
_CLOSING_SECONDS = 10
# Starting a server can take longer than the operator allows any one call.
_LEAST_STARTING_SECONDS = 60


@dataclass(frozen=True)
class _Connection:
    client: asyncio.Future[Client]
    closing: asyncio.Event
    holder: asyncio.Task[None]


class McpTools:
    def __init__(
        self, source: str, server: McpServer, check: Callable[[], None] = lambda: None
    ) -> None:
        self._source = source
        self._prefix = f"{source.removeprefix(MCP_PREFIX)}."
        self._server = server
        self._check = check
        self._connection: _Connection | None = None
        # The SDK's warnings would reach the terminal, and they can quote an address with its key.
        logging.getLogger("mcp").setLevel(logging.CRITICAL)

    def tools(self) -> list[Tool]:
        allowed = [
            tool for tool in self._ask(self._source, _list) if tool.name in self._server.tools
        ]
        if not allowed:
            raise ToolError(
                f"{self._source} has none of the allowed tools", "correct their names in mcp.json"
            )
        return [self._describe(tool) for tool in allowed]

    def call(self, call: ToolCall) -> list[str]:
        name = call.tool.removeprefix(self._prefix)
        if name not in self._server.tools:
            raise ToolError(f"The tool {call.tool} is not allowed", "add it to mcp.json")
        result = self._ask(call.text, lambda client: client.call_tool(name, call.arguments))
        parts = [text for block in result.content if (text := _text_of(block))]
        if not parts and result.structured_content:
            parts = [json.dumps(result.structured_content, ensure_ascii=False)]
        return quotable(call.text, [*map(self._server.redact, parts)], failed=result.is_error)

    def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            with suppress(TimeoutError):
                wait_for(_disconnect(connection), lambda: None, _CLOSING_SECONDS)

    def diagnose(self) -> Diagnosis:
        """Starts or contacts the server, and calls none of its tools."""
        try:
            found = [tool.name.removeprefix(self._prefix) for tool in self.tools()]
        except ToolError as error:
            return Diagnosis(name=self._source, ok=False, detail=str(error))
        finally:
            self.close()
        if missing := [name for name in self._server.tools if name not in found]:
            detail = f"It has no tool called {' or '.join(missing)}; correct that in mcp.json."
            return Diagnosis(name=self._source, ok=False, detail=detail)
        return Diagnosis(name=self._source, ok=True, detail=f"Offers {', '.join(found)}.")

    def _describe(self, tool: types.Tool) -> Tool:
        hints = tool.annotations or types.ToolAnnotations()
        return Tool(
            name=f"{self._prefix}{tool.name}",
            source=self._source,
            description=self._server.redact(tool.description or ""),
            parameters=tool.input_schema,
            changes_things=hints.read_only_hint is False
            or bool(hints.destructive_hint and not hints.read_only_hint),
        )

    def _ask(self, what: str, request: Callable[[Client], Awaitable[T]]) -> T:
        seconds = self._server.timeout_seconds
        starting = max(seconds, _LEAST_STARTING_SECONDS)
        client = wait_for_tool(self._connect(), self._source, self._check, starting)

        async def send() -> T:
            try:
                return await request(client)
            except MCPError as error:
                raise tool_failure(what, self._server.redact(str(error))) from None
            except Exception as error:  # The SDK passes on whatever its transports raise.
                raise tool_failure(what, type(error).__name__) from None

        return wait_for_tool(send(), what, self._check, seconds)

    async def _connect(self) -> Client:
        if self._connection is None:
            client, closing = asyncio.Future[Client](), asyncio.Event()
            # The SDK must be entered and left by one task, and parallel calls share it.
            holder = asyncio.create_task(self._hold(client, closing))
            self._connection = _Connection(client, closing, holder)
        return await asyncio.shield(self._connection.client)

    async def _hold(self, client: asyncio.Future[Client], closing: asyncio.Event) -> None:
        try:
            async with AsyncExitStack() as stack:
                client.set_result(await _open(self._server, stack))
                await closing.wait()
        except Exception:  # Whatever the cause, its text may quote the command or the address.
            if not client.done():
                how, fields = ("reached", "url and headers")
                if self._server.command:
                    how, fields = ("started", "command")
                cause = f"The tool server {self._source} could not be {how}"
                client.set_exception(ToolError(cause, f"check its {fields} in mcp.json"))


async def _open(server: McpServer, stack: AsyncExitStack) -> Client:
    if server.command:
        launch = StdioServerParameters(
            **server.model_dump(include={"command", "args", "env", "cwd"})
        )
        # What a server prints about itself may hold its keys.
        nowhere = stack.enter_context(Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        transport = stdio_client(launch, nowhere)
    else:
        http = httpx2.AsyncClient(headers=server.headers, timeout=httpx2.Timeout(None, connect=10))
        await stack.enter_async_context(http)
        transport = streamable_http_client(server.url or "", http_client=http)
    return await stack.enter_async_context(Client(transport, validate_tool_results=False))


async def _disconnect(connection: _Connection) -> None:
    connection.closing.set()
    if not connection.client.done():
        connection.holder.cancel()
    await asyncio.wait([connection.holder])


async def _list(client: Client) -> list[types.Tool]:
    tools, cursor = [], None
    for _ in range(_MOST_PAGES_OF_TOOLS):
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if not (cursor := page.next_cursor):
            break
    return tools


def _text_of(block: types.ContentBlock) -> str:
    content = block.resource if isinstance(block, types.EmbeddedResource) else block
    return (
        content.text if isinstance(content, types.TextContent | types.TextResourceContents) else ""
    )
