"""Tables in passages, which are Markdown rows under a header."""

import re
from collections import Counter
from collections.abc import Sequence

from core.evidence.currencies import CODE, SIGN, sign_in
from core.evidence.lists import quote_under_lead_in
from core.evidence.markdown_headings import without_repeated_headings
from core.records.evidence import Evidence, Hit

_HEADER = re.compile(r"^(\|.*\|) *\n\|[ :|-]*-[ :|-]*$", re.MULTILINE)
_CURRENCY = rf"{SIGN}|(?<![A-Z])(?:{CODE})"
_IN_WORDS = r"(?i:(thousand|million|billion)s?|(mio|mrd|tsd))\b"
_SCALE = re.compile(
    rf"(?:\b[Ii]n |\()[^|()\d]{{0,12}}?\b(?<!per ){_IN_WORDS}"
    rf"|(?:{_CURRENCY}),? ?(?:{_IN_WORDS}|(?i:(k|m|mn|mm|bn))\b(?!/)|’?(000))|(?<=')(000)"
    # With no figure before it, as in "Millions of euros" but not "a loan of 5 million euros".
    rf"|(?:^|, ) ?{_IN_WORDS}\.? (?:of )?(?:{_CURRENCY}|(?:US )?(?i:dollar|euro|pound))"
    rf"|\b(M)(?:{SIGN}|{CODE})(?! ?\d)"
)
_ENOUGH_ROW_CHARACTERS = 1000
_NEVER_SCALED = re.compile(r"%|\b(?:per|percent|rate|ratio|margin|eps|year)\b", re.I)
# Beside a currency these are scales, though in prose "m" and "mm" are lengths.
_SCALE_WORDS = {
    **dict.fromkeys(["k", "tsd", "000"], "thousand"),
    **dict.fromkeys(["m", "mn", "mm", "mio"], "million"),
    **dict.fromkeys(["bn", "mrd"], "billion"),
}
_BARE_NUMBER = re.compile(rf"\s*({SIGN}?) ?[(-]?(\d(?:[\d,.'’]|\s(?=\d{{3}}))*)\)?\s*")


def table_header(text: str) -> str:
    """The header row of the last table in the text, or nothing."""
    headers: list[str] = _HEADER.findall(text)
    return headers[-1] if headers else ""


def count_tables(text: str) -> int:
    return len(_HEADER.findall(text))


def row_by_row(quote: str) -> list[str]:
    """If it takes in a table's header: any prose, and each row, which is shown under it."""
    parts = map(str.strip, re.split(r"(?m)^(\|.*)$", _HEADER.sub("", quote)))
    return (list(filter(None, parts)) or [quote]) if _HEADER.search(quote) else [quote]


def table_key(hit: Hit) -> tuple[str, str, str]:
    """The same for every piece of one table, even a few columns of a row too wide to fit."""
    return hit.source_id, hit.title, table_header(hit.text).partition(" | ")[0]


def cells_of(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip().removeprefix("|").removesuffix("|").split("|")]


def states_a_scale(text: str) -> bool:
    return _SCALE.search(text) is not None


def header_and_caption(row: str, passage: str) -> tuple[str, str]:
    """Of the table that this line of the passage is a row of. Blanks if it is none."""
    above = without_repeated_headings(passage).partition(row)[0] if row.startswith("|") else ""
    header = table_header(above)
    return header, header and above.rpartition(header)[0].strip().rpartition("\n")[2]


def with_scaled_rows(item: Evidence) -> Evidence:
    """Its rows once more, as they read: 480 under "Sales ($ millions)" is 480 million."""
    lines = item.quote.splitlines()
    rows = [scaled for row in lines if (scaled := scaled_row(row, item.passage)) != row]
    return item.model_copy(update={"quote": "\n".join([item.quote, *rows])}) if rows else item


def scaled_row(row: str, passage: str) -> str:
    header, caption = header_and_caption(row, passage)
    if not header:
        return row
    labels, cells = header.split("|"), row.split("|")
    for at, (label, cell) in enumerate(zip(labels, cells, strict=False)):
        is_exempt = _NEVER_SCALED.search(f"{label} {cells[1]}")
        shared = [] if is_exempt else [cells[1], labels[1], caption]
        scale = next(filter(None, map(_SCALE.search, [label, *shared])), None)
        if scale and at > 1 and (number := _BARE_NUMBER.fullmatch(cell)):
            sign = number[1] or sign_in(scale.string)
            digits = re.sub(r"\s", "\u202f", number[2])
            word = next(filter(None, scale.groups())).lower()
            cells[at] = f" {sign}{digits} {_SCALE_WORDS.get(word, word)} "
    return "|".join(cells)


def less_bulk_rows(evidence: Sequence[Evidence]) -> list[Evidence]:
    """A total may cite hundreds of rows. A few from each table show a model what they are."""
    shown: Counter[tuple[str, str]] = Counter()
    kept = []
    for item in evidence:
        if not item.answers and (header := header_of(item)):
            if shown[item.source_id, header] >= _ENOUGH_ROW_CHARACTERS:
                continue
            shown[item.source_id, header] += len(header) + len(item.quote)
        kept.append(item)
    return kept


def header_of(item: Evidence) -> str:
    """The header above the quote, if it is a table's row."""
    return header_and_caption(item.quote, item.passage)[0]


def quote_under_header(item: Evidence) -> str:
    """The quote, under its table's header or its list's lead-in: alone, it means nothing."""
    header = header_of(item)
    return f"{header}\n{item.quote}" if header else quote_under_lead_in(item)
