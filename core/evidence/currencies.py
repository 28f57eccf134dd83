"""The currencies that code can tell apart, and the ways in which each is written."""

from typing import NamedTuple


class Currency(NamedTuple):
    measure: str
    sign: str
    code: str

    def is_in(self, text: str) -> bool:
        return self.sign in text or self.code in text


CURRENCIES = (
    Currency("dollars", "$", "USD"),
    Currency("euros", "€", "EUR"),
    Currency("sterling", "£", "GBP"),
)
MONEY_MEASURES = frozenset({"cents", *(one.measure for one in CURRENCIES)})
SIGN = f"[{''.join(one.sign for one in CURRENCIES)}]"
CODE = "|".join(one.code for one in CURRENCIES)
