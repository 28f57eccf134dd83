"""Mending a first plan whose `depends_on` only says which step was written first."""

import re
from collections.abc import Sequence

from core.evidence.names import name_words
from core.evidence.text import terms, words
from core.models.stepwise.links import split_link
from core.records.roles import ProposedStep

_POINTS_BACK = re.compile(r"\b(?:that|this|these|those|it|they|them|he|him|his|she|her)\b")


def side_by_side(steps: Sequence[ProposedStep], question: str) -> list[ProposedStep]:
    """When the same is asked of each thing, one thing's step does not wait for the other's.

    Left so, it is asked with their answers added, and they pass for mere stepping stones.
    """
    subjects = _subjects_of_twins(steps, question)

    def mended(at: int, step: ProposedStep) -> ProposedStep:
        if at not in subjects or split_link(step.question) or _POINTS_BACK.search(step.question):
            return step
        # "How heavy is the latest phone?" goes on from "What is the latest phone?"
        before = (steps[need - 1].question for need in step.depends_on if need in subjects)
        if any(_topic(step.question) & _topic(one) for one in before):
            return step
        if all(subjects.get(need, subjects[at]) == subjects[at] for need in step.depends_on):
            return step
        needed = [need for need in step.depends_on if need not in subjects]
        return step.model_copy(update={"depends_on": needed})

    return [mended(at, step) for at, step in enumerate(steps, 1)]


def _topic(question: str) -> set[str]:
    return set(terms(question)) - set(terms(" ".join(name_words(question))))


def _subjects_of_twins(steps: Sequence[ProposedStep], question: str) -> dict[int, set[str]]:
    """By position, of the searches that differ from another only in whom they name."""
    searches = {
        at: step.question
        for at, step in enumerate(steps, 1)
        if step.action == "search" and "#" not in " ".join([step.question, *step.queries])
    }
    named = {at: name_words(text) & set(words(question)) for at, text in searches.items()}
    asked = {at: set(words(text)) - name_words(text) for at, text in searches.items()}
    return {
        at: subject
        for at, subject in named.items()
        if subject and any(asked[at] == asked[other] and named[other] - subject for other in named)
    }
