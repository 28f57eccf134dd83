"""A run that goes on after a failure pays again only for the calls that had not finished."""

from collections import Counter

import pytest

from core.runs.foreground import resume_to_end
from core.runs.workspace import open_workspace
from tests.agent.conftest import QUESTION
from tests.scripted import Text, draft_of, fact, honest_read, plan_of
from tests.servers import Response

OUT_OF_CREDIT = Response(429, {"error": {"code": "insufficient_quota"}})


def resume(trial):
    """The finished run, and the tasks of the calls that finishing it took."""
    assert trial["state"] == "failed"
    before = len(trial.model.calls)
    return resume_to_end(open_workspace(), trial["id"]), Counter(trial.model.tasks()[before:])


def test_the_finished_sections_of_a_report_are_not_written_again(research):
    def claim(call):
        return fact("Reportedly, the Harbour Bridge is 410 m long.", call.label_of("410"))

    def section(call):
        return {"paragraphs": [[claim(call)]]}

    headings = [{"heading": name} for name in ("Length", "Span", "Size")]
    # So few calls that the number of sections on offer depends on how many are left.
    trial = research(
        options={"length": "report", "max_model_calls": 11},
        outline=lambda call: draft_of(claim(call), outline=headings),
        section=[section, OUT_OF_CREDIT, section],
    )

    run, tasks = resume(trial)

    assert (tasks["outline"], tasks["section"], run.status) == (0, 1, "ok")


def test_a_reply_that_was_unusable_is_not_asked_for_again(research):
    trial = research(write=[Text("{", finish="length"), OUT_OF_CREDIT, None])

    run, tasks = resume(trial)

    assert (tasks["write"], run.status) == (1, "ok")
    assert "That was too long" in trial.prompts("write")[-1]


def test_a_reading_is_not_repeated_because_fewer_tokens_are_left_for_it(research):
    moorings = " ".join(f"The Harbour Bridge has lamp number {n} lit." for n in range(400))
    refusals = [OUT_OF_CREDIT]

    def read(call):
        is_second = "Viaduct" in call.field("Sub-question to answer")
        return refusals.pop() if is_second and refusals else honest_read(call)

    trial = research(
        pages={
            "Harbour Bridge": f"The Harbour Bridge is 410 m long. {moorings}",
            "Valley Viaduct": "The Valley Viaduct is 950 m.",
        },
        options={"max_tokens": 10_000},
        plan=plan_of(QUESTION, {"question": "Is the Valley Viaduct 950 m?", "depends_on": [1]}),
        read=read,
    )

    assert resume(trial)[1]["read"] == 1


@pytest.mark.parametrize("limit", [1, 60])
def test_a_sum_that_is_worked_out_again_counts_once(research, limit):
    sums = [{"name": "twice", "label": "There and back", "expression": "410 * 2"}]
    trial = research(
        options={"max_computations": limit},
        plan=plan_of(QUESTION, {"question": "How long is the Valley Viaduct?", "depends_on": [1]}),
        read=[lambda call: honest_read(call) | {"calculations": sums}, OUT_OF_CREDIT, None],
    )

    run, _ = resume(trial)

    assert (run.budget_used.computation_calls, run.computations[0].result) == (1, "820")
