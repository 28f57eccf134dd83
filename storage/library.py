"""Documents and their passages."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count, islice
from pathlib import Path
from tempfile import SpooledTemporaryFile

import sqlalchemy as sa

from core.records.base import content_id
from core.records.evidence import Hit
from core.records.history import Document, IndexedPassage, Omission
from storage import tables
from storage.database import Database, SqliteDatabase
from storage.failures import explained
from storage.full_text import FullTextIndex, IndexRow
from storage.uploads import SharedUploads

_SPOOL_BYTES = 5_000_000
_BATCH_ROWS = 2000


class DocumentLibrary:
    def __init__(self, database: Database, index_folder: Path) -> None:
        self._database = database
        self._index_folder = index_folder
        self.shared = None if isinstance(database, SqliteDatabase) else SharedUploads(database)

    def find(self, document: Document) -> Document | None:
        query = sa.select(tables.documents.c.warning)
        with self._database.reading() as connection:
            warning = connection.scalar(query.filter_by(id=document.id, digest=document.digest))
        return None if warning is None else document.model_copy(update={"warning": warning})

    def store(self, document: Document, parts: Iterable[IndexedPassage | Omission]) -> Document:
        # Reading can take minutes and yield more than fits in memory, so the passages wait in a
        # file, and other writers wait only while they are copied in.
        home = self._index_folder.parent
        with explained(home), SpooledTemporaryFile(_SPOOL_BYTES, dir=str(home)) as spool:
            warnings = []
            for part in parts:
                if isinstance(part, Omission):
                    warnings.append(part.warning)
                else:
                    spool.write(json.dumps(_row(part)).encode() + b"\n")
            spool.seek(0)
            document = document.model_copy(update={"warning": " ".join(warnings)})
            self._replace(document, map(json.loads, spool))
        return document

    def forget(self, path: str) -> None:
        """Discard all that was read from a file. The indexes hold its text too, so they go."""
        with self._database.writing() as connection:
            connection.execute(tables.documents.delete().filter_by(path=path))
        for index in self._index_folder.glob("*.db"):
            with suppress(OSError):
                index.unlink()

    def length(self, document: Document) -> int:
        query = sa.select(sa.func.count()).where(tables.passages.c.document_id == document.id)
        with self._database.reading() as connection:
            return connection.scalar(query) or 0

    def passages(self, document: Document, positions: Sequence[int]) -> list[Hit]:
        column = tables.passages.c
        query = sa.select(column.hit).filter_by(document_id=document.id)
        chosen = query.where(column.position.in_(positions)).order_by(column.position)
        with self._database.reading() as connection:
            return [Hit.model_validate_json(hit) for hit in connection.scalars(chosen)]

    def index(self, documents: Sequence[Document]) -> FullTextIndex:
        # BM25 weighs a word by how rare it is in the whole index, so each choice gets its own.
        ordered = sorted(documents, key=lambda document: (document.name, document.id))
        name = content_id("", *(document.id + document.digest for document in ordered))
        index = FullTextIndex(self._index_folder / f"{name}.db")
        if not index.usable():
            index.build(self._index_rows(ordered))
        return index

    def _replace(self, document: Document, passages: Iterable[dict[str, str]]) -> None:
        values = {**document.model_dump(), "indexed_at": datetime.now(UTC)}
        rows = (
            {**passage, "document_id": document.id, "position": position}
            for position, passage in enumerate(passages)
        )
        with self._database.writing() as connection:
            connection.execute(tables.documents.delete().filter_by(id=document.id))
            connection.execute(tables.documents.insert(), values)
            while batch := list(islice(rows, _BATCH_ROWS)):
                connection.execute(tables.passages.insert(), batch)

    def _index_rows(self, documents: Sequence[Document]) -> Iterator[IndexRow]:
        column = tables.passages.c
        query = sa.select(column.title_terms, column.text_terms, column.hit)
        for document in documents:
            # In batches, because PostgreSQL's driver fetches a whole result at once.
            for first in count(step=_BATCH_ROWS):
                batch = column.position.between(first, first + _BATCH_ROWS - 1)
                chosen = query.filter_by(document_id=document.id).where(batch)
                with self._database.reading() as connection:
                    rows = connection.execute(chosen.order_by(column.position)).all()
                yield from ((row.title_terms, row.text_terms, row.hit) for row in rows)
                if len(rows) < _BATCH_ROWS:
                    break


def _row(passage: IndexedPassage) -> dict[str, str]:
    return {
        "hit": passage.hit.model_dump_json(exclude_none=True),
        "title_terms": passage.title_terms,
        "text_terms": passage.text_terms,
    }
