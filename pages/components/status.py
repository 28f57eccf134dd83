"""How a run stands, and why it ended, in plain words."""

from typing import NamedTuple

from core.records.options import LIMIT_RANGES
from core.records.run import Run, RunState, Status
from core.runs.choices import model_label
from pages.components.templating import show


class Badge(NamedTuple):
    label: str
    tone: str
    """A class in page.css, which gives each tone its own sign as well as its colour."""


_BY_STATE: dict[RunState, Badge] = {
    "queued": Badge("Waiting to start", "busy"),
    "running": Badge("Researching", "busy"),
    "waiting": Badge("Waiting for you", "busy"),
    "cancelled": Badge("Stopped", "quiet"),
    "failed": Badge("Could not finish", "bad"),
}
_BY_STATUS: dict[Status | None, Badge] = {
    "ok": Badge("Answered", "good"),
    "partial": Badge("Partly answered", "mixed"),
    "insufficient_evidence": Badge("Not found", "quiet"),
    "tool_error": Badge("Could not finish", "bad"),
    "invalid_input": Badge("Not started", "bad"),
    None: Badge("Out of budget", "mixed"),
}
_MEANINGS: dict[Status | None, str] = {
    "partial": "Each claim below passed its check, but the answer may be incomplete or disputed.",
    "insufficient_evidence": "What was read does not answer this, so no guess is given. "
    "Try other sources or other words.",
    None: "Nothing had been read yet.",
}
_STOP_REASONS = {
    "revisions_used": "No second tries were left.",
    "nothing_new": "There was nothing new left to search for.",
}


def badge(state: RunState, status: Status | None) -> Badge:
    return _BY_STATE.get(state) or _BY_STATUS[status]


def show_title(run: Run) -> None:
    show(
        "title", run=run, badge=badge(run.state, run.status), model=model_label(run.settings.model)
    )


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
    if reason.startswith("budget:"):
        name = reason.removeprefix("budget:")
        limit = LIMIT_RANGES[f"max_{name}"][0] if f"max_{name}" in LIMIT_RANGES else name
        why = f"The run reached its limit on {limit.lower()}, which you can raise under Advanced."
    else:
        why = _STOP_REASONS.get(reason, "") if run.status == "partial" else ""
    text = f"{_MEANINGS.get(run.status, '')} {why}".strip()
    return [text] if text else []
