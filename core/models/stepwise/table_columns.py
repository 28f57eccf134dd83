"""What a table's columns hold, going by their names and cells."""

import re
from collections.abc import Sequence

from core.evidence.amounts import read_amounts
from core.evidence.limit_phrases import YEAR
from core.evidence.sheets import Sheet, plain
from core.evidence.text import stem, words
from core.models.stepwise import table_words as english


def senses(word: str) -> set[str]:
    return {stem(word), *english.ALSO_CALLED.get(stem(word), ())}


def people(sheet: Sheet) -> list[int]:
    return [at for at, one in enumerate(sheet.columns) if english.NAMES_A_PERSON.fullmatch(one)]


def row_name(sheet: Sheet) -> set[str]:
    """With an "Order No" first, the rows are orders."""
    key = english.NAMES_A_KEY.fullmatch(sheet.columns[0])
    return set(english.stems(key[1] or "")) if key else set()


def is_measured(sheet: Sheet, column: int) -> bool:
    is_key = column == 0 or english.NAMES_A_KEY.fullmatch(sheet.columns[column])
    return not is_key and sheet.holds_amounts(column)


def holds_times(sheet: Sheet, column: int) -> bool:
    if "year" in words(sheet.columns[column]):
        return any(re.fullmatch(YEAR, row.cells[column]) for row in sheet.rows)
    return bool(sheet.dates[column]) or "date" in words(sheet.columns[column])


def dates_named_last(said: Sequence[str], sheet: Sheet) -> list[int]:
    """The columns of dates or years that these words end by naming.

    "Born in" names Date of birth. "Due date" names that column, and not also Date.
    """
    kept = [word for word in said if word not in english.GRAMMAR]
    names = {
        at: [one for one in english.stems(name) if one not in english.GRAMMAR]
        for at, name in enumerate(sheet.columns)
        if kept and holds_times(sheet, at)
    }
    whole = [at for at, name in names.items() if list(map(stem, kept[-len(name) :])) == name]
    if whole:
        return [at for at in whole if len(names[at]) == max(len(names[one]) for one in whole)]
    return [at for at, name in names.items() if senses(kept[-1]) & set(name)]


def is_money(sheet: Sheet, column: int) -> bool:
    """Money that adds up, which prices do not."""
    name = sheet.columns[column]
    has_currency = english.NAMES_MONEY.search(f"{name} {sheet.rows[0].cells[column]}")
    return bool(has_currency) and not english.NAMES_A_RATE.search(name)


def main_figure(sheet: Sheet) -> int | None:
    """The one column of money, or the one of several that is called the total."""
    columns = range(len(sheet.columns))
    money = [at for at in columns if is_measured(sheet, at) and is_money(sheet, at)]
    main = [at for at in money if english.NAMES_THE_MAIN_FIGURE.search(sheet.columns[at])] or money
    return main[0] if len(main) == 1 else None


def has_repeats(sheet: Sheet, column: int) -> bool:
    values = [plain(row.cells[column]) for row in sheet.rows if row.cells[column]]
    return len(set(values)) < len(values)


def has_both_signs(sheet: Sheet, column: int) -> bool:
    numbers, _ = read_amounts([row.cells[column] for row in sheet.rows]) or ([], "")
    return min(numbers, default=0) < 0 < max(numbers, default=0)
