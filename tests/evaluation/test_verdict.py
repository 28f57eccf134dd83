import random

import pytest
from scipy import stats

from core.evaluation.intervals import chance_of
from core.evaluation.scores import Scores
from core.evaluation.verdict import Pair, judge, reach_verdict

RIGHT, WRONG, UNKNOWN = Scores(right=True), Scores(right=False), Scores()
TRIALS = 1000


def questions(wins=0, ties=0, losses=0):
    return (
        [[Pair(WRONG, RIGHT)]] * wins
        + [[Pair(RIGHT, RIGHT)]] * ties
        + [[Pair(RIGHT, WRONG)]] * losses
    )


def share_claimed(make_question, count):
    """In how many seeded trials the verdict says that the arms differ."""
    chance = random.Random(7)
    verdicts = (reach_verdict([make_question(chance) for _ in range(count)]) for _ in range(TRIALS))
    return (
        sum(v.conclusion == "helped" or "made answers worse" in v.sentence for v in verdicts)
        / TRIALS
    )


def draw(chance, share_right):
    return RIGHT if chance.random() < share_right else WRONG


def independent(a, b):
    return lambda chance: [Pair(draw(chance, a), draw(chance, b))]


def equal_with_votes_and_rising_coverage(chance):
    a = Scores(right=chance.random() < 0.5, coverage=0.5)
    b = Scores(right=chance.random() < 0.5, coverage=chance.choice([0.5, 1]))
    return [Pair(a, b, votes=[chance.choice([-1, 0, 1])])]


def equal_with_votes_alone(chance):
    return [Pair(UNKNOWN, UNKNOWN, votes=[chance.choice([-1, 1])] * 3)]


def equal_with_repeats_that_agree(chance):
    """Each question suits one arm by luck, and does so in every repeat."""
    suits_a, suits_b = chance.choice([0.1, 0.9]), chance.choice([0.1, 0.9])
    return [Pair(draw(chance, suits_a), draw(chance, suits_b)) for _ in range(5)]


def equal_but_for_a_rare_lucky_rise_in_coverage(chance):
    return [Pair(Scores(coverage=0.5), Scores(coverage=0.75 if chance.random() < 0.1 else 0.5))]


@pytest.mark.parametrize(
    ("make_question", "count"),
    [
        (independent(0.5, 0.5), 20),
        (independent(0.5, 0.5), 100),
        (equal_with_votes_and_rising_coverage, 50),
        (equal_with_votes_alone, 12),
        (equal_with_repeats_that_agree, 40),
        (equal_but_for_a_rare_lucky_rise_in_coverage, 100),
    ],
)
def test_equal_arms_are_seldom_called_different(make_question, count):
    # 5%, and two standard errors of a simulation of this size.
    assert share_claimed(make_question, count) <= 0.064


def shared_first_round(chance):
    return chance.choices([Pair(WRONG, RIGHT), Pair(RIGHT, WRONG), Pair(RIGHT, RIGHT)], [25, 5, 70])


@pytest.mark.parametrize("make_question", [independent(0.5, 0.7), shared_first_round])
def test_a_20_point_gain_over_100_questions_is_found(make_question):
    assert share_claimed(make_question, 100) >= 0.8


@pytest.mark.parametrize(("a", "b", "lowest", "highest"), [(0.4, 0.6, 0.8, 1), (0.5, 0.5, 0, 0.05)])
def test_the_hardest_cases_hold_when_every_outcome_is_counted(a, b, lowest, highest):
    """These are too close to their bounds for a simulation to settle."""
    outcomes = [(wins, losses, 100 - wins - losses) for wins in range(61) for losses in range(41)]
    claimed = [o for o in outcomes if chance_of([1] * o[0] + [-1] * o[1]) < 0.05]
    win, loss = b * (1 - a), a * (1 - b)

    share = stats.multinomial.pmf(claimed, 100, [win, loss, 1 - win - loss]).sum()

    assert lowest <= share <= highest


def test_with_few_differences_the_test_is_the_exact_one():
    assert chance_of([1] * 9 + [-1] * 2 + [0] * 30) == pytest.approx(stats.binomtest(9, 11).pvalue)


@pytest.mark.parametrize(
    ("results", "conclusion", "words"),
    [
        (questions(wins=12, ties=17, losses=1), "helped", "better on 12 and worse on 1 of 30"),
        (questions(wins=1, ties=17, losses=12), "did_not_help", "made answers worse"),
        (questions(wins=2, ties=196, losses=2), "did_not_help", "at most 3 points"),
        (questions(wins=5), "too_few", "too few questions to tell"),
        (questions(ties=5), "too_few", "too few questions to tell"),
        ([questions(wins=1)[0] * 50], "too_few", "of 1 question."),
        ([], "too_few", "none has ended"),
    ],
)
def test_the_conclusion_is_one_plain_sentence(results, conclusion, words):
    verdict = reach_verdict(results)

    assert verdict.conclusion == conclusion
    assert words in verdict.sentence


def test_a_higher_self_assessment_wins_nothing():
    flattered = Pair(Scores(right=False, quality_score=0.2), Scores(right=False, quality_score=1))

    assert reach_verdict([[flattered]] * 100).conclusion == "did_not_help"


def test_votes_decide_what_expected_answers_leave_open_but_never_overrule_them():
    assert reach_verdict([[Pair(UNKNOWN, UNKNOWN, votes=[1])]] * 8).conclusion == "helped"
    assert reach_verdict([[Pair(RIGHT, RIGHT, votes=[1])]] * 8).conclusion == "helped"
    assert judge([Pair(RIGHT, WRONG, votes=[1, 1, 1])]).result == "loss"


def test_a_failure_loses_even_without_an_expected_answer():
    assert judge([Pair(UNKNOWN, Scores(failed=True))]).result == "loss"


def test_with_nothing_else_coverage_decides_and_the_sentence_says_so():
    verdict = reach_verdict([[Pair(Scores(coverage=0.5), Scores(coverage=1))]] * 20)

    assert (verdict.conclusion, verdict.wins) == ("helped", 20)
    assert "by coverage alone" in verdict.sentence


def test_it_is_too_early_to_say_no_while_differences_wait_for_a_vote():
    tied = [[Pair(UNKNOWN, UNKNOWN, votes=[0])]] * 60

    assert reach_verdict(tied).conclusion == "did_not_help"
    assert reach_verdict(tied + [[Pair(UNKNOWN, UNKNOWN)]] * 40).conclusion == "too_few"
