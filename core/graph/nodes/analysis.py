"""Analysis: is the evidence enough, and what is left to try?

The reader has already judged each sub-question and suggested follow-ups, so this needs no call.
"""

from core.evidence.quoting import final_steps
from core.evidence.text import keywords
from core.graph.context import Context
from core.graph.queries import new_queries
from core.graph.routing import after_analysis
from core.graph.state import State, Update
from core.graph.steps import ready_steps, with_all_they_need
from core.graph.wording import count
from core.records.plan import SubQuestion

_SCORE_WHILE_UNSETTLED = 0.5


def analysis(state: State, context: Context) -> Update:
    disputed = {one.description: one for one in state.contradictions}
    evidence = {item.id: item for item in state.research_data}
    sent, rechecked, steps = list(state.sent_queries), list(state.rechecked_steps), []
    for step in state.plan.steps:
        wanted = _follow_ups(step, state)
        if step.question in disputed and step.id not in rechecked:
            rechecked.append(step.id)
            other_side = evidence[disputed[step.question].evidence_ids[-1]]
            wanted = [" ".join(dict.fromkeys(keywords(f"{step.question} {other_side.claim}")[:24]))]
        if step.calls and not context.sources:  # Only a new plan can call its tools another way.
            wanted = []
        if step.progress != "waiting":
            step = step.model_copy(update={"queries": new_queries(wanted, sent)})
            sent += step.queries
        steps.append(step)

    current = [step for step in steps if step.round == state.round]
    unanswered = [step.question for step in current if step.progress != "answered"]
    score = round(1 - len(unanswered) / len(current), 3)
    if rechecked != state.rechecked_steps or _can_go_further(steps):
        score = min(score, _SCORE_WHILE_UNSETTLED)
    update: Update = {
        "plan": state.plan.model_copy(update={"steps": steps}),
        "evidence_score": score,
        "rechecked_steps": rechecked,
    }

    enough = score >= context.settings.quality_threshold
    goes_on = after_analysis(state.changed(update)) == "research"
    reasoning = (
        f"Found evidence for {len(current) - len(unanswered)} of {count(len(current), 'part')}."
    )
    if disputed:
        reasoning += f" Sources disagree on {count(len(state.contradictions), 'point')}."
    trace = state.traced(
        "analysis",
        "no_data" if not evidence else "sufficient" if enough else "insufficient",
        f"{reasoning} Searching again." if goes_on else reasoning,
        evidence_score=score,
        gaps=unanswered,
        contradictions=list(disputed),
        follow_up_queries=[query for step in steps for query in step.queries] if goes_on else [],
    )
    return {**update, **trace}


def _can_go_further(steps: list[SubQuestion]) -> bool:
    """Three links of four are no answer, so long as there is something to try for the last."""
    open_ends = [step.id for step in final_steps(steps) if step.progress != "answered"]
    owed = with_all_they_need(open_ends, steps)
    return any(step.id in owed for step in ready_steps(steps, done=set()))


def _follow_ups(step: SubQuestion, state: State) -> list[str]:
    if (
        step.progress == "not_found"
        and step.id in state.passages_by_step
        and step.action == "search"
    ):
        nothing_came_back = not state.passages_by_step[step.id]
        if nothing_came_back:
            return [step.question, " ".join(keywords(step.question))]
    return step.queries
