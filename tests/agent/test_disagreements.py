"""Sources that differ are shown side by side, with their dates, however the reader lists them."""

import pytest

from tests.scripted import draft_of, fact, plan_of, score_of

QUESTION = "How long is the Karsund Bridge?"
SHORT, LONG = "The Karsund Bridge is 410 metres long.", "The Karsund Bridge is 460 metres long."
LINK = "Holm is linked to Karsund by one bridge."
PAGES = {"Council": SHORT, "Guidebook": LONG, "Holm island": LINK}
ONE_ROUND = {"max_plan_revisions": 0}


def reading(findings, conflicting, answered=True):
    quotes = [[{"quote": one} for one in side] for side in (findings, conflicting)]
    return {"findings": quotes[0], "conflicting": quotes[1], "answered": answered}


def sides(trial):
    quotes = {one["id"]: one["quote"] for one in trial["supporting_evidence"]}
    return [{quotes[one] for one in dispute["evidence_ids"]} for dispute in trial["contradictions"]]


@pytest.mark.parametrize(
    "read",
    [
        reading([SHORT, LONG], [LONG]),
        reading([SHORT, LONG], [SHORT, LONG]),
        reading([], [SHORT, LONG], answered=False),
        reading([LINK, SHORT], [LONG]),
    ],
)
def test_the_two_rival_quotes_are_the_ones_shown(research, read):
    trial = research(QUESTION, pages=PAGES, read=read, options=ONE_ROUND)

    assert sides(trial) == [{SHORT, LONG}]
    assert "Not found" not in trial["answer"]


@pytest.mark.parametrize(
    "other",
    [LINK, "The Holm Bridge is 460 metres long.", "The Karsund Bridge is 1,345 feet long."],
)
def test_findings_that_are_only_copied_into_conflicting_are_no_disagreement(research, other):
    read, pages = reading([other, SHORT], [other, SHORT]), {"Council": SHORT, "Guidebook": other}

    trial = research(QUESTION, pages=pages, read=read, options=ONE_ROUND)

    assert (trial["status"], trial["contradictions"]) == ("ok", [])


def test_a_later_round_can_disagree_with_what_an_earlier_one_found(research):
    trial = research(
        QUESTION,
        pages=PAGES,
        read=[reading([SHORT], []), reading([], [LONG], answered=False)],
        critique=[score_of(0.5), score_of(0.9)],
        replan=plan_of("What length does the guidebook give?"),
        options={"max_plan_revisions": 1},
    )

    assert sides(trial) == [{SHORT, LONG}]


def test_a_disagreement_that_two_parts_run_into_is_shown_once(research):
    plan = plan_of(QUESTION, "What length does the Karsund Bridge have?")

    trial = research(
        QUESTION, pages=PAGES, plan=plan, read=reading([SHORT], [LONG]), options=ONE_ROUND
    )

    assert trial["answer"].count("Sources disagree") == 1


def test_every_role_and_the_answer_show_when_each_page_was_published(research):
    trial = research(
        QUESTION,
        pages=PAGES,
        read=reading([SHORT], [LONG]),
        write=draft_of(fact("The Karsund Bridge measures 410 metres.", "E1")),
        options=ONE_ROUND,
    )

    for task in ("read", "write", "check", "critique"):
        assert "2026-03-01" in trial.prompts(task)[0]
    assert f"“{LONG}” (2026-03-01)" in trial["answer"]


@pytest.mark.parametrize(
    ("sentence", "is_kept"),
    [
        ("As of March 2026, the Karsund Bridge is 410 metres long.", True),
        ("A page from 2026 gives the Karsund Bridge as 410 metres long.", True),
        ("As of May 2026, the Karsund Bridge is 410 metres long.", False),
        ("As of 2025, the Karsund Bridge is 410 metres long.", False),
        ("The Karsund Bridge opened in 2026, and is 410 metres long.", False),
    ],
)
def test_a_pages_date_says_how_recent_it_is_and_nothing_else(research, sentence, is_kept):
    trial = research(
        QUESTION,
        pages={"Council": SHORT},
        read=reading([SHORT], []),
        write=draft_of(fact(sentence, "E1")),
        options=ONE_ROUND,
    )

    assert (sentence in trial["answer"]) == is_kept


def test_a_pages_date_does_not_replace_the_year_that_its_quote_gives(research):
    quote, sentence = f"As of 2019: {SHORT}", f"As of 2026: {SHORT}"

    trial = research(
        QUESTION,
        pages={"Council": quote},
        read=reading([quote], []),
        write=draft_of(fact(sentence, "E1")),
        options=ONE_ROUND,
    )

    assert [one["text"] for one in trial["removed_claims"]] == [sentence]


OPENED, OPENED_LATER = "It opened in 1932.", "The Karsund Bridge has stood since 1936."
TOLL, HIGHER_TOLL = "The toll for a car is $4.", "A car pays a toll of $6."
STEEL, STONE = "Its deck is made of steel.", "The deck is made of stone."
DOUBT = "Its makers, who opened it, say that it is far shorter."


@pytest.mark.parametrize(
    ("conflicting", "pairs"),
    [
        ([OPENED_LATER], [{OPENED, OPENED_LATER}]),
        ([STONE], [{STEEL, STONE}]),
        ([DOUBT], [{SHORT, DOUBT}]),
        ([LONG, HIGHER_TOLL], [{SHORT, LONG}, {TOLL, HIGHER_TOLL}]),
    ],
)
def test_each_quote_is_set_against_the_one_on_its_own_point(research, conflicting, pairs):
    found = [SHORT, OPENED, TOLL, STEEL]
    pages = {"Council": " ".join(found), "Karsund Bridge guide": " ".join(conflicting)}
    read = reading(found, conflicting) | {"answer": "410 metres"}

    trial = research(QUESTION, pages=pages, read=read, options=ONE_ROUND)

    assert sides(trial) == pairs
    assert trial["answer"].count("Sources disagree") == len(pairs)


def test_a_row_that_is_disputed_is_shown_with_its_columns_names(research):
    row = "| Karsund | 410 m |"
    pages = {"Council": f"| Bridge | Length |\n|---|---|\n{row}", "Guidebook": f"- {LONG}"}

    trial = research(QUESTION, pages=pages, read=reading([row], [LONG]), options=ONE_ROUND)

    assert "Sources disagree: “Bridge: Karsund; Length: 410 m” (" in trial["answer"]
    assert f" / “{LONG}”" in trial["answer"]
