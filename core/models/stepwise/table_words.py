"""The English words that a question about a table may hold beside the table's own."""

import re
from typing import Literal

from core.evidence.text import stem, words

Summing = Literal["sum", "mean", "count"]
Extreme = Literal["max", "min"]

USED = ""
"""In place of a word that has been accounted for."""

COUNTING = "how many|number of|count"
SUMMING: dict[Summing, str] = {
    "mean": "average|mean",
    "sum": "total|sum|altogether|combined|together|overall|in all|add up",
}
EXTREMES: dict[Extreme, str] = {
    "max": "highest|largest|biggest|greatest|maximum|most|top",
    "min": "lowest|smallest|minimum|least|fewest|cheapest",
}
SUMS_ROWS_UP = re.compile(
    rf"\b(?:average|total|sum|altogether|combined|{'|'.join(EXTREMES.values())})\b", re.IGNORECASE
)
# Comparisons, signs, "to be paid", "works with", and a question to be answered yes or no.
BEYOND_RULES = re.compile(
    r"[<>≤≥%$€£]|(?<!\w)[-−]\d|^\W*(?:is|are|was|were|do|does|did|has|have)\b"
    r"|\bto (?:be|get)\b|\bwork\w* (?:with|for)\b",
    re.IGNORECASE,
)
# Not the stop words, among which "not", "before" and "over" would change the answer.
GRAMMAR = frozenset(
    """what which who whom whose when where is are was were be been do does did has have had the a
    an of in for at on with from to and s ve there that all our my we i you their its his her me
    can""".split()  # noqa: SIM905
)
FILLER = GRAMMAR | frozenset(
    """us it could please tell give gave off show list need know want remind look find across whole
    entire still just single get got make made come came go went take took bring
    brought put holding listed recorded logged work works worked based member
    members number""".split()  # noqa: SIM905
)
ROW_WORDS = frozenset(["rows", "row", "entries", "records", "lines", "table", "sheet", "file"])
PEOPLE = frozenset(["people", "employees", "employee", "staff", "person"])
PLURAL = re.compile(r"\w+s|people|staff|personnel|crew|children|(?:wo)?men")
# As in "the satisfaction score": they add nothing to a column's name.
AFTER_A_FIGURE = frozenset(["score", "mark", "marks", "reading", "rating", "level"])
# They ask for a figure, and leave it to the table which.
ANY_FIGURE = frozenset(["value", "worth", "money", "amount", "figure", "spend", "spent", "bill"])
NAMES_A_PERSON = re.compile(r"(?:full |first |last )?name|employee|person|pupil|student", re.I)
CURRENCY = re.compile(r"[$€£¥]|\b(?:USD|EUR|GBP|CHF)\b")
CURRENCY_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£"}
NAMES_MONEY = re.compile(rf"{CURRENCY.pattern}|(?i:^amount )")
SCALED_UNIT = re.compile(r"[$€£] ?(?:[km]|bn)\b|illion|thousand|\b000s?\b", re.IGNORECASE)
NAMES_A_RATE = re.compile(r"\b(?:price|rate|per|unit|each|balance)\b", re.IGNORECASE)
NAMES_A_KEY = re.compile(
    r"(?:(.+)[ _])?(?:id|no\.?|number|#|code|year|phone|rank|position|ext\.?)", re.I
)
NAMES_A_QUANTITY = re.compile(r"[a-z]s(?![a-z])|qty|quantity|\(kg\)", re.IGNORECASE)
# "The phone number of", but not "the total number of".
NAMES_A_NUMBER = re.compile(r"\b(?!the\b|total\b|average\b|\w+est\b)\w+ number of\b", re.I)
COMPARES_ROWS = re.compile(r"\b(?:than|difference|gap|compared?|same)\b", re.IGNORECASE)
ASKS_WHAT_WAS_SPENT = re.compile(r"^what (?:did|do|does|have|has) .*\bspen[dt]\b", re.IGNORECASE)
LEAVES_OUT = re.compile(r"\b(?:exclud\w+|except|without|not|non|outside)\b", re.IGNORECASE)
EXCLUDES = re.compile(
    r"\b(?:(?:not counting|not including|not|excluding|except|other than|apart from)"
    r"(?: (?:based|in|from|for|at|on|of|the))*|outside(?: of)?(?: the)?)$"
)
RELATIVE = re.compile(r"^((?:what|how)\b.* (?:people|staff|\w{3,}s)) (?:who|where)(?= \w)", re.I)
SETS_A_LIMIT = re.compile(
    r"\b(?:over|under|above|below|before|after|since|between|exceeding|at least|at most"
    r"|or (?:more|less|fewer)|excluding|except|outside)\b",
    re.IGNORECASE,
)
MAY_BE_A_SCALE = re.compile(r"\((?:[km]|bn)\)", re.IGNORECASE)
SPENDS = re.compile(r"\b(?:spen[dt]\w*|costs?|expenses?|purchases?|payments?)\b", re.IGNORECASE)
NAMES_THE_MAIN_FIGURE = re.compile(r"\b(?:total|amount|value)\b", re.IGNORECASE)
ALSO_CALLED = {
    stem(word): frozenset(map(stem, others.split()))
    for asked, others in {
        "earn paid pay": "salary pay wage income",
        "sell sold": "sales sold",
        "spend spent": "expenses spending spend cost",
        "cost": "price",
        "born": "birth",
        "item product": "item product",
        "units quantity": "qty quantity units",
    }.items()
    for word in asked.split()
}


def stems(text: str, with_unit: bool = False) -> tuple[str, ...]:
    """A column is named without its unit, which is in brackets."""
    return tuple(map(stem, words(text if with_unit else re.sub(r"\(.*?\)", "", text))))
