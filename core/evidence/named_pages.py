"""Which of the cited pages a clause is about."""

from collections.abc import Callable, Sequence

from core.evidence.names import name_words
from core.evidence.text import words
from core.records.evidence import Evidence


def pages_named(
    clause: str, evidence: Sequence[Evidence], text_of: Callable[[Evidence], str]
) -> list[str]:
    """A name that all of them have counts only if the clause has no other."""
    said = set(words(clause))
    held: dict[str, set[str]] = {item.source_id: set() for item in evidence}
    for item in evidence:
        held[item.source_id] |= said & name_words(f"the {text_of(item)}")
    shared = said.intersection(*held.values())
    return [page for page in held if held[page] - shared] or [page for page in held if shared]


def quotes_by_page(clause: str, evidence: Sequence[Evidence]) -> list[str]:
    """Of the pages whose subjects the clause names, or else of all."""
    named = pages_named(clause, evidence, lambda item: item.title)
    return [
        "\n\n".join(item.quote for item in evidence if item.source_id == page)
        for page in named or {item.source_id for item in evidence}
    ]
