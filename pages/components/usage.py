"""What a run used, and what it spent beside what it was allowed."""

from collections.abc import Callable
from typing import NamedTuple

from core.records.options import RunSettings
from core.records.run import Run
from core.runs import wording
from core.runs.setting_words import setting_label, setting_text
from pages.components.local_time import moment
from pages.components.templating import show

# The other limits are shown beside what was spent.
_SETTINGS_LISTED = (
    *("model", "role_models", "sources", "docs", "sites", "exclude_sites", "recency"),
    *("depth", "length", "max_iterations", "max_branches", "quality_threshold", "version"),
)


class Spend(NamedTuple):
    name: str
    used: str
    limit: str
    share: float | None


def show_usage(run: Run) -> None:
    show("usage", spends=_spends(run), usage=run.budget_used)
    facts = {"Asked": moment(run.created_at), **settings_facts(run.settings), "Run id": run.id}
    show("facts", facts=facts)


def settings_facts(settings: RunSettings) -> dict[str, str]:
    used = [name for name in _SETTINGS_LISTED if getattr(settings, name)]
    return {setting_label(name): setting_text(settings, name) for name in used}


def _spends(run: Run) -> list[Spend]:
    used, limits = run.budget_used, run.settings
    tokens = "Tokens (estimated)" if used.tokens_estimated else "Tokens"
    calculations = limits.max_computations if limits.computation else 0
    return [
        _spend("Second tries", run.plan_revisions, limits.max_plan_revisions),
        _spend("Model calls", used.model_calls, limits.max_model_calls),
        _spend("Searches", used.retrieval_calls, limits.max_searches),
        _spend("Tool calls", used.tool_calls, limits.max_tool_calls),
        _spend("Calculations", used.computation_calls, calculations),
        _spend(tokens, used.input_tokens + used.output_tokens, limits.max_tokens),
        _spend("Cost", used.cost_usd, limits.max_cost, wording.dollars),
        _spend("Time", used.seconds, limits.max_seconds, wording.duration),
    ]


def _spend(
    name: str,
    used: float | None,
    limit: float | None,
    in_words: Callable[[float], str] = "{:,}".format,
) -> Spend:
    return Spend(
        name,
        used="Unknown" if used is None else in_words(used),
        limit="No limit" if limit is None else in_words(limit),
        share=used / limit if used is not None and limit else None,
    )
