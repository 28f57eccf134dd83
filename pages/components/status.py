"""How a run stands, and why it ended, in plain words."""

from typing import NamedTuple

from core.records.options import LIMIT_RANGES
from core.records.run import Run, RunState, Status
from core.runs.choices import model_label
from core.runs.wording import standing
from pages.components.local_time import moment
from pages.components.templating import show


class Badge(NamedTuple):
    label: str
    tone: str
    """A class in page.css, which gives each tone its own sign as well as its colour."""


_STATE_TONES: dict[RunState, str] = {
    "queued": "busy",
    "running": "busy",
    "waiting": "busy",
    "cancelled": "quiet",
    "failed": "bad",
}
_STATUS_TONES: dict[Status | None, str] = {
    "ok": "good",
    "partial": "mixed",
    "insufficient_evidence": "quiet",
    "tool_error": "bad",
    "invalid_input": "bad",
    None: "mixed",
}
_MEANINGS: dict[Status | None, str] = {
    "partial": "Each claim below passed its check, but the answer may be incomplete or disputed.",
    "insufficient_evidence": "What was read does not answer this, so no guess is given. "
    "Try other sources or other words.",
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


def badge(state: RunState, status: Status | None) -> Badge:
    return Badge(standing(state, status), _STATE_TONES.get(state) or _STATUS_TONES[status])


def work_badge(state: RunState) -> Badge:
    """For a comparison or an experiment, which has no single answer."""
    return Badge("Finished", "good") if state == "finished" else badge(state, None)


def asked_by(author: str) -> str:
    return f"Asked by {author}" if author else ""


def show_title(run: Run) -> None:
    facts = [moment(run.created_at), model_label(run.settings.model), asked_by(run.author)]
    show("title", title=run.question, badge=badge(run.state, run.status), facts=facts)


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
    return [text] if text else []
