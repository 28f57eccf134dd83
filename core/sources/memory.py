"""A source over a few texts that a caller holds in memory."""

from collections.abc import Iterable, Mapping

from core.evidence.ranking import relevance
from core.records.evidence import Hit


class MemorySearch:
    """Takes hits, or a mapping from title to text."""

    def __init__(self, texts: Mapping[str, str] | Iterable[Hit]) -> None:
        if isinstance(texts, Mapping):
            texts = [Hit(source_id=title, title=title, text=text) for title, text in texts.items()]
        self._hits = list(texts)

    def search(self, query: str, *, limit: int) -> list[Hit]:
        scores = relevance(query, [f"{hit.title}\n{hit.text}" for hit in self._hits])
        ranked = sorted(zip(scores, self._hits, strict=True), key=lambda pair: -pair[0])
        return [hit for score, hit in ranked if score > 0][:limit]
