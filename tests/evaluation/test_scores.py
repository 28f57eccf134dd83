import pytest

from core.evaluation.matching import f1, is_exact, is_right
from core.evaluation.measures import measure, measure_gains
from core.evaluation.scores import Scores, score_run
from core.records.evidence import Contradiction, PassageRead
from core.records.experiment import Question
from tests.sample_runs import evidence, finished_run


def question(**fields):
    return Question(id="1", question="Where is the bridge?", **fields)


def read(*source_ids):
    return [PassageRead(id=name, source_id=name, title="") for name in source_ids]


@pytest.mark.parametrize(
    ("given", "accepted", "right"),
    [
        ("the BLACK Isle.", "Black Isle", True),
        ("one two three four five six Oslo", "Oslo", True),
        ("one two three four five six seven Oslo", "Oslo", False),
        ("Isle Black", "Black Isle", False),
        ("Oslofjord", "Oslo", False),
        ("in the US", "U.S.", True),
        ("Stoke on Trent", "Stoke-on-Trent", True),
        ("the harbour’s gate", "Harbour's Gate", True),
        ("1066 people", "1,066", True),
        ("1,066", "1", False),
        ("3.5 m", "35", False),
        ("3.5 m", "5", False),
        ("位于北京市", "北京", True),
        ("grade A", "A", True),
        ("", "A", False),
        ("anything", "?", False),
    ],
)
def test_a_right_answer_holds_an_accepted_one_and_little_else(given, accepted, right):
    assert is_right(given, [accepted]) is right


def test_exact_match_and_f1_take_the_closest_accepted_answer():
    assert is_exact("The Black Isle", ["Inverness", "black isle"])
    assert not is_exact("Black Isle coast", ["Black Isle"])
    assert f1("Black Isle coast", ["Inverness", "Black Isle"]) == pytest.approx(0.8)


def test_evidence_is_found_only_when_every_needed_passage_was_read():
    asked = question(answers=["Oslo"], supporting=["map", "guide"])
    late = read("map", *map(str, range(14)), "guide")

    some = score_run(asked, finished_run(passages_read=read("map")))
    every = score_run(asked, finished_run(evidence("In Oslo.", "map"), passages_read=late))

    assert (some.evidence_found, some.cites_needed_passage) == (False, False)
    assert (every.evidence_found, every.cites_needed_passage) == (True, True)
    assert every.evidence_in_first_15 is False


def test_a_failed_run_earns_nothing_whatever_it_had():
    run = finished_run(short_answer="Oslo", state="failed", status="partial")
    silent = finished_run(state="failed", status="insufficient_evidence")

    scores = score_run(question(answers=["Oslo"]), run)

    assert (scores.failed, scores.right, scores.f1, scores.coverage) == (True, False, 0, 0)
    assert score_run(question(answerable=False), silent).right_refusals is False


def test_declining_is_right_only_where_there_is_no_answer():
    declined = finished_run(status="insufficient_evidence")

    assert score_run(question(answerable=False), declined).correct is True
    assert score_run(question(answerable=False), finished_run("A guess.")).correct is False
    assert score_run(question(answers=["Oslo"]), declined).wrong_refusals is True
    assert score_run(question(), declined).correct is None


def test_a_conflict_shown_is_a_catch_or_a_false_alarm():
    run = finished_run(contradictions=[Contradiction(description="Two dates", evidence_ids=[])])

    assert score_run(question(has_conflict=True), run).conflicts_shown is True
    assert score_run(question(has_conflict=False), run).false_conflicts is True
    assert score_run(question(), run).false_conflicts is None


def test_repeats_do_not_narrow_an_interval():
    once = [[Scores(right=number < 19)] for number in range(30)]

    right = measure(once)["right"]

    assert (right.value, right.low, right.high) == pytest.approx((0.633, 0.455, 0.781), abs=1e-3)
    assert measure([runs * 5 for runs in once])["right"] == right


def test_an_unknown_price_gives_no_cost_and_the_median_ignores_one_slow_run():
    questions = [[Scores(seconds=s, cost_usd=c)] for s, c in ((1, 0.0), (2, None), (90, None))]

    measures = measure(questions)

    assert "cost_usd" not in measures and "cost_usd" not in measure_gains(questions, questions)
    assert (measures["median_seconds"].value, measures["seconds"].value) == (2, 31)


def test_the_auc_says_whether_the_score_tells_right_from_wrong():
    def auc(right_score, wrong_score):
        right = [[Scores(right=True, quality_score=right_score)]] * 6
        wrong = [[Scores(right=False, quality_score=wrong_score)]] * 6
        return measure(right + wrong)["score_auc"].value

    assert (auc(0.9, 0.3), auc(0.5, 0.5), auc(0.3, 0.9)) == (1, 0.5, 0)
    declined = Scores(right=False, wrong_refusals=True, quality_score=0)
    assert "score_auc" not in measure([[Scores(right=True, quality_score=0.9)], [declined]])
