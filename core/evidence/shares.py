"""A result may be sound, and yet not be the share that its sentence says it is."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from core.calculator import CalculationError, calculate
from core.evidence.figures import Figure, find_figures
from core.evidence.text import sentences
from core.records.evidence import Computation

_OF = re.compile(r" of (?:[\w'’]+ ){0,3}")
_COMES_TO = re.compile(
    r"(?: [a-z]+){0,6}?(?:,? (?:which |that )?(?:amount(?:s|ing) to|comes to|is|equals|=)|, or) "
    r"|(?: [a-z]+){0,3} \("
)
_EXPLAINED_AS = re.compile(r"(?: [a-z]+){0,3}(?: \(|, (?:which is |being |or )?)")
_PER_HUNDRED = re.compile(r"(?<![\d.])(\d\d?(?:\.\d+)?) ?/ ?100\b")
_CHANGES_IT = re.compile(
    r"(?i)\b(?:with|after|before|plus|minus|and|net|gross|includ\w+|together|total\w*|combined)\b"
)


def wrong_share(claim: str, computations: Sequence[Computation]) -> str | None:
    """Catches "11% of £43,200, amounting to £6,480", where the working took 11% and 4%."""
    shares = map(_shares_in, sentences(claim)) if computations else ()
    for rate, whole, result in chain.from_iterable(shares):
        worked = (one for one in computations if _gives(result, one.result or ""))
        if any(_adds_another_rate(one, rate, whole) for one in worked):
            return f"{result.text} is not {rate.text} of {whole.text}."
    return None


def _shares_in(sentence: str) -> Iterator[tuple[Figure, Figure, Figure]]:
    """Its only rate, with what that is of, and what it plainly comes to."""
    figures = find_figures(sentence)

    def are_joined(first: Figure, link: re.Pattern[str], second: Figure) -> bool:
        return bool(link.fullmatch(sentence, first.end, second.start))

    def is_a_share(rate: Figure, whole: Figure) -> bool:
        return rate.measure == "percent" and not rate.hedge and are_joined(rate, _OF, whole)

    if sum(one.measure == "percent" for one in figures) != 1 or _CHANGES_IT.search(sentence):
        return
    for one, two, three in zip(figures, figures[1:], figures[2:], strict=False):
        if is_a_share(one, two) and are_joined(two, _COMES_TO, three):
            yield one, two, three
        elif is_a_share(two, three) and are_joined(one, _EXPLAINED_AS, two):
            yield two, three, one


def _gives(figure: Figure, result: str) -> bool:
    return any(map(figure.follows_from, find_figures(result)))


def _adds_another_rate(computation: Computation, rate: Figure, whole: Figure) -> bool:
    """Any other working may be the share for a month, after tax or against another's."""
    as_fractions = _PER_HUNDRED.sub(lambda found: f"{found[1]}e-2", computation.expression)
    try:
        worked = calculate(as_fractions, {})
    except CalculationError:
        return False
    rates = set(worked.numbers) - {whole.value}
    has_others = rate.value / 100 in rates and len(rates) > 1 and max(rates) < 1
    return has_others and worked.value == whole.value * sum(rates)
