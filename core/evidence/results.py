"""What a claim may say on the strength of its computations."""

import re
from collections.abc import Sequence
from decimal import Decimal

from core.evidence.figures import find_figures, without_figures
from core.evidence.names import find_names
from core.records.evidence import Computation


def stated_results(computations: Sequence[Computation]) -> str:
    """The results, and each plain share as a percentage too."""
    results = [one.result or "" for one in computations]
    for one in computations:
        is_share = "/" in one.expression and not re.search(r"percent|\b100\b", one.expression)
        if is_share and one.result and re.fullmatch(r"-?0\.\d+", one.result):
            results.append(f"{Decimal(one.result) * 100:f}%")
    return "\n\n".join(results)


def without_results(claim: str, computations: Sequence[Computation]) -> str:
    """What is left must come from the quotes, whatever was worked out beside it."""
    results = find_figures(stated_results(computations))
    worked_out = [one for one in find_figures(claim) if any(map(one.follows_from, results))]
    return without_figures(claim, worked_out)


def terms_of_the_question(question: str, quotes: str) -> str:
    """A result is named in them, as when three months' rows add up to "Q3 2024"."""
    unit = ["USD"] if "dollar" in question.lower() else []
    undated = not any(figure.is_year for figure in find_figures(quotes))
    years = [figure.text for figure in find_figures(question) if figure.is_year and undated]
    return "\n\n".join([*years, *find_names(question, known=()), *unit])
