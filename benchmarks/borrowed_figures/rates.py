"""How many sentences of each kind a run removes."""

from collections import defaultdict

from benchmarks.borrowed_figures.cases import situations
from benchmarks.borrowed_figures.runs import why_removed
from benchmarks.designs.tables import markdown
from core.evaluation.intervals import share


def table(part: str, checker: str | None, shows_misses: bool) -> str:
    removed: defaultdict[str, list[bool]] = defaultdict(list)
    for situation in situations(part):
        for case in situation.cases:
            reason = why_removed(situation, case, checker)
            removed[case.kind].append(reason is not None)
            if shows_misses and case.is_true == (reason is not None):
                print(f"{situation.name}: {case.text} [{reason or case.kind}]", flush=True)
    return markdown({"Sentences": kind, "Removed": _rate(one)} for kind, one in removed.items())


def _rate(removed: list[bool]) -> str:
    rate = share(removed)
    low, high = (f"{100 * (end or 0):.0f}" for end in (rate.low, rate.high))
    return f"{sum(removed)} of {len(removed)}, {rate.value:.0%} ({low}–{high})"
