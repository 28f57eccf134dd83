"""PostgreSQL's failures, in words that say what to do and that never quote its address in full."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
import sqlalchemy as sa
from psycopg import errors
from sqlalchemy.exc import DBAPIError

from core.errors import StorageError
from storage.failures import DisconnectedError

SETTING = "RESEARCH_AGENT_DATABASE_URL"

# A failure to connect carries no code, only the server's words. (those words, cause, remedy)
_REFUSALS = [
    ("password", "refused the user name or password", f"correct them in {SETTING}"),
    ('role "', "refused the user name or password", f"correct them in {SETTING}"),
    ("does not exist", "has no database of that name", f"create it, or correct {SETTING}"),
    ("pg_hba.conf", "does not admit this machine", "allow it in the server's pg_hba.conf"),
    ("too many", "has no connection to spare", "raise its max_connections"),
    ("connection slots", "has no connection to spare", "raise its max_connections"),
]


@contextmanager
def explained(url: sa.URL) -> Iterator[None]:
    """Turn a failure to use the server into a StorageError. Mistakes in our SQL pass through."""
    try:
        yield
    except (DBAPIError, psycopg.Error) as error:
        if failure := _explain(error.orig if isinstance(error, DBAPIError) else error, url):
            raise failure from None
        raise


def server_name(url: sa.URL) -> str:
    return f"PostgreSQL at {url.host or 'localhost'}:{url.port or 5432}"


def disconnected(url: sa.URL) -> DisconnectedError:
    return DisconnectedError(
        f"{server_name(url)} is not answering", f"check that it is up, and check {SETTING}"
    )


def _explain(error: BaseException | None, url: sa.URL) -> StorageError | None:
    server = server_name(url)
    match error:
        case errors.DiskFull():
            return StorageError(f"The disk of {server} is full", "free some space")
        case errors.ReadOnlySqlTransaction():
            return StorageError(f"{server} is read-only", f"name the primary server in {SETTING}")
        case errors.InsufficientPrivilege() | errors.InvalidSchemaName():
            return StorageError(f"{server} denies this user access", "make it the database's owner")
        case errors.DataCorrupted() | errors.IndexCorrupted():
            return StorageError(f"The database in {server} is damaged", "restore it from a backup")
        case psycopg.ProgrammingError() if "connection option" in str(error):
            return StorageError(f"{SETTING} has an unknown option", "correct what follows its ?")
        case psycopg.OperationalError() | errors.IdleInTransactionSessionTimeout():
            for words, cause, fix in _REFUSALS:
                if words in str(error):
                    return DisconnectedError(f"{server} {cause}", fix)
            return disconnected(url)
    return None
