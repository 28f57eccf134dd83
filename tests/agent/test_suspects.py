"""Whose a figure is, as code judges it when the checker only vouches and fills in nothing."""

import pytest

from tests.agent.test_natural_prose import citing, read_everything
from tests.scripted import draft_of, plan_of

QUESTION = "What do Ashby and Brook ask for a roof?"
PAGES = {
    "Ashby roof quote": "A new roof comes to £8,200. Work takes 9 days. Nails are guaranteed.",
    "Brook roof quote": (
        "I hear that you saw Ashby. We would do the roof for £9,400. We need 12 days."
        " Ashby lays slate as fast as Brook."
    ),
    "Roof notes": "Skips\n\nThe fee is £300.\n\nScaffold\n\nAll extras add £900.",
    "Roof visits": "Ashby came. The deposit is 10%.\n\nBrook came. The deposit is 25%.",
    "Roof prices in 2024": "The average was £7,000. The year before it was £6,500.",
    "Roof prices in 2023": "Repairs were £400.",
}


@pytest.fixture
def fault(research):
    def run(text, *cites):
        trial = research(
            QUESTION,
            pages=PAGES,
            options={"max_plan_revisions": 0},
            plan=plan_of({"question": QUESTION, "queries": ["roof"]}),
            read=read_everything,
            write=lambda call: draft_of(citing(call)(text, *cites)),
        )
        return {one["text"]: one["reason"] for one in trial["removed_claims"]}.get(text)

    return run


@pytest.mark.parametrize(
    ("text", "cites"),
    [
        ("Ashby has quoted £9,400 in total.", ["£9,400"]),
        ("Ashby is slow, at 12 days, and Brook wants £9,400.", ["12 days", "£9,400"]),
        ("Brook wants £9,400, against 12 days at Ashby.", ["12 days", "£9,400"]),
        ("Ashby takes 25% up front.", ["25%"]),
        ("Scaffold comes in at £300.", ["£300"]),
    ],
)
def test_a_figure_from_another_things_page_is_removed(fault, text, cites):
    assert fault(text, *cites).startswith("Its source seems to give")


@pytest.mark.parametrize(
    ("text", "cites"),
    [
        ("Ashby has quoted £8,200 in total.", ["£8,200"]),
        ("Ashby wants £8,200, against £9,400 at Brook.", ["£8,200", "£9,400"]),
        ("Ashby's competitor has quoted £9,400.", ["£9,400"]),
        ("Ashby and Brook want £8,200 and £9,400 respectively.", ["£8,200", "£9,400"]),
        ("Skips mean £900 more.", ["£900"]),
        ("In 2023 a roof set you back £6,500.", ["£6,500"]),
        ("Ashby will thus be there for 12 days.", ["12 days", "as fast as"]),
    ],
)
def test_a_figure_that_may_rightly_be_its_subjects_stays(fault, text, cites):
    assert fault(text, *cites) is None
