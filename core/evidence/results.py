"""What a claim may say on the strength of its computations."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from core.evidence.currencies import DOLLAR_CODE
from core.evidence.dates import YEAR_FIRST, days_in, has_day
from core.evidence.equivalents import DAYS
from core.evidence.figures import find_figures, without_figures
from core.evidence.names import find_names
from core.evidence.timings import first_periods_worked_out
from core.evidence.working_steps import stated_steps
from core.records.evidence import Computation, Evidence

_DATE = re.compile(r"date\((\d+), ?(\d+), ?(\d+)\)")
_COUNTS_FROM = re.compile(r"\b(?:days?|weeks?|months?|years?) (?:after|before|from|of)\b")
_EXCHANGE_RATE = re.compile(r"\bexchange rate|\brate of exchange", re.IGNORECASE)
# By a figure's measure.
_CURRENCY_NAMED = {
    "dollars": re.compile(rf"\$|\b(?:(?:{DOLLAR_CODE})\b|(?i:dollar|pesos|reais))"),
    "euros": re.compile(r"€|\b(?:EUR|(?i:euros?))\b"),
    "sterling": re.compile(r"£|\b(?:GBP|(?i:pounds?|sterling))\b"),
}


def stated_results(computations: Sequence[Computation]) -> str:
    """The results, with each plain share as a percentage too, and each date's day of the week."""
    results = [one.result or "" for one in computations]
    for one in computations:
        is_share = "/" in one.expression and not re.search(r"percent|\b100\b", one.expression)
        if is_share and one.result and re.fullmatch(r"-?0\.\d+", one.result):
            results.append(f"{Decimal(one.result) * 100:f}%")
        if one.result and YEAR_FIRST.fullmatch(one.result):
            results.append(DAYS[date.fromisoformat(one.result).weekday()])
    return "\n\n".join(results)


def without_results(claim: str, computations: Sequence[Computation]) -> str:
    """What is left must come from the quotes, whatever was worked out beside it."""
    results = find_figures(stated_results(computations))
    worked_out = [one for one in find_figures(claim) if any(map(one.follows_from, results))]
    return without_figures(claim, worked_out)


def wrong_currency(
    claim: str, evidence: Sequence[Evidence], computations: Sequence[Computation], question: str
) -> str | None:
    """A result has no unit of its own, but a sum of pounds is no sum of dollars."""
    if not computations:
        return None
    pages = " ".join({f"{item.title} {item.passage}" for item in evidence})
    named = _currencies_in(pages)
    for one in computations if named else ():
        # A product may be a conversion, at a rate that a page or the question gives.
        may_convert = re.search(r"[*/]", one.expression)
        if may_convert and _EXCHANGE_RATE.search(pages):
            continue
        foreign = _CURRENCY_NAMED.keys() - named - _currencies_in(question if may_convert else "")
        results = find_figures(stated_results([one]))
        for figure in find_figures(claim):
            if figure.measure in foreign and any(map(figure.follows_from, results)):
                return f"The figures behind {figure.text} are in another currency."
    return None


def wrong_day(
    claim: str, evidence: Sequence[Evidence], computations: Sequence[Computation], question: str
) -> str | None:
    """With a start and a deadline at hand, a third date can be made of their parts."""
    are_days = [bool(YEAR_FIRST.fullmatch(one.result or "")) for one in computations]
    if not any(are_days):
        return None
    days, results = days_in(claim), stated_results(computations)
    known = "\n\n".join([question, *_dates_used(computations), *(one.quote for one in evidence)])
    others = [text for text, day in days.items() if not has_day(results, day)]
    # The start may stand beside the deadline, but not in its place.
    if _COUNTS_FROM.search(claim) or not (all(are_days) and len(others) == len(days)):
        others = [text for text in others if not has_day(known, days[text])]
    return f"The day that was worked out is not {others[0]}." if others else None


def _dates_used(computations: Sequence[Computation]) -> list[str]:
    dates = _DATE.findall(" ".join(one.expression for one in computations))
    return [f"{year}-{int(month):02}-{int(day):02}" for year, month, day in dates]


def _currencies_in(text: str) -> set[str]:
    return {name for name, pattern in _CURRENCY_NAMED.items() if pattern.search(text)}


def givens(claim: str, computations: Sequence[Computation], quotes: str, question: str) -> str:
    """Beside a result, a claim may say how it came about, and for what: "for 20 users"."""
    if without_results(claim, computations) == claim:
        return "\n\n".join(_dates_used(computations)) if _COUNTS_FROM.search(claim) else ""
    working = " ".join(one.expression for one in computations)
    used = {figure.value for figure in find_figures(working)}
    asked = (one for one in find_figures(question) if used & {one.value, one.value / 100})
    steps = (value for one in computations for value in stated_steps(claim, one, quotes, question))
    periods = first_periods_worked_out(claim, computations, question)
    return "\n\n".join([*(one.text for one in asked), *_dates_used(computations), *steps, *periods])


def terms_of_the_question(question: str, quotes: str) -> str:
    """A result is named in them, as when three months' rows add up to "Q3 2024"."""
    unit = ["USD"] if "dollar" in question.lower() else []
    undated = not any(figure.is_year for figure in find_figures(quotes))
    years = [figure.text for figure in find_figures(question) if figure.is_year and undated]
    return "\n\n".join([*years, *find_names(question, known=()), *unit])
