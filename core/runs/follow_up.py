"""Starting a follow-up question. It keeps the earlier run's settings, unless told otherwise."""

from typing import Any

from core.errors import InvalidInputError
from core.records.options import DEPTH_PRESETS, OWN_PREFIX, RunOptions, RunSettings
from core.records.run import Run
from core.runs.parts import NO_PARTS, OwnParts
from core.runs.start import new_run, queue_run
from core.runs.threads import as_follow_up
from core.runs.workspace import Workspace

_NO_CHANGES = RunOptions()


def new_follow_up(
    workspace: Workspace,
    parent_id: str,
    question: str,
    run_id: str,
    changes: RunOptions = _NO_CHANGES,
    parts: OwnParts = NO_PARTS,
) -> Run:
    """A queued run that is not stored yet. Raises InvalidInputError."""
    parent = workspace.history.get(parent_id)
    if parent.under_way:
        raise InvalidInputError(
            f"The run {parent.id} has not ended yet", "wait for its answer, then follow it up"
        )
    options = _options(parent.settings, changes, parts)
    return as_follow_up(new_run(workspace, question, options, run_id, parts), parent)


def submit_follow_up(
    workspace: Workspace,
    parent_id: str,
    question: str,
    run_id: str,
    changes: RunOptions = _NO_CHANGES,
) -> Run:
    """Queue it. The same id twice starts one run. Raises InvalidInputError."""
    run = new_follow_up(workspace, parent_id, question, run_id, changes)
    queue_run(workspace, run)
    return workspace.history.get(run_id)


def _options(before: RunSettings, changes: RunOptions, parts: OwnParts) -> RunOptions:
    given = {
        name: value for name, value in changes.model_dump(exclude_unset=True).items() if value != []
    }
    kept: dict[str, Any] = before.model_dump(include=set(RunOptions.model_fields) - {"review_plan"})
    kept["search"] = before.sources
    kept["role_models"] = {r: m for r, m in before.role_models.items() if r not in parts.roles}
    replaced: list[str] = []
    if "depth" in given:
        replaced += DEPTH_PRESETS[changes.depth]
    if "model" in given or parts.model:
        replaced += ["model", "role_models"]
    if changes.search or changes.docs or parts.sources or parts.tools:
        replaced += ["search", "docs"]
    kept = {name: value for name, value in kept.items() if name not in replaced}

    # Falling back on the defaults could send a private question to the web.
    names = [kept.get("model", ""), *kept.get("role_models", {}).values(), *kept.get("search", [])]
    if any(name.startswith(OWN_PREFIX) for name in names):
        raise InvalidInputError(
            "The earlier run used parts that were passed in from Python",
            "pass them again, or name a model and sources to use instead",
        )
    return RunOptions.parse(**(kept | given))
