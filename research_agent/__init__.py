"""Ask a question and get an answer you can check. The public Python interface."""

import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

# Installed, the app lies inside this package, so that site-packages gains one name only.
_BUNDLED = Path(__file__).absolute().parent / "_app"
_APP_FOLDER = _BUNDLED if _BUNDLED.is_dir() else _BUNDLED.parent.parent
if str(_APP_FOLDER) not in sys.path:
    sys.path.insert(0, str(_APP_FOLDER))

if TYPE_CHECKING:
    from core import __version__ as __version__
    from core.errors import InvalidInputError as InvalidInputError
    from core.errors import ModelError as ModelError
    from core.errors import ResearchError as ResearchError
    from core.errors import SearchError as SearchError
    from core.records.answer import Draft as Draft
    from core.records.answer import Section as Section
    from core.records.answer import Sentence as Sentence
    from core.records.answer import Table as Table
    from core.records.evidence import Hit as Hit
    from core.records.roles import Calculation as Calculation
    from core.records.roles import Critique as Critique
    from core.records.roles import Finding as Finding
    from core.records.roles import ProposedStep as ProposedStep
    from core.records.roles import Reading as Reading
    from core.records.roles import Verdict as Verdict
    from core.sources.memory import MemorySearch as MemorySearch
    from research_agent.api import build_research_agent_v2 as build_research_agent_v2
    from research_agent.api import run_research_v2 as run_research_v2
    from research_agent.terminal import print_reasoning_trace as print_reasoning_trace

# Loaded on first use, so that `research-agent --help` answers at once.
_EXPORTS = {
    "core": ["__version__"],
    "core.errors": ["InvalidInputError", "ModelError", "ResearchError", "SearchError"],
    "core.records.answer": ["Draft", "Section", "Sentence", "Table"],
    "core.records.evidence": ["Hit"],
    "core.records.roles": [
        "Calculation",
        "Critique",
        "Finding",
        "ProposedStep",
        "Reading",
        "Verdict",
    ],
    "core.sources.memory": ["MemorySearch"],
    "research_agent.api": ["build_research_agent_v2", "run_research_v2"],
    "research_agent.terminal": ["print_reasoning_trace"],
}

if not TYPE_CHECKING:
    __all__ = [name for names in _EXPORTS.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(name for names in _EXPORTS.values() for name in names)
