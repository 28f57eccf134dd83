"""A result may be sound, and yet not be the share that its sentence says it is."""

import re
from collections.abc import Iterator, Sequence

from core.calculator import CalculationError, calculate, format_value
from core.evidence.figures import Figure, find_figures
from core.records.evidence import Computation

_OF = re.compile(r" of (?:[\w'’]+ ){0,3}")
_COMES_TO = re.compile(
    r"(?: [a-z]+){0,6}?(?:,? (?:which |that )?(?:amount(?:s|ing) to|comes to|is|equals|=)|, or"
    r"|, totall?ing) |(?: [a-z]+){0,3} \("
)
_EXPLAINED_AS = re.compile(r"(?: [a-z]+){0,3}(?: \(|, (?:which is |being |or )?)")
_PER_HUNDRED = re.compile(r"(?<![\d.])(\d\d?(?:\.\d+)?) ?/ ?100\b")
_CHANGES_IT = re.compile(
    r"\b(?:with|after|before|plus|minus|less|and|off|net|gross|includ\w+|exclud\w+|tax\w*)\b"
)


def wrong_share(claim: str, computations: Sequence[Computation]) -> str | None:
    """Catches "11% of £43,200, amounting to £6,480", where the working took 11% and 4%."""
    for rate, whole, result in _shares_in(claim) if computations else ():
        share = rate.value * whole.value / 100
        # A rise or a discount may be given by where it ends.
        meant = (share, whole.value + share, whole.value - share)
        if any(_gives(result, format_value(value)) for value in meant):
            continue
        worked = (one for one in computations if _gives(result, one.result or ""))
        if any(_takes_only_rates_of(whole, one) for one in worked):
            return f"{result.text} is not {rate.text} of {whole.text}."
    return None


def _shares_in(claim: str) -> Iterator[tuple[Figure, Figure, Figure]]:
    """Each rate, with what it is of, and what that plainly comes to."""
    figures = find_figures(claim)

    def are_joined(first: Figure, link: re.Pattern[str], second: Figure) -> bool:
        between = claim[first.end : second.start]
        return bool(link.fullmatch(between)) and not _CHANGES_IT.search(between)

    def is_a_share(rate: Figure, whole: Figure) -> bool:
        return rate.measure == "percent" and not rate.hedge and are_joined(rate, _OF, whole)

    if sum(one.measure == "percent" for one in figures) != 1:
        return
    for one, two, three in zip(figures, figures[1:], figures[2:], strict=False):
        if _CHANGES_IT.search(three.after.partition(". ")[0]):
            continue
        if is_a_share(one, two) and are_joined(two, _COMES_TO, three):
            yield one, two, three
        elif is_a_share(two, three) and are_joined(one, _EXPLAINED_AS, two):
            yield two, three, one


def _gives(figure: Figure, result: str) -> bool:
    return any(map(figure.follows_from, find_figures(result)))


def _takes_only_rates_of(whole: Figure, computation: Computation) -> bool:
    """With any other number in it, the result may be the share for a month or for two people."""
    as_fractions = _PER_HUNDRED.sub(lambda rate: f"{rate[1]}e-2", computation.expression)
    try:
        numbers = set(calculate(as_fractions, {}).numbers)
    except CalculationError:
        return False
    rates = numbers - {whole.value}
    return whole.value in numbers and bool(rates) and all(0 < one < 1 for one in rates)
