"""A run's tools: the operator's MCP servers, and LangChain tools from a Python caller."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from core.errors import InvalidInputError
from core.ports import Toolbox
from core.records.backends import Choice, Diagnosis
from core.runs.parts import OwnParts
from core.settings import Settings
from core.sources.langchain_tools import LangChainTool
from core.sources.mcp_servers import MCP_PREFIX, find_server, load_servers

if TYPE_CHECKING:
    from core.sources.mcp_client import McpTools


def tool_choices(settings: Settings) -> list[Choice]:
    """The configured servers. A faulty file offers none, and `doctor` says why."""
    try:
        return [Choice(name=name, label=tool_label(name)) for name in load_servers(settings)]
    except InvalidInputError:
        return []


def tool_label(source: str) -> str:
    """Any other source's name is returned as it is."""
    return f"Tools: {source.removeprefix(MCP_PREFIX)}" if source.startswith(MCP_PREFIX) else source


def check_tools(settings: Settings, sources: Sequence[str]) -> None:
    """Raise InvalidInputError for a server that is not configured. None is started."""
    for name in sources:
        if name.startswith(MCP_PREFIX):
            find_server(settings, name)


def open_toolboxes(
    settings: Settings, sources: Sequence[str], parts: OwnParts, check: Callable[[], None]
) -> dict[str, Toolbox]:
    return {
        name: LangChainTool(name, parts.tools[name], settings, check)
        if name in parts.tools
        else _open_server(settings, name, check)
        for name in sources
        if name in parts.tools or name.startswith(MCP_PREFIX)
    }


def diagnose_tools(settings: Settings) -> list[Diagnosis]:
    """Starts or contacts each server, and lists its tools."""
    try:
        servers = [_open_server(settings, name, lambda: None) for name in load_servers(settings)]
    except InvalidInputError as error:
        return [Diagnosis(name="Tool servers", ok=False, detail=str(error))]
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda server: server.diagnose(), servers))


def _open_server(settings: Settings, name: str, check: Callable[[], None]) -> "McpTools":
    # Imported late: the SDK takes a second to load, and most runs have no server.
    from core.sources.mcp_client import McpTools

    return McpTools(name, find_server(settings, name), check)
