"""A conclusion that the checker approved is put to it again with its figures hidden."""

import pytest

from tests.agent.test_natural_prose import ONE_ROUND, citing, read_everything
from tests.agent.test_small_steps import SmallOllama
from tests.scripted import Script, Text, draft_of, fact, plan_of

QUESTION = "Does the Orla or the Tarn suit my €8,000 budget?"
PAGES = {
    "Orla": "The Orla costs €8,600. It works down to -25 °C.",
    "Tarn": "The Tarn costs €7,900. It works down to -15 °C.",
}
PRICES = ("8,600", "7,900")
FALSE, TRUE = "The Orla is the cheaper one.", "The Tarn is the cheaper one."
PADDED = "The Tarn costs €7,900, which lets thrifty village schools heat draughty halls."


def letter(call, words):
    """The letter that follows these words in the call's own turn."""
    return call.messages[-1]["content"].partition(words)[2].partition("[")[2][0]


def cheaper(one, other):
    return lambda call: {"implies": [f"{letter(call, one)} < {letter(call, other)}"]}


@pytest.fixture
def concluded(research):
    def run(*conclusions, cited=PRICES, kind="inference", facts=(), options=None, **script):
        def write(call):
            say = citing(call)
            return draft_of(
                say("The Orla costs €8,600.", "8,600"),
                *(say(text, "7,900") for text in facts),
                *(say(text, *cited, kind=kind) for text in conclusions),
            )

        return research(
            QUESTION,
            pages=PAGES,
            plan=plan_of("What do the Orla and the Tarn cost?"),
            read=read_everything,
            write=write,
            options={**ONE_ROUND, **(options or {})},
            **script,
        )

    return run


def last_turns(trial):
    return [call.messages[-1]["content"] for call in trial.model.calls if call.task == "compare"]


def test_a_conclusion_against_its_figures_goes_though_the_checker_vouched(concluded, protocol):
    implied = [cheaper("Orla costs", "Tarn costs"), cheaper("Tarn costs", "Orla costs")]
    trial = concluded(FALSE, TRUE, compare=implied, server=protocol)

    [removed] = trial["removed_claims"]
    assert removed["text"] == FALSE
    assert removed["reason"] == (
        "It does not fit the figures: €8,600 (Orla) is more than €7,900 (Tarn)."
    )
    assert TRUE in trial["answer"] and FALSE not in trial["answer"]


def test_the_checker_sees_no_figure_and_no_question(concluded):
    [turn] = last_turns(concluded("At €7,900, the Tarn is the cheaper one."))

    assert not any(character.isdigit() for character in turn)
    assert "budget" not in turn


def test_a_conclusion_on_the_askers_need_is_held_to_the_questions_figure(concluded):
    claim = "The Orla is within your budget."
    trial = concluded(claim, cited=["8,600"], compare=cheaper("Orla costs", "suit my"))

    [removed] = trial["removed_claims"]
    assert removed["reason"] == "It does not fit the figures: €8,600 (Orla) is more than €8,000."


def test_no_call_is_spent_where_no_two_figures_can_be_compared(concluded):
    trial = concluded("The Orla is a dear pump for cold places.", cited=["8,600", "-25"])

    assert last_turns(trial) == []
    assert trial["removed_claims"] == []


def test_a_conclusion_may_weigh_two_things_with_no_comparing_word(concluded):
    assert len(last_turns(concluded("Choose the Orla to save money."))) == 1


def test_a_conclusion_that_cites_a_working_is_left_to_the_checker(concluded):
    trial = concluded("The Tarn is €700 cheaper than the Orla.")

    assert len(trial["computations"]) == 1
    assert last_turns(trial) == []


@pytest.mark.parametrize("reply", [Text("Hard to say."), {"implies": ["the Tarn wins"]}])
def test_a_reply_that_code_cannot_use_leaves_the_first_verdict(concluded, reply):
    trial = concluded(TRUE, compare=reply)

    assert last_turns(trial)
    assert TRUE in trial["answer"]
    assert trial["errors"] == []


def test_with_few_calls_conclusions_and_facts_take_turns_and_the_critic_keeps_its_own(concluded):
    others = ["The Orla is the dearer one.", "The Tarn is the better buy."]
    trial = concluded(TRUE, *others, facts=[PADDED], options={"max_model_calls": 10})

    assert trial.model.tasks()[3:] == ["check", "compare", "recheck", "fill", "critique"]
    assert trial["status"] != "budget_exhausted"


def test_with_few_calls_a_plain_comparison_is_looked_into_first(concluded):
    vague = ["The Tarn is a sound buy.", "The Orla is a fine pump."]
    [turn] = last_turns(concluded(*vague, FALSE, options={"max_model_calls": 8}))

    assert FALSE in turn


def test_a_small_checker_is_not_asked_for_algebra(concluded, monkeypatch):
    claim = "At €7,900, the Tarn costs less than the Orla, which costs €8,600."
    with SmallOllama(Script()) as checker:
        monkeypatch.setenv("OLLAMA_HOST", checker.url)
        trial = concluded(claim, options={"checker": checker.model})

    assert checker.tasks() == []
    assert claim in trial["answer"]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("The Orla costs €8,600, while the Tarn costs €7,900.", ["fact", "fact"]),
        ("The Orla costs €8,600, while the Tarn costs less.", ["fact", "inference"]),
        ("The Orla costs €7,900, while the Tarn costs €8,600.", ["fact"]),
    ],
)
def test_two_facts_side_by_side_are_not_taken_for_a_conclusion(concluded, text, kinds):
    assert [one["kind"] for one in concluded(text)["claims"]] == kinds


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ("The Orla suits your budget.", "partial"),
        ("The Orla suits your budget [E1].", "partial"),
        (FALSE, "ok"),
    ],
)
def test_losing_a_conclusion_that_was_asked_for_turns_the_draft_down(concluded, claim, status):
    facts = ["The Tarn costs €7,900.", "The price of the Tarn is €7,900."]
    trial = concluded(claim, facts=facts, compare=cheaper("Orla costs", "Tarn costs"))

    assert len(trial["removed_claims"]) == 1
    assert trial["status"] == status


def test_so_does_losing_one_that_its_writer_called_a_fact(concluded):
    facts = ["The Tarn costs €7,900.", "The price of the Tarn is €7,900."]
    trial = concluded("Both suit a €7,000 budget.", kind="fact", facts=facts)

    assert (len(trial["removed_claims"]), trial["status"]) == (1, "partial")


def test_two_comparisons_side_by_side_stay_a_conclusion_though_the_pages_have_their_words(research):
    pages = {
        "Orla": "The Orla costs €8,600. It is cheaper to run than a boiler.",
        "Tarn": "The Tarn costs €7,900. It is quieter at night.",
    }
    claim = "The Orla is cheaper, while the Tarn is quieter."
    trial = research(
        "Compare the Orla and the Tarn",
        pages=pages,
        read=read_everything,
        write=lambda call: draft_of(fact(claim, *call.quoted, kind="inference")),
        compare=cheaper("Orla costs", "Tarn costs"),
        options=ONE_ROUND,
    )

    assert [one["text"] for one in trial["removed_claims"]] == [claim]
