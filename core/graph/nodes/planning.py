"""Planning: split the question into sub-questions."""

from functools import partial

from core.errors import BudgetExhaustedError, UnreadableReplyError
from core.evidence.names import find_names
from core.evidence.overlap import wording_share
from core.graph.context import Context
from core.graph.follow_up import restated
from core.graph.left_out import as_details, no_room_for
from core.graph.long_plans import shortened
from core.graph.state import State, Update
from core.graph.steps import in_words, repair_plan
from core.graph.tool_use import with_tools
from core.graph.whole_files import less_unasked_files, naming_files, plan_for_whole_files
from core.graph.wording import count
from core.records.options import clean_question
from core.records.plan import MOST_FIRST_STEPS, Plan, SubQuestion
from core.records.roles import PlanRequest, ProposedStep

_WORTH_OF_NO_SPLIT = 0.9


def planning(given: State, context: Context) -> Update:
    asked = [message.text for message in given.messages if message.type == "human"]
    question = clean_question(asked[-1] if asked else given.question)
    # A caller's thread may still hold an earlier question's notes.
    state = State(question=question, settings=context.settings)
    state = restated(with_tools(state, context), context)
    question = state.question

    by_file, caveats = plan_for_whole_files(question, context)
    state = state.changed({"caveats": [*state.caveats, *caveats]})
    candidates = [by_file] if by_file else []
    cut: dict[str, list[SubQuestion]] = {}
    for _ in range(0 if by_file else context.settings.max_branches):
        request = PlanRequest(
            question=question,
            today=context.today,
            sources=list(context.sources),
            tools=state.tools,
            can_compute=context.settings.computation,
            other_plans=[[step.question for step in steps] for steps in candidates],
        )
        try:
            proposal = context.ask(
                state, "planner", naming_files(request, context), list[ProposedStep]
            )
        except BudgetExhaustedError:
            break
        except UnreadableReplyError as error:
            state = state.with_error(error)
            break
        whole = _as_steps(less_unasked_files(proposal, question, context), state, context)
        steps = whole[:MOST_FIRST_STEPS]
        if not steps or steps in candidates:
            break
        candidates.append(steps)
        cut[f"b{len(candidates)}"] = whole[MOST_FIRST_STEPS:]
        if _is_simple(candidates[0], question):
            break

    reasoning = ""
    if not candidates:
        reasoning = "No plan could be made, so the question is researched as it was asked."
        candidates = [repair_plan([ProposedStep(question=question)], most=1, question=question)]
    branches = {f"b{number}": steps for number, steps in enumerate(candidates, 1)}
    weights = {branch: _weigh(steps, question) for branch, steps in branches.items()}
    chosen = max(weights, key=lambda branch: weights[branch])
    context.meter.record_progress(branches=len(branches))

    reasoning = reasoning or _describe(len(branches[chosen]), len(branches))
    if context.earlier_turns:
        reasoning = f"Took the follow-up to mean “{question}” {reasoning}"
    left_out = cut.get(chosen, [])
    trace = state.traced(
        "planning",
        "initial_plan",
        f"{reasoning} {no_room_for([*map(in_words, left_out)])}".strip(),
        **as_details(left_out),
        sub_questions=[step.question for step in branches[chosen]],
        branches=[
            {"id": branch, "weight": weights[branch], "sub_questions": [s.question for s in steps]}
            for branch, steps in branches.items()
        ],
    )
    fresh = {name: value for name, value in state if name != "messages"}
    plan = Plan(main_query=question, steps=branches[chosen])
    return {**fresh, "plan": plan, "selected_branch_id": chosen, **trace}


def _as_steps(proposal: list[ProposedStep], state: State, context: Context) -> list[SubQuestion]:
    repair = partial(repair_plan, most=len(proposal), question=state.question, tools=state.tools)
    steps = repair(proposal)
    excess = len(steps) - MOST_FIRST_STEPS
    # Small steps read one fact at a time.
    if excess <= 0 or context.roles.room("reader").whole_tables:
        return steps
    return repair(shortened(proposal, state.question, excess))


def _weigh(steps: list[SubQuestion], question: str) -> float:
    """How many of the question's subjects a plan takes in, less a little if it splits nothing.

    The other words do not count, as an echo of the question has them all. Ties go to the
    planner's first plan.
    """
    subjects, text = " ".join(find_names(question, known=())), _wording(steps)
    share = wording_share(subjects, text) if subjects else float(wording_share(question, text) > 0)
    return round(share if len(steps) > 1 else share * _WORTH_OF_NO_SPLIT, 3)


def _is_simple(steps: list[SubQuestion], question: str) -> bool:
    """The planner saw nothing to split, and left nothing out."""
    return len(steps) == 1 and wording_share(question, _wording(steps)) == 1


def _wording(steps: list[SubQuestion]) -> str:
    return " ".join(part for step in steps for part in (step.question, *step.queries))


def _describe(steps: int, branches: int) -> str:
    weighed = f"Weighed {branches} plans and chose one with" if branches > 1 else "Made a plan with"
    return f"{weighed} {count(steps, 'part')} to look into."
