"""Searching, grouping and adding up past runs, without opening their records."""

from datetime import UTC
from typing import Any

import sqlalchemy as sa

from core.evidence.text import fold
from core.records.history import RunSummary
from core.records.history_search import ExperimentGroup, HistoryPage, RunFilter, Totals
from storage.database import Database
from storage.history import summary_of
from storage.tables import experiments, run_texts, runs

# A database allows an expression only so deep, and no search gets better past this.
_MOST_WORDS = 50
_LONGEST_WORD = 500
_COMPARED_ALONE = runs.c.first_round_of.is_not(None) & runs.c.experiment_id.is_(None)


class HistorySearch:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(self, wanted: RunFilter, limit: int = 20, offset: int = 0) -> HistoryPage:
        """An experiment's runs are one entry, unless the filter names that experiment."""
        found = _found(wanted).cte("found")
        group = found.c.experiment_id if wanted.experiment_id is None else sa.null()
        key = sa.func.coalesce(group, found.c.id)
        newest = sa.func.max(found.c.created_at)
        query = (
            sa.select(key.label("key"), sa.func.max(group).label("experiment_id"), *_sums(found))
            .group_by(key)
            .order_by(newest.desc(), key)
        )
        with self._database.reading() as connection:
            # One pass over the texts gives the page, the count and the totals.
            groups = connection.execute(query).mappings().all()
            entries = [_entry(connection, row) for row in groups[offset : offset + limit]]
        totals = {name: sum(row[name] for row in groups) for name in Totals.model_fields}
        return HistoryPage(
            entries=[entry for entry in entries if entry],
            entry_count=len(groups),
            totals=Totals.model_validate(totals),
        )

    def runs(self, wanted: RunFilter, limit: int | None = None) -> list[RunSummary]:
        """Newest first, with no grouping."""
        return self._summaries(_found(wanted).limit(limit))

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
        query = query.order_by(runs.c.created_at.desc(), runs.c.id)
        with self._database.reading() as connection:
            return [summary_of(row) for row in connection.execute(query).mappings()]

    def _distinct(self, column: sa.ColumnElement[Any]) -> list[Any]:
        with self._database.reading() as connection:
            return list(connection.scalars(sa.select(column).distinct().order_by(column)))


def _found(wanted: RunFilter) -> sa.Select[Any]:
    query = runs.select()
    printable = "".join(c if c.isprintable() else " " for c in wanted.text)
    if words := [word.strip('"')[:_LONGEST_WORD] for word in fold(printable).split()]:
        holds = (run_texts.c.text.contains(word, autoescape=True) for word in words[:_MOST_WORDS])
        query = query.where(runs.c.id.in_(sa.select(run_texts.c.run_id).where(*holds)))
    if wanted.since:
        query = query.where(runs.c.created_at >= wanted.since.astimezone(UTC))
    if wanted.before:
        query = query.where(runs.c.created_at < wanted.before.astimezone(UTC))
    if wanted.models:
        query = query.where(runs.c.model.in_(wanted.models))
    if wanted.statuses:
        # A stopped run may have a status too, but it is listed as stopped.
        ended_so = runs.c.status.in_(wanted.statuses) & (runs.c.state == "finished")
        query = query.where(ended_so | runs.c.state.in_(wanted.statuses))
    if wanted.revisions:
        query = query.where(runs.c.max_plan_revisions.in_(wanted.revisions))
    if wanted.experiment_id is not None:
        query = query.where(runs.c.experiment_id == wanted.experiment_id)
    return query


def _sums(found: sa.CTE) -> list[sa.Label[Any]]:
    already_counted = found.c.first_round_of.in_(sa.select(found.alias().c.id))
    usage = found.c.usage
    cost = usage["cost_usd"].as_float()
    amounts = {
        "cost_usd": sa.func.coalesce(cost, 0),
        "unpriced_runs": sa.case((cost.is_(None), 1), else_=0),
        "tokens": usage["input_tokens"].as_integer() + usage["output_tokens"].as_integer(),
        "seconds": usage["seconds"].as_float(),
    }
    return [
        sa.func.count().label("runs"),
        *(
            sa.func.sum(sa.case((already_counted, 0), else_=amount)).label(name)
            for name, amount in amounts.items()
        ),
    ]


def _entry(connection: sa.Connection, group: sa.RowMapping) -> RunSummary | ExperimentGroup | None:
    """None if it was deleted a moment ago."""
    if group["experiment_id"] is None:
        run = connection.execute(runs.select().filter_by(id=group["key"])).mappings().first()
        return summary_of(run) if run else None
    record = connection.scalar(sa.select(experiments.c.record).filter_by(id=group["key"]))
    totals = Totals.model_validate(dict(group))
    return ExperimentGroup.model_validate({**record, **group, "totals": totals}) if record else None
