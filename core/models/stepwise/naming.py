"""Saying whose page a quote is from, where it only says "it" or "she"."""

import re
from collections.abc import Sequence

from core.evidence.figures import find_figures
from core.evidence.subjects import POINTS_BACK
from core.models.stepwise.grammar import NAME
from core.models.stepwise.subjects import without_brackets
from core.records.answer import Draft, Sentence
from core.records.evidence import Evidence


def with_subjects(draft: Draft, evidence: Sequence[Evidence]) -> Draft:
    """ "It is 410 m long. It is 95 m long." does not say which is which."""
    pages = {item.id: without_brackets(item.title) for item in evidence}
    paragraphs = [draft.summary, *(one for part in draft.sections for one in part.paragraphs)]
    quotes = [one for paragraph in paragraphs for one in paragraph if one.kind == "fact"]
    subjects = {pages[one.evidence_ids[0]] for one in quotes}
    # With no answer, even a lone page may be on something other than what was asked about.
    if draft.summary and len(subjects) < 2:
        return draft
    sections = [
        part.model_copy(update={"paragraphs": [_named(one, pages) for one in part.paragraphs]})
        for part in draft.sections
    ]
    return draft.model_copy(update={"summary": _named(draft.summary, pages), "sections": sections})


def _named(quotes: list[Sentence], pages: dict[str, str]) -> list[Sentence]:
    subjects = [pages[one.evidence_ids[0]] if one.kind == "fact" else "" for one in quotes]
    told = []
    for quote, subject, last in zip(quotes, subjects, ["", *subjects], strict=False):
        # The verifier takes words with a figure for a claim, and not for a label.
        is_a_name = re.fullmatch(NAME, subject) and not find_figures(subject)
        if is_a_name and subject != last and POINTS_BACK.match(quote.text):
            told.append(Sentence(text=f"{subject}:", kind="connective"))
        told.append(quote)
    return told
