"""Files into passages. A new format is one reader, and one row in `READERS`."""

from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

from core.errors import InvalidInputError
from core.records.evidence import Hit
from core.sources.readers.json_lines import read_json_lines
from core.sources.readers.text import read_markdown, read_text

Reader = Callable[[bytes, str], Iterable[Hit]]
"""From a file's content and name to passages. Raises InvalidInputError, naming the file."""

READERS: dict[str, Reader] = {
    ".txt": read_text,
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
}


def read_passages(content: bytes, name: str) -> list[Hit]:
    reader = READERS.get(PurePosixPath(name).suffix.lower())
    if reader is None:
        raise InvalidInputError(
            f"{name} is a kind of file that cannot be read", f"use one of {', '.join(READERS)}"
        )
    passages = list(reader(content, name))
    if not passages:
        raise InvalidInputError(f"{name} has no text in it", "choose another file")
    return passages
