"""Whether a question means one amount, or several added up."""

import re

from core.evidence.sheets import Sheet
from core.models.stepwise.table_columns import has_repeats, is_measured
from core.models.stepwise.table_words import NAMES_A_RATE, stems

_ASKS_A_PRICE = re.compile(r"how much (?:is|was|does|did|for) (?:an?|one|each)\b", re.IGNORECASE)
# But not "How much is the stock worth?" or "How much is the team paid?".
_ASKS_ONE_AMOUNT = re.compile(r"how much is the (?!.*\b(?:worth|paid|\w+ed)\W*$)", re.IGNORECASE)
_TOTAL = re.compile(r"\btotal\b", re.IGNORECASE)
_NAMES_A_FLOW = re.compile(
    r"(?i)\b(?:sales?|revenue|income|cost|price|amount|spen[dt]|paid|pay|fees?|charged?)\b"
)
_ALREADY_ADDED = re.compile(r"\b(?:running|cumulative|ytd|to date|so far)\b", re.IGNORECASE)
_IN_ALL = re.compile(
    r"\b(?:spen[dt]s?|sold|sells?|made|took|brought|earned)\b.*\b(?:most|least)\b"
    r"|\bha[sd] the (?:most|least) in\b",
    re.IGNORECASE,
)
_MULTIPLIED_BY = {
    "each|price|unit cost|per unit|per item": "qty|quantity|units|stock|sold",
    "rate|per hour|per day": "hours|hrs|days",
}


def asks_for_one_amount(question: str) -> bool:
    return bool(_ASKS_A_PRICE.match(question) or _ASKS_ONE_AMOUNT.match(question))


def price_asked_for(question: str, sheet: Sheet) -> int | None:
    """ "How much is a cake?" is about the Price column, and not the Total beside it."""
    prices = [
        at
        for at, name in enumerate(sheet.columns)
        if is_measured(sheet, at) and re.search(r"(?i)(?<!total )\bprice\b|\bunit cost\b", name)
    ]
    return prices[0] if len(prices) == 1 and _ASKS_A_PRICE.match(question) else None


def needs_multiplying(sheet: Sheet, figures: int) -> bool:
    """Beside a quantity, a price is not what was spent, and neither is a sum of prices."""
    name = sheet.columns[figures]
    measured = (one for at, one in enumerate(sheet.columns) if is_measured(sheet, at))
    others = " ".join(one for one in measured if one != name)
    return not _TOTAL.search(name) and any(
        re.search(rf"(?i)\b(?:{price})\b", name) and re.search(rf"(?i)\b(?:{quantity})\b", others)
        for price, quantity in _MULTIPLIED_BY.items()
    )


def implies_a_sum(question: str, sheet: Sheet, figures: int, groups: int | None) -> bool:
    """The "total" that names a column also asks for one, and so does "spent the most"."""
    name = sheet.columns[figures]
    is_a_rate = NAMES_A_RATE.search(name) and not _TOTAL.match(name)
    if is_a_rate or _ALREADY_ADDED.search(name) or "single" in question.lower():
        return False
    # A "Total population" or a "Total balance" for each year has no sum.
    adds_up = stems(name) == ("total",) or _NAMES_A_FLOW.search(name)
    says_total = bool(adds_up and _TOTAL.search(name) and _TOTAL.search(question))
    if groups is None:
        return says_total
    return has_repeats(sheet, groups) and (says_total or bool(_IN_ALL.search(question)))
