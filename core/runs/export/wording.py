"""Figures and outcomes in the words that exported files use."""

from datetime import UTC, datetime

from core.records.run import Run, Usage

STATUS_WORDS = {
    "ok": "Answered",
    "partial": "Partly answered",
    "insufficient_evidence": "Not found in the sources",
    "tool_error": "A model or source failed",
    "invalid_input": "Refused",
    None: "No answer",
}


def status_words(run: Run) -> str:
    if run.under_way:
        return "Still running"
    ending = {"cancelled": " (stopped early)", "failed": " (the run failed)"}.get(run.state, "")
    return STATUS_WORDS[run.status] + ending


def moment(time: datetime) -> str:
    return time.astimezone(UTC).strftime("%Y-%m-%d %H:%M UTC")


def score(value: float | None) -> str:
    return "not given" if value is None else f"{value:.2f}"


def percent(share: float | None) -> str:
    return "not measured" if share is None else f"{share:.0%}"


def dollars(usd: float | None) -> str:
    if usd is None:
        return "unknown"
    digits = 4 if 0 < abs(usd) < 1 else 2
    return f"{'-' if usd < 0 else ''}${abs(usd):,.{digits}f}"


def tokens(usage: Usage) -> str:
    total = f"{usage.input_tokens + usage.output_tokens:,}"
    return f"about {total}" if usage.tokens_estimated else total


def spend(usage: Usage) -> str:
    return (
        f"model calls: {usage.model_calls:,}; searches: {usage.retrieval_calls:,}; "
        f"tokens: {tokens(usage)}; cost: {dollars(usage.cost_usd)}; time: {usage.seconds:,.1f} s"
    )


def second_tries(revisions: int) -> str:
    return {0: "No second tries", 1: "Up to 1 second try"}.get(
        revisions, f"Up to {revisions} second tries"
    )
