"""A comparison, as a real model of middling size plans it and writes it up."""

import pytest

from core.models.plan_slips import side_by_side
from core.records.roles import ProposedStep
from tests.agent.test_natural_prose import ONE_ROUND, citing, read_everything
from tests.scripted import draft_of, plan_of

QUESTION = "Compare Hartwell and BoxBarn on deposit and notice."
PAGES = {
    "Hartwell": "Hartwell takes a deposit of £50. Hartwell needs notice of 14 days.",
    "BoxBarn": "BoxBarn takes a deposit of £20. BoxBarn needs notice of 7 days.",
}
DEPOSITS = ["What deposit does Hartwell take?", "What deposit does BoxBarn take?"]
NOTICES = ["What notice does Hartwell need?", "What notice does BoxBarn need?"]
HARTWELL = "Hartwell takes a deposit of £50 and needs notice of 14 days.", "£50", "14 days"
BOXBARN = "BoxBarn takes a deposit of £20 and needs notice of 7 days.", "£20", "7 days"


def after(needs, questions):
    return [{"question": one, "depends_on": needs} for one in questions]


@pytest.fixture
def compare(research):
    def run(*summary, question=QUESTION, steps=(*DEPOSITS, *NOTICES), answers="none", pages=PAGES):
        def write(call):
            return draft_of(*(citing(call)(*one) for one in summary)) | {
                "evidence_answers": answers
            }

        return research(
            question,
            pages=pages,
            plan=plan_of(*steps),
            read=lambda call: read_everything(call) | {"answer": "14 days"},
            write=write,
            options=ONE_ROUND,
        )

    return run


def test_one_things_step_does_not_wait_for_the_others(compare):
    trial = compare(HARTWELL, BOXBARN, steps=[*DEPOSITS, *after([1, 2], NOTICES)], answers="part")

    assert trial["plan"]["sub_questions"] == [*DEPOSITS, *NOTICES]
    assert not any("(" in one.rpartition("to answer:")[2] for one in trial.prompts("read"))


@pytest.mark.parametrize(
    ("first", "then", "needs"),
    [
        ("Who directed {}?", "When was the director of {} born?", [1, 2]),
        ("Who directed {}?", "What did #1 and #2 earn from {}?", [1, 2]),
        ("What is the latest sequel to {}?", "How long is the latest sequel to {}?", [1, 2]),
        ("Who directed {}?", "What did he make after {}?", [1, 2]),
        ("Where was {} filmed?", "Which other films were made there before {}?", None),
    ],
)
def test_a_real_link_is_kept(first, then, needs):
    films = ["Jaws", "Alien"]
    steps = [ProposedStep(question=first.format(one)) for one in films] + [
        ProposedStep(question=then.format(one), depends_on=needs or [at])
        for at, one in enumerate(films, 1)
    ]

    assert side_by_side(steps, "How do the makers of Jaws and Alien differ?") == steps


def test_a_link_that_all_of_them_share_is_kept():
    steps = [
        ProposedStep(question="Which size holds a flat's contents?"),
        *(ProposedStep(**one) for one in [*after([1], DEPOSITS), *after([1, 2, 3], NOTICES)]),
    ]

    assert [one.depends_on for one in side_by_side(steps, QUESTION)] == [[], *[[1]] * 4]


def test_a_summary_that_states_every_part_is_an_answer_whatever_its_writer_calls_it(compare):
    assert compare(HARTWELL, BOXBARN)["status"] == "ok"


def test_not_if_it_leaves_out_what_was_asked(compare):
    trial = compare(
        HARTWELL,
        BOXBARN,
        question="Which store lends a van, Hartwell or BoxBarn?",
        steps=["Does Hartwell lend a van?", "Does BoxBarn lend a van?"],
    )

    assert trial["status"] == "insufficient_evidence"


def test_nor_if_the_parts_are_not_the_askers(compare):
    trial = compare(HARTWELL, BOXBARN, question="Is Hartwell or BoxBarn heated?")

    assert trial["status"] == "insufficient_evidence"


@pytest.mark.parametrize(
    ("question", "step"),
    [
        ("Why do Hartwell and BoxBarn take a deposit?", "Why does {} take a deposit?"),
        ("Compare when Hartwell and BoxBarn take the deposit.", "When does {} take the deposit?"),
        (
            "Compare the key deposit that Hartwell and BoxBarn take.",
            "What key deposit does {} take?",
        ),
        (
            "Compare Hartwell and BoxBarn on deposit in Leeds.",
            "What is the deposit at {} in Leeds?",
        ),
        ("Compare Hartwell and BoxBarn on deposit refunds.", "What deposit does {} take?"),
    ],
)
def test_nor_if_it_answers_a_question_that_is_only_like_it(compare, question, step):
    trial = compare(HARTWELL, BOXBARN, question=question, steps=map(step.format, PAGES))

    assert trial["status"] == "insufficient_evidence"


def test_a_price_is_stated_by_its_amount_and_a_purpose_need_not_be_repeated(compare):
    pages = {
        "Hartwell": "Hartwell charges £23 per week for a one-bedroom flat.",
        "BoxBarn": "BoxBarn charges £27 per week for a one-bedroom flat.",
    }
    trial = compare(
        *((one, one) for one in pages.values()),
        question="Compare Hartwell and BoxBarn for storing a one-bedroom flat: weekly price.",
        steps=[f"What is the weekly price for storing a one-bedroom flat at {x}?" for x in pages],
        pages=pages,
    )

    assert trial["status"] == "ok"


UNTIDY = {
    "Hartwell access": "Give us 14 days' notice when you want to leave.",
    "email-from-boxbarn": "Thanks for getting in touch with BoxBarn.\n\n"
    "Our 50 sq ft room is £27 a week.\n\nYou can come in at any hour.",
}


@pytest.mark.parametrize(
    ("both", "shared"),
    [
        ("Hartwell and BoxBarn", ""),
        ("Hartwell Storage and BoxBarn Storage", " Storage"),
        ("Hartwell and BoxBarn in Leeds", " in Leeds"),
    ],
)
def test_code_does_not_cite_one_things_page_for_the_others_figure(compare, both, shared):
    text = (
        f"BoxBarn{shared} charges £27 a week for a 50 sq ft room, with access at any hour, "
        "and requires 14 days' notice to leave."
    )
    pages = {
        title.replace("Hartwell", f"Hartwell{shared}"): page.replace("BoxBarn", f"BoxBarn{shared}")
        for title, page in UNTIDY.items()
    }
    question = f"Compare {both} on deposit and notice."
    trial = compare((text, "£27", "any hour"), question=question, answers="part", pages=pages)

    [removed] = trial["removed_claims"]
    assert removed["reason"] == "The figure 14 days is not in the quoted text."


def test_a_quote_that_names_nobody_says_whose_it_is_beside_anothers(compare):
    quotes = ["You can come in at any hour.", "Give us 14 days' notice when you want to leave."]
    trial = compare(*((one, one) for one in quotes), answers="part", pages=UNTIDY)

    assert (
        f"*email-from-boxbarn:* {quotes[0]} [1] *Hartwell access:* {quotes[1]}" in trial["answer"]
    )


def test_a_quote_that_opens_with_a_name_needs_no_title(compare):
    quotes = ["Hartwell takes a deposit of £50.", "BoxBarn takes a deposit of £20."]
    pages = {"notes": f"I rang Hartwell today. {quotes[0]}", "email": quotes[1]}
    trial = compare(*((one, one) for one in quotes), answers="part", pages=pages)

    assert f"{quotes[0]} [1] {quotes[1]} [2]" in trial["answer"]
    assert "*notes:*" not in trial["answer"]
