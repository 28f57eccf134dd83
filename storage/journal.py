"""The finished calls of a run that is not finished itself."""

import hashlib

import sqlalchemy as sa

from storage.database import Database
from storage.tables import journal_entries

# Built once, as building a statement takes longer than running it.
_ENTRY = {name: sa.bindparam(name, type_=sa.Text) for name in ("run_id", "key")}
_RECALL = sa.select(journal_entries.c.value).filter_by(**_ENTRY)
_FORGET = journal_entries.delete().filter_by(**_ENTRY)
_REMEMBER = journal_entries.insert()


class RunJournal:
    def __init__(self, database: Database, run_id: str) -> None:
        self._database = database
        self._run_id = run_id

    def recall(self, key: str) -> str | None:
        with self._database.reading() as connection:
            value: str | None = connection.scalar(_RECALL, self._entry(key))
        return value

    def remember(self, key: str, value: str) -> None:
        entry = self._entry(key)
        with self._database.updating() as connection:
            connection.execute(_FORGET, entry)
            connection.execute(_REMEMBER, {**entry, "value": value})

    def _entry(self, key: str) -> dict[str, str]:
        # Hashed, because a key may be longer than a database can index.
        digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()
        return {"run_id": self._run_id, "key": digest}
