"""Fitting a first plan that asks several things of each subject into the steps that it may have."""

from collections.abc import Iterable, Sequence

from core.evidence.main_points import file_asked_for
from core.evidence.names import name_words
from core.evidence.ranking import interleave
from core.evidence.text import is_a_question, terms
from core.graph.queries import MOST_QUERIES_PER_STEP
from core.graph.steps import named_steps
from core.records.roles import ProposedStep


def shortened(proposal: Sequence[ProposedStep], question: str, excess: int) -> list[ProposedStep]:
    """Two things on three points are six searches, and cutting one would favour the other thing.

    So searches on one subject are joined, and no more than it takes: a joined step counts as
    answered only if all of it is. One that was joined to another is left blank, to keep positions.
    """
    subjects = _searches_by_subject(proposal, question)
    groups = {subject: [[at] for at in searches] for subject, searches in subjects.items()}
    # All subjects take each turn, so that they are researched alike.
    while excess > 0 and (joins := sum(map(_join_two, groups.values()))):
        excess -= joins
    parts = {group[0]: group for one in groups.values() for group in one if len(group) > 1}
    moved = {at: first for first, group in parts.items() for at in group}

    def in_place_of(at: int, step: ProposedStep) -> ProposedStep:
        if at in parts:
            return _joined([proposal[one - 1] for one in parts[at]])
        if at in moved:
            return ProposedStep(question="")
        return step.model_copy(update={"depends_on": [moved.get(n, n) for n in step.depends_on]})

    return [in_place_of(at, step) for at, step in enumerate(proposal, 1)]


def _searches_by_subject(
    proposal: Sequence[ProposedStep], question: str
) -> dict[frozenset[str], list[int]]:
    """By position, less any whose short answer another step goes on from."""
    linked = {need for step in proposal for need in named_steps(step, question)}
    linked |= {step.depends_on[0] for step in proposal if _goes_on_from_one(step)}
    subjects: dict[frozenset[str], list[int]] = {}
    for at, step in enumerate(proposal, 1):
        names = name_words(step.question)
        # An extra that no source has would make a gap of the part that it was joined to.
        was_asked = set(terms(step.question)) & set(terms(question)) - set(terms(" ".join(names)))
        if names and was_asked and at not in linked and _is_a_plain_search(step, question):
            subjects.setdefault(frozenset(names), []).append(at)
    return subjects


def _goes_on_from_one(step: ProposedStep) -> bool:
    return step.action == "search" and len(step.depends_on) == 1


def _is_a_plain_search(step: ProposedStep, question: str) -> bool:
    """And worded as a question, since a reader is told how many of those it has."""
    waits = step.depends_on or named_steps(step, question)
    is_special = step.action != "search" or step.calls or file_asked_for(step.question)
    return is_a_question(step.question) and not (waits or is_special)


def _join_two(groups: list[list[int]]) -> bool:
    """The two smallest, and of those the last, if each part can still have a query."""
    smallest = sorted(groups, key=lambda group: (len(group), -group[0]))[:2]
    if len(smallest) < 2 or sum(map(len, smallest)) > MOST_QUERIES_PER_STEP:
        return False
    kept, other = sorted(smallest)
    kept[:] = sorted([*kept, *other])
    groups.remove(other)
    return True


def _joined(steps: Sequence[ProposedStep]) -> ProposedStep:
    return ProposedStep(
        question=" ".join(_once_each(step.question for step in steps)),
        queries=interleave(step.queries or [step.question] for step in steps),
        priority=min(step.priority for step in steps),
        success_criterion="; ".join(_once_each(step.success_criterion for step in steps)),
    )


def _once_each(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, texts)))
