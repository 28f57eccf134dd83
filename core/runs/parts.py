"""The parts that a Python caller brings, and putting a run's parts together."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from langchain_core.language_models import BaseChatModel
from langchain_core.tools import BaseTool

from core.graph.context import Route
from core.models.cast import Cast, RolePart
from core.ports import Search
from core.records.options import RoleName, RunSettings
from core.runs.workspace import Workspace
from core.sources.catalog import open_source
from core.sources.filters import WebFilter
from core.sources.mcp_servers import MCP_PREFIX
from core.sources.setup import SourceSetup


@dataclass(frozen=True)
class OwnParts:
    """Objects, which unlike names cannot be stored with the run."""

    model: BaseChatModel | None = None
    roles: Mapping[RoleName, RolePart] = field(default_factory=dict)
    sources: Mapping[str, Search] = field(default_factory=dict)
    route: Route | None = None
    tools: Mapping[str, BaseTool] = field(default_factory=dict)


NO_PARTS = OwnParts()


def open_sources(
    workspace: Workspace,
    settings: RunSettings,
    parts: OwnParts,
    check: Callable[[], None] = lambda: None,
    warn: Callable[[str], None] = lambda problem: None,
) -> dict[str, Search]:
    wanted = WebFilter(settings.sites, settings.exclude_sites, settings.recency)
    setup = SourceSetup(workspace.settings, workspace.library, settings.docs, check, warn, wanted)
    return {
        name: parts.sources[name] if name in parts.sources else open_source(name, setup)
        for name in settings.sources
        if name not in parts.tools and not name.startswith(MCP_PREFIX)
    }


def open_cast(workspace: Workspace, settings: RunSettings, parts: OwnParts) -> Cast:
    return Cast(workspace.settings, settings, model=parts.model, parts=parts.roles)
