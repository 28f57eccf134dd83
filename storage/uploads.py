"""Uploaded files that are kept in the database, so that every machine has them."""

import hashlib
from datetime import UTC, datetime

import sqlalchemy as sa

from core.records.history import SharedFile
from storage.database import Database
from storage.tables import uploads


class SharedUploads:
    def __init__(self, database: Database) -> None:
        self._database = database

    def files(self) -> list[SharedFile]:
        query = sa.select(*(uploads.c[name] for name in SharedFile.model_fields))
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(uploads.c.name)).mappings()
            return [SharedFile(**row) for row in rows]

    def content(self, name: str) -> bytes:
        """Empty if it was removed a moment ago."""
        with self._database.reading() as connection:
            return connection.scalar(sa.select(uploads.c.content).filter_by(name=name)) or b""

    def put(self, name: str, path: str, content: bytes) -> None:
        row = {
            "name": name,
            "path": path,
            "sha256": hashlib.sha256(content).hexdigest(),
            "size_bytes": len(content),
            "added_at": datetime.now(UTC),
            "content": content,
        }
        with self._database.writing() as connection:
            connection.execute(uploads.delete().filter_by(name=name))
            connection.execute(uploads.insert(), row)

    def remove(self, name: str) -> None:
        with self._database.writing() as connection:
            connection.execute(uploads.delete().filter_by(name=name))
