"""Tables in passages, which are Markdown rows under a header."""

import re

from core.records.evidence import Evidence, Hit

_HEADER = re.compile(r"^(\|.*\|) *\n\|[ :|-]*-[ :|-]*$", re.MULTILINE)


def table_header(text: str) -> str:
    """The header row of the last table in the text, or nothing."""
    headers: list[str] = _HEADER.findall(text)
    return headers[-1] if headers else ""


def table_key(hit: Hit) -> tuple[str, str, str]:
    """The same for every piece of one table."""
    return hit.source_id, hit.title, table_header(hit.text)


def quote_under_header(item: Evidence) -> str:
    """The quote, under its table's header if it is a row: alone, its figures mean nothing."""
    above = item.passage.partition(item.quote)[0]
    header = table_header(above) if item.quote.startswith("|") else ""
    return f"{header}\n{item.quote}" if header else item.quote
