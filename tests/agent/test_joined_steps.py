"""Several points of several things are more searches than a plan holds, so some are joined."""

import pytest

from core.evidence.text import sentences, terms
from core.graph.long_plans import shortened
from core.records.roles import ProposedStep
from tests.agent.test_natural_prose import ONE_ROUND, citing, read_everything
from tests.scripted import draft_of, plan_of

POINTS = ["deposit", "notice", "rent"]
STORES = ["Hartwell", "BoxBarn", "Keepit"]
QUESTION = "Compare Hartwell, BoxBarn and Keepit on deposit, notice and rent."
PAGES = {
    store: f"{store} takes a deposit of £{50 + at}. {store} needs notice of {14 + at} days. "
    f"{store} asks a rent of £{90 + at}."
    for at, store in enumerate(STORES)
}


def asking(store, *points):
    return " ".join(f"What is the {point} at {store}?" for point in points)


def grid(stores):
    return [asking(store, point) for point in POINTS for store in stores]


@pytest.fixture
def planned(research):
    def run(*steps, pages=PAGES, read=read_everything, **script):
        script |= {"plan": plan_of(*steps), "read": read}
        return research(QUESTION, pages=pages, options=ONE_ROUND, **script)

    return run


def test_two_things_on_three_points_are_researched_alike(planned):
    trial = planned(*grid(STORES[:2]))

    assert trial["plan"]["sub_questions"] == [
        *(asking(store, "deposit") for store in STORES[:2]),
        *(asking(store, "notice", "rent") for store in STORES[:2]),
    ]
    assert (trial["status"], trial["knowledge_gaps"]) == ("ok", [])
    assert "no room" not in trial["reasoning_summary"]


def test_three_things_on_three_points_get_a_step_each_and_keep_their_sum(planned):
    cheapest = {"question": "Which rent is lowest?", "action": "compute", "depends_on": [7, 8, 9]}

    trial = planned(*grid(STORES), cheapest)

    steps = [asking(store, *POINTS) for store in STORES]
    assert trial["plan"]["sub_questions"] == [*steps, cheapest["question"]]
    [adding] = [one for one in trial.prompts("read") if one.endswith(cheapest["question"])]
    assert all(f"rent of £{90 + at}" in adding for at in range(3))


def test_the_reader_is_told_only_of_a_joined_step_that_it_has_several_questions(planned):
    prompts = planned(*grid(STORES[:2])).prompts("read")

    assert sorted("Those are 2 questions." in one for one in prompts) == [False, False, True, True]


@pytest.mark.parametrize("says_answered", [True, False])
def test_of_a_joined_step_only_the_part_that_was_not_found_is_a_gap(planned, says_answered):
    notice = "BoxBarn needs notice of 7 days."

    def read(call):
        if asking("BoxBarn", "rent") not in call.field("Sub-question to answer"):
            return read_everything(call)
        quote = {"passage": call.label_of(notice), "quote": notice}
        return {"findings": [quote], "answered": says_answered}

    pages = PAGES | {"BoxBarn": f"BoxBarn takes a deposit of £20. {notice}"}
    trial = planned(*grid(STORES[:2]), pages=pages, read=read)

    assert trial["status"] == "partial"
    assert trial["knowledge_gaps"] == [f"Not found in the sources: {asking('BoxBarn', 'rent')}"]


@pytest.mark.parametrize(
    ("rent", "gaps"),
    [
        (("BoxBarn asks a rent of £77.", "£91"), [f"Not confirmed: {asking('BoxBarn', 'rent')}"]),
        (("BoxBarn asks £91.", "£91"), []),
    ],
)
def test_a_part_that_was_found_and_then_removed_is_a_gap(planned, rent, gaps):
    others = [PAGES["Hartwell"], PAGES["BoxBarn"].partition(" BoxBarn asks")[0]]
    said = [(one, one) for page in others for one in sentences(page)]

    trial = planned(
        *grid(STORES[:2]),
        write=lambda call: draft_of(*(citing(call)(*one) for one in [*said, rent])),
    )

    assert (trial["knowledge_gaps"], trial["status"]) == (gaps, "partial" if gaps else "ok")


def test_so_is_one_that_the_writer_left_out(planned):
    said = [*sentences(PAGES["Hartwell"]), *sentences(PAGES["BoxBarn"])[:2]]

    def read(call):
        asked = set(terms(call.field("Sub-question to answer")))
        quotes = read_everything(call)["findings"]
        on_it = [one for one in quotes if len(asked & set(terms(one["quote"]))) > 1]
        return {"findings": on_it, "answered": True}

    trial = planned(
        *grid(STORES[:2]),
        read=read,
        write=lambda call: draft_of(*(citing(call)(one, one) for one in said)),
    )

    assert trial["knowledge_gaps"] == [f"Not confirmed: {asking('BoxBarn', 'rent')}"]


@pytest.mark.parametrize(
    ("disputed", "gap"),
    [
        (
            "BoxBarn needs notice of {} days.",
            f"Not found in the sources: {asking('BoxBarn', 'rent')}",
        ),
        ("Tell BoxBarn {} days ahead.", f"Not confirmed: {asking('BoxBarn', 'notice', 'rent')}"),
    ],
)
def test_a_disagreement_on_one_part_does_not_hide_that_another_is_missing(planned, disputed, gap):
    sides = [disputed.format(days) for days in (7, 28)]

    def read(call):
        if asking("BoxBarn", "rent") not in call.field("Sub-question to answer"):
            return read_everything(call)
        first, second = ({"passage": call.label_of(one), "quote": one} for one in sides)
        return {"findings": [first], "conflicting": [second], "answered": False}

    pages = PAGES | {"BoxBarn": f"BoxBarn takes a deposit of £20. {sides[0]}", "Review": sides[1]}
    trial = planned(*grid(STORES[:2]), pages=pages, read=read)

    assert "Sources disagree" in trial["answer"]
    assert trial["knowledge_gaps"] == [gap]


def test_a_sum_waits_for_the_step_that_its_input_was_joined_to():
    steps = [ProposedStep(question=asking("Hartwell", one)) for one in POINTS[:2]]
    weeks = ProposedStep(question="How many weeks is that?", action="compute", depends_on=[2])

    assert shortened([*steps, weeks], QUESTION, excess=1)[-1].depends_on == [1]


def test_a_plan_that_fits_is_left_as_it_is(planned):
    steps = grid(STORES[:2])[:5]

    assert planned(*steps)["plan"]["sub_questions"] == steps


def test_each_joined_part_keeps_its_first_query_among_those_that_are_sent():
    steps = [
        ProposedStep(question=asking("Hartwell", one), queries=[f"{one} 1", f"{one} 2"])
        for one in POINTS
    ]

    joined, *blanks = shortened(steps, QUESTION, excess=2)

    assert joined.queries[:3] == [f"{one} 1" for one in POINTS]
    assert [one.question for one in blanks] == ["", ""]


@pytest.mark.parametrize(
    "later",
    [
        ProposedStep(question="What is #2 in euros?", action="compute"),
        ProposedStep(question="Who else asks as much?", depends_on=[2]),
    ],
)
def test_a_step_whose_short_answer_is_needed_stays_alone(later):
    steps = [*(ProposedStep(question=asking("Hartwell", one)) for one in POINTS), later]

    assert [one.question for one in shortened(steps, QUESTION, excess=2)] == [
        asking("Hartwell", "deposit", "rent"),
        asking("Hartwell", "notice"),
        "",
        later.question,
    ]


def test_what_nobody_asked_is_not_joined_to_what_was():
    steps = [ProposedStep(question=asking("Hartwell", one)) for one in ("rent", "founding year")]

    assert shortened(steps, QUESTION, excess=1) == steps
