"""Documents and their passages."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from core.records.base import content_id
from core.records.history import Document, IndexedPassage
from storage import tables
from storage.database import Database, SqliteDatabase
from storage.full_text import FullTextIndex, IndexRow
from storage.uploads import SharedUploads


class DocumentLibrary:
    def __init__(self, database: Database, index_folder: Path) -> None:
        self._database = database
        self._index_folder = index_folder
        self.shared = None if isinstance(database, SqliteDatabase) else SharedUploads(database)

    def holds(self, document: Document) -> bool:
        query = sa.select(tables.documents.c.digest).filter_by(id=document.id)
        with self._database.reading() as connection:
            return bool(connection.scalar(query) == document.digest)

    def store(self, document: Document, passages: Sequence[IndexedPassage]) -> None:
        rows = [
            {
                "document_id": document.id,
                "position": position,
                "hit": passage.hit.model_dump_json(exclude_none=True),
                "title_terms": passage.title_terms,
                "text_terms": passage.text_terms,
            }
            for position, passage in enumerate(passages)
        ]
        values = {**document.model_dump(), "indexed_at": datetime.now(UTC)}
        with self._database.writing() as connection:
            connection.execute(tables.documents.delete().filter_by(id=document.id))
            connection.execute(tables.documents.insert(), values)
            connection.execute(tables.passages.insert(), rows)

    def forget(self, path: str) -> None:
        """Discard all that was read from a file. The indexes hold its text too, so they go."""
        with self._database.writing() as connection:
            connection.execute(tables.documents.delete().filter_by(path=path))
        for index in self._index_folder.glob("*.db"):
            with suppress(OSError):
                index.unlink()

    def index(self, documents: Sequence[Document]) -> FullTextIndex:
        # BM25 weighs a word by how rare it is in the whole index, so each choice gets its own.
        ordered = sorted(documents, key=lambda document: (document.name, document.id))
        name = content_id("", *(document.id + document.digest for document in ordered))
        index = FullTextIndex(self._index_folder / f"{name}.db")
        if not index.usable():
            index.build(self._rows(ordered))
        return index

    def _rows(self, documents: Sequence[Document]) -> Iterator[IndexRow]:
        column = tables.passages.c
        query = sa.select(column.title_terms, column.text_terms, column.hit)
        with self._database.reading() as connection:
            for document in documents:
                chosen = query.filter_by(document_id=document.id).order_by(column.position)
                for row in connection.execute(chosen):
                    yield row.title_terms, row.text_terms, row.hit
