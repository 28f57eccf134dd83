"""Files into passages. A new format is one reader, and one row in `READERS`."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePosixPath

from core.errors import InvalidInputError
from core.records.evidence import Hit
from core.records.history import Omission
from core.sources.readers.html import read_html
from core.sources.readers.json_lines import read_json_lines
from core.sources.readers.office import read_powerpoint, read_word
from core.sources.readers.pdf import is_pdf, read_pdf
from core.sources.readers.sheets import read_delimited, read_workbook
from core.sources.readers.text import read_markdown, read_text

Reader = Callable[[bytes, str], Iterable[Hit | Omission]]
"""From a file's content and name to passages. Raises InvalidInputError, naming the file."""

READERS: dict[str, Reader] = {
    ".pdf": read_pdf,
    ".docx": read_word,
    ".pptx": read_powerpoint,
    ".xlsx": read_workbook,
    ".xlsm": read_workbook,
    ".xls": read_workbook,
    ".ods": read_workbook,
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".html": read_html,
    ".htm": read_html,
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".txt": read_text,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
}
KINDS = "PDF, Word (.docx), PowerPoint (.pptx), Excel, CSV, HTML, Markdown, text or JSON Lines"


def read_passages(content: bytes, name: str) -> Iterator[Hit | Omission]:
    """Yields as it reads. Raises InvalidInputError, which may come after some passages."""
    reader = read_pdf if is_pdf(content) else READERS.get(PurePosixPath(name).suffix.lower())
    if reader is None:
        raise InvalidInputError(f"{name} is a kind of file that cannot be read", f"use {KINDS}")
    passages = iter(reader(content, name) if content else ())
    first = next(passages, None)
    if not isinstance(first, Hit):
        raise InvalidInputError(f"{name} has no text in it", "choose another file")
    yield first
    yield from passages
