"""Where the graph goes next. Pure functions of the state."""

from typing import Literal

from core.graph.state import State
from core.graph.steps import ready_steps
from core.records.options import RunSettings


def after_planning(state: State) -> Literal["review", "research"]:
    return "review" if state.settings.review_plan else "research"


def after_analysis(state: State) -> Literal["research", "synthesis"]:
    keep_looking = (
        not state.stop_reason
        and (state.evidence_score or 0) < state.settings.quality_threshold
        and state.iteration_count < state.settings.max_iterations
        and ready_steps(state.plan.steps, done=set())
    )
    return "research" if keep_looking else "synthesis"


def after_reflection(state: State) -> Literal["replan", "__end__"]:
    return "__end__" if state.stop_reason else "replan"


def after_replan(state: State) -> Literal["research", "synthesis", "__end__"]:
    if state.stop_reason:
        return "__end__"
    return "research" if state.has_steps_this_round else "synthesis"


def recursion_limit(settings: RunSettings) -> int:
    """More steps than these limits can take, so that they end the run and LangGraph never does."""
    steps_per_round = 2 * settings.max_iterations + 4
    return (settings.max_plan_revisions + 2) * steps_per_round
