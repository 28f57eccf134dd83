"""Did re-planning help? One figure for each question, one test over them, one sentence.

A single test, chosen before looking at who won, is what keeps false alarms at 5%. The quality
score has no part in it: the best-scored draft is kept, so that score can only favour re-planning.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from core.evaluation import intervals
from core.evaluation.intervals import Estimate
from core.evaluation.scores import Scores
from core.records.base import Record
from core.runs.wording import count

Conclusion = Literal["helped", "did_not_help", "too_few"]
Decider = Literal["expected_answer", "failure", "votes", "coverage", "identical"]

# "It did not help" needs a gain this large to be ruled out.
GAIN_WORTH_HAVING = 0.10
# Coverage also breaks ties between drafts, so it can hardly fall, and merely rising proves nothing.
SMALLEST_COVERAGE_GAIN = 0.05
# Between two answers that are equally right, a preference counts for less than being right.
TIE_BREAK_WEIGHT = 0.25
# With fewer judged questions than this, and others unjudged, coverage says more.
ENOUGH_JUDGED = 10

_TOO_FEW = "There are too few questions to tell whether second tries help"


@dataclass(frozen=True)
class Pair:
    """One repeat of one question, without (`a`) and with (`b`) re-planning."""

    a: Scores
    b: Scores
    identical: bool = False
    votes: Sequence[int] = ()
    """1 for `b`, -1 for `a`, 0 for a tie."""


class Judgement(Record):
    result: Literal["win", "tie", "loss"]
    """For re-planning."""
    decided_by: Decider
    gain: float
    """From -1 to 1."""


class ExperimentVerdict(Record):
    conclusion: Conclusion
    sentence: str
    rests_on: Literal["answers_and_votes", "coverage"]
    wins: int
    ties: int
    losses: int
    gain: Estimate | None = None
    p_value: float | None = None

    @property
    def counts(self) -> str:
        return f"For second tries, wins: {self.wins}; ties: {self.ties}; losses: {self.losses}."


def judge(repeats: Sequence[Pair]) -> Judgement:
    """By the best evidence that the question has: an expected answer, votes, then coverage."""
    votes = [fmean(pair.votes) for pair in repeats if pair.votes]
    identical = sum(pair.identical and not pair.votes for pair in repeats)
    preference = sum(votes) / (len(votes) + identical) if votes else 0.0
    rescued = fmean(pair.a.failed - pair.b.failed for pair in repeats)

    decided_by: Decider
    if repeats[0].a.correct is not None:
        gain = fmean(bool(pair.b.correct) - bool(pair.a.correct) for pair in repeats)
        decided_by = "expected_answer"
        if not gain and preference:
            gain, decided_by = TIE_BREAK_WEIGHT * preference, "votes"
    elif rescued:
        gain, decided_by = rescued, "failure"
    elif votes:
        gain, decided_by = preference, "votes"
    elif identical == len(repeats):
        gain, decided_by = 0.0, "identical"
    else:
        gain, decided_by = _coverage_gain(repeats), "coverage"
    gain = round(gain, 6)
    result: Literal["win", "tie", "loss"] = "win" if gain > 0 else "loss" if gain < 0 else "tie"
    return Judgement(result=result, decided_by=decided_by, gain=gain)


def reach_verdict(questions: Sequence[Sequence[Pair]]) -> ExperimentVerdict:
    """Takes each question's repeats."""
    judgements = [judge(repeats) for repeats in questions]
    deciders = Counter(judgement.decided_by for judgement in judgements)
    unjudged = deciders["coverage"]
    by_coverage = unjudged and len(judgements) - unjudged - deciders["identical"] < ENOUGH_JUDGED
    gain = p_value = None
    conclusion: Conclusion
    if not questions:
        conclusion, sentence = "too_few", f"{_TOO_FEW}: none has ended."
    elif by_coverage:
        gain = intervals.gain([_coverage_gain(repeats) for repeats in questions])
        conclusion, sentence = _by_coverage(gain)
    else:
        gains = [judgement.gain for judgement in judgements if judgement.decided_by != "coverage"]
        gain, p_value = intervals.gain(gains), intervals.chance_of(gains)
        conclusion, sentence = _by_answers_and_votes(gains, gain, p_value, unjudged)
    results = Counter(judgement.result for judgement in judgements)
    return ExperimentVerdict(
        conclusion=conclusion,
        sentence=sentence,
        rests_on="coverage" if by_coverage else "answers_and_votes",
        wins=results["win"],
        ties=results["tie"],
        losses=results["loss"],
        gain=gain,
        p_value=p_value,
    )


def _coverage_gain(repeats: Sequence[Pair]) -> float:
    return fmean(pair.b.coverage - pair.a.coverage for pair in repeats)


def _by_answers_and_votes(
    gains: Sequence[float], estimate: Estimate, p_value: float, unjudged: int
) -> tuple[Conclusion, str]:
    better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
    tally = f"they did better on {better} and worse on {worse} of {count(len(gains), 'question')}"
    if unjudged:
        tally += f" ({unjudged} more had no expected answer and no vote)"
    if p_value < 1 - intervals.CONFIDENCE:
        if estimate.value > 0:
            return "helped", f"Second tries helped: {tally}, more than chance would explain."
        return "did_not_help", f"Second tries did not help, and made answers worse: {tally}."
    # Ties are known at once while differences wait for a vote, so a partial count looks too level.
    if estimate.high is not None and estimate.high < GAIN_WORTH_HAVING and not unjudged:
        points = count(max(1, math.ceil(estimate.high * 100)), "point")
        sentence = f"Second tries did not help: {tally}, so any gain is at most {points} in 100."
        return "did_not_help", sentence
    return "too_few", f"{_TOO_FEW}: {tally}."


def _by_coverage(estimate: Estimate) -> tuple[Conclusion, str]:
    tally = (
        f"coverage of the plan changed by {estimate.value * 100:+.0f} points "
        f"over {count(estimate.n, 'question')}"
    )
    advice = "expected answers or blind votes would show whether the answers are better"
    if estimate.low is not None and estimate.low > SMALLEST_COVERAGE_GAIN:
        return "helped", f"Second tries helped, judging by coverage alone: {tally}; {advice}."
    if estimate.high is not None and estimate.high < GAIN_WORTH_HAVING:
        return "did_not_help", f"Second tries did not help, judging by coverage alone: {tally}."
    return "too_few", f"{_TOO_FEW}: {tally}; {advice}."
