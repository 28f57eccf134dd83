"""A page of the history with its totals, for which all runs are gone through only once."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from core.records.history import RunSummary
from core.records.history_search import ExperimentGroup, HistoryPage, RunFilter, Totals
from storage.history import NEWEST_FIRST, summaries
from storage.history_filter import conditions
from storage.tables import experiments, runs

# Up to this many runs are fetched by id. Among more, the newest are soon met by going back in time.
_MOST_FETCHED_BY_ID = 500

Tally = sa.Row[Any]
"""The sums over those runs that have the same `experiment_id` and `already_counted`."""


def read_page(
    connection: sa.Connection, wanted: RunFilter, limit: int, offset: int, charted: int
) -> HistoryPage:
    tallies = connection.execute(_tallying(wanted)).all()
    totals = _totals(tallies)
    if totals.runs <= _MOST_FETCHED_BY_ID:
        ids = [run_id for tally in tallies for run_id in tally.ids.split(",")]
        found = runs.select().where(runs.c.id.in_(ids))
    else:
        found = runs.select().where(*conditions(wanted, one_by_one=True))

    groups: dict[str, list[Tally]] = {}
    ungrouped = found
    if wanted.experiment_id is None:
        for tally in tallies:
            if tally.experiment_id is not None:
                groups.setdefault(tally.experiment_id, []).append(tally)
        # A plain IS NULL would lead SQLite away from the index by date.
        ungrouped = found.where(sa.func.coalesce(runs.c.experiment_id, "") == "")
    grouped_runs = sum(tally.runs for group in groups.values() for tally in group)
    return HistoryPage(
        entries=_entries(connection, ungrouped, groups, limit, offset),
        entry_count=totals.runs - grouped_runs + len(groups),
        totals=totals,
        charted=summaries(connection, found.limit(charted)),
    )


def _tallying(wanted: RunFilter) -> sa.Executable:
    whole_run = runs.alias("whole_run")
    whole_run_found = sa.exists().where(
        whole_run.c.id == runs.c.first_round_of, *conditions(wanted, whole_run, one_by_one=True)
    )
    already_counted = sa.case((runs.c.first_round_of.is_(None), False), else_=whole_run_found)
    return (
        sa.select(
            runs.c.experiment_id,
            already_counted.label("already_counted"),
            sa.func.aggregate_strings(runs.c.id, ",").label("ids"),
            sa.func.max(runs.c.created_at).label("newest"),
            sa.func.count().label("runs"),
            sa.func.coalesce(sa.func.sum(runs.c.cost_usd), 0).label("cost_usd"),
            (sa.func.count() - sa.func.count(runs.c.cost_usd)).label("unpriced_runs"),
            sa.func.sum(runs.c.tokens).label("tokens"),
            sa.func.sum(runs.c.seconds).label("seconds"),
        )
        .where(*conditions(wanted))
        .group_by(runs.c.experiment_id, sa.literal_column("already_counted"))
    )


def _totals(tallies: Sequence[Tally]) -> Totals:
    counted = [tally for tally in tallies if not tally.already_counted]
    return Totals(
        runs=sum(tally.runs for tally in tallies),
        cost_usd=sum(tally.cost_usd for tally in counted),
        unpriced_runs=sum(tally.unpriced_runs for tally in counted),
        tokens=sum(tally.tokens for tally in counted),
        seconds=sum(tally.seconds for tally in counted),
    )


def _entries(
    connection: sa.Connection,
    ungrouped: sa.Select[Any],
    groups: dict[str, list[Tally]],
    limit: int,
    offset: int,
) -> list[RunSummary | ExperimentGroup]:
    """Whatever was deleted a moment ago is left out."""
    dates = ungrouped.with_only_columns(runs.c.id, runs.c.created_at).order_by(*NEWEST_FIRST)
    newest: dict[str, datetime] = {
        **{row.id: row.created_at for row in connection.execute(dates.limit(offset + limit))},
        **{key: max(tally.newest for tally in groups[key]) for key in sorted(groups)},
    }
    keys = sorted(newest, key=newest.__getitem__, reverse=True)[offset : offset + limit]
    entries: dict[str, RunSummary | ExperimentGroup] = {
        run.id: run for run in summaries(connection, runs.select().where(runs.c.id.in_(keys)))
    }
    records = sa.select(experiments.c.id, experiments.c.record)
    for key, record in connection.execute(
        records.where(experiments.c.id.in_(groups.keys() & keys))
    ):
        group = {**record, "experiment_id": key, "totals": _totals(groups[key])}
        entries[key] = ExperimentGroup.model_validate(group)
    return [entries[key] for key in keys if key in entries]
