"""Planning by the question's grammar, and re-planning by following the names that turned up."""

import re

from core.evidence.names import MONTHS, find_names
from core.evidence.overlap import holds_phrase
from core.evidence.passages import passages_of
from core.evidence.quoting import final_steps
from core.evidence.text import keywords, sentences, stem, terms
from core.models.stepwise.comparing import Comparison, find_comparison, find_options
from core.models.stepwise.grammar import split_link, split_parts
from core.models.stepwise.matching import held_terms, holds_term, subject_of
from core.models.stepwise.spotting import is_nationality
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
    questions: list[str] = []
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
    """Two things named side by side are each looked up, so neither crowds the other out."""
    pair = re.search(r"\b(?:both|same|or|against|versus|vs|[Cc]ompare)\b", question)
    names = list(find_options(question) or find_names(question, known=()))
    return [*names[-2:], question] if pair and len(names) > 1 else [question]


def _follow_leads(request: PlanRequest, most: int) -> list[ProposedStep]:
    first_plan = [step for step in request.earlier_steps if step.round == 1]
    gaps = [step for step in first_plan if step.progress in ("not_found", "failed")]
    gaps = [step for step in gaps if step.action == "search"]
    if all(step.progress == "answered" for step in first_plan):
        # Answered, yet rejected: the quote fitted poorly, so a link is probably missing.
        gaps = [step for step in final_steps(first_plan) if step.action == "search"]
    sent = [set(keywords(query)) for query in request.sent_queries]
    turns: list[tuple[int, ProposedStep]] = []
    last = first_plan[-1]
    split_at_clause = re.search(r"\b(?:that|who|where|which)\b", first_plan[0].question[4:])
    if gaps and last.depends_on and split_at_clause and _is_new(request.question, sent):
        # Where a relative clause ends is a guess, so the split itself may have been the mistake.
        whole = ProposedStep(question=request.question, queries=[request.question], fills=[last.id])
        turns.append((0, whole))
    for gap in gaps:
        queries = [query for query in _lead_queries(gap, request) if _is_new(query, sent)]
        for turn in range(most):
            if share := queries[turn * _LEADS_PER_STEP : (turn + 1) * _LEADS_PER_STEP]:
                turns.append(
                    (turn, ProposedStep(question=gap.question, queries=share, fills=[gap.id]))
                )
    return [step for _, step in sorted(turns, key=lambda pair: pair[0])][:most]


def _is_new(query: str, sent: list[set[str]]) -> bool:
    return set(keywords(query)) not in sent


def _lead_queries(gap: SubQuestion, request: PlanRequest) -> list[str]:
    """A query for each name that the evidence puts near the question's words, likeliest first."""

    def share(text: str) -> float:
        held = held_terms(text)
        shares = [
            sum(holds_term(held, term) for term in wanted) / (len(wanted) or 1)
            for wanted in (set(terms(gap.question)), set(terms(request.question)))
        ]
        return max(shares)

    asked = set(keywords(f"{gap.question} {request.question}"))
    leads: dict[str, tuple[float, str]] = {}
    for passage in passages_of(request.evidence):
        named_in_question = holds_phrase(request.question, subject_of(passage))
        trust = (share(f"{passage.title} {passage.text}") + 0.5 * named_in_question) ** 2
        seen = held_terms(f"{passage.title}\n\n{passage.text}")
        rest = [word for word in keywords(request.question) if not holds_term(seen, stem(word))]
        found = [
            (share(sentence) + 0.5 * _follows_cue(name, sentence, asked), name)
            for sentence in sentences(passage.text)
            for name in find_names(sentence, known=())
            if set(keywords(name)) - asked - set(MONTHS) - set(keywords(passage.title))
            and not is_nationality(name, sentence)
        ]
        for rank, (weight, name) in enumerate(sorted(found, key=lambda pair: -pair[0])):
            # Fading with rank, so that one cast list cannot use up every search.
            lead = (trust * (0.5 + weight) * 0.85**rank, " ".join([name, *rest[:4]]))
            leads[name] = max(lead, leads.get(name, lead))
    return [query for _, query in sorted(leads.values(), reverse=True)]


def _follows_cue(name: str, sentence: str, asked: set[str]) -> bool:
    """Whether one of the question's words comes just before the name, as in "directed by X"."""
    before = held_terms(" ".join(sentence[: sentence.find(name)].split()[-3:]))
    return any(holds_term(before, stem(word)) for word in asked)
