"""What is written about a calculation's rows can be read back."""

import pytest

from core.evidence.selections import Condition, read_selection, write_selection
from core.evidence.stated_limits import without_limits
from core.records.evidence import Computation


@pytest.mark.parametrize(
    "conditions",
    [
        [],
        [("Team", "=", "Sales"), ("Team", "=", "Design"), ("Pay", ">=", "1,200.50")],
        [("Date", ">", "2024-03"), ("Low", "<", "-5"), ("Team", "!=", "A"), ("Team", "!=", "B")],
        [("Team", "!=", "Research and Development"), ("Profit and loss", "<=", "5")],
        [("Aged > 65", "=", "yes or no"), ("Band", "=", "< 18"), ("Aged >65", "!=", "and")],
        [("Film", "=", "“Wren”"), ("", "=", "x")],
    ],
)
def test_conditions_survive_a_round_trip(conditions):
    text = write_selection("Pay and tips > 5", [Condition(*one) for one in conditions])

    assert read_selection(text) == conditions


@pytest.mark.parametrize(
    ("condition", "claim", "rest"),
    [
        (("Team", "!=", "Arts and Crafts"), "It is 7, not Arts and Crafts.", "It is 7, ."),
        (("Aged > 65", "=", "yes"), "It is 7 over 65.", "It is 7 over 65."),
    ],
)
def test_a_cell_or_a_columns_name_is_not_split_into_limits(condition, claim, rest):
    selection = write_selection("Pay", [Condition(*condition)])
    worked = Computation(id="c", label="Pay", expression="7", selections=[selection])

    assert without_limits(claim, [worked], "What is the pay over 65?") == rest
