"""A threshold or an exclusion on a table's rows, such as Amount > 500 or Date < 2024-03."""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from core.calculator import CalculationError
from core.evidence.column_dates import PERIOD, Dates

_NUMBER = re.compile(r"-?(?:\d{1,3}(?:,\d{3}){1,9}|\d{1,30})(?:\.\d{1,30})?")
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True)
class Limit:
    column: int
    sign: str
    """One of != < <= > >=."""
    value: str
    said: str = ""
    """In the asker's words, where rules read it from the question."""

    def __post_init__(self) -> None:
        if self.sign != "!=" and not (_NUMBER.fullmatch(self.value) or self.is_a_period):
            raise CalculationError("A limit is neither a plain number nor a year-first date")

    @property
    def is_a_period(self) -> bool:
        return PERIOD.fullmatch(self.value) is not None

    def admits_dates(self, cells: Sequence[str], dates: Dates) -> list[bool]:
        return dates.pick(cells, self.value, _ORDERS[self.sign])

    def admits_numbers(self, numbers: Sequence[Decimal]) -> list[bool]:
        if not _NUMBER.fullmatch(self.value):
            raise CalculationError("The limit is a date, and the column holds numbers")
        bound = Decimal(self.value.replace(",", ""))
        return [_ORDERS[self.sign](number, bound) for number in numbers]
