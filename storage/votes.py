"""Blind votes on pairs of runs. A vote is deleted with either of its runs."""

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from core.errors import InvalidInputError
from core.records.experiment import Vote
from storage.database import Database
from storage.tables import in_utc, runs, votes


class Votes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, vote: Vote) -> None:
        """Replaces a vote with the same id."""
        left_id, right_id = vote.run_ids
        row = vote.model_dump(exclude={"run_ids"}) | {"left_id": left_id, "right_id": right_id}
        try:
            with self._database.writing() as connection:
                connection.execute(votes.delete().filter_by(id=vote.id))
                connection.execute(votes.insert().values(row))
        except IntegrityError:
            raise InvalidInputError("One of these runs was deleted", "choose others") from None

    def on_pair(self, a_id: str, b_id: str) -> list[Vote]:
        pair = [a_id, b_id]
        return self._find(votes.c.left_id.in_(pair) & votes.c.right_id.in_(pair))

    def on_runs(self, run_ids: list[str]) -> list[Vote]:
        return self._find(votes.c.left_id.in_(run_ids) | votes.c.right_id.in_(run_ids))

    def in_experiment(self, experiment_id: str) -> list[Vote]:
        """Every vote in which one of its runs took part."""
        own = sa.select(runs.c.id).filter_by(experiment_id=experiment_id)
        return self._find(votes.c.left_id.in_(own) | votes.c.right_id.in_(own))

    def _find(self, which: sa.ColumnElement[bool]) -> list[Vote]:
        with self._database.reading() as connection:
            rows = connection.execute(votes.select().where(which).order_by(votes.c.created_at))
            return [
                Vote(
                    id=row.id,
                    created_at=in_utc(row.created_at),
                    run_ids=(row.left_id, row.right_id),
                    preferred_run_id=row.preferred_run_id,
                    comment=row.comment,
                    author=row.author,
                )
                for row in rows
            ]
