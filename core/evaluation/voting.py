"""Blind votes: two answers in random order, with nothing that says which is which."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random
from typing import Literal

from core.errors import InvalidInputError
from core.evaluation.results import Results
from core.records.base import Record, content_id
from core.records.evidence import Evidence
from core.records.experiment import Vote
from core.records.run import Run
from core.runs.compare import Comparison
from core.runs.compare_differences import same_answer
from core.runs.workspace import Workspace
from core.sources.cleaning import storable

MOST_COMMENT_CHARACTERS = 4000
MOST_AUTHOR_CHARACTERS = 80

Choice = Literal["A", "B", "tie"]


class BlindAnswer(Record):
    answer: str
    """Markdown. Its citation [n] is the n-th of `evidence`."""
    evidence: list[Evidence]


@dataclass(frozen=True)
class Ballot:
    question: str
    a: BlindAnswer
    b: BlindAnswer
    """A and B are places on the screen, and have nothing to do with a comparison's `a` and `b`."""
    visitor: str = field(repr=False)
    run_ids: tuple[str, str] = field(repr=False)
    """Not to be shown until the vote is cast."""


class Tally(Record):
    for_a: int
    for_b: int
    ties: int
    votes: list[Vote]


def open_ballot(comparison: Comparison, visitor: str) -> Ballot | None:
    """None when there is nothing to choose between.

    `visitor` is a random text kept for one visit. It fixes the order, so a redraw cannot swap it.
    """
    runs = [comparison.a, comparison.b]
    if any(run.state != "finished" for run in runs) or same_answer(*runs):
        return None
    Random(f"{visitor} {comparison.id}").shuffle(runs)
    left, right = runs
    question = " / ".join(sorted({left.question, right.question}))
    return Ballot(question, _blind(left), _blind(right), visitor, (left.id, right.id))


def cast_vote(
    workspace: Workspace, ballot: Ballot, choice: Choice, comment: str = "", author: str = ""
) -> Vote:
    """Voting on a pair again, under one name or without one in one visit, replaces the vote."""
    comment, author = storable(comment).strip(), storable(author).strip()
    if len(comment) > MOST_COMMENT_CHARACTERS or len(author) > MOST_AUTHOR_CHARACTERS:
        raise InvalidInputError(
            "The comment or the name is too long",
            f"keep them to {MOST_COMMENT_CHARACTERS:,} and {MOST_AUTHOR_CHARACTERS} characters",
        )
    vote = Vote(
        id=_vote_id(ballot.run_ids, ballot.visitor, author),
        created_at=datetime.now(UTC),
        run_ids=ballot.run_ids,
        preferred_run_id={"A": ballot.run_ids[0], "B": ballot.run_ids[1], "tie": None}[choice],
        comment=comment,
        author=author,
    )
    workspace.votes.put(vote)
    return vote


def tally(workspace: Workspace, comparison: Comparison) -> Tally:
    votes = workspace.votes.on_pair(comparison.a.id, comparison.b.id)
    preferred = [vote.preferred_run_id for vote in votes]
    return Tally(
        for_a=preferred.count(comparison.a.id),
        for_b=preferred.count(comparison.b.id),
        ties=preferred.count(None),
        votes=votes,
    )


def awaiting_vote(results: Results, visitor: str, author: str = "") -> list[str]:
    """Ids of the experiment's comparisons that this person has not voted on, least voted first."""
    waiting = [
        (len(trial.votes), trial.repeat, trial.comparison_id)
        for question in results.questions
        for trial in question.trials
        if trial.can_be_voted_on
        and trial.comparison_id
        and not any(vote.id == _vote_id(vote.run_ids, visitor, author) for vote in trial.votes)
    ]
    return [comparison_id for _, _, comparison_id in sorted(waiting)]


def _vote_id(run_ids: tuple[str, str], visitor: str, author: str) -> str:
    return content_id("v", *sorted(run_ids), author.strip().casefold() or visitor)


def _blind(run: Run) -> BlindAnswer:
    # The round in which a quote was found would give the second try away.
    evidence = [e.model_copy(update={"round": 1, "answers": []}) for e in run.supporting_evidence]
    return BlindAnswer(answer=run.answer, evidence=evidence)
