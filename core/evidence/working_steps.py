"""The values on the way to a result. A difference of dollars is no percentage."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import prod

from core.calculator import CalculationError, calculate, format_value
from core.evidence.changes import FALL, RISE
from core.evidence.currencies import MONEY_MEASURES
from core.evidence.figures import Figure, find_figures
from core.records.evidence import Computation

_NUMBER = re.compile(r"\d(?:[\d,.]*\d)?")
# Not the "2 points per dollar" that turns money into something else.
_COUNTS = re.compile(r" [a-z]+s\b(?! (?:per|an?|for|on) )")
_ENDS_AT = re.compile(rf"\b(?:{RISE}|{FALL})\b[^a-z]*(?:by [^a-z]*)?to $")
_AN_END = re.compile(r"\b(?:from|to) $")
_MOST_INPUTS, _REACH = 20, 40


def stated_steps(claim: str, computation: Computation, quotes: str, question: str) -> Iterator[str]:
    """Each in its unit, where its inputs leave no doubt of it."""
    try:
        worked = calculate(computation.expression, {})
    except CalculationError:
        return
    # In a unit, the result itself would bear out any "over $50" beside it.
    steps = [step for step in worked.on_the_way if step[0] != worked.value]
    is_short = any(len(inputs) <= _MOST_INPUTS for _, inputs in steps)
    quoted, asked = find_figures(quotes if is_short else ""), find_figures(question)
    for value, inputs in steps:
        like = _of_its_unit(value, inputs, quoted, asked) if len(inputs) <= _MOST_INPUTS else None
        if not like:
            yield format_value(value)
        elif not _is_a_change_given_as_its_end(claim, abs(value), inputs, quotes):
            amount = _NUMBER.sub(format_value(abs(value)), like.text)
            if _is_stated(amount, claim):
                yield amount


def _is_stated(amount: str, claim: str) -> bool:
    """Rounded or not, but not as a mere bound."""
    stated = (one for one in find_figures(claim) if not one.is_one_sided)
    return any(one.follows_from(step) for one in stated for step in find_figures(amount))


def _is_a_change_given_as_its_end(
    claim: str, value: Decimal, inputs: Sequence[Decimal], quotes: str
) -> bool:
    """What went from $120 to $150 grew by $30, and not to $30."""

    def after(cue: re.Pattern[str], text: str) -> set[Decimal]:
        cued = (one for one in find_figures(text) if cue.search(one.before[-_REACH:]))
        return {one.value / one.scale for one in cued}

    is_a_change = len(inputs) == 2 and value == abs(inputs[0] - inputs[1])
    return is_a_change and value in after(_ENDS_AT, claim) and {*inputs} <= after(_AN_END, quotes)


def _of_its_unit(
    value: Decimal, inputs: Sequence[Decimal], quoted: Sequence[Figure], asked: Sequence[Figure]
) -> Figure | None:
    """An input, if the step only adds up its like, or multiplies a price by the asker's count."""
    amounts = [_amount(number, [*quoted, *asked]) for number in inputs]
    known = [one for one in amounts if one]
    if len({(one.measure, one.unit_size, one.scale) for one in known}) != 1:
        return None
    if len(known) == len(inputs):
        return known[0] if abs(value) in (sum(inputs), 2 * max(inputs) - sum(inputs)) else None
    counts = {one.value for one in asked if _COUNTS.match(one.after)}
    others = [number for number, amount in zip(inputs, amounts, strict=True) if not amount]
    is_price = len(known) == 1 and known[0].measure in MONEY_MEASURES
    return known[0] if is_price and counts.issuperset(others) and value == prod(inputs) else None


def _amount(number: Decimal, figures: Sequence[Figure]) -> Figure | None:
    """The sum of money or the percentage that it stands for, if it can be nothing else."""
    holders = [one for one in figures if one.value == number * one.scale]
    if len({(one.measure, one.scale) for one in holders}) != 1:
        return None
    is_plain = len(_NUMBER.findall(holders[0].text)) == 1
    return holders[0] if is_plain and holders[0].measure in {"percent", *MONEY_MEASURES} else None
