"""Choosing, by relevance, what fits into a prompt."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import TypeVar

from core.evidence.passages import split_into_passages
from core.evidence.tables import less_bulk_rows
from core.evidence.text import estimate_tokens, keywords, stem, terms
from core.ports import Room
from core.records.evidence import Evidence, Hit, Passage

T = TypeVar("T")

# BM25's customary constants.
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75
# The label and title that go with each item in a prompt.
_TOKENS_PER_ITEM = 12
# Few enough that a long page still gets most of a reader's eight places.
_PAGES_OWED_A_PLACE = 4


def relevance(query: str, texts: Sequence[str]) -> list[float]:
    """Each text's BM25 score among these texts, as a share of the best one."""
    wanted = list(dict.fromkeys(terms(query)))
    # Stemming is slow, and changes at most a stem's last two letters, so most words are spared it.
    openings = tuple(term[: max(1, len(term) - 2)] for term in wanted)
    found = [keywords(text) for text in texts]
    counts = [Counter(stem(word) for word in one if word.startswith(openings)) for one in found]
    mean_length = max(1.0, sum(map(len, found)) / max(1, len(found)))
    scores = [0.0] * len(texts)
    for term in wanted:
        holders = [at for at, count in enumerate(counts) if term in count]
        # Never near zero: among a few hits, a word that all of them share still matters.
        rarity = math.log(2 + len(texts) / (len(holders) + 1))
        for at in holders:
            length = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * len(found[at]) / mean_length
            scores[at] += rarity * counts[at][term] / (counts[at][term] + _SATURATION * length)
    best = max(scores, default=0) or 1
    return [score / best for score in scores]


def rank_passages(results: Sequence[tuple[str, Sequence[Hit]]]) -> list[Passage]:
    """The passages of several (query, hits) searches, best first, each text once."""
    merged = interleave(_rank_one_search(query, hits) for query, hits in results)
    unique: dict[str, Passage] = {}
    for passage in merged:
        unique.setdefault(passage.text, passage)
    return list(unique.values())


def fit_passages(passages: Sequence[Passage], room: Room) -> list[Passage]:
    return _fit(passages, lambda item: item.title + item.text, room.tokens)[: room.passages]


def select_evidence(evidence: Sequence[Evidence], question: str, room: Room) -> list[Evidence]:
    """The evidence that fits, with every sub-question getting a turn and the newest round first."""
    evidence = less_bulk_rows(evidence)
    scores = relevance(question, [f"{item.title} {item.quote}" for item in evidence])
    groups: dict[tuple[int, bool, tuple[str, ...]], list[Evidence]] = {}
    for _, item in sorted(zip(scores, evidence, strict=True), key=lambda pair: -pair[0]):
        groups.setdefault((-item.round, not item.answers, tuple(item.answers)), []).append(item)
    in_turn = interleave(groups[key] for key in sorted(groups))
    kept = {item.id for item in _fit(in_turn, lambda item: item.title + item.quote, room.tokens)}
    return [item for item in evidence if item.id in kept]


def interleave(lists: Iterable[Sequence[T]]) -> list[T]:
    return [item for turn in zip_longest(*lists) for item in turn if item is not None]


def _rank_one_search(query: str, hits: Sequence[Hit]) -> list[Passage]:
    found = [(rank, part) for rank, hit in enumerate(hits) for part in split_into_passages(hit)]
    scores = relevance(query, [f"{part.title} {part.text}" for _, part in found])
    # The source knows which page is good; only the words tell which part of the page is.
    weighed = [score / (1 + rank / 4) for score, (rank, _) in zip(scores, found, strict=True)]
    ranked = [found[at][1] for at in sorted(range(len(found)), key=lambda at: -weighed[at])]
    relevant = (part.source_id for score, (_, part) in zip(scores, found, strict=True) if score)
    return _taking_turns(ranked, set(list(dict.fromkeys(relevant))[:_PAGES_OWED_A_PLACE]))


def _taking_turns(ranked: Sequence[Passage], owed: set[str]) -> list[Passage]:
    """Before a page gets another place, one of the `owed` pages gets its first.

    Otherwise a long page that repeats the query's words hides every page that disagrees with it.
    """
    best: dict[str, int] = {}
    for at, passage in enumerate(ranked):
        best.setdefault(passage.source_id, at)
    waiting = [at for page, at in best.items() if page in owed]
    order = []
    for at, passage in enumerate(ranked):
        waiting = [one for one in waiting if one > at]
        if waiting and best[passage.source_id] < at:
            order.append(waiting.pop(0))
        order.append(at)
    return [ranked[at] for at in dict.fromkeys(order)]


def _fit(items: Sequence[T], text_of: Callable[[T], str], tokens: int) -> list[T]:
    kept = []
    for item in items:
        if tokens <= _TOKENS_PER_ITEM:
            break
        size = estimate_tokens(text_of(item)) + _TOKENS_PER_ITEM
        if size <= tokens:
            kept.append(item)
            tokens -= size
    return kept
