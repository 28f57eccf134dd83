"""Finding the numbers in a text, with their scales, units and currencies."""

import re
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from core.evidence.bounds import bound_before
from core.evidence.caching import cached_for_short_texts
from core.evidence.currencies import AFTER_A_NUMBER, BEFORE_A_NUMBER, CODE, SIGN, read_currency
from core.evidence.figure import TEMPERATURES, Figure, follows_a_minus
from core.evidence.marks import FOOTNOTE_MARKS
from core.evidence.neighbours import beside_their_neighbours, is_surely_one_number
from core.evidence.numerals import IN_DIGITS, IN_PIECES, IN_WORDS, read_digits, read_words
from core.evidence.scales import IN_GROUPS, MONEY_SCALES, SCALE_WORD, read_groups, read_scale
from core.evidence.units import possible_units_at, unit_at

__all__ = ["TEMPERATURES", "Figure", "find_figures", "without_figures"]


def _figure_pattern(digits: str) -> re.Pattern[str]:
    return re.compile(
        # For speed: no figure starts inside a word.
        r"(?!(?<=[A-Za-z])[A-Za-z ])"
        rf"(?:(?:\b(?P<multiple>[MTk])(?P<code>{CODE}|€)|(?P<currency>{BEFORE_A_NUMBER}))\s?"
        r"|(?<![A-Za-z\d])|(?<=\bR[Msp])|(?<=\bR)(?=\d+[ ,]\d{3})|(?<=\dx))"
        rf"(?:(?P<groups>{IN_GROUPS})|(?P<digits>{digits})|\b(?P<words>{IN_WORDS}))"
        # Not the title in "the 1995 Million Man March".
        rf"(?:(?!(?<=\b(?:19|20)\d\d) [A-Z][a-z]+ [A-Z])(?:\s|-(?=[a-z]{{7}}))?"
        rf"(?P<scale>{SCALE_WORD}))?"
    )


_FIGURE, _FIGURE_IN_PIECES = _figure_pattern(IN_DIGITS), _figure_pattern(IN_PIECES)
_LETTERS = rf"(?P<letters>(?ai:{'|'.join(MONEY_SCALES)}))\b"
_MONEY_SCALE = re.compile(rf"(?: (?!\w[-&/]\w))?{_LETTERS}")
_CURRENCY_AFTER = re.compile(
    # As in "49,- Euro", "3 Mio. €", "3 millones de euros" and "45 MEUR".
    rf"(?:[.,][-–]|(?<=Mio|Mrd|Tsd|mln|mld)\.|(?<=[^\W\d]) d[ei](?= ))?(?:[\s-]| d['’])?"
    rf"(?:(?P<multiple>[MTk])(?={CODE}|€|kr)|{_LETTERS}\.? ?)?"
    rf"(?P<currency>{AFTER_A_NUMBER})(?![A-Za-z])(?!(?<!\d.){SIGN}?\d)"
)
_CODE_AFTER = re.compile(rf" \(?({CODE})\b(?! ?{SIGN}?\d)")
_YEAR_ALONE = re.compile(rf"(?:1\d|20)\d\d (?:[A-Z][a-z]|(?:{BEFORE_A_NUMBER}) ?\d)")
_UNCLEAR_SCALE = re.compile(r"(?:[bm]|MM)\b(?! (?:long|wide|high|tall|deep|thick|across)\b)")
# Few things come in trillions. A "3T scanner" is of three teslas, and a "3T truck" of three tonnes.
_TRILLIONS = re.compile(
    r"T\b(?= *(?:[^\w -]|$)| (?:of|in|by|to|and|or|per|an?|for)\b|[ -](?:[\w-]+ ){0,2}"
    r"(?:token|param|word|transistor|operation|FLOP|row|record|event|message|request|cell|star|tree"
    r"|searches|queries|transaction|won\b|yen|yuan|rupiah|dollar|euro|cubic|economy))"
)
# "5m users" are millions, where a "5m wall" and the "400m hurdles" are metres.
_COUNTED_IN_MILLIONS = re.compile(
    r"m(?= (?:(?:active|monthly|daily|new|more|paying|registered) ){0,2}(?:people|children|men"
    r"|women|staff|(?:user|customer|subscriber|member|visitor|viewer|passenger|resident|inhabitant"
    r"|follower|worker|employee|student|voter|tourist|household|home|job|download|view|unit|copie"
    r"|record|share|barrel|tonne|ton|dollar|euro|pound|year)s)\b)"
)


def find_figures(text: str) -> list[Figure]:
    return list(_figures_in(text))


@cached_for_short_texts
def _figures_in(text: str) -> tuple[Figure, ...]:
    figures: list[Figure] = []
    whole = None
    # Each search starts after the last figure's unit, which may be "second".
    while match := _FIGURE.search(text, figures[-1].end if figures else 0):
        if not whole or whole.end <= match.start():
            pieces = _FIGURE_IN_PIECES.match(text, match.start())
            whole = _figures_at(pieces)[0] if pieces and pieces["digits"] else None
        if not whole:
            figures += _figures_at(match)
        elif is_surely_one_number(whole):
            figures.append(whole)
        else:
            senses = whole, *whole.others
            figures += (replace(one, others=one.others + senses) for one in _figures_at(match))
    figures = beside_their_neighbours(figures)
    if "[" not in text:
        return tuple(figures)
    marks = [mark.span() for mark in FOOTNOTE_MARKS.finditer(text)]
    return tuple(one for one in figures if not any(start < one.start < end for start, end in marks))


def without_figures(text: str, figures: Iterable[Figure]) -> str:
    """The text with blanks where these figures of it stood."""
    for figure in figures:
        text = text[: figure.start] + " " * len(figure.text) + text[figure.end :]
    return text


def with_ellipses(text: str, figures: Iterable[Figure]) -> str:
    """The text with "…" for these figures of it, which are given in order."""
    for figure in reversed(list(figures)):
        # The numbers of "3,5,8" share one place, which is blanked once.
        if text.startswith(figure.text, figure.start):
            text = f"{text[: figure.start]}…{text[figure.end :]}"
    return text


def years_among(figures: Iterable[Figure]) -> set[str]:
    return {one.text for one in figures if one.is_year}


def years_in(text: str) -> set[str]:
    return years_among(find_figures(text))


def _figures_at(match: re.Match[str]) -> list[Figure]:
    if match["digits"]:
        numbers = read_digits(match["digits"])
    else:
        numbers = [[read_words(match["words"]) if match["words"] else read_groups(match["groups"])]]
    figures = []
    for readings in numbers:
        bare = Figure(
            text=match[0],
            start=match.start(),
            readings=tuple(readings),
            measure=None,
            unit_size=Decimal(1),
            scale=1,
            bound=bound_before(match.string, match.start()),
            spelled=match["words"] is not None and not match["scale"] and readings[0][0] < 100,
            found_in=match.string,
        )
        scale = match["scale"] or match["multiple"]
        bare = bare.times(read_scale(scale) if scale else 1)
        written = match["currency"] or match["code"]
        figures.append(_as_money(bare, written) if written else _with_its_unit(bare))
    return figures


def _as_money(figure: Figure, written: str) -> Figure:
    """Of a number with that currency before it."""
    text = figure.found_in
    measure, currency = read_currency(written)
    if figure.scale == 1 and (scale := _MONEY_SCALE.match(text, figure.end)):
        figure = figure.times(MONEY_SCALES[scale["letters"].lower()]).up_to(scale.end())
    if (code := _CODE_AFTER.match(text, figure.end)) and read_currency(code[1])[0] == measure:
        currency = read_currency(code[1])[1]
    return replace(figure, measure=measure, currency=currency)


def _with_its_unit(figure: Figure) -> Figure:
    text, end = figure.found_in, figure.end
    if _YEAR_ALONE.match(text, figure.start):
        return figure
    if money := _CURRENCY_AFTER.match(text, end):
        scale = read_scale(money["multiple"]) if money["multiple"] else 1
        scale *= MONEY_SCALES[money["letters"].lower()] if money["letters"] else 1
        return _as_money(figure.times(scale).up_to(money.end()), money["currency"])
    if _COUNTED_IN_MILLIONS.match(text, end):
        return _with_its_unit(figure.times(10**6).up_to(end + 1))
    read = figure
    if unit := unit_at(text, end):
        read = replace(figure.up_to(unit.end), measure=unit.measure, unit_size=unit.size)
    # Only a temperature: elsewhere a dash is as likely a range, or a loss told in words.
    if read.measure in TEMPERATURES and follows_a_minus(text, read.start):
        read = read.times(-1)
    others = [
        replace(read, measure=one.measure, unit_size=one.size)
        for one in possible_units_at(text, end)
    ]
    if letters := _UNCLEAR_SCALE.match(text, end) or _TRILLIONS.match(text, end):
        others.append(figure.times(MONEY_SCALES[letters[0].lower()]).up_to(read.end))
    if read.text.startswith(".") and not read.measure:  # A .45 is also a "45-calibre" gun.
        others.append(read.times(10 ** (len(read.text) - 1)))
    return replace(read, others=tuple(others)) if others else read
