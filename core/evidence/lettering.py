"""A conclusion and its quotes with a letter for each figure, so a model cannot see which wins."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from string import ascii_uppercase

from core.evidence.dates import DATE
from core.evidence.figure import MINUS
from core.evidence.figures import Figure, find_figures
from core.evidence.label_units import with_unit
from core.evidence.like_for_like import Amount, Place
from core.evidence.lists import lead_ins
from core.evidence.numerals import IN_DIGITS, IN_PIECES
from core.evidence.tables import cells_of, header_and_caption, header_of
from core.records.evidence import Evidence

_NUMBER = re.compile(f"{IN_PIECES}|{IN_DIGITS}")
_WRAPPING = re.compile(r" *\n *(?=[a-z/])")
_ISO_DATE = re.compile(r"\b\d{4}-\d\d-\d\d\b")
# A name, a version, a rank, a time of day, or a list's numbering.
_NO_AMOUNT_AFTER = re.compile(r"(?:(?:(?<=\s)|\b[a-z]+)[A-Z][\w.]+ |[A-Z]-|#|\d[:/]|\bout of )$")
_NO_AMOUNT_BEFORE = re.compile(r"(?:st|nd|rd|th|\.? ?[ap]\.?m|\.? ?BCE?)\b|:\d|[.)]? [A-Z]{3}")
_NUMBERING = re.compile(r"\s*\d\d?[.)] ")


@dataclass
class Lettered:
    claim: str = ""
    need: str = ""
    pages: dict[str, list[str]] = field(default_factory=dict)
    """The lines of the quotes, by their page's title."""
    amounts: dict[str, Amount] = field(default_factory=dict)
    """By letter. Those past Z are left in digits."""


def with_letters(claim: str, evidence: Sequence[Evidence], need: str) -> Lettered:
    """`need` is the question, if the claim is held to its figures."""
    labels = " ".join(f"{item.title} {header_of(item)}" for item in evidence)
    names = {one.text for one in find_figures(labels) if not one.measure}
    done = Lettered()

    def lettered(line: str, place: Place, repeats: bool = False) -> str:
        pieces, end = [], 0
        for figure in (one for one in _amounts(line) if one.text not in names):
            amount = Amount(figure, place)
            repeated = repeats and _letter_of(amount, done.amounts)
            if letter := repeated or _next_letter(amount, done.amounts):
                before = line[end : figure.start]
                pieces.append(MINUS.sub("", before) if figure.value < 0 else before)
                pieces.append(_NUMBER.sub(f"[{letter}]", figure.text, count=1))
                end = figure.end
        return "".join([*pieces, line[end:]])

    for item in evidence:
        lines = done.pages.setdefault(item.title, [])
        for line, place in _placed_lines(item):
            if place.header and place.header not in lines:
                lines.append(place.header)
            lines.append(lettered(line, place))
    done.need = lettered(need, Place())
    done.claim = lettered(claim, Place(), repeats=True)
    return done


def _placed_lines(item: Evidence) -> Iterator[tuple[str, Place]]:
    leading = lead_ins(item)
    yield from ((line, Place(item)) for line in leading)
    for line in _WRAPPING.sub(" ", item.quote).splitlines():
        header, caption = header_and_caption(line, item.passage)
        if header:
            yield _with_units(line, header), Place(item, header, caption)
        elif line.strip("|-: "):
            yield line, Place(item, above=" ".join(leading))


def _with_units(row: str, header: str) -> str:
    """-15 under "Lowest (°C)" is -15 °C."""
    name, *cells = cells_of(row)
    labels = [*cells_of(header)[1:], *[""] * len(cells)]
    filled = (
        with_unit(cell, f"{name} {label}") for cell, label in zip(cells, labels, strict=False)
    )
    return f"| {' | '.join([name, *filled])} |"


def _letter_of(amount: Amount, amounts: Mapping[str, Amount]) -> str:
    """Of the figure that the claim repeats, unless it could be either of two that differ."""
    ours = amount.figure
    same = {
        letter: other
        for letter, other in amounts.items()
        if (ours.size, ours.measure) == (other.figure.size, other.figure.measure)
        and ours.currency in ("", other.figure.currency)
        and amount.period in (None, other.period)
    }
    return (
        min(same) if len({(one.period, one.figure.currency) for one in same.values()}) == 1 else ""
    )


def _next_letter(amount: Amount, amounts: dict[str, Amount]) -> str:
    if letter := ascii_uppercase[len(amounts) :][:1]:
        amounts[letter] = amount
    return letter


def _amounts(line: str) -> list[Figure]:
    """The figures in digits that tell how much. Not years: a model takes "younger" for lower."""
    figures = [one for one in find_figures(line) if _NUMBER.search(one.text)]
    dates = [found.span(part) for found in DATE.finditer(line) for part in (1, 3)]
    dates += [found.span() for found in _ISO_DATE.finditer(line)]
    parts = {one.start for pair in pairwise(figures) if _are_parts(*pair) for one in pair}
    return [
        one
        for one in figures
        if one.start not in parts
        and not one.may_be_a_part
        and not any(start <= one.start and one.end <= end for start, end in dates)
        and (one.measure or not (one.is_year or _is_a_label(one)))
    ]


def _is_a_label(figure: Figure) -> bool:
    numbering = _NUMBERING.match(figure.found_in)
    return bool(
        _NO_AMOUNT_AFTER.search(figure.before)
        or _NO_AMOUNT_BEFORE.match(figure.after)
        or (numbering and figure.end < numbering.end())
    )


def _are_parts(first: Figure, second: Figure) -> bool:
    """As in "1.2.3", "£1/100 g" and "5 st 4", which are not read as one figure."""
    between = first.found_in[first.end : second.start]
    return bool(
        first.start == second.start or between == " " or (between == "/" and second.measure)
    )
