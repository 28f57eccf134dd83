"""A model copies numbers into a calculation as their page writes them."""

import pytest

ACCOUNTS = "Elmwood took £88,400 in 2023 and £79,700 in 2024. It paid 5% of that as rent."
ASKED = "How did Elmwood's takings change?"


@pytest.mark.parametrize(
    ("page", "expression", "result"),
    [
        (ACCOUNTS, "88,400 - 79,700", "8,700"),
        (ACCOUNTS, "sum(88,400, 79,700)", "168,100"),
        (ACCOUNTS, "88400 − 79700", "8,700"),
        (ACCOUNTS, "79,700 × 5%", "3,985"),
        (ACCOUNTS, "5% * 79700 ÷ 2", "1,992.5"),
        (ACCOUNTS, "79700 * (1 - 5%)", "75,715"),
        ("Elmwood took ₹1,20,000 and then ₹1,50,000.", "1,50,000 - 1,20,000", "30,000"),
        ("Elmwood took 1,250.50 and then 1,300.", "1,300 - 1,250.50", "49.5"),
        ("Elmwood took £120 and then £450.", "max(120,450)", "450"),
    ],
)
def test_a_number_is_read_as_its_page_means_it(compute, page, expression, result):
    trial = compute(ASKED, page, expression, f"It comes to {result}.")

    [worked] = trial["computations"]
    assert (worked["result"], worked["error"]) == (result, None)


@pytest.mark.parametrize(
    ("page", "expression"),
    [
        ("Bei Elmwood kostet der Liter 1,789 Euro, und der Tank fasst 40 Liter.", "1,789 * 40"),
        ("Elmwood, diesel: 1,789 €. Tank: 40 l.", "1,789 * 40"),
        ("Elmwood, diesel: 1,789. Petrol: 1,85. Tank: 40.", "1,789 * 40"),
        (ACCOUNTS, "88,400 - 79,900"),
        (ACCOUNTS, "88400 % 5"),
        (ACCOUNTS, "88400 + 5%"),
        (ACCOUNTS, "79700 / 88400 * 100%"),
        (ACCOUNTS, "88400 * 5% / 100"),
    ],
)
def test_a_number_that_could_be_read_wrongly_gives_no_result(compute, page, expression):
    trial = compute(ASKED, page, expression, "It comes to 71,560.")

    [worked] = trial["computations"]
    assert worked["result"] is None
    assert "71,560" not in trial["answer"]
