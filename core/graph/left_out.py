"""The sub-questions that a plan had no room for. Only the trace keeps them."""

from collections.abc import Sequence
from typing import Any

from core.evidence.overlap import missing_terms
from core.graph.state import State
from core.graph.steps import in_words
from core.graph.wording import count
from core.records.plan import SubQuestion
from core.records.run import Outcome

_MOST_NAMED = 3


def as_details(steps: Sequence[SubQuestion]) -> dict[str, Any]:
    left_out = [
        {"question": in_words(one), "combines": one.action == "compute" or len(one.depends_on) > 1}
        for one in steps
    ]
    return {"left_out": left_out} if left_out else {}


def left_out_of_first_plan(outcome: Outcome) -> list[str]:
    return [step["question"] for step in _of_first_plan(outcome, "left_out")]


def asked_and_left_out(state: State, covered: Sequence[str] = ()) -> list[str]:
    """Each that had words of the question which no other part, and nothing covered, has together.

    One that combines others is left to the critic: it names all its inputs, and a result need not.
    """
    covered = [*_of_first_plan(state, "sub_questions"), *covered]
    searches = (one["question"] for one in _of_first_plan(state, "left_out") if not one["combines"])
    return [
        search
        for search in searches
        if all(
            missing_terms(state.question, one) - missing_terms(state.question, search)
            for one in covered
        )
    ]


def no_room_for(questions: Sequence[str], plan: str = "It") -> str:
    """A sentence, or nothing if none was left out."""
    named = ", ".join(f"“{one}”" for one in questions[:_MOST_NAMED])
    such_as = ", such as" if len(questions) > _MOST_NAMED else ":"
    end = "" if named.endswith(("?”", ".”")) else "."
    parts = count(len(questions), "more part")
    return f"{plan} had no room for {parts}{such_as} {named}{end}" if questions else ""


def _of_first_plan(outcome: Outcome, detail: str) -> list[Any]:
    return [one for entry in outcome.reasoning_trace[:1] for one in entry.details.get(detail, [])]
