"""How a run stands, as a word with a sign and a colour."""

from typing import NamedTuple

from core.records.run import RunState, Status
from core.runs.wording import standing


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


def badge(state: RunState, status: Status | None) -> Badge:
    return Badge(standing(state, status), _STATE_TONES.get(state) or _STATUS_TONES[status])


def work_badge(state: RunState) -> Badge:
    """For a comparison or an experiment, which has no single answer."""
    return Badge("Finished", "good") if state == "finished" else badge(state, None)
