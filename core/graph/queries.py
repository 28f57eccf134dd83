"""Queries that every source accepts, and that are never sent twice."""

from collections.abc import Iterable

from core.evidence.text import keywords, words

# Tavily refuses queries over 400 characters.
MAX_QUERY_CHARACTERS = 300
MOST_QUERIES_PER_STEP = 3


def new_queries(
    wanted: Iterable[str], sent: Iterable[str], most: int = MOST_QUERIES_PER_STEP
) -> list[str]:
    """The wanted queries, shortened, less any that differ from a sent one only in case or signs."""
    seen = {tuple(words(query)) for query in sent}
    fresh = []
    for query in wanted:
        for part in _short_parts(" ".join(query.split())):
            if (key := tuple(words(part))) and key not in seen:
                seen.add(key)
                fresh.append(part)
    return fresh[:most]


def _short_parts(query: str) -> list[str]:
    if len(query) <= MAX_QUERY_CHARACTERS:
        return [query]
    # Split, not cut: a long question often saves what it really asks for the end.
    parts = [""]
    for word in reversed(dict.fromkeys(keywords(query))):
        if len(parts[-1]) + len(word) >= MAX_QUERY_CHARACTERS:
            parts.append("")
        parts[-1] = f"{word[:MAX_QUERY_CHARACTERS]} {parts[-1]}".strip()
    return parts
