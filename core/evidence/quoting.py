"""A draft made only of quotes: the answer when no model can, or may, write prose."""

from collections.abc import Sequence

from core.evidence.overlap import holds_phrase
from core.evidence.text import terms
from core.records.answer import Draft, Section, Sentence
from core.records.evidence import Computation, Evidence
from core.records.plan import SubQuestion

_MOST_RELATED_QUOTES = 3
_MOST_QUOTES_FOR_YES_OR_NO = 3


def final_steps(steps: Sequence[SubQuestion]) -> list[SubQuestion]:
    """The first plan's sub-questions that are not merely a way to reach another one."""
    needed = {earlier for step in steps if step.round == 1 for earlier in step.depends_on}
    return [step for step in steps if step.round == 1 and step.id not in needed]


def quote_draft(
    steps: Sequence[SubQuestion],
    evidence: Sequence[Evidence],
    computations: Sequence[Computation] = (),
) -> Draft:
    quotes = {step.id: _quotes_for(step, steps, evidence, computations) for step in steps}
    ends = final_steps(steps)
    summary: list[Sentence] = []
    for step in ends:
        # Of two things that are asked about, either may be the reason for a no.
        is_yes_or_no = step.action == "search" and step.answer in ("yes", "no")
        most = _MOST_QUOTES_FOR_YES_OR_NO if is_yes_or_no else 1
        summary += _without_repeats(quotes[step.id], summary)[:most]
    shown = list(summary)
    sections = []
    for step in steps:
        if more := _without_repeats(quotes[step.id], shown):
            sections.append(Section(heading=step.question, paragraphs=[[one] for one in more]))
            shown += more
    # Beside an answer, a quote that answers nothing matters only if it leads to one that does.
    subjects = {item.title.rsplit(" (", 1)[0] for item in evidence if item.answers}
    leads = [
        item
        for item in evidence
        if any(holds_phrase(item.quote, one) and one not in item.title for one in subjects)
    ]
    related = [_as_sentence(item) for item in (leads if summary else evidence)]
    if related := _without_repeats(related, shown)[:_MOST_RELATED_QUOTES]:
        heading = "How the sources connect" if summary else "The closest the sources come"
        sections.append(Section(heading=heading, paragraphs=[[one] for one in related]))

    short_answer = ends[0].answer if len(ends) == 1 and summary else None
    return Draft(summary=summary, sections=sections, short_answer=short_answer)


def _quotes_for(
    step: SubQuestion,
    steps: Sequence[SubQuestion],
    evidence: Sequence[Evidence],
    computations: Sequence[Computation],
) -> list[Sentence]:
    computed = [
        Sentence(
            text=f"{item.label}: {item.result}.",
            kind="computed",
            evidence_ids=item.evidence_ids,
            computation_ids=[item.id],
        )
        for item in computations
        if step.id in item.answers and item.result is not None
    ]

    def lead_over_other_steps(item: Evidence) -> int:
        first_plan = [one for one in steps if one.round == 1 and one.id in item.answers]
        fits = {one.id: _shared_terms(one, item) for one in first_plan}
        own = fits.pop(step.id, 0)
        return own - max(fits.values(), default=own)

    # The sort is stable, so the reader's own order decides among equals.
    answering = sorted(
        (item for item in evidence if step.id in item.answers),
        key=lambda item: (
            not holds_phrase(item.quote, step.answer or ""),
            -lead_over_other_steps(item),
            -_shared_terms(step, item),
        ),
    )
    return computed[::-1] + [_as_sentence(item) for item in answering]


def _shared_terms(step: SubQuestion, item: Evidence) -> int:
    return len(set(terms(step.question)) & set(terms(item.quote)))


def _as_sentence(item: Evidence) -> Sentence:
    return Sentence(text=item.quote, evidence_ids=[item.id])


def _without_repeats(wanted: list[Sentence], shown: list[Sentence]) -> list[Sentence]:
    seen = {sentence.text for sentence in shown}
    return list({one.text: one for one in wanted if one.text not in seen}.values())
