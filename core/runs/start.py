"""From what someone asked for to a run that can start, or to a refusal before any call."""

import os
import re
import uuid
from datetime import UTC, datetime
from pathlib import Path

from langchain_core.language_models import BaseChatModel

from core import __version__
from core.errors import InvalidInputError
from core.models import catalog
from core.models.cast import part_name
from core.models.prompting import prompts_hash
from core.records.options import LIMIT_RANGES, ROLE_NAMES, RunOptions, RunSettings, clean_question
from core.records.run import Run
from core.runs.parts import NO_PARTS, OwnParts, open_sources
from core.runs.spending import capped, check_day_has_room
from core.runs.tools import check_tools
from core.runs.workspace import Workspace
from core.sources import catalog as source_catalog
from core.sources.mcp_servers import MCP_PREFIX

MOST_QUEUED_RUNS = 200


def new_run_id() -> str:
    return uuid.uuid4().hex[:12]


def new_run(
    workspace: Workspace,
    question: str,
    options: RunOptions,
    run_id: str,
    parts: OwnParts = NO_PARTS,
) -> Run:
    """A queued run that is not stored yet. Raises InvalidInputError."""
    # The id names files, too.
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", run_id):
        raise InvalidInputError(f"{run_id!r} cannot be a run's id", "use letters and digits")
    return Run(
        id=run_id,
        question=clean_question(question),
        created_at=datetime.now(UTC),
        settings=resolve_settings(workspace, options, parts),
        author=workspace.author,
    )


def queue_run(workspace: Workspace, run: Run, first_round: Run | None = None) -> None:
    """Store a new run for a worker. The same id twice stores one. Raises InvalidInputError."""
    waiting = {one.id for one in workspace.history.open_runs() if one.background}
    if len(waiting - {run.id}) >= MOST_QUEUED_RUNS:
        raise InvalidInputError(
            f"The queue is full, with {MOST_QUEUED_RUNS} questions under way",
            "ask again when some have finished",
        )
    workspace.history.add(run, background=True, first_round=first_round)


def resolve_settings(
    workspace: Workspace, options: RunOptions, parts: OwnParts = NO_PARTS
) -> RunSettings:
    """The run's settings, checked. New documents are indexed. Raises InvalidInputError."""
    settings = fill_in_defaults(workspace, options, parts)
    check_settings(workspace, settings, parts)
    return settings


def fill_in_defaults(
    workspace: Workspace, options: RunOptions, parts: OwnParts = NO_PARTS
) -> RunSettings:
    if parts.model is not None:
        model = part_name(parts.model)
    else:
        model = options.model or default_model(workspace)
    # A saved default never overrules what was asked for, even where that equals our own default.
    saved, given = workspace.saved.defaults, options.model_fields_set
    if "depth" not in given:
        options = options.model_copy(update={"depth": saved.depth})
    # The saved roles go with the default model: whoever picks another gets that one alone.
    if saved.role_models and "role_models" not in given and model == default_model(workspace):
        options = options.model_copy(update={"role_models": saved.role_models})
    sources = [
        *options.search,
        *parts.sources,
        *parts.tools,
        *(["documents"] if options.docs else []),
    ]
    sources = list(dict.fromkeys(sources)) or default_sources(workspace)
    limits = options.limits()
    if options.max_searches is None:
        # Each query goes to every source, and more sources must not mean fewer queries.
        searched = [s for s in sources if s not in parts.tools and not s.startswith(MCP_PREFIX)]
        most = LIMIT_RANGES["max_searches"][2]
        limits["max_searches"] = min(limits["max_searches"] * (len(searched) or 1), most)
    own_roles = {role: part_name(part) for role, part in parts.roles.items()}
    settings = RunSettings.model_validate(
        {
            **options.model_dump(include={"depth", "length", "computation", "review_plan"}),
            **options.model_dump(include={"sites", "exclude_sites", "recency"}),
            **limits,
            "model": model,
            "role_models": {**options.role_models, **own_roles},
            "sources": sources,
            "docs": list(dict.fromkeys(map(absolute_path, options.docs))),
            "version": __version__,
            "prompts_hash": prompts_hash(),
        }
    )
    return capped(settings, workspace.environment)


def default_model(workspace: Workspace) -> str:
    return workspace.saved.defaults.model or catalog.default_model(workspace.settings)


def default_sources(workspace: Workspace) -> list[str]:
    return workspace.saved.defaults.sources or source_catalog.default_sources(workspace.settings)


def check_settings(workspace: Workspace, settings: RunSettings, parts: OwnParts = NO_PARTS) -> None:
    """Raise InvalidInputError unless a run could start with these settings."""
    settings = capped(settings, workspace.environment)
    priced = {}
    for role in ROLE_NAMES:
        name = settings.role_models.get(role, settings.model)
        own = parts.roles.get(role) if role in settings.role_models else parts.model
        if own is None:
            catalog.validate_model(name, workspace.settings)
        # A caller's plain function spends nothing that the meter sees.
        if settings.max_cost is not None and (own is None or isinstance(own, BaseChatModel)):
            priced[name] = catalog.price_of(name, workspace.settings) is not None
    for name, known in priced.items():
        if not known:
            raise InvalidInputError(
                f"The price of {name} is not known, so a limit in dollars cannot be kept",
                "give its price in RESEARCH_AGENT_PRICES, or choose another model",
            )
    check_day_has_room(workspace, settings)
    check_tools(workspace.settings, settings.sources)
    open_sources(workspace, settings, parts)


def absolute_path(path: str) -> str:
    """So that the run can be resumed from any folder."""
    if not path.strip() or not path.isprintable():
        raise InvalidInputError(f"{path!r} is not a path", "name a file or a folder")
    # Unlike Path's own, this leaves a name such as "~notes.md" alone.
    return str(Path(os.path.expanduser(path)).absolute())  # noqa: PTH111
