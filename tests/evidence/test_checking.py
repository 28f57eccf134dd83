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
        ("Take good notes and review them.", "Taking notes helps, as does going over them."),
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
        ("The mill is haunted.", "Villagers claim that the mill is haunted.", "only reports"),
    ],
)
def test_what_the_quote_does_not_bear_out_is_rejected_with_the_reason(claim, quote, reason):
    [verdict] = check([claim_of(claim, quote)])

    assert not verdict.supported
    assert reason in verdict.reason


def test_a_copied_phrase_goes_to_the_model_when_its_sentence_does_not_assert_it():
    assert is_settled_by_code(claim_of("The mill is safe.", "Since May the mill is safe."))
    assert not is_settled_by_code(claim_of("The mill is safe.", "Ask whether the mill is safe."))
