"""Opening a PostgreSQL database, and bringing its tables up to this release."""

import math
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from core.errors import StorageError
from storage.failures import from_newer_release
from storage.postgres.checkpoints import PostgresCheckpoints
from storage.postgres.database import PostgresDatabase, connect
from storage.postgres.failures import SETTING, server_name
from storage.postgres.locks import PostgresLocks
from storage.schema import MIGRATIONS, Upgrade

_OLDEST_VERSION = 14


def open_postgres(address: str, migrations: Path = MIGRATIONS) -> PostgresDatabase:
    """Safe when several machines start at once. A database it cannot use is left as it was."""
    database = connect(address)
    try:
        _check_server(database)
        with PostgresLocks(database).hold("schema.main", math.inf):
            _migrate(database, migrations)
            PostgresCheckpoints(database).setup()
    except StorageError:
        database.close()
        raise
    return database


def _check_server(database: PostgresDatabase) -> None:
    with database.reading() as connection:
        version = connection.dialect.server_version_info or (0,)
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    server = server_name(database.url)
    if version < (_OLDEST_VERSION,):
        raise StorageError(f"{server} is too old", f"use version {_OLDEST_VERSION} or later")
    if encoding != "UTF8":
        raise StorageError(f"The database in {server} is not UTF-8", "create it with ENCODING UTF8")


def _migrate(database: PostgresDatabase, migrations: Path) -> None:
    too_new = from_newer_release(
        f"The database in {server_name(database.url)}", f"or name another in {SETTING}"
    )
    upgrade = Upgrade(database, migrations, too_new)
    if upgrade.needed:
        with database.writing() as connection:
            if upgrade.current is not None:
                _back_up(connection, upgrade.current)
            upgrade.apply(connection)


def _back_up(connection: sa.Connection, revision: str) -> None:
    """Into a schema of its own, which needs no pg_dump and no disk on this machine."""
    quote = connection.dialect.identifier_preparer.quote
    backup = quote(f"backup_{revision}_{datetime.now(UTC):%Y%m%d_%H%M%S}")
    connection.exec_driver_sql(f"CREATE SCHEMA {backup}")
    for table in map(quote, sa.inspect(connection).get_table_names()):
        if not table.startswith("checkpoint"):
            connection.exec_driver_sql(f"CREATE TABLE {backup}.{table} AS TABLE {table}")
