"""The passages of a search result, and finding a quote in one."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from core.evidence.cutting import LONGEST_REPEATED_HEADINGS, PASSAGE_CHARACTERS, text_pieces
from core.evidence.tables import count_tables
from core.evidence.text import sentence_spans, words
from core.records.base import content_id
from core.records.evidence import Evidence, Hit, Passage, Source

# Below this likeness a model's quote is its own invention, not a slip in copying.
_LOWEST_QUOTE_LIKENESS = 0.8


def split_into_passages(hit: Hit) -> list[Passage]:
    source = hit.model_dump(include=set(Hit.model_fields) - {"text"})
    whole = hit.text.strip()
    # A document's passages come cut, and must stay as they are stored.
    longest = PASSAGE_CHARACTERS + (LONGEST_REPEATED_HEADINGS if hit.location else 0)
    is_cut = len(whole) <= longest and count_tables(whole) <= 1
    texts = [whole] if is_cut else [text for _, text in text_pieces(whole)]
    return [Passage(**source, text=text, id=passage_id(hit, text)) for text in texts if text]


def passage_id(source: Source, text: str) -> str:
    """Two pieces of a table can be the same text and yet other rows."""
    place = [source.location] if source.location and count_tables(text) else []
    return content_id("p", source.source_id, text, *place)


def unique(passages: Iterable[Passage]) -> list[Passage]:
    """By content, as a run that an earlier release began gave a table's pieces other ids."""
    return list({passage_id(one, one.text): one for one in passages}.values())


def locate_quote(quote: str, passage: str) -> str | None:
    """The passage's own whole sentences that a quote stands for, or None if it is not there.

    Whole sentences, because a clipped quote can leave out a "not".
    """
    wanted = words(quote)
    if not wanted:
        return None
    spans = sentence_spans(passage)
    pattern = r"\s+".join(map(re.escape, quote.split()))
    if match := re.search(rf"(?<![A-Za-z0-9]){pattern}", passage, re.IGNORECASE):
        touched = [span for span in spans if span[0] < match.end() and span[1] > match.start()]
        return passage[touched[0][0] : touched[-1][1]]

    sentence_words = [words(passage[start:end]) for start, end in spans]
    for width in (1, 2, 3, 4):
        candidates = []
        for first in range(len(spans) - width + 1):
            window = [word for one in sentence_words[first : first + width] for word in one]
            blocks = SequenceMatcher(None, wanted, window, autojunk=False).get_matching_blocks()
            candidates.append((sum(block.size for block in blocks) / len(wanted), -first))
        if candidates and max(candidates)[0] >= _LOWEST_QUOTE_LIKENESS:
            first = -max(candidates)[1]
            return passage[spans[first][0] : spans[first + width - 1][1]]
    return None


def passages_of(evidence: Iterable[Evidence]) -> list[Passage]:
    """The passages that these quotes were taken from, each once."""
    passages = (
        Passage(
            **item.model_dump(include=set(Source.model_fields)),
            text=item.passage,
            id=passage_id(item, item.passage),
        )
        for item in evidence
    )
    return unique(passages)
