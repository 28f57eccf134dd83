"""Planning by the question's grammar, and re-planning by following the names that turned up."""

import re

from core.evidence.names import MONTHS, find_names
from core.evidence.text import keywords, sentences, terms
from core.models.stepwise.comparing import Comparison, find_comparison, find_options
from core.models.stepwise.grammar import split_link, split_parts
from core.models.stepwise.matching import held_terms, holds_term
from core.records.evidence import Evidence
from core.records.plan import SubQuestion
from core.records.roles import PlanRequest, ProposedStep

_MOST_LINKS = 3
_LEADS_PER_STEP = 3
_PRONOUN = re.compile(r"\b(?:it|its|they|their|them|he|his|she|her|one)\b", re.IGNORECASE)


def plan(request: PlanRequest, most_new_steps: int) -> list[ProposedStep]:
    if request.earlier_steps:
        return _follow_leads(request, most_new_steps)
    question = request.question
    if request.other_plans:  # The one other way to go about it.
        return [ProposedStep(question=question, queries=_queries(question))]
    if comparison := find_comparison(question):
        return _compare(question, comparison)
    steps: list[ProposedStep] = []
    parts = [question] if find_options(question) else split_parts(question)
    for part in parts:
        if steps and _PRONOUN.search(part):
            names = find_names(parts[0], known=())
            part = f"{part} ({names[0] if names else ' '.join(keywords(parts[0])[-3:])})"
        steps += _chain(part, len(steps))
    return steps


def _chain(question: str, steps_before: int) -> list[ProposedStep]:
    questions = []
    while len(questions) < _MOST_LINKS and not find_options(question):
        # A placeholder stands where a name will be, so the grammar must take it for one.
        link = split_link(question.replace("#", "Nº"))
        if not link:
            break
        inner, outer = (text.replace("Nº", "#") for text in link)
        questions.append(inner)
        question = outer.replace("{}", f"#{steps_before + len(questions)}")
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
    """Two things that are named side by side are each looked up, so neither crowds the other out."""
    pair = re.search(r"\b(?:both|same|or|against|versus|vs|[Cc]ompare)\b", question)
    names = list(find_options(question) or find_names(question, known=()))
    return [*names[-2:], question] if pair and len(names) > 1 else [question]


def _follow_leads(request: PlanRequest, most: int) -> list[ProposedStep]:
    first_plan = [step for step in request.earlier_steps if step.round == 1]
    gaps = [step for step in first_plan if step.progress in ("not_found", "failed")]
    gaps = [step for step in gaps if step.action == "search"]
    sent = [set(keywords(query)) for query in request.sent_queries]
    turns: list[tuple[int, ProposedStep]] = []
    last = first_plan[-1]
    if gaps and last.depends_on and last.action == "search" and _is_new(request.question, sent):
        # The split itself may have been the mistake.
        whole = ProposedStep(question=request.question, queries=[request.question], fills=[last.id])
        turns.append((0, whole))
    for gap in gaps:
        queries = [query for query in _lead_queries(gap, request.evidence) if _is_new(query, sent)]
        for turn in range(most):
            if share := queries[turn * _LEADS_PER_STEP : (turn + 1) * _LEADS_PER_STEP]:
                turns.append(
                    (turn, ProposedStep(question=gap.question, queries=share, fills=[gap.id]))
                )
    return [step for _, step in sorted(turns, key=lambda pair: pair[0])][:most]


def _is_new(query: str, sent: list[set[str]]) -> bool:
    return set(keywords(query)) not in sent


def _lead_queries(gap: SubQuestion, evidence: list[Evidence]) -> list[str]:
    """A query for each name that the evidence puts near the question's words, likeliest first."""
    wanted = set(terms(gap.question))
    asked = set(keywords(gap.question))

    def share(text: str) -> float:
        held = held_terms(text)
        return sum(holds_term(held, term) for term in wanted) / (len(wanted) or 1)

    leads: dict[str, float] = {}
    for item in evidence:
        about_it = share(f"{item.title} {item.passage}")
        for sentence in sentences(item.passage):
            for name in [*find_names(sentence, known=()), item.title]:
                own = set(keywords(name)) - set(MONTHS)
                if own - asked and not (name != item.title and own <= set(keywords(item.title))):
                    weight = about_it**2 * (0.5 + share(sentence)) * (1 if len(own) > 1 else 0.6)
                    missing = held_terms(f"{item.title} {sentence}")
                    rest = [
                        w for w in keywords(gap.question) if not holds_term(missing, terms(w)[0])
                    ]
                    query = " ".join([name, *rest[:6]])
                    leads[query] = max(weight, leads.get(query, 0))
    return sorted(leads, key=lambda query: -leads[query])
