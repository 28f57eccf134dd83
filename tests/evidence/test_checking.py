"""The checker that needs no model, given claims that code has not vetoed."""

import pytest

from core.models.stepwise.checking import check, is_settled_by_code
from core.records.roles import ClaimToCheck
from tests.evidence.test_mismatch import quoting


def claim_of(text, quote):
    return ClaimToCheck(text=text, evidence=[quoting(quote)])


@pytest.mark.parametrize(
    ("claim", "quote"),
    [
        ("However, the firm generally sells flour.", "The company sold flour and oats."),
        ("Ines Varga bought the mill in 1932.", "She purchased the mill in 1932."),
        ("The mill has fewer than 14 sails.", "The mill has 12 sails and 15 windows."),
        ("The mill has over 5 sails.", "The mill has 120 sails."),
        ("The mill has no wheel.", "The mill lacks a wheel."),
        ("Prices did not rise.", "Prices fell, and have not risen since."),
        ("It is the oldest mill in Kent.", "It was the first mill in Kent."),
        ("Sales rose in the first quarter of 1932.", "Sales rose in Q1 1932."),
        ("Porto.", "Nobody knows whether the pier in Porto is safe."),
        ("410 m.", "The pier is 410 m long."),
        ("Orla Finch is from Ireland.", "Orla Finch is an Irish poet."),
        ("Fishing is not legal at the pier.", "Fishing is banned at the pier."),
        ("It does not sell flour in Kent.", "It sells flour in every county except Kent."),
        ("Ada Finch wrote it.", "It was written and directed by Ada Finch and made by Leo Marsh."),
        ("It was written by Finch.", "It was written by Marsh and made by Finch, who co-wrote it."),
        ("The fair opened on 4 May.", "The fair opened for 4–9 May."),
        ("The fifth season began in 2018.", "Season 5 began in 2018."),
        ("It is one of the longest piers.", "It is the second longest pier."),
        ("The fair ended in 2018.", "The fair was held from 2015 to 2018, when it ended."),
        ("Over 100 sheep died.", "Among the sheep there were 900 cases and 140 deaths."),
        ("It pays to take notes.", "Taking notes helps."),
        ("The Pro plan costs $25 a month.", "The Basic plan costs $10 a month. Pro is $25."),
        ("The mill did not open until 1932.", "The mill opened in 1932."),
        (
            "It was written for her son.",
            'She sings "We Never Sleep" which was written for her son.',
        ),
        (
            "Additionally, the mill grinds wheat for local bakers.",
            "Specifically, the mill grinds wheat for local bakers.",
        ),
    ],
)
def test_a_rewording_or_a_short_answer_is_supported(claim, quote):
    assert check([claim_of(claim, quote)])[0].supported


@pytest.mark.parametrize(
    ("claim", "quote", "reason"),
    [
        ("Gulls nest under the pier.", "The pier is 410 m long.", "33%"),
        ("The Harbour Bridge is rusty.", "The Harbour Bridge opened in May.", "its subject"),
        (
            "The old stone mill grinds local wheat, hosts weddings, brews cider, rents canoes.",
            "The old stone mill grinds local wheat.",
            "lacks 6",
        ),
        ("It shut in 1932, which angered local farmers.", "It shut in 1932.", "“which angered"),
        ("The mill grinds wheat into animal feed.", "Wheat is ground at the mill.", "enough"),
        ("The jury found Holm guilty.", "Jury Finds Holm Not Guilty in Fraud Trial", "denies"),
        (
            "The Elm Mill chief sales officer Jane Holm was fired.",
            "The Elm Mill chief sales officer Jane Holm gave a talk.",
            "its subject",
        ),
        (
            "The Elm board approved closing the Leeds shoe factory.",
            "The Elm board met. Bets are approved. A road is closing. A factory burned. Leeds won. "
            "Shoes sell.",
            "one place",
        ),
        ("The mill is built of steel.", "The mill is built of stone.", "one word"),
        ("Lisbon has the longest pier.", "Porto has the longest pier.", "one word"),
        ("Flour sales rose in 1932.", "In 1932 sales of flour declined.", "opposite sense"),
        ("The mill has fewer than 14 sails.", "The mill has 15 sails and 12 doors.", "not below"),
        ("Varga was born in 1970.", "Varga (born May 3, 1968) has sung since 1970.", "1970 for"),
        (
            "The stone mill sells fresh flour to bakers.",
            "The stone is grey. A mill stood here. Flour is dear. Eggs are fresh. Bakers rest.",
            "one place",
        ),
        ("The mill opened after 1932.", "The mill opened in 1932.", "not above"),
        ("The miller never won a prize.", "The miller is known for winning a prize.", "denies"),
        ("She helped with the rescue.", "She watched, and had no part in the rescue.", "denies"),
        ("The mill grinds only wheat.", "The mill grinds wheat and rye.", "only"),
        ("The mill is the oldest in Kent.", "The mill is in a forest in Kent.", "“oldest”"),
        ("The flour is rich in iron.", "The flour is rich in B12.", "one word"),
        ("Floods always stop the mill.", "Floods can stop the mill.", "“always”"),
        ("The flood had little effect on Kent.", "The flood had a great effect on Kent.", "denies"),
        ("Varga won the Elm Prize.", "Varga was nominated for the Elm Prize.", "opposite sense"),
        ("It sells flour in Kent.", "It sells flour in every county except Kent.", "denies"),
        ("The mill is without a roof.", "The mill has a slate roof.", "denies"),
        ("The mill is roofless.", "The mill has a slate roof.", "denies"),
        ("Varga stopped singing in 2004.", "Varga started singing in 2004.", "opposite sense"),
        ("It was written by Finch.", "It was written by Marsh and produced by Finch.", "Finch for"),
        ("Ann Dee directed it.", "It is a film directed by Ben Cole, starring Ann Dee.", "Dee for"),
        ("The fair opened on 4 May.", "The fair opened on 9 May and 4 June.", "day in May"),
        ("The fifth season began in 2018.", "Season 4 began in 2018.", "another season"),
        ("It is her third album.", "It is her debut album.", "another album"),
        ("It is the longest pier in Kent.", "It is the second longest pier in Kent.", "second"),
        ("It has a rating of 91%.", "It has a rating of 88% from 91 reviews.", "91 for"),
        ("The Elm Fair ended in 2015.", "The Elm Fair was held from 2015 to 2018.", "2015 for"),
        ("It grossed over $80 million.", "It grossed $70 million and cost $85 million.", "above"),
        ("It was sold to Ann Dee.", "Ann Dee ran it. It was sold to Ben Cole.", "Ben Cole for Ann"),
        ("She left the mill in 1932.", "A 1932 fire hit. She left the mill in 1950.", "1950 for"),
        ("The mill is open.", "The mill is not open until 2027.", "denies"),
        ("The mill is haunted.", "Villagers claim that the mill is haunted.", "only reports"),
    ],
)
def test_what_the_quote_does_not_bear_out_is_rejected_with_the_reason(claim, quote, reason):
    [verdict] = check([claim_of(claim, quote)])

    assert not verdict.supported
    assert reason in verdict.reason


@pytest.mark.parametrize(
    ("claim", "quote"),
    [
        ("The fair opened on May 4th.", "The fair opened on 4 May."),
        ("The coronavirus spread.", "COVID-19 spread through Kent."),
        ("The mill was given a roof.", "They put a roof on the mill."),
    ],
)
def test_no_key_word_is_lacking_for_being_in_another_form(claim, quote):
    assert "100%" in check([claim_of(claim, quote)])[0].reason


def test_a_lacking_word_counts_for_more_at_the_end_of_a_claim():
    quote = "Local wheat is what they grind."
    topic, news = "Rural watermills grind local wheat.", "They grind local wheat, dry barley."

    verdicts = check([claim_of(topic, quote), claim_of(news, quote)])

    assert all("60%" in verdict.reason for verdict in verdicts)
    assert [verdict.supported for verdict in verdicts] == [True, False]


def test_a_copied_phrase_goes_to_the_model_when_its_sentence_does_not_assert_it():
    assert is_settled_by_code(claim_of("The mill is safe.", "Since May the mill is safe."))
    assert not is_settled_by_code(claim_of("The mill is safe.", "Ask whether the mill is safe."))
