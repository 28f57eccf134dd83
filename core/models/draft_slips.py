"""Mending a model's slips of form in a draft. What a sentence says is left to verification."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from core.evidence.lists import titled_quote
from core.evidence.mismatch import find_mismatch
from core.evidence.subjects import POINTS_BACK
from core.evidence.text import sentence_spans, terms, words
from core.models.admissions import admits_a_gap
from core.records.answer import Draft, Section, Sentence
from core.records.evidence import Evidence

_CONTRAST = re.compile(r",? (?:while|whereas) |; ")
_COMPARES = re.compile(
    r"\b(?:(?:is|are|was|were) (?:the |much |\w+ly )?\w{3,}e(?:r|st)|more|less|most|least|best)\b"
)
_OWN_ADVICE = re.compile(r"\b(?:I|[Ww]e) (?:\w+ )?recommend\b|\bis the (?:better|best) choice\b")
# A year, a sign, or a word too long to be an abbreviation.
_SURE_END = re.compile(r"(?:(?:[^\W\d_]{9}|\d{4}|[%)])\.|[?。！？])\W*$")
# These have a capital only where a sentence begins.
_SURE_START = re.compile(
    r"(?:The|This|That|These|Those|There|They|Their|Its?|He|His|She|Her|An?|In|On|At|By|For|As"
    r"|But|Both|Each|However)[ ,]"
)


def tidied(draft: Draft, evidence: Sequence[Evidence]) -> Draft:
    by_id = {item.id: item for item in evidence}

    def is_only_a_gap(sentence: Sentence) -> bool:
        """The limitations list each gap. Uncited, it would be reported as a false claim."""
        is_cited = sentence.evidence_ids or sentence.computation_ids
        return not is_cited and admits_a_gap(sentence, evidence)

    def mended(paragraphs: list[list[Sentence]]) -> list[list[Sentence]]:
        return [
            [
                _as_cited(one, by_id)
                for item in _with_grounds_for_advice(paragraph)
                if not is_only_a_gap(item)
                for one in _one_by_one(item, by_id)
            ]
            for paragraph in _without_repeats(paragraphs)
        ]

    [summary] = mended([draft.summary])
    sections = [
        one.model_copy(update={"paragraphs": mended(one.paragraphs)}) for one in draft.sections
    ]
    sections = [one for one in sections if not _only_repeats(one, summary)]
    is_guess = any(map(is_only_a_gap, draft.summary[:1]))
    short_answer = None if is_guess else draft.short_answer
    return draft.model_copy(
        update={"summary": summary, "sections": sections, "short_answer": short_answer}
    )


def _without_repeats(paragraphs: list[list[Sentence]]) -> Iterator[list[Sentence]]:
    said: list[Sentence] = []
    for paragraph in paragraphs:
        start = len(said)
        for sentence, after in zip_longest(paragraph, paragraph[1:]):
            # Without it, the next one's "it" would be about something else.
            if sentence not in said or (after and POINTS_BACK.match(after.text)):
                said.append(sentence)
        yield said[start:]


def _with_grounds_for_advice(paragraph: list[Sentence]) -> Iterator[Sentence]:
    """A recommendation that cites nothing rests on what its paragraph has said."""
    for at, sentence in enumerate(paragraph):
        grounds = list(dict.fromkeys(i for one in paragraph[:at] for i in one.evidence_ids))
        is_uncited = not (sentence.evidence_ids or sentence.computation_ids)
        if is_uncited and grounds and _OWN_ADVICE.search(sentence.text):
            yield sentence.model_copy(update={"kind": "inference", "evidence_ids": grounds})
        else:
            yield sentence


def _one_by_one(item: Sentence, evidence: dict[str, Evidence]) -> list[Sentence]:
    """So that a true sentence does not go out with an invented one that was written beside it."""
    sources = {evidence[one].source_id for one in item.evidence_ids}
    # Alone, an "it" that cites two pages could borrow the other's figure.
    if item.kind != "fact" or item.computation_ids or len(sources) != 1:
        return [item]
    return [item.model_copy(update={"text": text}) for text in _sure_sentences(item.text)]


def _sure_sentences(text: str) -> list[str]:
    """Any short word may be some language's abbreviation, and a wrong cut ruins a true sentence."""
    cuts = [
        start
        for (first, end), (start, _) in pairwise(sentence_spans(text))
        if _SURE_END.search(text, first, end) or _SURE_START.match(text, start)
    ]
    return [text[start:end].strip() for start, end in pairwise([0, *cuts, len(text)])]


def _as_cited(sentence: Sentence, evidence: dict[str, Evidence]) -> Sentence:
    """What one quote says in full is a fact, and needs no other line of the same page."""
    if sentence.kind == "computed" or sentence.computation_ids:
        return sentence
    cited = [evidence[one] for one in sentence.evidence_ids]
    written = set(words(sentence.text)) - {"a", "an", "the"}

    def says_it(quote: Evidence) -> bool:
        return written <= set(words(f"{quote.title} {quote.quote}"))

    if not cited and sentence.kind == "inference":
        # The same words may say the opposite, less a "not" or in another order.
        holders = filter(says_it, evidence.values())
        cited = [one for one in holders if not find_mismatch(sentence.text, [one])][:1]
    whole = list(filter(says_it, cited))
    if not whole:
        is_fact = sentence.kind == "inference" and _sets_facts_side_by_side(sentence.text, cited)
        return sentence.model_copy(update={"kind": "fact"}) if is_fact else sentence
    said = set(terms(sentence.text)) - set(terms(whole[0].title))
    needed = [
        one.id
        for one in cited
        if one in whole or one.source_id != whole[0].source_id or said & set(terms(one.quote))
    ]
    return sentence.model_copy(update={"kind": "fact", "evidence_ids": needed})


def _sets_facts_side_by_side(text: str, cited: Sequence[Evidence]) -> bool:
    """ "Ash costs $9, while Elm costs $12" concludes nothing, and a checker fails it for that."""
    if _COMPARES.search(text):  # Each page may have the word, and compare with something else.
        return False
    pages = [
        {word for one in cited if one.source_id == page for word in words(titled_quote(one))}
        for page in {one.source_id for one in cited}
    ]
    sides = [set(words(one)) - {"a", "an", "the", "and"} for one in _CONTRAST.split(text)]
    return len(sides) > 1 and all(any(side <= page for page in pages) for side in sides)


def _only_repeats(section: Section, summary: list[Sentence]) -> bool:
    said = [words(one.text) for one in summary]
    return not section.table and all(
        words(one.text) in said for paragraph in section.paragraphs for one in paragraph
    )
