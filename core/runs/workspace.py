"""The data folder, opened."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from core.records.saved import Saved
from core.saved_settings import read_saved
from core.settings import Settings, load_environment
from storage.database import Database, database_path
from storage.experiments import Experiments
from storage.failures import explained
from storage.history import History
from storage.history_search import HistorySearch
from storage.library import DocumentLibrary
from storage.locks import Locks
from storage.schema import open_database
from storage.votes import Votes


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
    database = open_database(database_path(settings))
    return Workspace(
        environment=settings,
        database=database,
        history=History(database),
        search=HistorySearch(database),
        experiments=Experiments(database),
        votes=Votes(database),
        library=DocumentLibrary(database, settings.home / "indexes"),
        locks=Locks(settings.home / "locks"),
    )
