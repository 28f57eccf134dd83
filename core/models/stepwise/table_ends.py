"""The earliest or the latest date in a table, as one more limit on its rows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.calculator import CalculationError
from core.evidence.row_limits import Limit
from core.evidence.sheets import Filters, Sheet, plain
from core.evidence.text import stem
from core.models.stepwise.table_words import USED, stems

_CUES = (["earliest"], ["latest"], ["most", "recent"])
_OPENS_A_QUESTION = re.compile(r"(?:(?:what|when) (?:is|was|s) )?(?:the|our|my)?")


class End(NamedTuple):
    column: int
    cue: str
    is_asked_for: bool
    """As in "What is the latest date?", and not in "Who has the latest date?"."""

    def limit(self, sheet: Sheet, filters: Filters, limits: Sequence[Limit]) -> Limit:
        """Applying it then fails if the dates are in doubt, and says why."""
        try:
            rows = sheet.pick(filters, limits).rows
        except CalculationError:
            rows = []
        dates = sheet.dates[self.column]
        cells = (plain(row.cells[self.column]) for row in rows)
        days = [day for cell in cells if (day := dates.readings[0].get(cell))] or dates.periods
        sign, day = ("<=", min(days)) if self.cue == "earliest" else (">=", max(days))
        return Limit(self.column, sign, day, f"the {self.cue}")


def take_end(tokens: list[str], sheet: Sheet) -> End | None:
    """Only with its column's name after it: "the latest price" may not go by this date.

    Marks its words as used.
    """
    names = {at: stems(name) for at, name in enumerate(sheet.columns) if sheet.dates[at]}
    called = [(at, name) for at, name in names.items() if name]
    called += [(at, ("date",)) for at in names if len(names) == 1]
    if {"from", "to"} & set(tokens):  # "From the earliest date" goes on past it.
        return None
    for start in range(len(tokens)):
        cue = next((one for one in _CUES if tokens[start : start + len(one)] == one), [])
        for at, name in sorted(called, key=lambda pair: -len(pair[1])) if cue else ():
            end = start + len(cue) + len(name)
            if tuple(map(stem, tokens[start + len(cue) : end])) == name:
                opens = _OPENS_A_QUESTION.fullmatch(" ".join(tokens[:start])) is not None
                tokens[start:end] = [USED] * (end - start)
                return End(at, " ".join(cue), opens)
    return None
