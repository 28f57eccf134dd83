"""Reading a question as a request of one table. Every word must be accounted for, or it is none."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import takewhile

from core.evidence.amounts import read_amounts
from core.evidence.names import MONTHS
from core.evidence.sheets import ISO_DATE, Sheet
from core.evidence.text import fold, stem, words
from core.models.stepwise.table_words import (
    AFTER_A_FIGURE,
    ALSO_CALLED,
    ANY_FIGURE,
    BEYOND_RULES,
    EXTREMES,
    FILLER,
    GRAMMAR,
    NAMES_A_PERSON,
    NAMES_MONEY,
    NAMES_THE_MAIN_FIGURE,
    PEOPLE,
    ROW_WORDS,
    SUMMING,
    SUMS_ROWS_UP,
    Extreme,
    Summing,
)

_LONGEST_VALUE_WORDS = 8
_USED = ""


@dataclass(frozen=True)
class TableQuestion:
    sheet: Sheet
    filters: dict[int, list[str]]
    figures: int | None
    """The column of numbers that it names."""
    labels: int | None
    """The other column that it asks for."""
    summing: Summing | None
    extreme: Extreme | None
    title_words: int


def as_table_question(question: str, sheets: list[Sheet]) -> TableQuestion | None:
    """None also where two tables fit equally well."""
    if BEYOND_RULES.search(question):
        return None
    readings = [one for sheet in sheets if (one := _read(question, sheet))]
    most = max((one.title_words for one in readings), default=0)
    best = [one for one in readings if one.title_words == most]
    return best[0] if len(best) == 1 else None


def _read(question: str, sheet: Sheet) -> TableQuestion | None:
    tokens = words(question)
    said = set(tokens)
    capitals = {word.lower() for word in re.findall(r"(?<=\w )(?!I\b)[A-Z]+\b", question)}
    filters = _take_values(tokens, sheet, capitals)
    # "From July to September" leaves August unnamed.
    if filters is None or ("to" in said and any(len(one) > 1 for one in filters.values())):
        return None
    named = _take_whole_names(tokens, sheet)
    summings = [kind for kind, cues in SUMMING.items() if _take_cue(tokens, cues)]
    extremes = [kind for kind, cues in EXTREMES.items() if _take_cue(tokens, cues)]
    how_much = _take_cue(tokens, "how much")
    is_nested = {"average", "total"} <= said - set(words(" ".join(sheet.columns)))
    left = _account_for([t for t in tokens if t and (t in capitals or t not in FILLER)], sheet)
    if left is None or len(extremes) > 1 or is_nested:
        return None

    asked = sorted((named | left.columns) - set(filters))
    numeric = [at for at in asked if at and _holds_amounts(sheet, at)]
    labels = [at for at in asked if at not in numeric]
    summing = summings[0] if summings else "sum" if how_much and not extremes else None
    wants_a_figure = how_much or left.any_figure
    if numeric:
        summing = "sum" if summing == "count" else summing
    elif left.needs_a_column or (summing == "count" and not _counts_rows(question, left, labels)):
        return None
    elif said & {"most", "fewest"} and left.names_rows and not wants_a_figure:
        summing = "count"
    elif summing != "count" and (summing or wants_a_figure):
        numeric = _main_figure(sheet)
    if "who" in said:
        labels = labels or _people(sheet)[:1]
    elif "which" in said and extremes and left.names_rows:
        labels = labels or [0]
    elif numeric and labels == [0] and "which" not in said and not (extremes and summing):
        labels = [0] if extremes and not how_much else []  # "The venues' fee" asks for no venue.
    if len(numeric) > 1 or len(labels) > 1 or not (numeric or labels or summing == "count"):
        return None
    figures, label = next(iter(numeric), None), next(iter(labels), None)
    extreme = next(iter(extremes), None)
    return TableQuestion(sheet, filters, figures, label, summing, extreme, left.title_words)


def _counts_rows(question: str, left: "_Meanings", labels: list[int]) -> bool:
    """In "How many hats are in stock?", a hat is a cell and the stock is no row."""
    counted = re.search(r"(?i)(?:how many|number of|count)(?: of| the)* (.*)", question)
    phrase = takewhile(lambda word: word not in GRAMMAR, words(counted[1]) if counted else [])
    return bool(labels) or not left.names_rows.isdisjoint(phrase)


@dataclass
class _Meanings:
    """What the words stand for that are neither a cell, nor a column's whole name, nor a cue."""

    columns: set[int] = field(default_factory=set)
    title_words: int = 0
    names_rows: set[str] = field(default_factory=set)
    needs_a_column: bool = False
    any_figure: bool = False


def _account_for(left: list[str], sheet: Sheet) -> _Meanings | None:
    found = _Meanings()
    title = set(_stems(sheet.name, whole=True))
    # A table with an "Order No" is one of orders.
    keys = (re.fullmatch(r"(.+?)[ _](?:id|no\.?|number|#)", one, re.I) for one in sheet.columns[:1])
    row_name = {term for key in keys if key for term in _stems(key[1])}
    for word in left:
        meant = {stem(word), *ALSO_CALLED.get(stem(word), ())}
        holders = [at for at, one in enumerate(sheet.columns) if meant & set(_stems(one, True))]
        is_in_title = bool(meant & title)
        found.title_words += is_in_title
        if meant & row_name or word in ROW_WORDS or (word in PEOPLE and _people(sheet)):
            found.names_rows.add(word)
        elif len(holders) == 1 and not (is_in_title and word not in ANY_FIGURE):
            found.columns.add(holders[0])
        elif word in ANY_FIGURE:
            found.any_figure = True
        elif is_in_title:
            found.names_rows |= set() if word.isdecimal() else {word}
        elif word in AFTER_A_FIGURE:
            found.needs_a_column = True
        else:
            return None
    return found


def _people(sheet: Sheet) -> list[int]:
    return [at for at, one in enumerate(sheet.columns) if NAMES_A_PERSON.fullmatch(one)]


def _main_figure(sheet: Sheet) -> list[int]:
    """The one column of money, or the one of several that is called the total."""
    money = [
        at
        for at, name in enumerate(sheet.columns)
        if _holds_amounts(sheet, at)
        and (NAMES_MONEY.search(f"{name} {sheet.rows[0].cells[at]}") or fold(name) == "amount")
    ]
    main = [at for at in money if NAMES_THE_MAIN_FIGURE.search(sheet.columns[at])] or money
    return main if len(main) == 1 else []


def _take_values(
    tokens: list[str], sheet: Sheet, capitals: set[str]
) -> dict[int, list[str]] | None:
    """The cells that the question names. None if it could mean either of two columns."""
    known = _values(sheet)
    filters: dict[int, list[str]] = {}
    for size in range(_LONGEST_VALUE_WORDS, 0, -1):
        for start in range(len(tokens) - size + 1):
            phrase = tokens[start : start + size]
            places = known.get(tuple(map(stem, phrase)), {})
            before = stem(tokens[start - 1]) if start else None
            introduced = {at: v for at, v in places.items() if before in _stems(sheet.columns[at])}
            if not introduced and not (_stands_alone(phrase) or capitals.issuperset(phrase)):
                continue
            if len(chosen := introduced or places) > 1:
                return None
            for at, values in chosen.items():
                filters.setdefault(at, []).extend(sorted(values))
                tokens[start : start + size] = [_USED] * size
    return filters


def _stands_alone(phrase: list[str]) -> bool:
    """A word such as "a" or "3" is a cell only after its column's name, or in capitals."""
    text = " ".join(phrase)
    is_number = re.fullmatch(r"[\d ]+", text) and not re.fullmatch(r"(?:19|20)\d\d( \d\d)*", text)
    return not is_number and not GRAMMAR.issuperset(phrase) and not SUMS_ROWS_UP.fullmatch(text)


def _values(sheet: Sheet) -> dict[tuple[str, ...], dict[int, set[str]]]:
    """By the words that a question would use for it: each cell's column and value."""
    known: dict[tuple[str, ...], dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for at in range(len(sheet.columns)):
        cells = {fold(row.cells[at]): row.cells[at] for row in sheet.rows}
        is_measured = _holds_amounts(sheet, at) and at > 0
        for cell in cells.values():
            if not is_measured or "year" in words(sheet.columns[at]):
                known[_stems(cell, whole=True)][at].add(cell)
            if (date := ISO_DATE.fullmatch(cell)) and 1 <= int(date[2]) <= len(MONTHS):
                month = stem(MONTHS[int(date[2]) - 1])
                known[date[1],][at].add(date[1])
                known[month, date[1]][at].add(cell[:7])
                known[month,][at].add(cell[:7])
    return known


def _take_whole_names(tokens: list[str], sheet: Sheet) -> set[int]:
    named = set()
    by_length = sorted(enumerate(map(_stems, sheet.columns)), key=lambda pair: -len(pair[1]))
    for at, name in by_length:
        for start in range(len(tokens)):
            if name and tuple(map(stem, tokens[start : start + len(name)])) == name:
                tokens[start : start + len(name)] = [_USED] * len(name)
                named.add(at)
                break
    return named


def _take_cue(tokens: list[str], cues: str) -> bool:
    found = False
    for cue in map(str.split, cues.split("|")):
        for start in range(len(tokens)):
            if tokens[start : start + len(cue)] == cue:
                tokens[start : start + len(cue)], found = [_USED] * len(cue), True
    return found


def _stems(text: str, whole: bool = False) -> tuple[str, ...]:
    """A column is named without its unit, which is in brackets."""
    return tuple(map(stem, words(text if whole else re.sub(r"\(.*?\)", "", text))))


def _holds_amounts(sheet: Sheet, column: int) -> bool:
    amounts = read_amounts([row.cells[column] for row in sheet.rows])
    return bool(amounts and amounts[0])
