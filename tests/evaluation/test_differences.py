from core.records.options import RunSettings
from core.records.run import Usage
from core.runs.compare_differences import differences
from tests.sample_runs import evidence, finished_run

LENGTH = evidence("The bridge is 410 m long.", "survey")
OPENING = evidence("It opened to traffic in 1982.", "archive")


def changed(lines):
    return [piece.text.strip() for line in lines for piece in line.pieces if piece.changed]


def test_a_second_try_that_adds_a_claim_shows_what_it_brought_and_cost():
    a = finished_run(
        LENGTH,
        knowledge_gaps=["When did it open?", "Who built it?"],
        budget_used=Usage(input_tokens=100, cost_usd=0.01, seconds=2),
        settings=RunSettings(max_plan_revisions=0),
    )
    b = finished_run(
        OPENING,
        LENGTH,
        knowledge_gaps=["Who built it?"],
        budget_used=Usage(input_tokens=250, cost_usd=0.03, seconds=5),
        settings=RunSettings(max_plan_revisions=2),
    )

    found = differences(a, b)

    assert [claim.text for claim in found.claims_gained] == [OPENING.quote]
    assert (found.sources_gained, found.sources_lost, found.claims_lost) == ([OPENING], [], [])
    assert found.gaps_closed == ["When did it open?"]
    assert (found.extra.input_tokens, found.extra.cost_usd, found.extra.seconds) == (150, 0.02, 3)
    assert [(s.label, s.a, s.b) for s in found.settings] == [("Second tries", "0", "2")]
    # The sentence that only moved, and whose citation went from 1 to 2, is not a change.
    assert (changed(found.marked_a), changed(found.marked_b)) == ([], [f"{OPENING.quote} [1]"])


def test_an_edited_sentence_has_only_its_new_words_marked():
    a = finished_run(answer="It is old [1]. The bridge is 410 m long [2].\n\n桥长四百米。")
    b = finished_run(answer="It is old [1]. The bridge is about 415 m long [2].\n\n桥长五百米。")

    found = differences(a, b)

    assert (changed(found.marked_a), changed(found.marked_b)) == (
        ["410", "四"],
        ["about 415", "五"],
    )
    assert ["".join(p.text for p in line.pieces) for line in found.marked_b] == b.answer.split(
        "\n\n"
    )


def test_a_table_row_is_one_line():
    run = finished_run(answer="| Span | Length |\n|---|---|\n| North | 410 m [1] |")

    found = differences(run, run)

    assert found.identical
    assert [line.pieces[0].text for line in found.marked_a] == [
        "Span | Length",
        "North | 410 m [1]",
    ]


def test_a_run_without_an_answer_closes_no_gap_and_an_unknown_price_stays_unknown():
    a = finished_run(LENGTH, knowledge_gaps=["When did it open?"])
    b = finished_run(answer="", state="failed", budget_used=Usage(cost_usd=None))

    found = differences(a, b)

    assert (found.gaps_closed, found.sources_lost, found.extra.cost_usd) == ([], [LENGTH], None)
