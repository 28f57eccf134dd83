"""Where one part is not in the sources, the answer to the other must still come through."""

import pytest

from tests.agent.test_natural_prose import ONE_ROUND, citing, read_everything
from tests.scripted import draft_of, fact, plan_of

PAGES = {
    "Warranty": "The battery is covered for two years. Claims go to any dealer.",
    "Receipt": "The battery was bought on 14 June 2025.",
}
END = {"name": "end", "label": "Last day", "expression": "add_months(date(2025, 6, 14), 24)"}
UNTIL = "The two years of cover run until 14 June 2027."
FALSE = "The five years of cover run until 14 June 2030."


@pytest.fixture
def asked(research):
    def read(call):
        if "courtesy" in (part := call.field("Sub-question to answer")):
            return {"findings": []}
        if "end" not in part:
            return read_everything(call)
        quotes = [{"quote": one.split(" Claims")[0]} for one in PAGES.values()]
        return {"findings": quotes, "calculations": [END], "answered": True}

    def opening_with(text):
        return lambda call: draft_of(
            fact(text, "C1", kind="computed"), citing(call)("Claims go to any dealer.", "Claims")
        )

    def run(*openings, **options):
        ending = {"question": "When does the cover end?", "action": "compute", "depends_on": [1]}
        return research(
            "Until when is the battery covered, and is there a courtesy bike?",
            pages=PAGES,
            plan=plan_of("How is the battery covered?", ending, "Is there a courtesy bike?"),
            read=read,
            write=[*map(opening_with, openings)],
            replan=plan_of(),
            options=options,
        )

    return run


def test_a_result_may_name_the_quoted_period_that_it_was_worked_out_from(asked):
    trial = asked(UNTIL, **ONE_ROUND)

    assert trial["answer"].startswith(f"## Summary\n\n{UNTIL}")


def test_a_quoted_figure_is_not_fetched_to_stand_in_for_the_result(asked):
    trial = asked("The cover has two years left to run.", **ONE_ROUND)

    assert len(trial["removed_claims"]) == 1


def test_the_result_stands_in_for_a_lost_answer_though_an_aside_is_left(asked):
    trial = asked(FALSE, **ONE_ROUND)

    assert trial["answer"].startswith("## Summary\n\nLast day: 2027-06-14")
    assert "- Part of the draft was removed" in trial["answer"]
    assert trial["knowledge_gaps"] == ["Not found in the sources: Is there a courtesy bike?"]


def test_a_lost_answer_is_written_again_once(asked):
    trial = asked(FALSE, UNTIL)

    assert (UNTIL in trial["answer"], len(trial.prompts("write"))) == (True, 2)
