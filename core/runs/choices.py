"""What can be chosen before a run starts."""

from core.models import catalog as models
from core.models.catalog import model_label
from core.records.backends import Choice
from core.records.options import RunOptions
from core.runs.start import default_model, default_sources, fill_in_defaults
from core.runs.tools import tool_choices, tool_label
from core.runs.workspace import Workspace
from core.sources import catalog as sources
from core.sources.documents import example_questions

__all__ = [
    "EXAMPLE_SOURCES",
    "default_model",
    "default_sources",
    "example_questions",
    "model_choices",
    "model_label",
    "most_cost_usd",
    "source_choices",
    "source_label",
]

EXAMPLE_SOURCES = ["sample"]


def model_choices(workspace: Workspace) -> list[Choice]:
    return models.model_choices(workspace.settings)


def source_choices(workspace: Workspace) -> list[Choice]:
    """Every source. One that is not set up is listed too: choosing it says what it needs."""
    searches = [Choice(name=name, label=kind.label) for name, kind in sources.SOURCES.items()]
    return [*searches, *tool_choices(workspace.settings)]


def source_label(name: str) -> str:
    return sources.SOURCES[name].label if name in sources.SOURCES else tool_label(name)


def most_cost_usd(workspace: Workspace, options: RunOptions) -> float | None:
    """The most that the run's model calls can cost. None when a price is unknown."""
    return models.most_cost_usd(fill_in_defaults(workspace, options), workspace.settings)
