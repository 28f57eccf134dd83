"""The formats that a run exports to, and saving an export."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.errors import InvalidInputError
from core.records.run import Run
from core.runs.export.document import Document
from core.runs.export.html import to_html
from core.runs.export.markdown import to_markdown
from core.runs.export.report import run_document
from core.runs.export.spreadsheet import Cell, to_csv

RUN_FORMATS = {"md": "Markdown", "html": "Web page", "pdf": "PDF", "docx": "Word", "json": "JSON"}
TABLE_FORMATS = {"html": "Web page", "csv": "CSV"}
MEDIA_TYPES = {
    "md": "text/markdown",
    "html": "text/html",
    "pdf": "application/pdf",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "json": "application/json",
    "csv": "text/csv",
}


@dataclass(frozen=True)
class Export:
    file_name: str
    media_type: str
    content: bytes

    def save(self, path: Path) -> Path:
        """Write to a file, or into a folder that exists. Raises InvalidInputError."""
        try:
            target = path / self.file_name if path.is_dir() else path
            target.write_bytes(self.content)
        except OSError as error:
            raise InvalidInputError(
                f"{path} cannot be written ({error.strerror})",
                "choose a file in a folder that exists and that you may write to",
            ) from None
        return target


def export_name(title: str, record_id: str, format: str) -> str:
    words = "-".join(re.findall(r"[^\W_]+", title.lower()))[:48].strip("-")
    return f"{words or 'export'}-{record_id.replace('..', '-')}.{format}"


def export_run(run: Run, format: str) -> Export:
    if format not in RUN_FORMATS:
        raise InvalidInputError(
            f"A run cannot be exported as {format}", f"use one of {', '.join(RUN_FORMATS)}"
        )
    name = export_name(run.question, run.id, format)
    return Export(name, MEDIA_TYPES[format], _content(run, format))


def export_table(
    kind: str, record_id: str, document: Document, rows: Sequence[Mapping[str, Cell]], format: str
) -> Export:
    """A comparison or an experiment: its document as a web page, or its rows as CSV."""
    if format not in TABLE_FORMATS:
        raise InvalidInputError(f"{kind} cannot be exported as {format}", "use html or csv")
    if format == "html":
        content = to_html(document).encode()
    else:
        content = to_csv(list(rows[0]) if rows else [], [list(row.values()) for row in rows])
    return Export(export_name(document.title, record_id, format), MEDIA_TYPES[format], content)


def _content(run: Run, format: str) -> bytes:
    if format == "json":
        return f"{run.model_dump_json(indent=2)}\n".encode()
    document = run_document(run)
    # The PDF and Word libraries are slow to load, and most commands never need them.
    if format == "pdf":
        from core.runs.export.pdf import to_pdf

        return to_pdf(document)
    if format == "docx":
        from core.runs.export.word import to_word

        return to_word(document)
    return (to_html(document) if format == "html" else to_markdown(document)).encode()
