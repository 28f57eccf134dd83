"""A conclusion and its quotes with a letter for each figure, so a model cannot see which wins."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase

from core.evidence.dates import DATE
from core.evidence.figures import Figure, find_figures
from core.evidence.like_for_like import Amount
from core.evidence.lists import quote_under_lead_in
from core.evidence.tables import header_of
from core.records.evidence import Evidence

_NUMBER = re.compile(r"\d(?:[\d,.\u00a0\u202f]*\d)?")
_SIGN = re.compile(r"(?:[-−–]|[Mm]inus )$")
# A version, a rank, a time of day, or one part of "2 hours 30 minutes".
_NO_AMOUNT_AFTER = re.compile(r"(?:\b[A-Z][\w.]+[ -]|#|\d[:/]|\bout of )$")
_NO_AMOUNT_BEFORE = re.compile(r"(?:st|nd|rd|th|\.? ?[ap]\.?m|\.? ?BCE?)\b|:\d")
_JOINED = re.compile(r" (?:and )?")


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

    def lettered(line: str, source: Evidence | None, repeats: bool = False) -> str:
        pieces, end = [], 0
        for figure in (one for one in _amounts(line) if one.text not in names):
            given = repeats and _letter_of(figure, done.amounts)
            if letter := given or _next_letter(Amount(figure, source), done.amounts):
                before = line[end : figure.start]
                pieces.append(_SIGN.sub("", before) if figure.value < 0 else before)
                pieces.append(_NUMBER.sub(f"[{letter}]", figure.text, count=1))
                end = figure.end
        return "".join([*pieces, line[end:]])

    for item in evidence:
        lines = done.pages.setdefault(item.title, [])
        if (header := header_of(item)) and header not in lines:
            lines.append(header)
        lines += [lettered(line, item) for line in quote_under_lead_in(item).splitlines()]
    done.need = lettered(need, None)
    done.claim = lettered(claim, None, repeats=True)
    return done


def _letter_of(figure: Figure, amounts: Mapping[str, Amount]) -> str:
    same = (
        letter
        for letter, other in amounts.items()
        if figure.size == other.figure.size and figure.measure in (other.figure.measure, None)
    )
    return next(same, "")


def _next_letter(amount: Amount, amounts: dict[str, Amount]) -> str:
    if letter := ascii_uppercase[len(amounts) :][:1]:
        amounts[letter] = amount
    return letter


def _amounts(line: str) -> list[Figure]:
    """The figures in digits that tell how much. Not years: a model takes "younger" for lower."""
    figures = [one for one in find_figures(line) if _NUMBER.search(one.text)]
    days = [found.span(part) for found in DATE.finditer(line) for part in (1, 3)]
    return [
        one
        for one in figures
        if (one.start, one.end) not in days
        and not any(_are_parts(one, other) for other in figures if other is not one)
        and (one.measure or not (one.is_year or _is_a_label(one)))
    ]


def _is_a_label(figure: Figure) -> bool:
    line = figure.found_in
    return bool(
        _NO_AMOUNT_AFTER.search(line, 1, figure.start) or _NO_AMOUNT_BEFORE.match(line, figure.end)
    )


def _are_parts(one: Figure, other: Figure) -> bool:
    first, second = sorted((one, other), key=lambda figure: figure.start)
    is_split = first.measure and first.unit_size > second.unit_size
    is_joined = _JOINED.fullmatch(first.found_in, first.end, second.start)
    return first.start == second.start or bool(is_split and is_joined)
