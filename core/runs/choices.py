"""What can be chosen before a run starts."""

from core.models import catalog as models
from core.models.catalog import model_label
from core.records.backends import Choice
from core.records.options import RunOptions
from core.runs.setup_privacy import model_host
from core.runs.start import default_model, default_sources, fill_in_defaults
from core.runs.tools import tool_choices, tool_label
from core.runs.workspace import Workspace
from core.sources import catalog as sources
from core.sources.documents import example_questions

__all__ = [
    "EXAMPLE_SOURCES",
    "available_models",
    "default_model",
    "default_sources",
    "example_questions",
    "model_choice_label",
    "model_label",
    "most_cost_usd",
    "source_choices",
    "source_label",
]

EXAMPLE_SOURCES = ["sample"]


def available_models(workspace: Workspace) -> list[str]:
    return models.available_models(workspace.settings)


def model_choice_label(workspace: Workspace, name: str) -> str:
    """For a run that has yet to start, and so will use the server that is set up now."""
    if not name.startswith("openai:"):
        return model_label(name)
    return f"{model_label(name)} ({model_host(name, workspace.settings) or 'local server'})"


def source_choices(workspace: Workspace) -> list[Choice]:
    """Every source. One that is not set up is listed too: choosing it says what it needs."""
    searches = [Choice(name=name, label=kind.label) for name, kind in sources.SOURCES.items()]
    return [*searches, *tool_choices(workspace.settings)]


def source_label(name: str) -> str:
    return sources.SOURCES[name].label if name in sources.SOURCES else tool_label(name)


def most_cost_usd(workspace: Workspace, options: RunOptions) -> float | None:
    """The most that the run's model calls can cost. None when a price is unknown."""
    return models.most_cost_usd(fill_in_defaults(workspace, options), workspace.settings)
