"""Why a run ended, and what to do next, in plain words."""

from core.records.options import LIMIT_RANGES
from core.records.run import Run, Status
from core.runs.setting_words import setting_text
from pages.components.badges import badge
from pages.components.templating import show

_MEANINGS: dict[Status | None, str] = {
    "partial": "Each claim below passed its check, but the answer may be incomplete or disputed.",
    "insufficient_evidence": "What was read does not answer this, so no guess is given.",
    None: "Nothing had been read yet.",
}
_SHARED_LIMITS = {
    "budget:daily_cost": "the limit on dollars for the day, which ends at midnight UTC",
    "budget:experiment_cost": "its experiment's total limit on dollars",
}
_STOP_REASONS = {
    "revisions_used": "No second tries were left.",
    "nothing_new": "There was nothing new left to search for.",
}


def show_ending(run: Run) -> None:
    """Nothing for an approved answer, which speaks for itself."""
    if lines := _ending(run):
        show("notice", tone=badge(run.state, run.status).tone, title="", lines=lines)


def has_failed(run: Run) -> bool:
    return run.state == "failed" or run.status == "tool_error"


def _ending(run: Run) -> list[str]:
    if run.state == "cancelled":
        return ["This run was stopped. What it had found is kept, and it can go on from there."]
    if has_failed(run):
        resume = ["Once that is put right, Resume goes on from where the run stopped."]
        return run.errors[-1:] + (resume if run.state == "failed" else [])
    reason = run.stop_reason or ""
    if reason in _SHARED_LIMITS:
        why = f"The run reached {_SHARED_LIMITS[reason]}."
    elif reason.startswith("budget:"):
        name = reason.removeprefix("budget:")
        limit = LIMIT_RANGES[f"max_{name}"][0] if f"max_{name}" in LIMIT_RANGES else name
        why = f"The run reached its limit on {limit.lower()}, which you can raise under Advanced."
    else:
        why = _STOP_REASONS.get(reason, "") if run.status == "partial" else ""
    text = f"{_MEANINGS.get(run.status, '')} {why}".strip()
    if run.status == "insufficient_evidence":
        sources = setting_text(run.settings, "sources")
        return [text, f"It looked in: {sources}. Try other sources or other words."]
    return [text] if text else []
