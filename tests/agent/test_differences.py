"""A difference that the writer worked out itself stands only if code gets the same."""

import pytest

from tests.agent.test_natural_prose import ONE_ROUND, citing, read_everything
from tests.scripted import draft_of, plan_of

PAGES = {
    "Orla": "The Orla costs €8,600. It works down to -25 °C. Servicing is €90 a year.",
    "Tarn": "The Tarn costs €7,900. It works down to -15 °C. Servicing is €10 a month.",
    "Brisk": "The Brisk costs €11,400.",
}
PRICES = ("8,600", "7,900")


@pytest.fixture
def written(research):
    def run(text, *cited, kind="inference", check=None, **options):
        def write(call):
            say = citing(call)
            return draft_of(say("The Orla costs €8,600.", "8,600"), say(text, *cited, kind=kind))

        return research(
            "Does the Orla, the Tarn or the Brisk suit my €9,000 budget?",
            pages=PAGES,
            plan=plan_of("What do the Orla, the Tarn and the Brisk cost?"),
            read=read_everything,
            write=write,
            check=check,
            options={**ONE_ROUND, **options},
        )

    return run


@pytest.mark.parametrize("kind", ["inference", "fact", "computed"])
def test_a_right_difference_is_kept_with_its_working(written, kind):
    trial = written("The Tarn is €700 cheaper than the Orla.", *PRICES, kind=kind)

    [worked] = trial["computations"]
    assert (worked["expression"], worked["result"]) == ("8600 - 7900", "700")
    assert worked["label"] == "The difference between €8,600 (Orla) and €7,900 (Tarn)"
    assert trial["claims"][1]["computation_ids"] == [worked["id"]]
    assert "8600 - 7900 = 700" in trial.prompts("check")[0]
    assert trial["budget_used"]["computation_calls"] == 1


@pytest.mark.parametrize(
    ("text", "cited", "expression"),
    [
        ("The Brisk costs €2,800 more than the Orla.", ["11,400", "8,600"], "11400 - 8600"),
        ("The Tarn saves you €700 compared with the Orla.", PRICES, "8600 - 7900"),
        ("You would save €700 by choosing the Tarn over the Orla.", PRICES, "8600 - 7900"),
        ("The Orla goes 10 °C lower than the Tarn.", ["-25", "-15"], "(-15) - (-25)"),
        (
            "At €7,900, the Tarn is €700 less than the €8,600 Orla.",
            [*PRICES, "11,400"],
            "8600 - 7900",
        ),
    ],
)
def test_other_differences(written, text, cited, expression):
    trial = written(text, *cited)

    assert [one["expression"] for one in trial["computations"]] == [expression]
    assert text in trial["answer"]


@pytest.mark.parametrize(
    ("text", "cited", "options"),
    [
        ("The Tarn is €600 cheaper than the Orla.", PRICES, {}),
        ("The Orla saves you €700 compared with the Tarn.", PRICES, {}),
        ("You would save €700 by choosing the Orla over the Tarn.", PRICES, {}),
        ("The Tarn saves you €700 a year over the Orla.", PRICES, {}),
        ("The Tarn costs €700 over the Orla.", PRICES, {}),
        ("The Tarn costs €700 to install.", PRICES, {}),
        ("The Tarn is €700 a year cheaper than the Orla.", PRICES, {}),
        ("The Tarn is €700 cheaper than the Brisk.", [*PRICES, "11,400"], {}),
        ("The Tarn is €700 cheaper than the Brisk.", PRICES, {}),
        ("The Orla is €700 cheaper than the Tarn.", PRICES, {}),
        ("The Tarn is €700 more expensive than the Orla.", PRICES, {}),
        ("The Tarn is €700 cheaper than the Orla and 700 kg lighter.", PRICES, {}),
        ("The Orla costs €9,000, which is €1,100 more than the Tarn.", ["7,900"], {}),
        ("The Tarn's servicing is €80 less than the Orla's.", ["€90 a", "€10 a"], {}),
        ("The Tarn is €700 cheaper than the Orla.", PRICES, {"computation": False}),
        ("The Tarn is €700 cheaper than the Orla.", PRICES, {"max_computations": 0}),
    ],
)
def test_any_other_is_removed(written, text, cited, options):
    trial = written(text, *cited, **options)

    assert [one["text"] for one in trial["removed_claims"]] == [text]
    assert trial["computations"] == []


REFUSAL = {"verdicts": [{"claim": 1, "supported": False, "reason": "No."}]}


def test_a_working_goes_with_its_sentence(written):
    trial = written("The Tarn is €700 cheaper than the Orla.", *PRICES, check=REFUSAL)

    assert [one["computation_ids"] for one in trial["removed_claims"]] == [[]]
    assert trial["computations"] == []


def test_it_comes_back_at_no_cost_when_a_second_try_keeps_the_sentence(written):
    text = "The Tarn is €700 cheaper than the Orla."
    trial = written(text, *PRICES, check=[REFUSAL, None], max_plan_revisions=1)

    assert (trial["answer_round"], len(trial["computations"])) == (2, 1)
    assert trial["budget_used"]["computation_calls"] == 1
