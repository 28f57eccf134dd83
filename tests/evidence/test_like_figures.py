"""A number or a name bears out only a claim that has it in the same sense."""

import pytest

from core.evidence.lists import lead_ins
from core.graph.findings import quote_as_evidence
from core.records.evidence import Source
from tests.evidence.test_conclusions import cite


def veto(claim, pages):
    return cite(claim, pages, kind="fact", question="").veto


@pytest.mark.parametrize(
    ("quote", "true", "false"),
    [
        ("It takes 2 hours and 45 minutes.", "It takes 165 minutes.", "It takes 45 minutes."),
        (
            "Children under 12 go free.",
            "Children aged 11 or under go free.",
            "Children aged 12 or under go free.",
        ),
        ("It opened on 9 March.", "The March 9 opening went ahead.", "It has 9 rooms."),
        ("On 1 March 20 staff left.", "Some 20 people left.", "Only 1 week was left."),
        ("It opens on 14 June.", "It opens on the fourteenth day of June.", "It opens 14 days."),
        ("It costs £1,450.", "It costs £1450.", "It costs £1,45."),
        ("It costs $1.45.", "The price is $1.45.", "The price is $1,450."),
        ("Der Liter kostet in der Stadt €1,459.", "A litre costs €1.46.", "A litre costs €1.56."),
        ("In March 20 staff left.", "Some 20 people left.", "Some 30 people left."),
        ("Average upload 18Mb", "Upload is 18 Mbps.", "It is an 18-month contract."),
        ("It has 20Gb of data.", "It has 20 GB of data.", "It has 20 MB of data."),
        ("It is done in a day, for £5 a week.", "It takes one day.", "It takes one week."),
        (
            "Tarn Cycles ships free.",
            "Shipping at Tarn Cycles is free.",
            "Shipping at Orla Cycles is free.",
        ),
        (
            "It ships free on orders over $100.",
            "Orders over $100 ship free.",
            "It ships free on orders over $50.",
        ),
        (
            "Day package: €125 per person. AV support is an additional €600.",
            "It is €125 a head before AV.",
            "It is €125 for AV.",
        ),
    ],
)
def test_a_rewording_passes_and_a_lookalike_does_not(quote, true, false):
    assert veto(true, {"Notes": quote}) is None
    assert veto(false, {"Notes": quote})


def test_a_rows_number_is_no_rival_to_a_day_but_another_day_is():
    pages = {
        "Report": "The cause was part DC-417.\n\nDate of event: 21 October 2026.",
        "Parts": "| DC-417 | Coupling | Norvik | 86.50 | 10 |",
    }
    claim = "The stop on 21 October 2026 was traced to part DC-417, which Norvik supplies."
    rows = {"Dates": "| Elm | 2026-10-21 |\n| Oak | 2026-10-05 |"}

    assert veto(claim, pages) is None
    assert veto("Oak opened on 21 October.", rows)


def test_numbered_minutes_do_not_hang_on_the_attendance_line():
    item = "1. The plotter jams daily."

    def above(opening):
        page = Source(source_id="s", title="Minutes")
        return lead_ins(quote_as_evidence(page, f"{opening}\n\n{item}", item, 1))

    assert above("Present: Hana, Tom. Apologies: Wei") == []
    assert above("Part two: Faults") == ["Part two: Faults"]
