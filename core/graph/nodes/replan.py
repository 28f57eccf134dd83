"""Re-plan: aim new sub-questions at the gaps, keeping all the evidence."""

from core.errors import BudgetExhaustedError, UnreadableReplyError
from core.evidence.names import name_words
from core.evidence.overlap import wording_share
from core.evidence.quoting import final_steps
from core.evidence.ranking import select_evidence
from core.evidence.text import keywords
from core.graph.context import Context
from core.graph.left_out import left_out_of_first_plan, no_room_for
from core.graph.outcome import closing_update
from core.graph.removals import removals
from core.graph.scoring import missing_steps
from core.graph.state import State, Update
from core.graph.steps import in_words, repair_plan
from core.graph.whole_files import naming_files
from core.graph.wording import count
from core.records.plan import NO_GAP, SubQuestion
from core.records.roles import PlanRequest, ProposedStep

MOST_NEW_STEPS = 3
_SHARE_OF_A_REWORDING = 0.5


def replan(state: State, context: Context) -> Update:
    try:
        proposed = _new_steps(state, context)
    except BudgetExhaustedError as error:
        proposed = []
        if error.name not in ("searches", "tool_calls") or not _is_worth_rewriting(state):
            return _end(state, f"budget:{error.name}", str(error))
    except UnreadableReplyError as error:
        return _end(state.with_error(error), "error", "No new plan could be made.")
    if not proposed and not _is_worth_rewriting(state):
        return _end(state, "nothing_new", "There was nothing new left to try.")

    steps, left_out = proposed[:MOST_NEW_STEPS], proposed[MOST_NEW_STEPS:]
    reasoning = f"Planned {count(len(steps), 'new part')} aimed at what was missing."
    if not steps:
        reasoning = "Nothing was left to look up, so it writes again without what was removed."
    state = state.changed({"plan_revisions": state.plan_revisions + 1})
    trace = state.traced(
        "replan",
        "new_plan",
        f"{reasoning} {no_room_for([*map(in_words, left_out)])}".strip(),
        sub_questions=[step.question for step in steps],
    )
    return {
        "plan": state.plan.model_copy(update={"steps": [*state.plan.steps, *steps]}),
        "plan_revisions": state.plan_revisions,
        "iteration_count": 0,
        **trace,
    }


def _is_worth_rewriting(state: State) -> bool:
    """The draft lost sentences that the evidence was there for. A rewrite is not rewritten."""
    is_researched = all(step.progress == "answered" for step in state.plan.first_steps) or (
        state.checked.lost_main_answer
        and any(step.progress == "answered" for step in final_steps(state.plan.steps))
    )
    return is_researched and bool(removals(state.checked)) and state.has_steps_this_round


def _new_steps(state: State, context: Context) -> list[SubQuestion]:
    context.meter.check("planning")
    can_search = context.sources and context.meter.searches_left > 0
    if not can_search and not (state.tools and context.meter.tool_calls_left > 0):
        raise BudgetExhaustedError("searches" if context.sources else "tool_calls")
    last = state.reflections[-1]
    planned = {step.question for step in state.plan.steps}
    untried = [one for one in left_out_of_first_plan(state) if one not in planned]
    request = PlanRequest(
        question=state.question,
        today=context.today,
        sources=[name for name in context.sources if name not in state.failed_sources],
        tools=state.tools,
        can_compute=context.settings.computation,
        earlier_steps=state.plan.steps,
        sent_queries=state.sent_queries,
        sent_calls=state.sent_calls,
        evidence=select_evidence(
            state.research_data, state.question, context.roles.room("planner")
        ),
        gaps=list(dict.fromkeys([*last.missing_aspects, *untried])),
        feedback=last.specific_feedback,
    )
    proposal = context.ask(state, "planner", naming_files(request, context), list[ProposedStep])
    steps = repair_plan(
        proposal,
        most=len(proposal),
        question=state.question,
        round=state.round + 1,
        earlier=state.plan.steps,
        sent=state.sent_queries,
        tools=state.tools,
        sent_calls=state.sent_calls,
    )
    # With one gap and one new sub-question, it is plain which is aimed at which.
    owed = missing_steps(state, state.checked)
    if len(owed) == len(steps) == 1 and not steps[0].fills:
        # A weak model that is held to the schema writes an empty list where it would write none.
        says_none = any(NO_GAP in step.fills for step in proposal)
        if not says_none or _rewords(steps[0], owed[0]):
            return [steps[0].model_copy(update={"fills": [owed[0].id]})]
    return steps


def _rewords(step: SubQuestion, gap: SubQuestion) -> bool:
    """Names do not count: a stepping stone has the gap's subject too."""
    names = name_words(gap.question)
    asked = " ".join(word for word in keywords(gap.question) if word not in names)
    return wording_share(asked or gap.question, step.question) >= _SHARE_OF_A_REWORDING


def _end(state: State, stop_reason: str, reasoning: str) -> Update:
    trace = state.traced("replan", "no_new_plan", reasoning)
    return closing_update(state.changed(trace), stop_reason)
