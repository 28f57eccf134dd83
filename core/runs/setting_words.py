"""A run's settings in the words that the Ask page uses for them."""

from pathlib import Path
from typing import Any

from core.records.options import LIMIT_RANGES, Depth, Length, Recency, RunSettings
from core.runs import wording

DEPTHS: dict[Depth, str] = {"minimal": "Quick", "standard": "Standard", "deep": "Deep"}
LENGTHS: dict[Length, str] = {"auto": "Automatic", "brief": "Brief", "report": "Report"}
RECENCIES: dict[Recency, str] = {
    "day": "In the last day",
    "week": "In the last week",
    "month": "In the last month",
    "year": "In the last year",
}

_LABELS = {name: label for name, (label, _, _) in LIMIT_RANGES.items()} | {
    "role_models": "Models for single roles",
    "docs": "Documents",
    "sites": "Only these sites",
    "exclude_sites": "Never these sites",
    "recency": "Published",
    "computation": "Calculations allowed",
    "review_plan": "Plan reviewed first",
    "prompts_hash": "Version of the prompts",
}
_WHEN_EMPTY = {"sites": "Any site", "recency": "At any time", "docs": "None singled out"}


def setting_label(name: str) -> str:
    return _LABELS.get(name, name.capitalize())


def setting_text(settings: RunSettings, name: str) -> str:
    value = getattr(settings, name)
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if name in LIMIT_RANGES:
        return _limit_text(name, value)
    if not value:
        return _WHEN_EMPTY.get(name, "None")
    if name in ("model", "role_models", "sources"):
        return _back_ends_text(settings, name)
    if name == "docs":
        return ", ".join(Path(path).name for path in value)
    if isinstance(value, list):
        return ", ".join(value)
    named: dict[str, dict[Any, str]] = {"depth": DEPTHS, "length": LENGTHS, "recency": RECENCIES}
    return str(named[name][value] if name in named else value)


def _limit_text(name: str, limit: float | None) -> str:
    if limit is None:
        return "No limit"
    in_words = {"max_cost": wording.dollars, "max_seconds": wording.duration}
    return in_words[name](limit) if name in in_words else f"{limit:,}"


def _back_ends_text(settings: RunSettings, name: str) -> str:
    # Imported late, so that opening a comparison does not wait for the graph to load.
    from core.runs.choices import model_label, source_label

    if name == "model":
        return model_label(settings.model)
    if name == "sources":
        return ", ".join(map(source_label, settings.sources))
    roles = settings.role_models.items()
    return ", ".join(f"{role.title()}: {model_label(model)}" for role, model in roles)
