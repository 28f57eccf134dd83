"""In "29 orders were over $250", no row need hold the 250: code picked the rows by it."""

import re
from collections.abc import Sequence

from core.evidence.figures import find_figures, without_figures
from core.evidence.names import MONTHS
from core.evidence.results import without_results
from core.evidence.row_limits import PERIOD
from core.records.evidence import Computation

_BOUND = re.compile(r" [<>]=? -?(\d[\d,.-]*)")


def without_limits(claim: str, computations: Sequence[Computation], question: str) -> str:
    """Only beside a result, and only the asker's own, or a limit could carry in any figure."""
    selections = (text for one in computations for text in one.selections)
    bounds = {bound for text in selections for bound in _BOUND.findall(text)}
    if not bounds or without_results(claim, computations) == claim:
        return claim
    asked = {figure.value for figure in find_figures(question)}
    used = set()
    for bound in sorted(bounds, key=len, reverse=True):
        if "-" in bound and PERIOD.fullmatch(bound):
            month = MONTHS[int(bound[5:7]) - 1]
            if bound not in question and month not in question.lower():
                continue
            claim = re.sub(rf"\b(?:{bound}(?![-\d])|{month.title()}\b)", " ", claim)
        used |= {figure.value for figure in find_figures(bound.replace("-", " and "))}
    return without_figures(claim, (one for one in find_figures(claim) if one.value in used & asked))
