"""Questions for a price, and the sentences that give one."""

import re

from core.evidence.currencies import MONEY_MEASURES
from core.evidence.figures import Figure, find_figures
from core.evidence.text import terms

# Not "What does the service charge cover?", nor "What did the scandal cost him?".
WHAT_IT_COSTS = (
    r"^what (?:do|does|did|would|will) .*\b(?-i:charge|cost)(?: us| me)?"
    r"(?: (?:for|to|at|in|per|if) \w.*)?\?$"
)
PRICE_TERMS = frozenset(terms("cost charge price fee"))
_ASKS_A_PRICE = re.compile(
    rf"(?i){WHAT_IT_COSTS}|^how much (?:is|are|was|were|.*\b(?:costs?|charges?|pay|come to))\b"
    r"|^what(?:['’]s| is| was) .*\b(?-i:price|fee|charge|cost)(?: (?:of|for|at|with|in) \w.*)?\?$"
)


def asks_a_price(question: str) -> bool:
    return bool(_ASKS_A_PRICE.search(question))


def may_answer(question: str, figure: Figure) -> bool:
    """No price is "one" or "the second", and nothing costs "30 days"."""
    is_no_sum = figure.text.lower() in ("one", "first", "second", "third")
    is_a_wait = figure.measure == "time" and re.search(f"(?i){WHAT_IT_COSTS}", question)
    return not (is_a_wait or (is_no_sum and asks_a_price(question)))


def has_money(text: str) -> bool:
    return any(one.measure in MONEY_MEASURES for one in find_figures(text))
