"""Finding past runs, without opening their records."""

from typing import Any

import sqlalchemy as sa

from core.records.history import RunSummary
from core.records.history_search import HistoryPage, RunFilter
from storage.database import Database
from storage.history import summaries
from storage.history_filter import conditions
from storage.history_page import read_page
from storage.tables import runs

_COMPARED_ALONE = runs.c.first_round_of.is_not(None) & runs.c.experiment_id.is_(None)


class HistorySearch:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(
        self, wanted: RunFilter, limit: int = 20, offset: int = 0, *, charted: int = 0
    ) -> HistoryPage:
        """An experiment's runs are one entry, unless the filter names that experiment."""
        with self._database.reading() as connection:
            return read_page(connection, wanted, limit, offset, charted)

    def runs(self, wanted: RunFilter, limit: int | None = None) -> list[RunSummary]:
        """Newest first, with no grouping."""
        return self._summaries(runs.select().where(*conditions(wanted)).limit(limit))

    def first_rounds(self, limit: int, offset: int = 0) -> list[RunSummary]:
        """The 0-revision half of each comparison that is not part of an experiment."""
        return self._summaries(runs.select().where(_COMPARED_ALONE).limit(limit).offset(offset))

    def comparison_count(self) -> int:
        with self._database.reading() as connection:
            return connection.scalar(sa.select(sa.func.count()).where(_COMPARED_ALONE)) or 0

    def summary(self, run_id: str) -> RunSummary | None:
        return next(iter(self._summaries(runs.select().filter_by(id=run_id))), None)

    def thread(self, run_id: str) -> list[RunSummary]:
        """The run with all that it follows up and that follow it up, oldest first."""
        run = self.summary(run_id)
        first_id = (run.thread_id if run else None) or run_id
        together = (runs.c.id == first_id) | (runs.c.thread_id == first_id)
        return self._summaries(runs.select().where(together))[::-1]

    def models(self) -> list[str]:
        return self._distinct(runs.c.model)

    def revisions(self) -> list[int]:
        return self._distinct(runs.c.max_plan_revisions)

    def _summaries(self, query: sa.Select[Any]) -> list[RunSummary]:
        with self._database.reading() as connection:
            return summaries(connection, query)

    def _distinct(self, column: sa.ColumnElement[Any]) -> list[Any]:
        with self._database.reading() as connection:
            return list(connection.scalars(sa.select(column).distinct().order_by(column)))
