"""A SQLite FTS5 index in a file of its own, which can always be built again."""

import sqlite3
import time
import uuid
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path

from core.errors import SearchError
from core.records.evidence import Hit
from storage.failures import explained
from storage.full_text_ranking import best_hits, score_common_terms

IndexRow = tuple[str, str, str]
"""The title's terms, the text's terms, and the hit as JSON."""

_INDEXES_KEPT = 8
# An index that was searched this recently may belong to a run that is still going.
_IDLE_SECONDS = 3600

# The terms arrive folded and stemmed. The ascii tokenizer only splits them at the spaces.
_CREATE = "CREATE VIRTUAL TABLE passages USING fts5(title, text, hit UNINDEXED, tokenize='ascii')"


class FullTextIndex:
    def __init__(self, path: Path) -> None:
        self._path = path

    def usable(self) -> bool:
        try:
            self.best(["probe"], 1)
        except SearchError:
            return False
        return True

    def build(self, rows: Iterable[IndexRow]) -> None:
        # Built aside and moved into place, so nobody ever searches half an index.
        unfinished = self._path.with_name(f"{uuid.uuid4().hex}.part")
        with explained(self._path):
            self._path.parent.mkdir(exist_ok=True)
            try:
                with closing(sqlite3.connect(unfinished)) as connection, connection:
                    connection.execute(_CREATE)
                    connection.executemany("INSERT INTO passages VALUES (?, ?, ?)", rows)
                    score_common_terms(connection)
                if not self.usable():
                    unfinished.replace(self._path)
            finally:
                unfinished.unlink(missing_ok=True)
        self._remove_unused_neighbours()

    def best(self, terms: Sequence[str], limit: int) -> list[Hit]:
        if not terms:
            return []
        try:
            with closing(sqlite3.connect(f"{self._path.as_uri()}?mode=ro", uri=True)) as connection:
                hits = best_hits(connection, list(dict.fromkeys(terms)), limit)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_CORRUPT:
                self._path.unlink(missing_ok=True)
            raise SearchError(
                "The index of the documents is missing or damaged", "resume the run to rebuild it"
            ) from error
        with suppress(OSError):
            self._path.touch()
        return [Hit.model_validate_json(hit) for hit in hits]

    def _remove_unused_neighbours(self) -> None:
        with suppress(OSError):
            last_used = [(path.stat().st_mtime, path) for path in self._path.parent.iterdir()]
            for used, path in sorted(last_used)[:-_INDEXES_KEPT]:
                if time.time() - used > _IDLE_SECONDS:
                    path.unlink()
