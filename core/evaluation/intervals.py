"""95% intervals, and the paired test. SciPy is slow to load, so each function imports it."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median, stdev
from typing import Any

from core.records.base import Record

CONFIDENCE = 0.95

# From this many differing questions on, the normal approximation holds its error rate.
_FEWEST_FOR_APPROXIMATION = 25
_STEPS_PER_UNIT = 240


class Estimate(Record):
    value: float
    low: float | None = None
    high: float | None = None
    """The 95% interval. None when there are too few questions for one."""
    n: int
    """Questions, however often each was repeated."""


def share(values: Sequence[float]) -> Estimate:
    """The mean of values from 0 to 1, with Wilson's interval."""
    from scipy import stats

    # Between whole counts, each end is rounded outwards.
    total = round(sum(values), 9)
    (low, _), (_, high) = (
        stats.binomtest(count, len(values)).proportion_ci(CONFIDENCE, method="wilson")
        for count in (math.floor(total), math.ceil(total))
    )
    return _estimate(fmean(values), low, high, len(values))


def mean(values: Sequence[float], lowest: float = -math.inf) -> Estimate:
    """With Student's t interval."""
    from scipy import stats

    centre, n = fmean(values), len(values)
    if n < 2:
        return _estimate(centre, math.nan, math.nan, n)
    reach = float(stats.t.ppf((1 + CONFIDENCE) / 2, n - 1)) * stdev(values) / math.sqrt(n)
    return _estimate(centre, max(centre - reach, lowest), centre + reach, n)


def middle(values: Sequence[float]) -> Estimate:
    """The median, with an interval from the order of the values."""
    from scipy import stats

    # SciPy's type stubs say that this is one number.
    interval: Any = stats.quantile_test(list(values)).confidence_interval(CONFIDENCE)
    return _estimate(median(values), interval.low, interval.high, len(values))


def gain(differences: Sequence[float]) -> Estimate:
    """The mean of paired differences from -1 to 1.

    One made-up win and one loss (Bonett and Price) keep a few ties from looking like certainty.
    """
    padded, centre = mean([*differences, 1, -1]), fmean(differences)
    assert padded.low is not None and padded.high is not None
    low, high = max(min(padded.low, centre), -1), min(max(padded.high, centre), 1)
    return _estimate(centre, low, high, len(differences))


def chance_of(differences: Sequence[float]) -> float:
    """Two-sided p-value: how often a total this lopsided arises if each sign is a coin toss.

    With one run a question this is McNemar's test: exact for few differences, else asymptotic,
    because the exact form then gives up power that it does not need to.
    """
    from scipy import stats

    steps = [step for d in differences if (step := round(d * _STEPS_PER_UNIT))]
    observed = abs(sum(steps))
    if len(steps) >= _FEWEST_FOR_APPROXIMATION:
        return float(2 * stats.norm.sf(observed / math.hypot(*steps)))
    ways = Counter({0: 1})
    for step in steps:
        up, down = (Counter({t + move: n for t, n in ways.items()}) for move in (step, -step))
        ways = up + down
    return sum(n for total, n in ways.items() if abs(total) >= observed) / ways.total()


def separation(questions: Sequence[Sequence[tuple[float, bool]]]) -> Estimate | None:
    """AUC: the chance that a right answer has a higher score than a wrong one.

    Takes each question's (score, right) pairs. None unless there are right and wrong answers.
    """
    import numpy as np
    from scipy import stats

    def auc(chosen: Sequence[int]) -> float:
        scores, right = np.array([pair for at in chosen for pair in questions[at]], dtype=float).T
        rights, wrongs = right.sum(), len(right) - right.sum()
        if not rights or not wrongs:
            return 0.5
        rank_sum = stats.rankdata(scores) @ right
        return float((rank_sum - rights * (rights + 1) / 2) / (rights * wrongs))

    with_right, with_wrong = (
        sum(any(right == kind for _, right in pairs) for pairs in questions)
        for kind in (True, False)
    )
    if not with_right or not with_wrong:
        return None
    everyone = list(range(len(questions)))
    if min(with_right, with_wrong) < 5:
        return _estimate(auc(everyone), math.nan, math.nan, len(questions))
    low, high = stats.bootstrap(
        (np.array(everyone),),
        auc,
        n_resamples=999,
        vectorized=False,
        confidence_level=CONFIDENCE,
        method="percentile",
        rng=0,
    ).confidence_interval
    return _estimate(auc(everyone), float(low), float(high), len(questions))


def _estimate(value: float, low: float, high: float, n: int) -> Estimate:
    if math.isnan(low) or math.isnan(high):
        return Estimate(value=round(value, 8), n=n)
    return Estimate(value=round(value, 8), low=round(low, 8), high=round(high, 8), n=n)
