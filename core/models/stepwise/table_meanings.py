"""What each word of a question stands for in a table."""

import re
from dataclasses import dataclass, field

from core.evidence.limit_phrases import YEAR
from core.evidence.sheets import Sheet
from core.evidence.text import stem
from core.models.stepwise import table_words as english
from core.models.stepwise.table_columns import (
    people,
    row_name,
    senses,
)
from core.models.stepwise.table_words import USED, stems


@dataclass
class Meanings:
    """What the words stand for that are neither a cell nor a cue."""

    columns: set[int]
    row_words: set[str] = field(default_factory=set)
    any_figure: bool = False
    needs_a_column: bool = False


def account_for(left: list[str], sheet: Sheet, found: Meanings) -> Meanings | None:
    title = title_stems(sheet)
    for word in left:
        meant = senses(word)
        holders = [at for at, one in enumerate(sheet.columns) if meant & set(stems(one, True))]
        if stem("qty") in meant:  # A unit price is no quantity.
            holders = [at for at in holders if not english.NAMES_A_RATE.search(sheet.columns[at])]
        is_person = word in english.PEOPLE and people(sheet)
        if meant & row_name(sheet) or word in english.ROW_WORDS or is_person:
            found.row_words.add(word)
        elif len(holders) == 1 and (word in english.ANY_FIGURE or not meant & title):
            found.columns.add(holders[0])
        elif word in english.ANY_FIGURE:
            found.any_figure = True
        elif meant & title:
            found.row_words |= {word} if stem(word) in title and word.isalpha() else set()
        elif word in english.AFTER_A_FIGURE:
            found.needs_a_column = True
        else:
            return None
    return found


def title_stems(sheet: Sheet) -> set[str]:
    """The words that are true of every row. Neither year of "2023-2024" is."""
    name = sheet.title if english.LEAVES_OUT.search(sheet.caption) else sheet.name
    held = set() if english.LEAVES_OUT.search(name) else set(stems(name, with_unit=True))
    years = {one for one in held if re.fullmatch(YEAR, one)}
    return held - years if len(years) > 1 else held


def take_column_names(tokens: list[str], sheet: Sheet) -> set[int]:
    named = set()
    for at, name in sorted(enumerate(map(stems, sheet.columns)), key=lambda pair: -len(pair[1])):
        for start in range(len(tokens)):
            if name and tuple(map(stem, tokens[start : start + len(name)])) == name:
                tokens[start : start + len(name)] = [USED] * len(name)
                named.add(at)
                break
    return named


def take_cue(tokens: list[str], cues: str) -> bool:
    found = False
    for cue in map(str.split, cues.split("|")):
        for start in range(len(tokens)):
            if tokens[start : start + len(cue)] == cue:
                tokens[start : start + len(cue)], found = [USED] * len(cue), True
    return found
