"""A figure that a writer may put another way stays, and its false neighbours go."""

import pytest

from core.evidence.mismatch import find_mismatch
from core.evidence.presence import unsupported_figure
from core.graph.citations import Citer
from core.graph.findings import quote_as_evidence
from core.graph.state import State
from core.records.answer import Sentence
from core.records.evidence import Computation, Source
from tests.evidence.test_conclusions import cite
from tests.evidence.test_limits import veto
from tests.evidence.test_mismatch import quoting

LEASE = "Fica isento da multa após o décimo segundo mês, desde que avise com antecedência."
INSURERS = {
    "Albion insurance": "Cover is available up to age 74.",
    "Brightway insurance": "Cover is available up to age 65.",
    "Corvus insurance": "There is no upper age limit.",
}
VACUUMS = (
    "| Model | Price |\n|---|---|\n| Zumo S2 | $249 |\n| Brisk Pro | $429 |",
    "Free shipping over $300, otherwise $15.",
)


def veto_on_a_page(claim, *lines, kind="fact", published=None):
    """Each line is a passage and the part of it that is cited, or a passage that is cited whole."""
    page = Source(source_id="page", title="Notes", published=published)
    pairs = (one if isinstance(one, tuple) else (one, one) for one in lines)
    quotes = [quote_as_evidence(page, passage, quote, 1) for passage, quote in pairs]
    citer = Citer(State(question="What is known?", research_data=quotes))
    return citer.cite(Sentence(text=claim, kind=kind, evidence_ids=[one.id for one in quotes])).veto


@pytest.mark.parametrize(
    ("quote", "faithful", "false"),
    [
        ("It runs at 9.6 kbps.", "It runs at 9,600 bps.", "It runs at 9.6 bps."),
        ("It runs at 9,600 bps.", "It runs at 9.6 kbps.", "It runs at 9,600 kbps."),
        ("It runs at 9,600 kbps.", "It runs at 9.6 Mbps.", "It runs at 9,600 bps."),
        ("It holds 1,200 gal.", "Its tank takes 1,200 gal.", "It holds 1,200 litres."),
        ("It cost £40 m to build.", "It cost £40 million.", "It cost £40 per metre."),
        ("Cable is $3 per metre.", "Cable is $3/m.", "Cable is $3 m."),
        ("Cable is $3/m.", "Cable is $3 for one metre.", "Cable is $3 for 2 m."),
        ("Sales were $3 m.", "Sales were $3 million.", "Sales were $3."),
        ("It has 3T scanners.", "It has 3 tesla scanners.", "It has 3 trillion scanners."),
        ("It saw 15T web tokens.", "It saw 15 trillion tokens.", "It saw 15 billion tokens."),
        ("It ran 2T searches.", "It ran 2 trillion searches.", "It ran 2 billion searches."),
        (LEASE, "Depois do 12º mês não há multa.", "Depois do 2º mês não há multa."),
        (LEASE, "There is no fine after 12 months.", "There is no fine after 12 days."),
        ("Il est au troisième étage de la tour.", "It is on the 3rd floor.", "It has 3 floors."),
        ("Es la vigésima primera edición de la feria.", "It is the 21st.", "It is the 20th."),
        ("Segundo o jornal, ela é a quinta do país.", "It is the 5th.", "It is the 2nd."),
        (LEASE, "There is no fine after 12 months.", "There are 12 fines."),
        (LEASE, "Não há multa após 12 meses.", "Não há multa após 12 dias."),
        (LEASE, "There is no fine after one year.", "After 12 months, 12 fines are due."),
        ("Il est au troisième étage de la tour.", "It is third.", "It is 3rd, and has 3 rooms."),
        ("O pagamento é feito no quinto dia.", "It is due on the 5th day.", "It takes 5 days."),
        ("Le quart de la tour est au troisième étage.", "It is 3rd.", "It is on the 4th floor."),
        ("La prima del seguro es la tercera del país.", "It is the 3rd.", "It is the 1st."),
        ("It saves £200 a year.", "It saves £200 in one year.", "It saves £200 in one month."),
        ("It sold 400 in 2019.", "It sold 400 in one year.", "It sold 400 in two years."),
        (
            "It costs £900 and saves £200 a year.",
            "It saves £200 in one year.",
            "The £900 is paid back in one year.",
        ),
        (
            "The annual surplus was £5,200. The aim is six months of reserves.",
            "Another £5,200 would close the gap in one year.",
            "The gap would close in one year.",
        ),
    ],
)
def test_another_way_to_write_it_stays_and_its_false_twin_goes(quote, faithful, false):
    assert veto(faithful, quote) is None
    assert veto(false, quote)


@pytest.mark.parametrize(
    ("quote", "is_supported"),
    [
        ("It costs $408 a year.", True),
        ("It costs $408 for 12 months.", True),
        ("The introductory price is $408.", True),
        ("Cancel for 14 days. It costs $408 a year, then $500.", True),
        ("It costs $408, rising to $500 with age.", True),
        ("It costs $408.", False),
        ("It costs $408 a month.", False),
        ("It costs $408 for 6 months, then $500.", False),
    ],
)
def test_the_first_year_needs_a_year_or_a_start_in_the_source(quote, is_supported):
    assert (veto("It costs $408 in the first year.", quote) is None) == is_supported


@pytest.mark.parametrize(
    ("when", "is_supported"),
    [
        ("by day 7", True),
        ("on Day 3", True),
        ("by day 7. It had gone in 95% by day 28", True),
        ("by day 10", False),
        ("by week 7", False),
        ("from day 7", False),
        ("by day 28, and in 20% by day 7", False),
    ],
)
def test_what_happened_by_day_7_happened_in_the_first_week(when, is_supported):
    found = veto("It cleared in 80% in the first week.", f"It cleared in 80% {when}.")

    assert (found is None) == is_supported


@pytest.mark.parametrize(
    "pages",
    [
        {"Orla": "The Orla costs $900.", "Tarn": "The Tarn costs $1,600."},
        {"Orla": "Price: $900", "Tarn": "Price: $1,600"},
        {"Orla": "Our price is $900.", "Tarn": "Our price is $1,600."},
    ],
)
@pytest.mark.parametrize("kind", ["fact", "inference"])
def test_calling_it_yours_does_not_move_a_price_to_another_thing(pages, kind):
    def said(claim, question="Is the Orla or the Tarn better?"):
        return cite(claim, pages, kind=kind, question=question).veto

    assert said("With the Orla, your price of $1,600 is final.")
    assert said("Your $1,600 Orla is a good buy.")
    assert said("With the Tarn, your price of $1,600 is final.") is None
    assert said("Your $1,600 buys the Orla.", "I have $1,600. The Orla or the Tarn?") is None


@pytest.mark.parametrize(
    ("claim", "is_kept"),
    [
        ("The Zumo S2 falls below the $300 threshold.", True),
        ("The Brisk Pro clears the $300 needed to ship free.", True),
        ("The Zumo S2 costs $15 to deliver.", True),
        ("The Zumo S2 falls below the $350 threshold.", False),
        ("The Zumo S2 costs $300 with free shipping.", False),
        ("The Zumo S2 costs $15.", False),
        ("The Zumo S2 costs $429 to ship.", False),
    ],
)
def test_a_shops_terms_are_no_rival_to_a_price(claim, is_kept):
    table, terms = VACUUMS
    rows = [(table, row) for row in table.splitlines()[2:]]

    assert (veto_on_a_page(claim, *rows, terms, kind="inference") is None) == is_kept


def test_another_things_limit_is_no_threshold():
    pages = {"Orla": "The Orla lasts up to 9 hours.", "Tarn": "The Tarn lasts up to 20 hours."}

    assert cite("The Orla clears the 20 hours mark.", pages).veto


def test_a_sum_from_the_askers_own_papers_is_theirs():
    pages = {"Flat lease": "It sets a rent of $900.", "Elmwood": "Elmwood charges $800."}

    assert cite("Elmwood would lower your rent of $900.", pages).veto is None


@pytest.mark.parametrize(
    ("limit", "age", "is_kept"), [("18", 17, True), ("18", 16, False), ("18 kg", 17, False)]
)
def test_those_under_an_age_are_a_year_younger_at_most(limit, age, is_kept):
    claim, page = f"Riders aged {age} or under go free.", f"Riders under {limit} go free."

    assert (veto_on_a_page(claim, page) is None) == is_kept


def test_a_name_with_a_page_of_its_own_is_short_for_no_other():
    joe = quoting("Joe Rook was born in 1920.", "Joe Rook")
    joan = quoting("She was born in 1950.", "Joan Rook")

    assert find_mismatch("Joe Rook has lived since 1950.", [joe, joan])


@pytest.mark.parametrize(
    ("claim", "is_kept"),
    [
        ("Corvus is the only choice for anyone aged 75 or over.", True),
        ("Albion does not cover anyone aged 75 or over.", True),
        ("Those aged 75+ cannot use Albion or Brightway.", True),
        ("Albion covers anyone aged 75 or over, with no excess.", False),
        ("Brightway is the only choice for anyone aged 75 or over.", False),
        ("Corvus does not cover anyone aged 75 or over.", False),
        ("Corvus is only for those aged 75 or over.", False),
        ("Corvus is the only choice for anyone aged 76 or over.", False),
        ("Albion covers you up to age 75.", False),
        ("Albion does not exclude anyone aged 75 or over.", False),
        ("Albion does not charge extra for anyone aged 75 or over.", False),
        ("Albion covers those aged 75 or over but not their pets.", False),
        ("Corvus refuses anyone aged 75 or over.", False),
        ("Corvus charges double for anyone aged 75 or over.", False),
    ],
)
def test_an_age_limit_may_be_told_from_its_other_side(claim, is_kept):
    question = "Is Albion, Brightway or Corvus best?"

    assert (cite(claim, INSURERS, question=question).veto is None) == is_kept


@pytest.mark.parametrize(
    ("claim", "is_kept"),
    [
        ("The club should renegotiate or budget more for 2026.", True),
        ("For 2026, the club should budget more.", True),
        ("The club should budget more for 2028.", False),
        ("Prices should fall in 2026.", False),
        ("You should stay, as the fee is frozen for 2026.", False),
        ("You should know that the fee is frozen for 2026.", False),
        ("The 2026 budget ran £1,450 over and should be cut.", False),
        ("The club should note the fee freeze agreed for 2026.", False),
        ("The club should review why the 2026 budget ran £1,450 over.", False),
        ("For 2026, hire ran £1,450 over and the club should act.", False),
    ],
)
def test_advice_may_name_the_year_after_its_sources(claim, is_kept):
    assert (cite(claim, {"Report 2025": "Hire ran £1,450 over."}).veto is None) == is_kept


@pytest.mark.parametrize(
    ("page", "published", "claim", "true", "false"),
    [
        ("It closed yesterday.", "2026-03-01", "It closed on {}.", "28 February", "1 March"),
        (
            "From: Greg  Date: Feb 3, 2026\nApex patched it yesterday.",
            "2026-06-01",
            "It was patched on {}.",
            "February 2, 2026",
            "May 31, 2026",
        ),
        (
            "On October 16, 1973, prices rose. The following day, ministers agreed a cut.",
            None,
            "Ministers agreed a cut on {}.",
            "17 October 1973",
            "18 October 1973",
        ),
        (
            "On October 16, prices rose. The following day, ministers agreed a cut.",
            None,
            "On 17 October, {}.",
            "ministers agreed a cut",
            "prices rose",
        ),
        (
            "It shut on 3 May. It reopened two days later.",
            None,
            "It reopened on {}.",
            "5 May",
            "1 May",
        ),
        (
            "The fair is on 9 March. Tickets went on sale yesterday.",
            "2026-02-11",
            "Tickets went on sale on {}.",
            "10 February",
            "8 March",
        ),
        (
            "The pool shut yesterday and reopens tomorrow.",
            "2026-03-10",
            "The pool reopens on {}.",
            "11 March",
            "9 March",
        ),
    ],
)
def test_a_day_may_be_worked_out_from_the_one_beside_it(page, published, claim, true, false):
    assert veto_on_a_page(claim.format(true), page, published=published) is None
    assert veto_on_a_page(claim.format(false), page, published=published)


@pytest.mark.parametrize(
    ("page", "claim"),
    [
        ("The firm said today that the plant will close.", "The plant will close on 10 March."),
        ("The museum is today the largest in Wales.", "The museum opened on 10 March."),
        ("The pool opens the day after tomorrow.", "The pool opens on 11 March."),
        ("The pool opened ten years ago today.", "The pool opened on 10 March 2026."),
        ("The fee rose in USA Today.", "The fee rose on 10 March."),
        ('In 1998, Lee wrote, "I resigned yesterday."', "Lee resigned on 9 March 2026."),
        ("Due Date: 5 June 2026\nThe pool shut yesterday.", "The pool shut on 4 June."),
        ("It shut on 3 May. It was sold in June, and opened a day later.", "It opened on 4 May."),
        ("It shut on 28 February. It reopened the next day.", "It reopened on 29 February."),
        ("Prices change on 3 May. Orders are sent the next day.", "Orders are sent on 4 May."),
        ("The bank cut rates yesterday. Prices rose.", "Prices rose on 9 March."),
    ],
)
def test_no_day_is_worked_out_for_another_event_or_from_another_start(page, claim):
    assert veto_on_a_page(claim, page, published="2026-03-10")


@pytest.mark.parametrize(
    ("quoted", "claimed", "is_kept"),
    [
        ("the pools", "the pools", True),
        ("9 pools", "9 pools", True),
        ("7 pools", "over 5 pools", True),
        ("the pools", "9 pools", False),
        ("the pools", "the pools for 9 days", False),
        ("the pools", "the pools in 2026", False),
    ],
)
def test_a_day_that_is_worked_out_bears_out_no_other_figure(quoted, claimed, is_kept):
    page = f"The council voted yesterday to close {quoted}."
    claim = f"The council voted on 9 March to close {claimed}."

    assert (veto_on_a_page(claim, page, published="2026-03-10") is None) == is_kept


@pytest.mark.parametrize(
    ("quote", "claim"),
    [
        ("The loan is £900. Interest is charged annually.", "The £900 is repaid in one year."),
        ("It raised $5 million. It meets weekly.", "It raised $5 million in one week."),
        ("Total sales reached 400 in 2019.", "It sold 400 in one year."),
    ],
)
def test_a_period_elsewhere_in_the_quote_makes_no_rate(quote, claim):
    assert veto(claim, quote)


def test_over_an_age_may_take_in_that_age():
    assert veto_on_a_page("Only guests aged 19 or over get in.", "Only guests over 18 get in.")


@pytest.mark.parametrize(
    "claim", ["Your order clears Orla's $50 threshold.", "Orla ships free over the $50 threshold."]
)
def test_one_shops_threshold_is_not_anothers(claim):
    pages = {
        "Orla": "Orla ships free on orders over $100.",
        "Tarn": "Tarn ships free on orders over $50.",
    }

    assert cite(claim, pages, kind="fact").veto
    assert cite(claim.replace("Orla", "Tarn"), pages, kind="fact").veto is None


def test_a_name_on_both_shops_pages_does_not_pick_one():
    pages = {
        "Orla": "At Orla, delivery within Canada is $8.",
        "Tarn": "Tarn sends parcels across Canada. Shipping costs $5.",
    }

    assert cite("Orla charges $5 for shipping in Canada.", pages).veto
    assert cite("Tarn charges $5 for shipping in Canada.", pages).veto is None


@pytest.mark.parametrize("kind", ["fact", "inference"])
@pytest.mark.parametrize(
    ("claim", "is_kept"),
    [
        ("At about 60%, your battery is below the 70% threshold.", True),
        ("Your battery holds about 60%, which is below the 70% threshold.", True),
        ("A battery at 60% is below the 70% threshold.", True),
        ("60% capacity is below the 70% threshold.", True),
        ("It is covered, because 60% is less than 70%.", True),
        ("60% is above the 70% threshold.", False),
        ("60% capacity is below the 80% threshold.", False),
        ("60% of batteries are below the 70% threshold.", False),
        ("The threshold of 60% is below 70%.", False),
        ("The battery is replaced if capacity falls below 60%.", False),
        ("Your battery is replaced at about 60%.", False),
        ("The threshold is about 60%, not 70%.", False),
    ],
)
def test_the_askers_rough_figure_may_stand_beside_a_rule_but_not_in_it(claim, is_kept, kind):
    pages = {"Warranty": "The battery is replaced if capacity falls below 70%."}
    question = "My e-bike battery only holds about 60% now. Is it covered?"

    assert (cite(claim, pages, kind=kind, question=question).veto is None) == is_kept


@pytest.mark.parametrize("extra", ["plus a $99 setup fee", "with a warranty of 5 years"])
def test_a_result_is_not_lent_another_pages_figure(extra):
    pages = {"Orla": "It costs $34 a month.", "Tarn": "Setup is $99. The warranty is 5 years."}
    quotes = [
        quote_as_evidence(Source(source_id=title, title=title), page, page, 1).model_copy(
            update={"answers": ["q1"]}
        )
        for title, page in pages.items()
    ]
    yearly = Computation(
        id="c1",
        label="A year",
        expression="34 * 12",
        result="408",
        evidence_ids=[quotes[0].id],
        answers=["q1"],
    )
    citer = Citer(State(question="What is the cost?", research_data=quotes, computations=[yearly]))

    def said(text):
        return citer.cite(Sentence(text=text, kind="computed", computation_ids=["c1"])).veto

    assert said("It costs $408 a year.") is None
    assert said(f"It costs $408 a year, {extra}.")


@pytest.mark.parametrize(
    ("quoted", "claimed", "is_vetoed"),
    [
        ("2 hours 45 minutes", "2 hours", True),
        ("2 hours 45 minutes", "45 minutes", True),
        ("2 hours 45 minutes", "about 2 hours", True),
        ("2 hours 45 minutes", "over 2 hours", False),
        ("2 hours 45 minutes", "nearly 3 hours", False),
        ("2 hours 45 minutes", "2 hours and 45 minutes", False),
        ("2 hours 45 minutes", "2 hr 45", False),
        ("2 hours 45 minutes", "165 minutes", False),
        ("2 hours 45 minutes", "2.75 hours", False),
        ("2 hours 10 minutes", "about 2 hours", False),
        ("2 hours 30 minutes", "two and a half hours", False),
        ("2 hours 30 minutes", "two hours and thirty minutes", False),
        ("2 hours, 45 minutes of them by bus", "2 hours", False),
        ("2 years 8 months", "2 years", False),
        ("1 TB 16 GB", "16 GB", False),
        ("1 hour 30 minutes", "an hour and 30 minutes", False),
        ("1 hour 30 minutes", "30 minutes", True),
        ("4 minutes 50 seconds", "4 minutes", True),
        ("2 hours 45 minutes", "2 to 3 hours", False),
        ("2 hours 45 minutes and has 2 stops", "45 minutes and has 2 stops", True),
        ("2 hours 45 minutes and costs $45", "2 hours and costs $45", True),
        ("1 hour 30 minutes at $12 an hour", "30 minutes at $12 an hour", True),
        ("2 hours 45 minutes, for ages 8 to 12", "45 minutes, for ages 8 to 12", True),
        ("2 hours 45 minutes", "3 hours 45 minutes", True),
        ("2 hours 45 minutes", "an hour and 45 minutes", True),
        ("2 hours 05 minutes", "2:05", False),
        ("6 weeks 2 hours per week", "2 hours per week", False),
    ],
)
def test_one_part_of_an_amount_in_two_units_is_not_the_amount(quoted, claimed, is_vetoed):
    found = unsupported_figure(f"The trip takes {claimed}.", f"The trip takes {quoted}.")

    assert bool(found) == is_vetoed


def test_a_translation_may_spell_out_one_part_of_a_time():
    claim = "Die Fahrt dauert eine Stunde und 45 Minuten."

    assert unsupported_figure(claim, "The trip takes 1 hour 45 minutes.") is None
