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

IndexRow = tuple[str, str, str]
"""The title's terms, the text's terms, and the hit as JSON."""

TITLE_WEIGHT = 4.0
_INDEXES_KEPT = 8
# An index that was searched this recently may belong to a run that is still going.
_IDLE_SECONDS = 3600

# The terms arrive folded and stemmed. The ascii tokenizer only splits them at the spaces.
_CREATE = "CREATE VIRTUAL TABLE passages USING fts5(title, text, hit UNINDEXED, tokenize='ascii')"
_BEST = """
    SELECT hit FROM (
        SELECT rowid AS id, bm25(passages, ?, 1.0) AS score FROM passages
        WHERE passages MATCH ? ORDER BY score, id LIMIT ?
    ) CROSS JOIN passages ON passages.rowid = id ORDER BY score, id
"""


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
                if not self.usable():
                    unfinished.replace(self._path)
            finally:
                unfinished.unlink(missing_ok=True)
        self._remove_unused_neighbours()

    def best(self, terms: Sequence[str], limit: int) -> list[Hit]:
        if not terms:
            return []
        match = " OR ".join(map(_phrase, dict.fromkeys(terms)))
        try:
            with closing(sqlite3.connect(f"{self._path.as_uri()}?mode=ro", uri=True)) as connection:
                rows = connection.execute(_BEST, (TITLE_WEIGHT, match, limit)).fetchall()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_CORRUPT:
                self._path.unlink(missing_ok=True)
            raise SearchError(
                "The index of the documents is missing or damaged", "resume the run to rebuild it"
            ) from error
        with suppress(OSError):
            self._path.touch()
        return [Hit.model_validate_json(hit) for (hit,) in rows]

    def _remove_unused_neighbours(self) -> None:
        with suppress(OSError):
            last_used = [(path.stat().st_mtime, path) for path in self._path.parent.iterdir()]
            for used, path in sorted(last_used)[:-_INDEXES_KEPT]:
                if time.time() - used > _IDLE_SECONDS:
                    path.unlink()


def _phrase(term: str) -> str:
    """Quoted, so that no word or sign is read as query syntax."""
    quoted = '"' + term.replace('"', '""') + '"'
    # Chinese and Japanese are indexed as pairs of characters, yet one character can be a word.
    return f"{quoted}*" if len(term) == 1 and "\u3040" <= term <= "\u9fff" else quoted
