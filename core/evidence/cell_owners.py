"""Whether a figure from a table's row is given for the column that it stands in."""

import re
from collections.abc import Collection, Sequence

from core.evidence.clauses import OWNER_BREAK
from core.evidence.figures import Figure, find_figures
from core.evidence.owners import owner_words
from core.evidence.tables import cells_of, table_header
from core.evidence.text import keywords, words
from core.records.evidence import Evidence

_SETS_SIDE_BY_SIDE = re.compile(
    r"\b(?:than|from|compared|versus|vs|against|unlike|instead|not|respectively|previous|prior"
    r"|earlier|later|before|after|next|other|difference|gap|extra|more|less|by|up on|down on)\b",
    re.I,
)

_Row = list[tuple[str, list[Figure]]]
"""Each cell's column, and its figures."""


def wrong_column(
    claim: str, evidence: Sequence[Evidence], known_names: Collection[str]
) -> str | None:
    """Catches "Team costs $24", where $24 is under "Business" and $12 under "Team"."""
    rows = [row for item in evidence for row in _rows(item)]
    if not rows or _SETS_SIDE_BY_SIDE.search(claim):
        return None
    prose = [line for item in evidence for line in item.quote.splitlines() if line[:1] != "|"]
    in_prose = find_figures("\n".join(prose))
    for part in OWNER_BREAK.split(claim):
        claimed = find_figures(part)
        named = owner_words(part, known_names) | {one.text for one in claimed if one.is_year}
        for figure in claimed:
            if figure.is_year or any(map(figure.follows_from, in_prose)):
                continue
            holding = [row for row in rows if _columns_with(figure, row)]
            rivals = [_rival(figure, row, named, claim) for row in holding]
            if rivals and all(rivals):
                return rivals[0]
    return None


def figures_of_header(claim: str, header: str) -> str:
    """Those that a claim on a row may use: the years, and the "10 users" that it repeats."""
    header = re.sub(r"\bFY ?['’]?(?:20)?(\d\d)\b", r"20\1", header)
    labels = (
        (figure, figure.text + "".join(re.findall(r"^ \w+", header[figure.end :])))
        for figure in find_figures(header)
    )
    usable = (
        f"in {figure.text}" if figure.is_year else text
        for figure, text in labels
        if figure.is_year or f" {text}" in claim
    )
    return "\n\n".join(usable)


def _rival(figure: Figure, row: _Row, named: set[str], claim: str) -> str | None:
    own = _columns_with(figure, row)
    quoted = [one for _, figures in row for one in figures if figure.follows_from(one)]
    for column, figures in row[1:]:
        theirs = set(keywords(column))
        differences = [(theirs - set(keywords(one)), set(keywords(one)) - theirs) for one in own]
        names_only_it = all(
            its and its <= named and ours and not ours & set(words(claim))
            for its, ours in differences
        )
        is_like_it = len(figures) == 1 and any(map(figures[0].same_kind, quoted))
        if names_only_it and is_like_it and figures[0].text not in claim:
            return (
                f"The table has {figure.text} under {own[0]}, and {figures[0].text} under {column}."
            )
    return None


def _columns_with(figure: Figure, row: _Row) -> list[str]:
    return [column for column, figures in row if any(map(figure.follows_from, figures))]


def _rows(item: Evidence) -> list[_Row]:
    rows: list[_Row] = []
    header = ""
    for line in item.quote.splitlines():
        if not line.startswith("|"):
            continue
        # A row that was written out with its scale is not in the passage, but follows its table.
        above, is_there, _ = item.passage.partition(line)
        header = table_header(above) if is_there else header
        columns, cells = cells_of(header), cells_of(line)
        if header and len(columns) == len(cells):
            rows.append(list(zip(columns, map(find_figures, cells), strict=True)))
    return rows
