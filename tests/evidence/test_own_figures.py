"""A claim may refer to the asker's own figure, but not assert it or put it in a source's place."""

import pytest

from core.evidence.circumstances import circumstances
from core.graph.citations import Citer
from core.graph.findings import quote_as_evidence
from core.graph.state import State
from core.records.answer import Sentence
from core.records.evidence import Computation, Source
from tests.evidence.test_conclusions import cite

SPAIN = "I work from Spain for six weeks every summer - is that still OK?"
FOOD = "Can we claim, and what about the £62 we spent on food?"
MOVE = "I'm moving out on 28 February. What do I have to do?"
PARTY = "Compare the venues for our 80-person offsite."
ABROAD = "Work outside the UK is limited to 20 working days."
MEALS, CAPPED = "Meals are refunded against receipts.", "Meals are refunded up to £40."
BAG = "My bag weighs 25 kg. Can I take it?"
LAPTOP, PRICE = "I have £800 to spend at most. Which laptop?", "It costs £750."
KEYS = "On the last day the Tenant shall hand in the keys."


@pytest.mark.parametrize(
    ("question", "quote", "claim", "kind"),
    [
        (SPAIN, ABROAD, "No: six weeks of working from Spain is more than it allows.", "inference"),
        (SPAIN, ABROAD, "Six weeks is over the limit of 20 working days.", "fact"),
        (LAPTOP, PRICE, "At £750, it is within your £800 limit.", "fact"),
        (LAPTOP, PRICE, "It stays inside the £800 limit.", "inference"),
        (LAPTOP, PRICE, "If you cap spending at £800, it is the best choice.", "inference"),
        ("Which tent is best for 4 people, and why?", PRICE, "It suits 4 people.", "inference"),
        (FOOD, MEALS, "You can also claim back the £62, with receipts.", "inference"),
        (FOOD, CAPPED, "£62 is more than is refunded.", "fact"),
        (MOVE, KEYS, "5. On 28 February, hand in your keys.", "fact"),
        (PARTY, "Main hall takes 120.", "It can hold 80 people.", "inference"),
        (PARTY, "It seats up to 200 guests.", "It can hold 80 people.", "fact"),
    ],
)
def test_it_may_be_referred_to_as_the_agents_reading(question, quote, claim, kind):
    cited = cite(claim, {"Notes": quote}, kind=kind, question=question)

    assert (cited.veto, cited.sentence.kind) == (None, "inference")


@pytest.mark.parametrize("kind", ["fact", "inference"])
@pytest.mark.parametrize(
    ("question", "quote", "claim"),
    [
        (SPAIN, ABROAD, "Six weeks is the limit."),
        (SPAIN, ABROAD, "The limit stands at six weeks."),
        (SPAIN, ABROAD, "You may work from Spain for six weeks."),
        (SPAIN, ABROAD, "Six weeks of notice is more than it allows."),
        (SPAIN, ABROAD, "Six weeks is less than the policy allows."),
        (SPAIN, ABROAD, "Staff get six weeks you work abroad."),
        (BAG, "Bags are weighed.", "25 kg is within the allowance."),
        (FOOD, MEALS, "The airline refunds £62."),
        (FOOD, MEALS, "Meals are refunded up to the £62."),
        (FOOD, MEALS, "The fee is £62 you spent."),
        ("I bought it 40 days ago. Can I return it?", MEALS, "The window covers the 40 days."),
        (FOOD, MEALS, "The £62 voucher is given to all."),
        (FOOD, MEALS, "You can claim back the €62."),
        (FOOD, CAPPED, "You can claim back the £62."),
        (FOOD, CAPPED, "£62 is less than is refunded."),
        (FOOD, CAPPED, "The £62 limit replaces the £40 one."),
        (MOVE, KEYS, "On 28 March, hand in your keys."),
        (MOVE, KEYS, "You have 28 days to hand in the keys."),
        (PARTY, "Holds 60.", "It can hold 80 people."),
        (PARTY, "Holds 60.", "It has a limit of 80 people."),
        (PARTY, "It holds 500 bottles.", "It can hold 80 people."),
        (PARTY, "It takes 90-120 minutes.", "It can hold 80 people."),
        (PARTY, "It seats 120 (60 for dinner).", "It can seat 80 people for dinner."),
        ("When do I get my £500 bonus?", "It is paid in May.", "The £500 is paid in May."),
        ("Is it true that it costs £62?", MEALS, "You should budget £62."),
        ("Why did our sales rise 40%?", "A shop opened.", "A shop best explains the 40% rise."),
    ],
)
def test_it_is_no_finding_and_nor_is_a_premise(question, quote, claim, kind):
    assert cite(claim, {"Notes": quote}, kind=kind, question=question).veto


@pytest.mark.parametrize(
    ("question", "quote", "claim"),
    [
        (BAG, "Bags may weigh 23 kg, and skis 32 kg.", "25 kg is within the limit for bags."),
        (BAG, "Bags are weighed.", "With 25 kg allowed, you are fine."),
        (MOVE, "Give a month's notice.", "By 28 February, you must give notice."),
        ("What drove our 40% growth?", "Sales grew 12%.", "Your 40% growth came from sales."),
    ],
)
def test_a_fact_is_not_excused_by_it(question, quote, claim):
    assert cite(claim, {"Notes": quote}, kind="fact", question=question).veto


@pytest.mark.parametrize(
    ("claim", "is_vetoed"),
    [
        ("It is 10 days too many, within the 12 that you plan to stay.", False),
        ("On a five-day week that is 10 days too many.", False),
        ("It is 10 days too many, within the 12-week warranty.", True),
        ("On a five-day week that is 10 days too many, with 5 months of notice.", True),
    ],
)
def test_a_result_may_be_set_beside_it(claim, is_vetoed):
    quote = quote_as_evidence(Source(source_id="s", title="Notes"), ABROAD, ABROAD, 1)
    excess = Computation(
        id="c", label="Excess", expression="6 * 5 - 20", result="10", evidence_ids=[quote.id]
    )
    question = f"We plan to stay 12 weeks. {SPAIN}"
    state = State(question=question, research_data=[quote], computations=[excess])
    cited = Citer(state).cite(Sentence(text=claim, kind="computed", computation_ids=["c"]))

    assert bool(cited.veto) == is_vetoed


@pytest.mark.parametrize(
    ("question", "said"),
    [
        (
            "My dog is ill. He's 9. What is paid on my Classic plan?",
            "My dog is ill. He's 9. my Classic plan",
        ),
        ("Plan our party. The budget is €9,000.", "Plan our party. The budget is €9,000."),
        ("I read about the pass. It costs £62. Can I get one?", ""),
        ("I want a pass. The fee is £62. Where is it sold?", "I want a pass."),
        ("My pass costs £62 - is that true?", ""),
        ("My pass costs £62, doesn't it?", ""),
        ("What caused our 40% rise in sales?", ""),
        ("How do I use my 30-day free trial?", ""),
        ("Who approved our 2019 merger?", ""),
        ("What would it cost for our 12 staff?", "for our 12 staff"),
        ("I bought a kettle. It cost £40. Is it covered?", "I bought a kettle. It cost £40."),
        ("I want the bike. It costs £900. Is it good?", "I want the bike."),
        ("My essay is about a mill. It opened in 1920. Who ran it?", "My essay is about a mill."),
        ("I study the council. The budget was cut by 30%. Who did it?", "I study the council."),
    ],
)
def test_the_checker_is_told_what_askers_take_for_granted_of_themselves(question, said):
    assert circumstances(question) == said
