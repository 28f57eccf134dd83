"""Rows that add up their neighbours without being called a total, found by arithmetic.

1, 2, 3 add up by chance, and 1,250, 3,417, 4,667 hardly do. So each match is weighed by the odds
against it, and a long table needs better odds, as it gives chance more tries.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, combinations
from math import gcd, prod

from core.evidence.amounts import is_blank, read_amounts

# Not "group" or "team", which are as often in the name of a firm or a dinner.
_NAMES_A_GROUP = re.compile(r"\b(?:region|division|department|all|combined)\b")
_NAMES_A_RESULT = re.compile(
    r"\b(?:profit|ebitda?|surplus|deficit|(?:amount|balance) due"
    r"|(?:gross|net|operating) (?:loss|income|margin|pay|sales|revenue|assets|cash))\b"
)
_FURTHEST_INPUT_ROWS = 12
_SMALLEST_UNITS = 10_000
# Set so that under 1 in 100 tables of random orders is doubted, and none loses a row.
_ODDS_OF_A_NAME = 5000
_ODDS_OF_A_GAP = 20
_ODDS_TO_DOUBT_PER_ROW = 50
_ODDS_TO_DOUBT_GROUPS = 100
_ODDS_TO_BE_SURE = 1_000_000

_Rows = Sequence[Sequence[str]]
_Columns = Mapping[int, Sequence[int]]
_Match = tuple[int, range]
"""A row's place, and the places of the rows that it is worked out from."""


@dataclass(frozen=True)
class Subtotal:
    place: int
    parts: Sequence[int]
    label: int
    """The column that names it."""
    odds: int
    is_sure: bool = False


def find_subtotals(rows: _Rows) -> list[Subtotal]:
    """The cells are in lower case. Sure only where the whole table falls into such groups."""
    columns = _number_columns(rows)
    named = [at for at, row in enumerate(rows) if _NAMES_A_RESULT.search("|".join(row))]
    results = _weighed({at: _results(one, named) for at, one in columns.items()}, rows, columns)
    # They go first: revenue is costs plus profit, and yet it is the profit that was worked out.
    found = _unlikely(results, len(rows))
    has_results = bool(found)
    for search in (_under_their_parts, _over_their_parts):
        subtotals = _weighed({at: search(one) for at, one in columns.items()}, rows, columns)
        groups = _covering(subtotals, len(rows))
        odds = prod({one.odds for one in groups})  # A group that recurs is no further evidence.
        if odds >= _ODDS_TO_BE_SURE and not has_results:
            return [replace(one, is_sure=True) for one in groups]
        found += groups if odds >= _ODDS_TO_DOUBT_GROUPS else _unlikely(subtotals, len(rows))
    return found


def _number_columns(rows: _Rows) -> _Columns:
    """As whole numbers, with 0 for an empty cell. Percentages are not added up."""
    columns = {}
    for at, cells in enumerate(zip(*rows, strict=True)):
        amounts, unit = read_amounts(cells) or ([], "")
        if amounts and unit != "%":
            numbers = (int(one * _SMALLEST_UNITS) for one in amounts)
            columns[at] = [0 if is_blank(cell) else next(numbers) for cell in cells]
    return columns


def _under_their_parts(numbers: Sequence[int]) -> Iterator[_Match]:
    starts: dict[int, int] = {}
    for place, (number, above) in enumerate(zip(numbers, accumulate([0, *numbers]), strict=False)):
        if number and (start := starts.get(above - number)) is not None:
            yield place, range(start, place)
        starts[above] = place


def _over_their_parts(numbers: Sequence[int]) -> Iterator[_Match]:
    end = len(numbers)
    for place, parts in _under_their_parts(numbers[::-1]):
        yield end - 1 - place, range(end - parts.stop, end - parts.start)


def _results(numbers: Sequence[int], places: Sequence[int]) -> Iterator[_Match]:
    """As a profit is: some of the rows above it, less those that follow them."""
    for place in places:
        near = range(max(0, place - _FURTHEST_INPUT_ROWS), place + 1)
        for start, turn in combinations(near, 2):
            if sum(numbers[start:turn]) - sum(numbers[turn:place]) == numbers[place] != 0:
                yield place, range(start, place)


def _weighed(
    matches: Mapping[int, Iterator[_Match]], rows: _Rows, columns: _Columns
) -> list[Subtotal]:
    """Those that hold in at least half of their row's numbers, as a price or a code never would."""
    holding: defaultdict[_Match, set[int]] = defaultdict(set)
    for at, found in matches.items():
        for match in found:
            holding[match].add(at)
    subtotals = []
    for (place, parts), held in sorted(holding.items(), key=lambda pair: pair[0][0]):
        row = rows[place]
        texts = [at for at, cell in enumerate(row) if cell and at not in columns]
        if not texts or 2 * len(held) < sum(bool(one[place]) for one in columns.values()):
            continue
        if odds := _odds_of_figures(place, parts, [columns[at] for at in held]):
            others = rows[parts.start : parts.stop]
            own = (at for at in texts if all(row[at] != other[at] for other in others))
            odds *= _odds_of_looks(row, others)
            subtotals.append(Subtotal(place, parts, next(own, texts[0]), odds))
    return subtotals


def _odds_of_figures(place: int, parts: range, columns: Sequence[Sequence[int]]) -> int:
    """0 for a row that only repeats another. Columns in proportion, as tax is, count once."""
    by_proportion: dict[float, int] = {}
    for numbers in columns:
        total, added = numbers[place], [one for one in numbers[parts.start : parts.stop] if one]
        if len(added) > 1:
            share, odds = round(added[0] / total, 2), abs(total) // gcd(total, *added)
            by_proportion[share] = min(odds, by_proportion.get(share, odds))
    return prod(by_proportion.values()) if by_proportion else 0


def _odds_of_looks(row: Sequence[str], parts: _Rows) -> int:
    """A name such as "North region", or a cell left empty, counts if its parts have none."""
    text, others = "|".join(row), "|".join(cell for part in parts for cell in part)
    cues = [*_NAMES_A_GROUP.findall(text), *_NAMES_A_RESULT.findall(text)]
    if any(not re.search(rf"\b{cue}\b", others) for cue in cues):
        return _ODDS_OF_A_NAME
    has_a_gap = any(not cell and all(part[at] for part in parts) for at, cell in enumerate(row))
    return _ODDS_OF_A_GAP if has_a_gap else 1


def _unlikely(subtotals: Sequence[Subtotal], rows: int) -> list[Subtotal]:
    return [one for one in subtotals if one.odds >= _ODDS_TO_DOUBT_PER_ROW * rows]


def _covering(subtotals: Sequence[Subtotal], rows: int) -> list[Subtotal]:
    """Two or more whose groups take in each row once, or else none."""
    by_start = {
        min(one.place, one.parts[0]): one for one in sorted(subtotals, key=lambda one: one.odds)
    }
    groups, start = [], 0
    while group := by_start.get(start):
        groups.append(group)
        start += len(group.parts) + 1
    return groups if start == rows and len(groups) > 1 else []
