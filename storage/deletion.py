"""Deleting runs and experiments, with everything that rests on them."""

import sqlalchemy as sa

from storage.database import Database
from storage.history import with_first_round
from storage.tables import experiments, runs, trials


def delete_run_rows(database: Database, run_id: str) -> None:
    """With its first round and its votes. Its trial stays, so that it is not asked again."""
    usage = sa.select(runs.c.usage).filter_by(id=run_id).scalar_subquery()
    with database.writing() as connection:
        connection.execute(trials.update().filter_by(run_id=run_id).values(deleted_usage=usage))
        connection.execute(runs.delete().where(with_first_round(run_id)))


def delete_experiment_rows(database: Database, experiment_id: str) -> None:
    with database.writing() as connection:
        connection.execute(experiments.delete().filter_by(id=experiment_id))
        connection.execute(runs.delete().filter_by(experiment_id=experiment_id))
