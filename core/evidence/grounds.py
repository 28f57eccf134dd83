"""The text that a claim's figures may come from."""

from collections.abc import Sequence

from core.evidence.cell_owners import figures_of_header
from core.evidence.results import givens, stated_results
from core.evidence.tables import header_of, with_scaled_rows
from core.records.evidence import Computation, Evidence


def shown_text(claim: str, evidence: Sequence[Evidence]) -> str:
    """The quotes as they read, their titles, and what the claim may use of a table's header."""
    quotes = (with_scaled_rows(item).quote for item in evidence)
    headers = (figures_of_header(claim, header_of(item)) for item in evidence)
    return "\n\n".join([*quotes, *(item.title for item in evidence), *headers])


def surroundings(evidence: Sequence[Evidence]) -> str:
    """What may say what the quotes are on: a title, and a passage less a table's other rows."""
    parts = []
    for item in evidence:
        header = header_of(item)
        parts += [item.title, header, item.quote if header else item.passage]
    return "\n\n".join(dict.fromkeys(parts))


def worked_out_text(
    claim: str, computations: Sequence[Computation], quotes: str, question: str
) -> str:
    """The results, and what they were worked out for."""
    return f"{stated_results(computations)}\n\n{givens(claim, computations, quotes, question)}"
