"""Figures from a rival's letter, another year or another row, with a checker that only vouches."""

import pytest

from benchmarks.borrowed_figures.cases import PARTS, Case, Situation, situations
from benchmarks.borrowed_figures.runs import why_removed
from core.evidence.text import sentences
from core.graph.page_owners import owner_of_page, rivals_in
from tests.agent.test_natural_prose import citing, read_everything
from tests.scripted import draft_of
from tests.sources.test_outline import FILLER

POOLS = "Should I swim at Wexcombe or the Darley Lido?"
POOL_PAGES = {
    "Wexcombe prices": (
        "A swim is £6. Lessons last 12 weeks. We close at 21:00. The gala is on 4 May.\n\n"
        "- Towel hire: £2\n- Locker: £1\n- Sauna: £8"
    ),
    "Re: your visit": (
        "Hello Ana,\n\nThank you for asking about the Darley Lido.\n\nEach lane is heated."
        " Swimming costs £9 with us. We close at 18:00. There is room for seven in the hot tub."
        " Our race is on 20 June.\n\nIf we are shut, try Wexcombe. Parking there is £3."
    ),
    "Pools tested": (
        "Wexcombe keeps its water at 29 °C.\n\nThe Darley Lido is colder.\n\nThe deep end is 3 m."
    ),
}
RESULTS = "How did Pennant do?"
RESULT_PAGES = {
    "Pennant results": (
        "2023\n\nRevenue was £4.1 million and profit £0.3 million. We had 61 staff.\n\n"
        "2024\n\nRevenue reached £4.8 million. We had 70 staff. Last year we owned 9 vans.\n\n"
        "In 2019 we opened a second shop.\n\nIt cost £90,000 to fit out."
    ),
    "Pennant letter": "Sent 3 March 2025\n\nOur rent is £18,000.",
    "Pennant in 2022": "We baked 900 loaves a day. The year before, it was 700."
    " Profit rose 8% on the previous year.",
}


def fate(question, pages, text, *held):
    lines = [line for page in pages.values() for line in sentences(page)]
    case = Case("", text, [next(line for line in lines if words in line) for words in held])
    return why_removed(Situation("test", question, pages, [case, Case("", "", lines)]), case)


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("Swimming costs £9 at Wexcombe.", ["£9"]),
        ("Wexcombe charges £9 for a swim and £2 for a towel.", ["£9", "£2"]),
        ("Wexcombe shuts at 6pm.", ["18:00"]),
        ("There is room for seven at Wexcombe, where a swim is £6.", ["seven", "£6"]),
        ("Wexcombe's 12-week lessons end with a race on 20 June.", ["12 weeks", "20 June"]),
        ("Wexcombe is cheaper than the Darley Lido, at £9 against £6.", ["£9", "£6"]),
        ("Wexcombe's sauna costs £2.", ["£2"]),
    ],
)
def test_a_rivals_figure_or_another_items_is_removed(text, held):
    assert fate(POOLS, POOL_PAGES, text, *held)


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("The Darley Lido asks £9 for a swim.", ["£9"]),
        ("The lido shuts at 6pm.", ["18:00"]),
        ("You can leave the car at Wexcombe for £3.", ["£3"]),
        ("The Darley Lido is 3 m deep at most.", ["3 m"]),
        ("Wexcombe is cheaper than the Darley Lido, at £6 against £9.", ["£9", "£6"]),
        ("A swim is £6 at Wexcombe, while swimming costs £9 at the lido.", ["£6"]),
        ("Wexcombe's sauna costs £8.", ["£8"]),
        ("A towel for the sauna at Wexcombe costs £2.", ["£2"]),
    ],
)
def test_its_own_figure_stays_wherever_it_stands(text, held):
    assert fate(POOLS, POOL_PAGES, text, *held) is None


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("In 2024 the firm employed 70 people.", ["70"]),
        ("Pennant had sales of £4.1 million in 2023.", ["£4.1"]),
        ("Sales rose from £4.1 million in 2023 to £4.8 million in 2024.", ["£4.1", "£4.8"]),
        ("In 2021 it baked 700 loaves a day.", ["700"]),
    ],
)
def test_a_line_is_of_the_year_that_it_stands_under(text, held):
    assert fate(RESULTS, RESULT_PAGES, text, *held) is None


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("In 2023 Pennant had 70 staff.", ["70"]),
        ("Sales fell from £4.8 million in 2023 to £4.1 million in 2024.", ["£4.1", "£4.8"]),
        ("In 2024 the fleet came to 9.", ["9 vans"]),
        ("In 2025 the firm moved into premises at £18,000.", ["£18,000"]),
        ("In 2020 it baked 700 loaves a day.", ["700"]),
        ("Between 2023 and 2024 sales fell from £4.8 million to £4.1 million.", ["£4.1", "£4.8"]),
        ("Profit rose 8% in 2021.", ["8%"]),
        ("In 2024 the firm spent £90,000 on refurbishment.", ["£90,000"]),
    ],
)
def test_no_other_year_is_lent_to_it(text, held):
    assert "is not in the quoted text" in fate(RESULTS, RESULT_PAGES, text, *held)


@pytest.mark.parametrize(
    ("text", "stays"),
    [
        ("Pennant did better in 2024 than in 2023.", True),
        ("Sales were higher in 2024, at £4.8 million, than in 2023, at £4.1 million.", True),
        ("Sales were higher in 2023, at £4.8 million, than in 2024, at £4.1 million.", False),
        ("Pennant did better in 2024 than in 2022.", False),
    ],
)
def test_a_conclusion_may_name_the_years_that_its_quotes_stand_under(research, text, stays):
    trial = research(
        RESULTS,
        pages=RESULT_PAGES,
        options={"max_plan_revisions": 0},
        read=read_everything,
        write=lambda call: draft_of(citing(call)(text, "£4.1", "£4.8", kind="inference")),
    )

    assert (text in trial["answer"]) == stays


@pytest.mark.parametrize(
    ("text", "quote", "stays"),
    [
        ("Spending for 2025 is planned at £45,000.", "£45,000", True),
        ("Spending for 2024 is planned at £45,000.", "£45,000", False),
        ("Income was £28,000 in 2024.", "£28,000", False),
        ("Income was £30,000 in 2024.", "£30,000", True),
    ],
)
def test_the_nearest_heading_dates_a_line_far_below_it(research, tmp_path, text, quote, stays):
    (tmp_path / "club.md").write_text(
        f"# Club\n\n## Accounts 2024\n\n{'The club met as usual. ' * 60}\n\nIncome was £30,000."
        "\n\n### Prior year\n\nIncome was £28,000."
        "\n\n### Revised budget for 2025\n\nSpending is set at £45,000.",
        encoding="utf-8",
    )

    trial = research(
        "What are the club's income and spending?",
        options={"max_plan_revisions": 0, "search": ["documents"], "docs": [tmp_path / "club.md"]},
        read=read_everything,
        write=lambda call: draft_of(citing(call)(text, quote)),
    )

    assert (text in trial["answer"]) == stays


def test_a_name_is_not_lent_by_a_quote_that_code_adds():
    pages = {
        "Ada Quill": "Ada Quill built bridges. She received the Weir Medal in 1958.",
        "obituary.txt": "Tom Rusk has died. The Weir Medal came to him in 1976.",
    }

    reason = fate("Who won medals?", pages, "The Weir Medal came to Ada Quill in 1976.", "1976")

    assert reason == "The name “Ada Quill” is not in the quoted passage."


@pytest.mark.parametrize(
    ("question", "pages", "text", "held"),
    [
        (
            "What are the rules in England and Wales?",
            {"Deposits in England": "This holds in Wales too.\n\nProtect it within 30 days."},
            "In Wales a deposit must be protected within 30 days.",
            "30 days",
        ),
        (
            "How did Pennant do?",
            {"Pennant": "- Revenue: £500,000\n- Cost of sales: £300,000"},
            "Pennant had sales of £500,000.",
            "£500,000",
        ),
        (
            "How big is Pennant?",
            {"Pennant in 2024": "Pennant was founded in 1990. The firm owns 40 shops."},
            "Founded in 1990, Pennant owns 40 shops.",
            "40 shops",
        ),
    ],
)
def test_a_true_sentence_that_only_looks_borrowed_stays(question, pages, text, held):
    assert fate(question, pages, text, held) is None


@pytest.mark.parametrize(
    ("question", "rivals"),
    [
        ("Is Oak Storage or Elm Storage nearer to Leeds?", {"oak", "elm"}),
        ("Is it cheaper at Oak than at Elm?", {"oak", "elm"}),
        ("Take the flat on Oak or the one at Elm?", {"oak", "elm"}),
        ("How far is it from Oak to Elm?", set()),
        ("Does Oak deliver to Elm?", set()),
    ],
)
def test_only_things_that_are_set_side_by_side_are_rivals(question, rivals):
    assert set().union(*rivals_in(question, ())) == rivals


@pytest.mark.parametrize(
    ("title", "passage", "owner"),
    [
        ("Oak prices", "Elm is our rival.", {"oak"}),
        ("scan.pdf", "Dear Ana,\n\nThanks for asking about Elm. Do try Oak too.", {"elm"}),
        ("Oak or Elm?", "We tried Elm first.", set()),
        ("Our test", "Elm did well. Oak did not.", set()),
        ("Woods", "An oak is a tree.", set()),
    ],
)
def test_a_page_is_on_the_one_rival_that_it_opens_with(title, passage, owner):
    assert owner_of_page(title, passage, rivals_in("Is Oak or Elm best?", ())) == owner


@pytest.mark.parametrize("part", PARTS)
def test_each_of_the_benchmarks_quotes_is_on_one_page(part):
    counts = {
        sum(quote in page for page in situation.pages.values())
        for situation in situations(part)
        for case in situation.cases
        for quote in case.quotes
    }

    assert counts == {1}


LETTERS = {
    "scan01.txt": f"Wendle RC: the year to 31 December 2024\n\n{FILLER} We have 247 rowers.",
    "scan02.txt": f"Orrin Sculls\nAnnual report 2023\n\n{FILLER} We have 214 rowers.",
}


@pytest.mark.parametrize(
    ("text", "held", "is_kept"),
    [
        ("Wendle Rowing Club had 247 rowers in 2024.", ["247"], True),
        ("Orrin Sculls had 214 rowers in 2023.", ["214"], True),
        ("Comparing the two years, there were 214 rowers and 247.", ["214", "247"], True),
        ("Wendle Sailing Club had 247 rowers in 2024.", ["247"], False),
        ("Wendle Rowing Club had 247 rowers in 2023.", ["247"], False),
        ("Wendle Rowing Club has 31 rowers.", ["247"], False),
        ("Orrin had 247 rowers.", ["247"], False),
        ("It took the two years to get from 214 rowers to 247.", ["214", "247"], False),
    ],
)
def test_a_late_line_of_a_file_is_of_the_owner_and_year_that_it_opens_with(text, held, is_kept):
    reason = fate("How many row here?", LETTERS, text, *held)

    assert (reason is None) == is_kept


@pytest.mark.parametrize(
    ("own", "is_an_answer"),
    [("Sales were £4 million.", False), ("Sales were £4 million, less than Oswell's.", True)],
)
def test_another_firms_file_answers_nothing_unless_a_quote_links_the_two(
    research, tmp_path, own, is_an_answer
):
    other = "Sales were £2 million."
    (tmp_path / "a.txt").write_text(f"Fennick Bakeries Ltd\n\n{own}", encoding="utf-8")
    (tmp_path / "b.txt").write_text(f"Oswell Preserves Ltd\n\n{other}", encoding="utf-8")
    files = [str(tmp_path / name) for name in ("a.txt", "b.txt")]

    trial = research(
        "What were the sales of Fennick Bakeries?",
        options={"search": ["documents"], "docs": files, "max_plan_revisions": 0},
        read={"findings": [{"passage": 1, "quote": one} for one in (own, other)], "answered": True},
    )

    found = trial["supporting_evidence"] + trial["other_evidence"]
    answers = {one["quote"]: bool(one["answers"]) for one in found}
    assert answers == {own: True, other: is_an_answer}
