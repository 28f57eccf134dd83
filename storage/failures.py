"""Disk and database failures, in words that say what to do."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from core.errors import StorageError

_ELSEWHERE = "or set RESEARCH_AGENT_HOME to another folder"


class DisconnectedError(StorageError):
    """The database server is out of reach, and any lock held there is lost."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure to use `path` into a StorageError. Mistakes in our own SQL pass through."""
    try:
        yield
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        raise (_full(path) if full else _unwritable(path)) from error
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        match getattr(cause, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                raise _full(path) from cause
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                raise _unwritable(path) from cause
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise damaged(path) from cause
            case sqlite3.SQLITE_BUSY:
                raise StorageError(
                    f"Another program is holding {path}", "close that program and try again"
                ) from cause
        raise


def damaged(path: Path) -> StorageError:
    return StorageError(
        f"The database {path} is damaged", "restore it from a backup, or move it away to start anew"
    )


def from_newer_release(what: str, otherwise: str = _ELSEWHERE) -> StorageError:
    return StorageError(
        f"{what} was written by a newer release of Research Agent", f"upgrade, {otherwise}"
    )


def _full(path: Path) -> StorageError:
    return StorageError(
        f"The disk that holds {path} is full or failing", f"free some space, {_ELSEWHERE}"
    )


def _unwritable(path: Path) -> StorageError:
    return StorageError(f"Cannot write to {path}", f"make it writable, {_ELSEWHERE}")
