"""Ranking an index's passages by BM25.

FTS5 scores every passage that holds any of a query's terms, which is slow for a common term in a
large index. A passage's score is a sum over the terms, so what each common term adds is worked out
once, when the index is built. The ranking is the same, but for rounding.
"""

import json
import sqlite3
from array import array
from collections.abc import Sequence

SMALL_INDEX_PASSAGES = 10_000
"""An index of up to this many is quick enough as it is."""
COMMON_TERM_PASSAGES = 1000
"""A term in more passages than this is common."""

# Lower is better. A term in the title counts four times.
_SCORED = (
    "SELECT rowid AS id, bm25(passages, 4.0, 1.0) AS score FROM passages WHERE passages MATCH ?"
)
_BEST = f"""
    SELECT hit FROM ({_SCORED} ORDER BY score, id LIMIT ?)
    CROSS JOIN passages ON passages.rowid = id ORDER BY score, id
"""
# As one row: after each row, the driver has to wait its turn among Python's threads.
_ALL_SCORES = f"""
    WITH scored AS MATERIALIZED ({_SCORED})
    SELECT json_group_array(id), json_group_array(score) FROM scored
"""
_COMMON_SCORES = """
    SELECT term, ids, scores FROM common_terms WHERE term IN (SELECT value FROM json_each(?))
"""
_HITS = "SELECT hit FROM json_each(?) CROSS JOIN passages ON passages.rowid = value ORDER BY key"

Scores = tuple[bytes, bytes]
"""Passages' ids as 32-bit integers, and their scores as 32-bit floats."""


def score_common_terms(connection: sqlite3.Connection) -> None:
    connection.execute("CREATE TABLE common_terms (term TEXT PRIMARY KEY, ids BLOB, scores BLOB)")
    if _passage_count(connection) <= SMALL_INDEX_PASSAGES:
        return
    connection.execute("CREATE VIRTUAL TABLE temp.terms USING fts5vocab(main, passages, row)")
    common = connection.execute("SELECT term FROM terms WHERE doc > ?", [COMMON_TERM_PASSAGES])
    for (term,) in common.fetchall():
        scores = _scores(connection, [term])
        connection.execute("INSERT INTO common_terms VALUES (?, ?, ?)", (term, *scores))


def best_hits(connection: sqlite3.Connection, terms: Sequence[str], limit: int) -> list[str]:
    """As JSON. Among equals, the earlier passage goes first."""
    rows = connection.execute(_COMMON_SCORES, [json.dumps(terms)])
    common = {term: (ids, scores) for term, ids, scores in rows}
    if not common:
        return [hit for (hit,) in connection.execute(_BEST, (_match(terms), limit))]
    parts = list(common.values())
    if rare := [term for term in terms if term not in common]:
        parts.append(_scores(connection, rare))
    return [hit for (hit,) in connection.execute(_HITS, [json.dumps(_best_ids(parts, limit))])]


def _best_ids(parts: Sequence[Scores], limit: int) -> list[int]:
    # Imported late, because it is slow to load and only a large index needs it.
    import numpy as np

    ids = np.concatenate([np.frombuffer(ids, np.int32) for ids, _ in parts])
    scores = np.concatenate([np.frombuffer(scores, np.float32) for _, scores in parts])
    totals = np.bincount(ids, weights=scores)
    found = np.flatnonzero(totals)
    if len(found) > limit:
        found = found[totals[found] <= np.partition(totals[found], limit)[limit]]
    best: list[int] = found[np.argsort(totals[found], kind="stable")[:limit]].tolist()
    return best


def _scores(connection: sqlite3.Connection, terms: Sequence[str]) -> Scores:
    ids, scores = map(json.loads, connection.execute(_ALL_SCORES, [_match(terms)]).fetchone())
    return array("i", ids).tobytes(), array("f", scores).tobytes()


def _passage_count(connection: sqlite3.Connection) -> int:
    return connection.execute("SELECT max(rowid) FROM passages").fetchone()[0] or 0


def _match(terms: Sequence[str]) -> str:
    return " OR ".join(map(_phrase, terms))


def _phrase(term: str) -> str:
    """Quoted, so that no word or sign is read as query syntax."""
    quoted = '"' + term.replace('"', '""') + '"'
    # Chinese and Japanese are indexed as pairs of characters, yet one character can be a word.
    return f"{quoted}*" if len(term) == 1 and "\u3040" <= term <= "\u9fff" else quoted
