"""What a follow-up is given of the runs before it."""

from core.errors import InvalidInputError, StorageError
from core.evidence.passages import passages_of
from core.records.evidence import Evidence, Passage
from core.records.run import Run, Turn
from storage.history import History

MOST_TURNS_REMEMBERED = 5
_LONGEST_GIST = 800


def as_follow_up(run: Run, parent: Run) -> Run:
    """The turns are copied into the run, so that it is understood even if its parent is deleted."""
    turn = Turn(
        question=parent.plan.main_query or parent.question,
        answer=" ".join(claim.text for claim in parent.claims)[:_LONGEST_GIST],
        short_answer=parent.short_answer,
    )
    return run.model_copy(
        update={
            "parent_id": parent.id,
            "thread_id": parent.thread_id or parent.id,
            "earlier_turns": [*parent.earlier_turns, turn][-MOST_TURNS_REMEMBERED:],
        }
    )


def earlier_passages(history: History, run: Run) -> list[Passage]:
    """From as far back as the thread can still be read."""
    evidence: list[Evidence] = []
    for _ in range(MOST_TURNS_REMEMBERED):
        if run.parent_id is None:
            break
        try:
            run = history.get(run.parent_id)
        except (InvalidInputError, StorageError):
            break
        evidence += run.evidence_by_id().values()
    return passages_of(evidence)
