"""Scores summed up over questions. A question's repeats are averaged first, and count once."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from core.evaluation import intervals
from core.evaluation.intervals import Estimate
from core.evaluation.scores import Scores

SHARES = {
    "right": "Right answers",
    "exact_match": "Exact match",
    "f1": "Word overlap (F1)",
    "right_refusals": "Declined when there is no answer",
    "wrong_refusals": "Declined when there is an answer",
    "evidence_found": "Read every needed passage",
    "evidence_in_first_15": "Read them all among the first 15",
    "cites_needed_passage": "Cited a needed passage",
    "conflicts_shown": "Conflicts shown",
    "false_conflicts": "Conflicts shown where there are none",
    "coverage": "Coverage of the plan",
    "failed": "Failed runs",
}
AMOUNTS = {"cost_usd": "Cost", "tokens": "Tokens", "seconds": "Time"}
LABELS = {
    **SHARES,
    **{name: f"{label} per run" for name, label in AMOUNTS.items()},
    **{f"median_{name}": f"{label} per run, median" for name, label in AMOUNTS.items()},
    "score_auc": "Quality score tells right from wrong (AUC)",
}


def measure(questions: Sequence[Sequence[Scores]]) -> dict[str, Estimate]:
    """Takes each question's repeats. A measure that no question has is left out."""
    measures = {}
    for name in SHARES:
        if values := list(_averages(questions, name).values()):
            measures[name] = intervals.share(values)
    for name in AMOUNTS:
        values = list(_averages(questions, name).values())
        # An unknown price makes the cost unknown, not the mean of the runs that called no model.
        if values and len(values) == len(questions):
            measures[name] = intervals.mean(values, lowest=0)
            measures[f"median_{name}"] = intervals.middle(values)
    scored = [_scored_answers(repeats) for repeats in questions]
    if auc := intervals.separation([pairs for pairs in scored if pairs]):
        measures["score_auc"] = auc
    return measures


def measure_gains(
    before: Sequence[Sequence[Scores]], after: Sequence[Sequence[Scores]]
) -> dict[str, Estimate]:
    """`after` minus `before`, paired by question."""
    gains = {}
    for name in (*SHARES, *AMOUNTS):
        a, b = _averages(before, name), _averages(after, name)
        differences = [b[at] - a[at] for at in a if at in b]
        if differences and name in SHARES:
            gains[name] = intervals.gain(differences)
        elif differences and len(differences) == len(before):
            gains[name] = intervals.mean(differences)
    return gains


def _averages(questions: Sequence[Sequence[Scores]], name: str) -> Mapping[int, float]:
    values = ([getattr(scores, name) for scores in repeats] for repeats in questions)
    return {at: fmean(repeats) for at, repeats in enumerate(values) if None not in repeats}


def _scored_answers(repeats: Sequence[Scores]) -> list[tuple[float, bool]]:
    """Only answers that were given. A refusal scores low anyway, and would flatter the AUC."""
    return [
        (one.quality_score, one.correct)
        for one in repeats
        if one.quality_score is not None
        and one.correct is not None
        and not (one.failed or one.right_refusals or one.wrong_refusals)
    ]
