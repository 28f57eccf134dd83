"""Telling a table's totals from its entries. A name proves little: a rating can be "Average"."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from core.evidence.amounts import is_blank, read_amounts

Kind = Literal["entry", "total", "doubtful"]

_TOTAL = r"(?:grand |sub[- ]?)?totals?"
_PLAINLY_TOTAL = re.compile(rf"{_TOTAL}|gesamt|summe")
_HOLDS_TOTAL = re.compile(rf"^{_TOTAL}\b(?: for| of)?|\b{_TOTAL}$")
_MAY_SUM_UP = re.compile(r"sum|average|mean|overall|all(?: \w+)?")
_FEWEST_TO_ADD_UP_BY_DESIGN = 3
_ROUNDING = Decimal("0.01")


def is_a_total(label: str) -> bool:
    return _PLAINLY_TOTAL.fullmatch(label.lower()) is not None


def kinds_of_rows(rows: Sequence[Sequence[str]]) -> list[Kind]:
    """The cells are in lower case."""
    names = [next((cell for cell in row if re.search(r"[^\W\d]{3}", cell)), "") for row in rows]
    groups = {cell for row in rows for cell in row[:2] if cell}
    kinds = [_by_name(name, row, groups) for name, row in zip(names, rows, strict=True)]
    entries = [at for at, kind in enumerate(kinds) if kind != "total"]
    for column in range(1, len(rows[0])):
        filled = [at for at in entries if not is_blank(rows[at][column])]
        amounts = read_amounts([rows[at][column] for at in filled])
        if not amounts or len(filled) < _FEWEST_TO_ADD_UP_BY_DESIGN:
            continue
        whole = sum(amounts[0])
        in_group: defaultdict[str, Decimal] = defaultdict(Decimal)
        for at, number in zip(filled, amounts[0], strict=True):
            in_group[rows[at][0]] += number
        for at, number in zip(filled, amounts[0], strict=True):
            rest = whole - number
            is_mean = abs(number - rest / (len(filled) - 1)) <= _ROUNDING
            sums_its_group = _may_total_its_group(rows[at]) and number * 2 == in_group[rows[at][0]]
            if kinds[at] == "doubtful" and (
                number == rest or sums_its_group or (is_mean and names[at] == rows[at][0])
            ):
                kinds[at] = "total"
            elif (
                number == rest != 0 and kinds[at] == "entry" and _stands_out(rows[at], len(filled))
            ):
                kinds[at] = "doubtful"
    return kinds


def _by_name(name: str, row: Sequence[str], groups: set[str]) -> Kind:
    has_gaps = not all(row)
    if _may_total_its_group(row) and not (has_gaps and _PLAINLY_TOTAL.fullmatch(name)):
        return "doubtful"
    if name != row[0] and not has_gaps:
        return "entry"
    if _PLAINLY_TOTAL.fullmatch(name):
        return "total"
    if _HOLDS_TOTAL.search(name):  # "North total" is one. "Total Recall" may be.
        return "total" if _HOLDS_TOTAL.sub("", name).strip() in groups else "doubtful"
    is_unnamed = not name and not row[0]
    return "doubtful" if is_unnamed or _MAY_SUM_UP.fullmatch(name) else "entry"


def _may_total_its_group(row: Sequence[str]) -> bool:
    """As "North, Total" does. An eclipse may be total too."""
    return any(map(_PLAINLY_TOTAL.fullmatch, row[1:3]))


def _stands_out(row: Sequence[str], count: int) -> bool:
    """Among a few small numbers, one is often the sum of the others by chance."""
    return not all(row) or count > _FEWEST_TO_ADD_UP_BY_DESIGN
