"""The reasoning summary: a few plain sentences, built from what the run recorded."""

from core.graph.left_out import left_out_of_first_plan, no_room_for
from core.graph.wording import asking, count
from core.records.run import Outcome

_ENDINGS = {
    "approved": "",
    "revisions_used": "It had no more tries left.",
    "nothing_new": "It stopped because there was nothing new left to try.",
    "cancelled": "It was stopped before it finished.",
    "error": "It stopped because of an error.",
}


def summarise(outcome: Outcome) -> str:
    parts = [
        _work(outcome),
        no_room_for(left_out_of_first_plan(outcome), "Its first plan"),
        _rounds(outcome),
        _checks(outcome),
        _ending(outcome.stop_reason),
    ]
    return " ".join(part for part in parts if part)


def _work(outcome: Outcome) -> str:
    if not outcome.plan.steps:
        return "The agent did not get as far as a plan."
    queries = sum(len(entry.details.get("queries", [])) for entry in outcome.reasoning_trace)
    parts = len(outcome.plan.first_steps)
    planned = f"split the question into {parts} parts" if parts > 1 else "took the question whole"
    sources = {passage.source_id for passage in outcome.passages_read}
    calls = sum(len(entry.details.get("tool_calls", [])) for entry in outcome.reasoning_trace)
    return (
        f"The agent {planned}, {asking(queries, calls)} and read "
        f"{count(len(outcome.passages_read), 'passage')} from {count(len(sources), 'source')}."
    )


def _rounds(outcome: Outcome) -> str:
    if not outcome.reflections:
        return ""
    first = outcome.reflections[0]
    if len(outcome.reflections) == 1:
        if first.decision == "approve":
            return "Its first draft passed its own review."
        return "Its draft did not pass its own review." if first.quality_score else ""
    plans = len({step.round for step in outcome.plan.steps}) - 1
    tries = count(
        outcome.plan_revisions, "more plan" if plans >= outcome.plan_revisions else "more draft"
    )
    shown = f"the answer shown is from round {outcome.answer_round}"
    if first.decision == "approve":
        return f"It made {tries}, and {shown}."
    return f"Its first round fell short, so it made {tries}; {shown}."


def _checks(outcome: Outcome) -> str:
    if outcome.status == "insufficient_evidence":
        return "Nothing it read answers the question, so it gives no guess."
    if not outcome.claims:
        return ""
    removed = len(outcome.removed_claims)
    checked = f"It checked {count(len(outcome.claims) + removed, 'claim')} against the quotes"
    return f"{checked} and removed {removed}." if removed else f"{checked} and removed none."


def _ending(stop_reason: str | None) -> str:
    if stop_reason and stop_reason.startswith("budget:"):
        limit = stop_reason.removeprefix("budget:").replace("_", " ")
        return f"It stopped at its limit on {limit}."
    return _ENDINGS.get(stop_reason or "", "")
