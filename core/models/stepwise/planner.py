"""Planning by the question's grammar."""

import re

from core.evidence.names import find_names
from core.evidence.text import keywords
from core.models.stepwise.choosing import is_choice
from core.models.stepwise.comparing import Comparison, find_comparison
from core.models.stepwise.grammar import split_parts
from core.models.stepwise.grids import find_grid
from core.models.stepwise.leads import follow_leads
from core.models.stepwise.links import MOST_LINKS, split_link
from core.models.stepwise.pairs import find_options, find_pair
from core.models.stepwise.rewording import asked_up_front, in_plain_form
from core.records.roles import PlanRequest, ProposedStep

_PRONOUN = re.compile(r"\b(?:it|its|they|their|them|he|his|she|her|one)\b", re.IGNORECASE)
_SIDE_BY_SIDE = re.compile(r"\b(?:both|same|or|against|versus|vs|[Cc]ompare|in common|share)\b")


def plan(
    request: PlanRequest, most_new_steps: int, doubts_links: bool = False, crosses: bool = False
) -> list[ProposedStep]:
    if request.earlier_steps:
        return follow_leads(request, most_new_steps, doubts_links, crosses)
    question = request.question
    if request.other_plans:  # The one other way to go about it.
        return [ProposedStep(question=question, queries=_queries(question))]
    if comparison := find_comparison(question):
        return _compare(question, comparison)
    if grid := find_grid(question):
        return [ProposedStep(question=text, queries=[text]) for text in grid.questions]
    steps: list[ProposedStep] = []
    parts = [question] if find_options(question) else split_parts(question)
    for part in parts:
        if steps and _PRONOUN.search(part):
            names = find_names(parts[0], known=())
            part = f"{part} ({names[0] if names else ' '.join(keywords(parts[0])[-3:])})"
        steps += _chain(part, len(steps))
    return steps


def _chain(question: str, steps_before: int) -> list[ProposedStep]:
    questions: list[str] = []
    question = in_plain_form(question)
    while len(questions) < MOST_LINKS and not find_options(question):
        # A placeholder stands where a name will be, so the grammar must take it for one.
        link = split_link(question.replace("#", "Nº"))
        if not link:
            break
        inner, outer = (text.replace("Nº", "#") for text in link)
        questions.append(inner)
        question = asked_up_front(outer).replace("{}", f"#{steps_before + len(questions)}")
    return [ProposedStep(question=text, queries=_queries(text)) for text in [*questions, question]]


def _compare(question: str, comparison: Comparison) -> list[ProposedStep]:
    questions, subjects = [], list(comparison.options)
    if comparison.through:
        questions = [f"Who is the {comparison.through} of {option}?" for option in subjects]
        subjects = ["#1", "#2"]
    questions += [comparison.lookup.replace("{}", subject) for subject in subjects]
    every_step = list(range(1, len(questions) + 1))
    return [
        *(ProposedStep(question=text, queries=[text]) for text in questions),
        ProposedStep(question=question, action="compute", depends_on=every_step),
    ]


def _queries(question: str) -> list[str]:
    """Two things named side by side are each looked up, so neither crowds the other out."""
    pair = _SIDE_BY_SIDE.search(question) or is_choice(question)
    names = list(find_options(question) or find_pair(question) or find_names(question, known=()))
    return [*names[-2:], question] if pair and len(names) > 1 else [question]
