"""JSON Lines: on each line a `text`, with an `id`, a `title` and a `url` if it has them."""

import json
import re
from collections.abc import Iterator

from core.errors import InvalidInputError
from core.evidence.cutting import passage_spans
from core.records.evidence import Hit
from core.sources.cleaning import storable, web_address
from core.sources.readers.decoding import decode

# Not `splitlines`, which copies the whole file and breaks at characters that a string may hold.
_LINE = re.compile("^.*", re.MULTILINE)
_EXAMPLE = 'write each line like {"id": "1", "title": "...", "text": "..."}'


def read_json_lines(content: bytes, name: str) -> Iterator[Hit]:
    for number, found in enumerate(_LINE.finditer(decode(content, name)), start=1):
        line = found[0]
        if not line.strip():
            continue
        location = f"{name}, line {number}"
        row = _row(line, f"Line {number} of {name}")
        text = storable(str(row["text"]))
        for opening, start, end in passage_spans(text):
            yield Hit(
                source_id=storable(str(row.get("id", location))),
                title=storable(str(row.get("title", name))),
                url=web_address(row.get("url")),
                location=location,
                text=opening + text[start:end],
            )


def _row(line: str, where: str) -> dict[str, object]:
    try:
        parsed = json.loads(line, strict=False)
    except (ValueError, RecursionError):
        raise InvalidInputError(f"{where} is not valid JSON", _EXAMPLE) from None
    fields = parsed.items() if isinstance(parsed, dict) else ()
    row = {key.strip().lower(): value for key, value in fields if value is not None}
    if not isinstance(row.get("text"), str):
        raise InvalidInputError(f'{where} has no "text"', _EXAMPLE)
    return row
