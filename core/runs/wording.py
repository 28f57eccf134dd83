"""Figures and outcomes in the words of pages and exports. What is unknown is never zero."""

from datetime import UTC, datetime, tzinfo

from core.graph.wording import count as count
from core.records.run import Run, RunState, Status, Usage

STATE_WORDS: dict[RunState, str] = {
    "queued": "Waiting to start",
    "running": "Researching",
    "waiting": "Waiting for you",
    "cancelled": "Stopped",
    "failed": "Could not finish",
}
STATUS_WORDS: dict[Status | None, str] = {
    "ok": "Answered",
    "partial": "Partly answered",
    "insufficient_evidence": "Not found",
    "tool_error": "Could not finish",
    "invalid_input": "Not started",
    None: "Out of budget",
}


def standing(state: RunState, status: Status | None) -> str:
    return STATE_WORDS.get(state) or STATUS_WORDS[status]


def status_words(run: Run) -> str:
    return standing(run.state, run.status)


def shorten(text: str, most_characters: int = 60) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most_characters else f"{line[: most_characters - 1].rstrip()}…"


def moment(when: datetime, zone: tzinfo | None = None) -> str:
    """With no zone it is in UTC and says so, since a file can be read anywhere."""
    local = when.astimezone(zone or UTC)
    return f"{local.day} {local:%b %Y, %H:%M}{'' if zone else ' UTC'}"


def duration(seconds: float) -> str:
    if 0 < seconds < 1:
        return "under 1 s"
    minutes, rest = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours} h {minutes} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def score(value: float | None) -> str:
    return "Not scored" if value is None else f"{value:.2f}"


def percent(share: float | None) -> str:
    return "Not measured" if share is None else f"{share:.0%}"


def dollars(usd: float | None) -> str:
    if usd is None:
        return "Unknown"
    # A small model's run costs thousandths of a cent, which must not read as nothing.
    digits = 6 if 0 < abs(usd) < 0.0001 else 4 if 0 < abs(usd) < 0.1 else 2
    return f"{'-' if usd < 0 else ''}${abs(usd):,.{digits}f}"


def tokens(usage: Usage) -> str:
    total = f"{usage.input_tokens + usage.output_tokens:,}"
    return f"about {total}" if usage.tokens_estimated else total


def spend(usage: Usage) -> str:
    return (
        f"model calls: {usage.model_calls:,}; searches: {usage.retrieval_calls:,}; "
        f"tokens: {tokens(usage)}; cost: {dollars(usage.cost_usd).lower()}; "
        f"time: {duration(usage.seconds)}"
    )


def second_tries(revisions: int) -> str:
    return {0: "No second tries", 1: "Up to 1 second try"}.get(
        revisions, f"Up to {revisions} second tries"
    )
