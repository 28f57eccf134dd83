"""A source over a few texts that a caller holds in memory."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from core.evidence.text import terms
from core.records.evidence import Hit


class MemorySearch:
    """Takes hits, or a mapping from title to text. Rarer shared words rank a text higher."""

    def __init__(self, texts: Mapping[str, str] | Iterable[Hit]) -> None:
        if isinstance(texts, Mapping):
            texts = [Hit(source_id=title, title=title, text=text) for title, text in texts.items()]
        self._texts = [(hit, set(terms(f"{hit.title}\n{hit.text}"))) for hit in texts]
        counts = Counter(term for _, held in self._texts for term in held)
        self._rarity = {term: math.log1p(len(self._texts) / n) for term, n in counts.items()}

    def search(self, query: str, *, limit: int) -> list[Hit]:
        wanted = set(terms(query))
        scored = [
            (math.fsum(self._rarity[term] for term in wanted & held), hit)
            for hit, held in self._texts
        ]
        return [hit for score, hit in sorted(scored, key=lambda s: -s[0]) if score][:limit]
