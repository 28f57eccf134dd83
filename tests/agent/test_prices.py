"""With no capable model, a question for a price is matched by the thing that it wants priced."""

import pytest

from research_agent import run_research_v2

PAGE = (
    "# Elmsby Removals\n\nThe deposit for the move is £200. The move costs £1,480.\n\n"
    "The packing fee is £210.\n\nThe second van is kept for long trips.\n\n"
    "We charge for boxes after 30 days.\n\nThank you for asking about the piano.\n\n"
    "The total cost is £95.\n\nCrates save £40."
)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What does Elmsby charge for the move?", "£1,480"),
        ("How much does packing cost at Elmsby?", "£210"),
        ("How much does the piano cost at Elmsby?", "£95"),
        ("What does Elmsby charge for storage?", None),
        ("How much is a van for long trips at Elmsby?", None),
        ("What does Elmsby charge for boxes?", None),
        ("What do crates cost?", None),
    ],
)
def test_any_word_for_a_price_will_do_but_not_any_sum(tmp_path, question, answer):
    (tmp_path / "elmsby.md").write_text(PAGE, encoding="utf-8")

    run = run_research_v2(
        question, verbose=False, show_trace=False, model="builtin", docs=[tmp_path / "elmsby.md"]
    )

    assert run["short_answer"] == answer
