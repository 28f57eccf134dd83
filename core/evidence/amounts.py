"""The numbers in a table's column. One cell cannot tell how it writes decimals, but all can."""

import re
from collections.abc import Sequence
from decimal import Decimal

_AMOUNT = re.compile(
    r"(?P<open>\()?(?P<sign>[-−+]?)(?P<before>[$€£¥₹]|(?i:USD|EUR|GBP|CHF))? ?(?P<inner_sign>[-−]?)"
    r"(?P<digits>\d(?:[\d.,' ]{0,30}\d)?) ?(?P<after>[%$€£]|[^\W\d_]{1,12})?(?(open)\))"
)
_WITH_POINT = re.compile(r"(?:[1-9]\d{0,2}(?:[,' ]\d{3})+|\d+)(?:\.\d+)?")
_WITH_COMMA = re.compile(r"(?:[1-9]\d{0,2}(?:[.' ]\d{3})+|\d+)(?:,\d+)?")
_BLANK = re.compile(r"[-–—]?|n/a", re.IGNORECASE)


def is_blank(cell: str) -> bool:
    return _BLANK.fullmatch(cell) is not None


def read_amounts(
    cells: Sequence[str], column: Sequence[str] = ()
) -> tuple[list[Decimal], str] | None:
    """A number for each cell that is not blank, and their unit. None unless all are of one kind.

    `column` is all the cells that these were picked from.
    """
    parsed = [_AMOUNT.fullmatch(cell) for cell in cells if not is_blank(cell)]
    found = [one for one in parsed if one]
    units = {" ".join(filter(None, [one["before"], one["after"]])) for one in found}
    if len(found) < len(parsed) or len(units) > 1:
        return None
    others = [one["digits"] for one in map(_AMOUNT.fullmatch, column) if one]
    sizes = _sizes([one["digits"] for one in found], others)
    if sizes is None:
        return None
    signs = (one["open"] or one["inner_sign"] or one["sign"].strip("+") for one in found)
    return [-size if sign else size for size, sign in zip(sizes, signs, strict=True)], "".join(
        units
    )


def _sizes(texts: Sequence[str], others: Sequence[str]) -> list[Decimal] | None:
    every = [*texts, *others]
    point, comma = (all(map(form.fullmatch, every)) for form in (_WITH_POINT, _WITH_COMMA))
    if point and comma and any("." in text for text in every):
        return None  # "1.200" may be either.
    if point:
        return [Decimal(re.sub("[,' ]", "", text)) for text in texts]
    if comma:
        return [Decimal(re.sub("[.' ]", "", text).replace(",", ".")) for text in texts]
    return None
