"""A claim may have all of its source's figures and names, and yet turn or cross them."""

import pytest

from core.evidence.mismatch import find_mismatch
from tests.evidence.test_limits import veto
from tests.evidence.test_mismatch import quoting

RESULTS = "Revenue rose 8% to $412 million, while operating costs fell 3% to $298 million."


@pytest.mark.parametrize(
    ("quote", "faithful", "false"),
    [
        (RESULTS, "Operating costs were down 3%.", "Operating costs increased by 3%."),
        (RESULTS, "Revenue grew to $412 million.", "Revenue saw an 8% decline."),
        ("The bank cut its rate to 4.5%.", "The rate fell to 4.5%.", "The rate rose to 4.5%."),
        (
            "Thefts fell from 310 to 245.",
            "Thefts were higher at 310.",
            "Thefts rose from 245 to 310.",
        ),
        ("Sales were 420, up from 365.", "Sales grew to 420.", "Sales fell to 420."),
        (
            "Rents in Ely rose 3%, but rents in Hull fell 3%.",
            "Rents rose 3%.",
            "Rents in Hull rose 3%.",
        ),
        ("Visits fell in 2023 as fares rose.", "Fares rose in 2023.", "Visits rose in 2023."),
        (
            "Elm had a net loss of $14 million.",
            "Elm lost $14 million.",
            "Elm made a $14 million profit.",
        ),
        (
            "Elm had a loss of $14 million, against a profit of $9 million.",
            "Elm had made a profit of $9 million.",
            "Elm had a profit of $14 million.",
        ),
        ("The deficit was £2 billion.", "It was £2 billion short.", "The surplus was £2 billion."),
    ],
)
def test_a_change_or_a_balance_may_not_be_turned(quote, faithful, false):
    assert veto(faithful, quote) is None
    assert veto(false, quote)


@pytest.mark.parametrize(
    ("quote", "faithful", "false"),
    [
        ("Pay is 5% above rent.", "Rent is 5% below pay.", "Pay is 5% below rent."),
        (
            "The mill shut before the war.",
            "The war came after the mill shut.",
            "The mill shut after the war.",
        ),
        ("Elm is cheaper than Oak.", "Oak is dearer than Elm.", "Oak is cheaper than Elm."),
        ("Elm beat Oak 3-1 on Sunday.", "Oak lost to Elm.", "Oak defeated Elm."),
        ("Elm bought Oak in 1998.", "Oak was sold to Elm.", "Elm was acquired by Oak in 1998."),
        ("In 1998, Elm bought Oak.", "Oak was sold to Elm.", "Oak bought Elm in 1998."),
    ],
)
def test_a_relation_may_be_told_from_either_end_but_not_turned_round(quote, faithful, false):
    assert veto(faithful, quote) is None
    assert "the other way round" in veto(false, quote)


@pytest.mark.parametrize(
    ("quote", "faithful", "false"),
    [
        (RESULTS, "Operating costs fell by 3%.", "Operating costs fell 8%."),
        (
            "The setup fee is $150 and the exit fee is $40.",
            "Leaving costs $40.",
            "The exit fee is $150.",
        ),
        (
            "The battery weighs 3 kg and the frame weighs 14 kg.",
            "The frame and battery weigh 14 kg and 3 kg.",
            "The battery weighs 14 kg and the frame weighs 3 kg.",
        ),
        (
            "Adults may take 400 mg at a time; children may take 200 mg.",
            "Children may take 200 mg at a time.",
            "Children may take 400 mg at a time.",
        ),
        (
            "It handled 900 tonnes of grain and 400 tonnes of timber.",
            "It handled 400 tonnes of wood.",
            "It handled 900 tonnes of timber.",
        ),
        (
            "The motor is made by Kestrel and the brakes are made by Danner.",
            "The brakes are made by Danner and the motor by Kestrel.",
            "The motor is made by Danner.",
        ),
    ],
)
def test_statements_that_are_built_alike_may_not_be_crossed(quote, faithful, false):
    assert veto(faithful, quote) is None
    assert "for something else" in veto(false, quote)


@pytest.mark.parametrize(
    ("claim", "quote"),
    [
        ("The loss narrowed to $14 million.", "The loss was $14 million, down from $31 million."),
        ("Profit rose by $3 million.", "The loss fell by $3 million."),
        ("Weight fell by 3 kg.", "Weight loss increased by 3 kg."),
        ("The euro rose 2%.", "The dollar fell 2% against the euro."),
        ("Rents rose 5%.", "Rent growth fell to 5%."),
        ("Prices rose 2.9%.", "Inflation eased to 2.9%."),
        ("Sales rose 5%.", "Sales fell 5% and then rebounded 5%."),
        ("Pay rose by 3%.", "The tax cut boosted pay by 3%."),
        ("Profits rose 5%.", "Profits improved 5% on lower costs."),
        ("Costs were 5% lower than forecast.", "Costs rose 5% less than forecast."),
        ("Sales did not rise 5%.", "Sales fell 5%."),
        ("China had a surplus of $20 billion.", "The US had a deficit of $20 billion with China."),
        ("Oak made a loss of $5 million.", "Elm made a profit of $5 million; Oak lost $5 million."),
        ("Take it after meals.", "Take it before or after meals."),
        ("Check the oil after driving.", "Check the oil before driving, and again afterwards."),
        ("Seats bought after May cost more.", "Seats bought before May cost less."),
        ("Oak beat Elm.", "Elm beat Oak in May, but Oak won the return match."),
        ("Oak replaced Elm.", "Elm was replaced with Oak."),
        ("Oak married Elm.", "Elm married Oak."),
        ("The plan will cost $12.", "The plan costs $10 and the price will rise to $12."),
        ("Fay scored 30.", "Fay scored 20 and later scored 30."),
        ("Fay scored 30 goals.", "Fay scored 20 goals, and 30 in the cup."),
        ("The pier cost $7 million.", "The pier cost $5 million. The work cost $7 million in all."),
        ("It was sung by Finch.", "It was sung by Marsh and covered by Finch."),
        ("Tea costs $4-$5.", "Tea costs $4 and chai costs $5."),
        ("Shares rose to $52.", "Shares fell to $40 before rebounding to $52."),
        ("The index rose 5%.", "The index dropped 5% only to recover 5%."),
        ("Prices rose from 80 to 120.", "Prices fell from 120 to 80 on the way back to 120."),
        ("The stock rose 25% in 2021.", "The stock fell 10% following a 25% rally in 2021."),
        ("Sales rose to a peak of 900.", "Sales fell to 400 from a peak of 900."),
        ("Sales fell to 500.", "Sales were 500, up from 400 in May but down from 600 in April."),
        ("The rate was lower in Ohio at 4%.", "The rate rose to 4% in Ohio, against 6% in Utah."),
        ("GDP shrank by 0.3%.", "GDP grew by -0.3%."),
        ("The economy shrank 2%.", "The economy had negative growth of 2%."),
        ("The subsidy reduced prices by 10%.", "Removing the subsidy raised prices by 10%."),
        ("The profit was $14 million.", "Profit before loan losses was $14 million."),
        ("Net profit was $14 million.", "Net profit/loss was $14 million."),
        ("It made a loss of $5 million.", "It made a negative profit of $5 million."),
        ("The strike cost $3 million in profits.", "The strike caused a loss of $3 million."),
        ("Oak beat Elm in Paris.", "Elm beat Oak in Rome, a month after Oak's win in Paris."),
        ("Oak beat Elm in March.", "Elm beat Oak on Sunday after losing to them in March."),
        ("Oak sued Elm.", "Elm sued Oak, which sued back."),
        ("The fee is $35 after the deadline.", "The fee is $20 before the deadline, then $35."),
        ("Pier 2 opened in March.", "Pier 1 opened in March and Pier 2 opened in the same month."),
    ],
)
def test_what_may_be_faithful_is_left_to_the_checker(claim, quote):
    assert veto(claim, quote) is None


def test_a_title_does_not_put_one_quotes_subject_into_another():
    quotes = [
        quoting("Elm is cheaper than Pine.", "Elm and Oak"),
        quoting("Oak costs twice what Pine does.", "Elm and Oak"),
    ]

    assert find_mismatch("Oak is dearer than Pine.", quotes) is None
