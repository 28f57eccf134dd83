"""The finished calls of a run that is not finished itself."""

import hashlib

import sqlalchemy as sa

from storage.database import Database
from storage.tables import journal_entries


class RunJournal:
    def __init__(self, database: Database, run_id: str) -> None:
        self._database = database
        self._run_id = run_id

    def recall(self, key: str) -> str | None:
        query = sa.select(journal_entries.c.value).filter_by(**self._entry(key))
        with self._database.reading() as connection:
            value: str | None = connection.scalar(query)
        return value

    def remember(self, key: str, value: str) -> None:
        entry = self._entry(key)
        with self._database.updating() as connection:
            connection.execute(journal_entries.delete().filter_by(**entry))
            connection.execute(journal_entries.insert().values(**entry, value=value))

    def _entry(self, key: str) -> dict[str, str]:
        # Hashed, because a key may be longer than a database can index.
        digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()
        return {"run_id": self._run_id, "key": digest}
