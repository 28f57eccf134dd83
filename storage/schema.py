"""Opening the database, and bringing its tables up to this release."""

from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock

from core.errors import StorageError
from storage.database import Database, SqliteDatabase
from storage.failures import explained, from_newer_release

MIGRATIONS = Path(__file__).parent / "migrations"


class Upgrade:
    """From a database's tables to this release's. Raises `too_new` if they are newer."""

    def __init__(self, database: Database, migrations: Path, too_new: StorageError) -> None:
        self._config = Config()
        self._config.set_main_option("script_location", str(migrations).replace("%", "%%"))
        scripts = ScriptDirectory.from_config(self._config).walk_revisions()
        known = [script.revision for script in scripts]
        with database.reading() as connection:
            self.current = MigrationContext.configure(connection).get_current_revision()
        if self.current is not None and self.current not in known:
            raise too_new
        self.needed = self.current != known[0]

    def apply(self, connection: sa.Connection) -> None:
        self._config.attributes["connection"] = connection
        command.upgrade(self._config, "head")


def open_database(path: Path, migrations: Path = MIGRATIONS) -> SqliteDatabase:
    """Safe when several processes start at once. A file it cannot use is left as it was."""
    database = SqliteDatabase(path)
    try:
        with explained(path.parent):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(f"{path}.lock"):
                _migrate(database, migrations)
    except StorageError:
        database.close()
        raise
    return database


def _migrate(database: SqliteDatabase, migrations: Path) -> None:
    upgrade = Upgrade(database, migrations, from_newer_release(f"The database {database.path}"))
    with database.reading() as connection:
        # With a write-ahead log, readers and the writer never wait for each other.
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    if not upgrade.needed:
        return
    if upgrade.current is not None:
        database.verify()
        _back_up(database, upgrade.current)
    with database.reading() as connection:
        # SQLite alters a table by dropping and remaking it, which must not cascade to its parts.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        upgrade.apply(connection)
        connection.commit()
    database.close()


def _back_up(database: SqliteDatabase, revision: str) -> None:
    name = f"{database.path.stem}-{revision}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"
    backup = database.path.parent / "backups" / name
    backup.parent.mkdir(exist_ok=True)
    unfinished = backup.with_suffix(".part")
    try:
        with database.reading() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(unfinished),))
        unfinished.replace(backup)
    finally:
        unfinished.unlink(missing_ok=True)
