"""Where no rule reads a question off a table, its rows are tried as sentences, with care."""

import re
from collections.abc import Sequence

from core.evidence.limit_phrases import YEAR
from core.evidence.overlap import holds_phrase
from core.evidence.tables import cells_of, table_header
from core.evidence.text import terms
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.matching import Match
from core.models.stepwise.table_columns import senses
from core.models.stepwise.table_words import COMPARES_ROWS, SETS_A_LIMIT, SUMS_ROWS_UP, stems
from core.records.evidence import Passage

MOST_FOUND = 8
"""The most passages that a search gives a reader in small steps."""
_EVENT = re.compile(r"[a-z]{3,}ed|paid|sent|sold", re.IGNORECASE)
_IN_A_YEAR = re.compile(rf"\b(\w+ed|born) in ({YEAR})\b")


def less_further_rows(passages: Sequence[Passage]) -> list[Passage]:
    """Without the pieces that were only fetched to make a table whole. They come last."""
    return [p for at, p in enumerate(passages) if at < MOST_FOUND or not table_header(p.text)]


def is_one_row_of_several(question: str, match: Match, passages: Sequence[Passage]) -> bool:
    """A row answers alone only if the question singles it out, and asks for no total."""
    header = table_header(match.passage.text)
    if not header:
        return False
    if not match.sentence.startswith("|"):  # A caption seems to say whatever its rows say.
        return bool(SUMS_ROWS_UP.search(question)) and not SUMS_ROWS_UP.search(match.sentence)
    said = f"{header} {match.sentence}"
    cues = [
        cue for one in (SUMS_ROWS_UP, COMPARES_ROWS, SETS_A_LIMIT) for cue in one.findall(question)
    ]
    if not all(holds_phrase(said, cue) for cue in cues):
        return True
    names, cells = cells_of(header), cells_of(match.sentence)
    if _leads_on(question, names, cells) or dates_a_status(question, names, cells):
        return True
    if _is_of_another_year(question, names, cells):
        return True
    named = set(terms(question)) & set(terms(match.sentence))
    pieces = {one.text for one in (match.passage, *passages) if header in one.text}
    lines = (line for text in pieces for line in text.split("\n") if line.startswith("|"))
    others = (line for line in lines if line.strip() not in (header, match.sentence))
    return not named or any(named <= set(terms(line)) for line in others)


def dates_a_status(question: str, names: Sequence[str], cells: Sequence[str]) -> bool:
    """A ticket whose status is Closed was not closed on the day that it was opened."""
    events = (cell for cell in cells if _EVENT.fullmatch(cell) and holds_phrase(question, cell))
    columns = set(terms(" ".join(names)))
    return answer_type(question) == "date" and any(columns.isdisjoint(terms(e)) for e in events)


def _is_of_another_year(question: str, names: Sequence[str], cells: Sequence[str]) -> bool:
    """Someone who was born in 1985 and started in 2019 did not start in 1985."""
    years = (
        (year, re.findall(YEAR, cell))
        for event, year in _IN_A_YEAR.findall(question)
        for name, cell in zip(names, cells, strict=False)
        if senses(event) & set(stems(name))
    )
    return any(len(held) == 1 and year not in held for year, held in years)


def _leads_on(question: str, names: Sequence[str], cells: Sequence[str]) -> bool:
    """It names two of the row's unknowns, as in "the salary of Ben's manager": another row's."""
    asked = set(terms(question))
    columns = [
        set(terms(name))
        for name, cell in zip(names, cells, strict=False)
        if not holds_phrase(question, cell)
    ]
    holders = ([at for at, name in enumerate(columns) if term in name] for term in asked)
    return len({one[0] for one in holders if len(one) == 1}) > 1 and " and " not in question
