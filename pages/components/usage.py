"""What a run used, and what it spent beside what it was allowed."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from core.records.options import RunSettings
from core.records.run import Run
from core.runs import wording
from core.runs.choices import model_label, source_label
from pages.components.local_time import moment
from pages.components.run_form import DEPTHS, LENGTHS
from pages.components.source_form import RECENCIES
from pages.components.templating import show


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
    roles = {role.title(): model_label(name) for role, name in settings.role_models.items()}
    return {
        "Model": model_label(settings.model),
        **roles,
        "Sources": ", ".join(map(source_label, settings.sources)),
        "Documents": ", ".join(Path(path).name for path in settings.docs),
        "Only these sites": ", ".join(settings.sites),
        "Never these sites": ", ".join(settings.exclude_sites),
        "Published": RECENCIES[settings.recency] if settings.recency else "",
        "Depth": DEPTHS[settings.depth],
        "Length": LENGTHS[settings.length],
        "Search passes": f"Up to {settings.max_iterations} in each round",
        "Plans to weigh": str(settings.max_branches),
        "Score to pass": f"{settings.quality_threshold:g}",
        "Version": settings.version,
    }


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
