"""The cells of a table that a question names, and so the rows that it means."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from core.evidence.column_dates import in_words
from core.evidence.limit_phrases import YEAR
from core.evidence.names import MONTHS
from core.evidence.row_limits import Limit
from core.evidence.sheets import Sheet, plain
from core.evidence.text import stem, words
from core.models.stepwise.table_columns import dates_named_last, people
from core.models.stepwise.table_words import EXCLUDES, GRAMMAR, SUMS_ROWS_UP, USED, stems

_LONGEST_VALUE_WORDS = 8
_MONTH_WORD, _YEAR_WORD = -2, -1
_YEAR_OR_DATE = re.compile(rf"{YEAR}(?:[ -]\d\d)*|\d\d? \d\d? {YEAR}")
_OTHER_YEAR = re.compile(r"\b(?:fy|fiscal|(?:fiscal|financial|tax|academic|school) year)$")

_Places = dict[int, set[str]]
"""By column: the values that a phrase could stand for there."""


class _Mention(NamedTuple):
    start: int
    column: int
    value: str


def take_filters(
    tokens: list[str], sheet: Sheet, capitals: set[str]
) -> tuple[dict[int, list[str]], list[Limit]] | None:
    """The values wanted, and those left out. None if it is unclear which rows are meant.

    Marks their words as used.
    """
    mentions = _take_mentions(tokens, sheet, capitals)
    if mentions is None:
        return None
    filters: dict[int, list[str]] = {}
    for place, mention in enumerate(mentions):
        if cue := EXCLUDES.search(" ".join(word or "|" for word in tokens[: mention.start])):
            left_out = mentions[place:]
            if not _is_one_list(left_out, tokens):
                return None
            start = mention.start - len(cue[0].split())
            tokens[start : left_out[-1].start] = [USED] * (left_out[-1].start - start)
            return filters, [
                Limit(one.column, "!=", one.value, f"not {one.value}") for one in left_out
            ]
        filters.setdefault(mention.column, []).append(mention.value)
    return filters, []


def _is_one_list(mentions: list[_Mention], tokens: list[str]) -> bool:
    """ "Except Sales in York" could leave out all of Sales, or only that part."""
    between = set(tokens[mentions[0].start : mentions[-1].start])
    return len({one.column for one in mentions}) == 1 and between <= {USED, "and", "or"}


def _take_mentions(tokens: list[str], sheet: Sheet, capitals: set[str]) -> list[_Mention] | None:
    known, said = _phrases(sheet), list(tokens)
    mentions: list[_Mention] = []
    for size in range(_LONGEST_VALUE_WORDS, 0, -1):
        for start in range(len(tokens) - size + 1):
            phrase, before = tokens[start : start + size], said[start - 1] if start else ""
            places = known.get(tuple(map(stem, phrase)), {})
            if places and _is_no_period(phrase, said[:start], sheet):
                places = {at: places[at] for at in places if not sheet.dates[at]}
            elif any(sheet.dates[at] for at in places) and (
                dated := dates_named_last(said[:start], sheet)
            ):
                # "Born in 2021" is not about the start date, even if only that has a 2021.
                places = {at: places[at] for at in places if at in dated}
            named = {at: places[at] for at in places if stem(before) in stems(sheet.columns[at])}
            if not places or not (named or _stands_alone(phrase) or capitals.issuperset(phrase)):
                continue
            meant = [
                (at, v) for at, values in (named or _own(places, sheet)).items() for v in values
            ]
            if len(meant) != 1:
                return None
            [(at, value)] = meant
            # "From July to September" leaves August unnamed, and "March of 2024" is not either.
            is_date = sheet.dates[at] or _YEAR_OR_DATE.fullmatch(" ".join(words(value)))
            is_second = any(one.column == at for one in mentions)
            if (is_second and (is_date or "to" in said)) or (is_date and before in ("from", "to")):
                return None
            mentions.append(_Mention(start, at, value))
            tokens[start : start + size] = [USED] * size
    return sorted(mentions)


def _is_no_period(phrase: list[str], before: list[str], sheet: Sheet) -> bool:
    """A financial year is no calendar year, and in "May's salary" May is no month."""
    if _OTHER_YEAR.search(" ".join(before)):
        return True
    if " ".join(phrase) not in MONTHS or before[-1:] == ["in"]:
        return False
    names = {0, *people(sheet)} - {at for at, dates in enumerate(sheet.dates) if dates}
    return any(words(row.cells[at])[:1] == phrase for row in sheet.rows for at in names)


def _stands_alone(phrase: list[str]) -> bool:
    """A word such as "a" or "3" is a cell only after its column's name, or in capitals."""
    text = " ".join(phrase)
    is_number = re.fullmatch(r"[\d ]+", text) and not _YEAR_OR_DATE.fullmatch(text)
    return not is_number and not GRAMMAR.issuperset(phrase) and not SUMS_ROWS_UP.fullmatch(text)


def _own(places: _Places, sheet: Sheet) -> _Places:
    """A column such as Manager points at other rows. Ada's row is the one that opens with her."""
    firsts = {row.cells[0] for row in sheet.rows if row.cells[0]}
    return {
        at: values
        for at, values in places.items()
        if at == 0 or firsts.isdisjoint(row.cells[at] for row in sheet.rows)
    }


def _phrases(sheet: Sheet) -> dict[tuple[str, ...], _Places]:
    known: dict[tuple[str, ...], _Places] = defaultdict(lambda: defaultdict(set))
    for at, name in enumerate(sheet.columns):
        if at and sheet.holds_amounts(at) and "year" not in words(name):
            continue
        for cell in {plain(row.cells[at]): row.cells[at] for row in sheet.rows}.values():
            known[tuple(map(stem, words(cell)))][at].add(cell)
        periods: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for phrase, period in _period_names(sheet, at):
            periods[tuple(map(stem, words(phrase)))].add(period)
        for key, meant in periods.items():
            known[key][at] = meant
    return known


def _period_names(sheet: Sheet, column: int) -> Iterator[tuple[str, str]]:
    """The ways to say each year, month and day that the column's dates fall in, and its name."""
    periods = sheet.dates[column].periods
    if not _is_repeated(sheet, column, _YEAR_WORD):
        yield from ((one[:4], one[:4]) for one in periods)
    if not _is_repeated(sheet, column, _MONTH_WORD):
        for name in {in_words(one[:7]) for one in periods}:
            month, year = name.split()
            yield from ((said, name) for said in (name, month, f"{month[:3]} {year}"))
    for name in (in_words(one) for one in periods if one[7:]):
        day, month, year = name.split()
        yield from ((said, name) for said in (name, f"{month} {day} {year}"))


def _is_repeated(sheet: Sheet, column: int, word: int) -> bool:
    """Where a Year or a Month column says the same as the dates, "in 2024" is left to it."""
    for reading in sheet.dates[column].readings:
        dated = [(row, day) for row in sheet.rows if (day := reading.get(plain(row.cells[column])))]
        parts = [(row, in_words(day).lower().split()[word]) for row, day in dated]
        if parts and any(
            all(plain(row.cells[at]) == part for row, part in parts)
            for at, name in enumerate(sheet.columns)
            if {"year", "month"} & set(words(name))
        ):
            return True
    return False
