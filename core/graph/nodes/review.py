"""Plan review: the run waits while the user edits, removes or adds sub-questions.

A node of its own, because LangGraph runs an interrupted node again from its top.
"""

from collections.abc import Sequence

from langgraph.types import interrupt

from core.errors import InvalidInputError
from core.graph.context import Context
from core.graph.state import State, Update
from core.graph.steps import named_steps, renumbered, repair_plan
from core.graph.wording import count
from core.records.options import clean_question
from core.records.plan import EditedStep, Plan, SubQuestion
from core.records.roles import ProposedStep

MOST_REVIEWED_STEPS = 8

_Edits = Sequence[EditedStep | dict[str, str] | str]


def review(state: State, context: Context) -> Update:
    planned = [step.question for step in state.plan.steps]
    edits = interrupt({"question": state.question, "sub_questions": planned})
    proposal = edited_proposal(state.plan, edits)
    steps = repair_plan(
        proposal, most=MOST_REVIEWED_STEPS, question=state.question, tools=state.tools
    )
    questions = [step.question for step in steps]
    changed = f"The plan was changed in review, and now has {count(len(steps), 'part')}."
    trace = state.traced(
        "planning",
        "reviewed_plan",
        "The plan was accepted as it was." if questions == planned else changed,
        sub_questions=questions,
    )
    return {"plan": state.plan.model_copy(update={"steps": steps}), **trace}


def edited_proposal(plan: Plan, edits: _Edits) -> list[ProposedStep]:
    """The reviewed plan, ready to be repaired. Raises InvalidInputError.

    A placeholder keeps the number that it had in the plan as shown.
    """
    is_list = isinstance(edits, list | tuple)
    if not is_list or not all(isinstance(edit, EditedStep | dict | str) for edit in edits):
        raise InvalidInputError("The reviewed plan is not a list of sub-questions", "pass one")
    kept = [edit for edit in _identified(plan, edits) if any(map(str.isalnum, edit.question))]
    if not 1 <= len(kept) <= MOST_REVIEWED_STEPS:
        raise InvalidInputError(
            f"The plan has {count(len(kept), 'sub-question')}",
            f"give it 1 to {MOST_REVIEWED_STEPS}",
        )
    positions = {edit.id: position for position, edit in enumerate(kept, 1)}
    links = {number: positions.get(step.id) for number, step in enumerate(plan.steps, 1)}
    planned = {step.id: step for step in plan.steps}
    proposal = []
    for position, edit in enumerate(kept, 1):
        step = _proposed(clean_question(edit.question), planned.get(edit.id or ""))
        for number in sorted(named_steps(step, plan.main_query)):
            if number in links and links[number] is None:
                raise InvalidInputError(
                    f"“{step.question}” needs the answer to a sub-question that was removed",
                    f"keep that one, or write the answer in place of #{number}",
                )
        proposal.append(renumbered(step, links).model_copy(update={"priority": position}))
    return _sums_last(proposal, added=[at for at, e in enumerate(kept, 1) if not e.id])


def _identified(plan: Plan, edits: _Edits) -> list[EditedStep]:
    """Bare text is the planned sub-question with those words, or rewords the one in its place."""
    by_text = {step.question: step.id for step in plan.steps}
    reworded = {
        at: step.id
        for at, step in enumerate(plan.steps)
        if step.question not in edits and step.action == "search"
    }
    return [
        EditedStep(question=edit, id=by_text.get(edit) or reworded.get(at))
        if isinstance(edit, str)
        else EditedStep.model_validate(edit)
        for at, edit in enumerate(edits)
    ]


def _proposed(question: str, planned: SubQuestion | None) -> ProposedStep:
    if planned is None:
        return ProposedStep(question=question)
    if question != planned.question and planned.action == "search":
        # Its queries and calls were written for the old words.
        return ProposedStep(question=question)
    fields = planned.model_dump(include={"queries", "calls", "action", "success_criterion"})
    needs = [int(step_id.removeprefix("q")) for step_id in planned.depends_on]
    return ProposedStep(**fields, question=question, depends_on=needs)


def _sums_last(proposal: list[ProposedStep], added: list[int]) -> list[ProposedStep]:
    """A sub-question that the user added may be there to feed a calculation."""
    return [
        step.model_copy(update={"depends_on": [*step.depends_on, *added]})
        if step.action == "compute"
        else step
        for step in proposal
    ]
