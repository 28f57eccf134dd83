"""The data folder and the database, opened."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from core.records.saved import Saved
from core.records.visitor import Visitor
from core.saved_settings import read_saved
from core.settings import Settings, load_environment
from storage.database import Database, database_path, postgres_address
from storage.experiments import Experiments
from storage.failures import explained
from storage.history import History
from storage.history_search import HistorySearch
from storage.library import DocumentLibrary
from storage.locks import FileLocks, Locks
from storage.schema import open_database
from storage.votes import Votes

if TYPE_CHECKING:
    from storage.postgres.database import PostgresDatabase


@dataclass(frozen=True)
class Workspace:
    environment: Settings
    database: Database
    history: History
    search: HistorySearch
    experiments: Experiments
    votes: Votes
    library: DocumentLibrary
    locks: Locks
    postgres: "PostgresDatabase | None"
    """Set when other machines may share the database."""
    visitor: Visitor | None = None
    """Who has signed in. None is the operator, who may do anything."""

    @property
    def author(self) -> str:
        return self.visitor.name if self.visitor else ""

    @property
    def as_admin(self) -> bool:
        return self.visitor is None or self.visitor.admin

    def as_holder_of(self, lock: str) -> "Workspace":
        """For whoever holds that lock: once it is lost, the history can no longer be used."""
        database = self.locks.guarded_by(lock, self.database)
        return replace(self, database=database, history=History(database))

    @property
    def saved(self) -> Saved:
        # Read each time, so that a change reaches the worker and other processes at once.
        return read_saved(self.environment.home) or Saved()

    @property
    def settings(self) -> Settings:
        return self.environment.with_saved(self.saved)

    @property
    def log_path(self) -> Path:
        return self.settings.home / "research-agent.log"

    def log(self, subject: str, message: str) -> None:
        """Add to the log, without any key. `subject` is a run's id, or "worker"."""
        entry = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ} [{subject}] {message.rstrip()}\n"
        # Opened each time, since several processes share it. A run outlives a failed write.
        with suppress(OSError), self.log_path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(self.settings.redact(entry))


def open_workspace() -> Workspace:
    """Raises StorageError or InvalidInputError. The same settings give the same workspace."""
    settings = load_environment()
    return _open(settings.model_copy(update={"research_agent_home": settings.home}))


@lru_cache(maxsize=4)
def _open(settings: Settings) -> Workspace:
    with explained(settings.home):
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    database: Database
    locks: Locks
    postgres = None
    if address := postgres_address(settings):
        # Imported late, so that SQLite users never load its driver.
        from storage.postgres.locks import PostgresLocks
        from storage.postgres.schema import open_postgres

        database = postgres = open_postgres(address)
        locks = PostgresLocks(postgres)
    else:
        database = open_database(database_path(settings))
        locks = FileLocks(settings.home / "locks")
    return Workspace(
        environment=settings,
        database=database,
        history=History(database),
        search=HistorySearch(database),
        experiments=Experiments(database),
        votes=Votes(database),
        library=DocumentLibrary(database, settings.home / "indexes"),
        locks=locks,
        postgres=postgres,
    )
