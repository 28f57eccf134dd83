"""Reading a question as a request of one table. Every word must be accounted for, or it is none."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from core.evidence.amounts import read_amounts
from core.evidence.names import MONTHS
from core.evidence.sheets import ISO_DATE, Sheet
from core.evidence.text import fold, stem, words

Summing = Literal["sum", "mean", "count"]
Extreme = Literal["max", "min"]

_SUMMING: dict[Summing, str] = {
    "mean": "average|mean",
    "count": "how many|number of|count of",
    "sum": "total|sum|altogether|combined|overall|in all|how much",
}
_EXTREMES: dict[Extreme, str] = {
    "max": "highest|largest|biggest|greatest|maximum|most",
    "min": "lowest|smallest|minimum|least|fewest",
}
SUMS_ROWS_UP = re.compile(
    rf"\b(?:{_SUMMING['mean']}|total|sum|combined|{'|'.join(_EXTREMES.values())})\b", re.IGNORECASE
)
# Not the stop words, among which "not", "before" and "over" would change the answer.
_FILLER = frozenset(
    """what which who whom whose is are was were do does did has have had the a an of in for at on
    with from to and s there all our my we their its it be been get got make made listed recorded
    work works worked based please tell me give show list across value amount""".split()  # noqa: SIM905
)
_ROW_WORDS = frozenset(["rows", "row", "entries", "records", "lines", "table", "sheet"])
_PEOPLE = frozenset(["people", "employees", "staff"])
_NAMES_A_PERSON = re.compile(r"(?:full |first |last )?name|employee|person", re.IGNORECASE)
_ALSO_CALLED = {
    stem(word): frozenset(map(stem, others.split()))
    for asked, others in {
        "earn earns paid": "salary pay wage income",
        "sell sold": "sales sold",
        "spend spent": "expenses spending spend cost",
        "cost": "price",
    }.items()
    for word in asked.split()
}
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
    if re.search(r"[<>≤≥%]|(?<!\w)[-−]\d", question):
        return None
    readings = [one for sheet in sheets if (one := _read(question, sheet))]
    most = max((one.title_words for one in readings), default=0)
    best = [one for one in readings if one.title_words == most]
    return best[0] if len(best) == 1 else None


def _read(question: str, sheet: Sheet) -> TableQuestion | None:
    tokens = words(question)
    asks_who = tokens[:1] == ["who"]
    filters = _take_values(tokens, sheet)
    if filters is None:
        return None
    named = _take_whole_names(tokens, sheet)
    summings = [kind for kind, cues in _SUMMING.items() if _take_cue(tokens, cues)]
    extremes = [kind for kind, cues in _EXTREMES.items() if _take_cue(tokens, cues)]
    title = set(map(stem, words(sheet.name)))
    people = [at for at, one in enumerate(sheet.columns) if _NAMES_A_PERSON.fullmatch(one)]
    left = [one for one in tokens if one and one not in _FILLER]
    title_words = counted = 0
    for word in left:
        meant = {stem(word), *_ALSO_CALLED.get(stem(word), ())}
        holders = [at for at, one in enumerate(sheet.columns) if meant & set(_stems(one))]
        if len(holders) == 1:
            named.add(holders[0])
        elif meant & title:
            title_words += 1
        elif word in _ROW_WORDS or (word in _PEOPLE and people):
            counted += 1
        else:
            return None
    asked = sorted(named - set(filters))
    numeric = [at for at in asked if _holds_amounts(sheet, at)]
    labels = [at for at in asked if at not in numeric] or (people[:1] if asks_who else [])
    if max(len(numeric), len(labels), len(extremes)) > 1 or {"mean", "sum"} <= set(summings):
        return None
    summing = summings[0] if summings else None
    if numeric and summing == "count":
        summing = "sum"
    elif not numeric and extremes and (counted or title_words):
        summing = "count" if {"most", "fewest"} & set(words(question)) else summing
    if not (numeric or labels or (summing == "count" and (counted or title_words))):
        return None
    return TableQuestion(
        sheet,
        filters,
        figures=next(iter(numeric), None),
        labels=next(iter(labels), None),
        summing=summing,
        extreme=next(iter(extremes), None),
        title_words=title_words,
    )


def _take_values(tokens: list[str], sheet: Sheet) -> dict[int, list[str]] | None:
    """The cells that the question names. None if it could mean either of two columns."""
    known = _values(sheet)
    filters: dict[int, list[str]] = {}
    for size in range(_LONGEST_VALUE_WORDS, 0, -1):
        for start in range(len(tokens) - size + 1):
            phrase = tokens[start : start + size]
            places = known.get(tuple(map(stem, phrase)), {})
            before = stem(tokens[start - 1]) if start else None
            introduced = {at: v for at, v in places.items() if before in _stems(sheet.columns[at])}
            if not introduced and not _stands_alone(phrase):
                continue
            if len(chosen := introduced or places) > 1:
                return None
            for at, values in chosen.items():
                filters.setdefault(at, []).extend(sorted(values))
                tokens[start : start + size] = [_USED] * size
    return filters


def _stands_alone(phrase: list[str]) -> bool:
    """ "A" and "3" are a cell only after their column's name."""
    text = " ".join(phrase)
    is_number = re.fullmatch(r"[\d ]+", text) and not re.fullmatch(r"(?:19|20)\d\d( \d\d)*", text)
    return not is_number and not _FILLER.issuperset(phrase) and not SUMS_ROWS_UP.fullmatch(text)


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
